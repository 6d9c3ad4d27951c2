import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A query's search and filters as conditions. They go by the server's types.
extension StatementWriter {
    mutating func conditions(of query: Query) throws -> [String] {
        try (query.search.map { [try condition($0)] } ?? [])
            + query.filters.map { try condition($0) }
    }

    private mutating func condition(_ search: Search) throws -> String {
        let pattern = search.pattern
        let sought = try constant(
            pattern.isRegex && !pattern.matchesCase ? "(?i)" + pattern.text : pattern.text)
        let tests = try (search.column.map { [try place(of: $0)] } ?? Array(table.columns.indices))
            .map(text).map {
                pattern.isRegex
                    ? server.match($0, pattern: sought)
                    : pattern.matchesCase
                        ? "strpos(\($0), \(sought)) > 0"
                        : "strpos(lower(\($0)), lower(\(sought))) > 0"
            }
        return "(\(tests.joined(separator: " OR ")))"
    }

    private mutating func condition(_ filter: Filter) throws -> String {
        let place = try place(of: filter.column)
        switch filter.test {
        case .contains(let text):
            return try condition(Search(TextPattern(text), column: filter.column))
        case .matches(let text):
            return try condition(
                Search(TextPattern(text, isRegex: true, matchesCase: true), column: filter.column))
        case .isEmpty(let isEmpty):
            return isEmpty ? Self.negating(isFilled(at: place)) : isFilled(at: place)
        // A server's column holds nothing but its own type.
        case .isMisfit: return "false"
        case .isWithin(let start, let end):
            return try comparison(at: place, .atLeast, start) + " AND "
                + comparison(at: place, .less, end)
        case .compares(let kind, let value): return try comparison(at: place, kind, value)
        case .isAmong(let values, let isInverted):
            let any = try membership(
                at: place, in: values.map { String(decoding: $0, as: UTF8.self) }.sorted())
            return isInverted ? Self.negating(any) : any
        }
    }

    /// It is true where the condition is null, too.
    private static func negating(_ condition: String) -> String {
        "NOT coalesce(\(condition), false)"
    }

    /// The texts are cells as the server wrote them.
    private mutating func membership(at place: Int, in texts: [String]) throws -> String {
        let column = table.columns[place]
        // NaN need not be equal to itself.
        let hasNaN = column.column.type.isNumber && texts.contains("NaN")
        let listed = try texts.filter { !$0.isEmpty && !(hasNaN && $0 == "NaN") }.map {
            try column.isOrdered ? value($0, at: place) : constant($0)
        }
        var tests: [String] = []
        if column.isOrdered, column.operatorSchema != nil || column.comparedType != nil {
            tests += listed.map { column.comparison("=", $0) }
        } else if !listed.isEmpty {
            tests.append("\(sortable(at: place)) IN (\(listed.joined(separator: ", ")))")
        }
        if hasNaN { tests.append("\(text(at: place)) = 'NaN'") }
        if texts.contains("") { tests.append("coalesce(\(text(at: place)), '') = ''") }
        return "(\(tests.isEmpty ? "false" : tests.joined(separator: " OR ")))"
    }

    /// The value is read as the engine would read it, and sent in the spelling that every server takes.
    private mutating func comparison(at place: Int, _ kind: Filter.Comparison, _ typed: String)
        throws -> String
    {
        guard kind != .notEqual else {
            return Self.negating(try comparison(at: place, .equal, typed))
        }
        guard kind != .equal || !typed.allSatisfy(\.isWhitespace) else {
            return Self.negating(isFilled(at: place))
        }
        let held = table.columns[place]
        if let condition = try dateComparison(at: place, kind, typed) { return condition }
        guard let noun = CellReader(held.column).noun else {
            let condition =
                try held.isOrdered
                ? held.comparison(kind.rawValue, value(typed, at: place))
                : "\(held.text) \(kind.rawValue) \(constant(typed))"
            // An empty cell has no place in an order.
            return kind == .equal ? condition : "\(condition) AND \(isFilled(at: place))"
        }
        if let plain = Self.plainText(of: typed, in: held.column) {
            return held.comparison(kind.rawValue, try value(plain, at: place))
        }
        guard kind == .equal else {
            throw DataError.refused(
                tr(
                    "“%s” is not %s, as the cells of “%s” are", typed.excerpt, noun,
                    held.column.name.excerpt))
        }
        return "\(held.text) = \(try constant(typed))"
    }

    private static func plainText(of text: String, in column: Column) -> String? {
        if column.type.isNumber {
            return ColumnType.number(text, Spelling()).flatMap {
                $0.value.isInfinite ? nil : $0.plain
            }
        }
        switch column.value(of: text) {
        case .toggle(let isOn): return String(isOn)
        case .time(let time): return Timestamp.clockText(nanoseconds: time)
        default: return nil
        }
    }
}
