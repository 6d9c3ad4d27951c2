import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A query's search and filters as conditions. They go by the types that the SQL engine has.
extension SQLWriter {
    /// A part of an expression that has no parts of its own.
    package enum Leaf {
        case filter(Filter)
        case search(Search)
    }

    mutating func conditions(of query: Query) throws -> [String] {
        if let records = query.records { throw DataError.notInSQL("“\(records.title)”") }
        return try query.conditions.compactMap { expression in
            try Self.condition(expression) { leaf in
                switch leaf {
                case .filter(let filter): try condition(filter)
                case .search(let search): try condition(search)
                }
            }
        }
    }

    /// Joins the conditions for an expression's filters and searches. Nil if one of them has none.
    package static func condition(_ expression: Expression, for leaf: (Leaf) throws -> String?)
        throws -> String?
    {
        func joined(_ parts: [Expression], by word: String, orElse none: String) throws -> String? {
            let written = try parts.compactMap { try condition($0, for: leaf) }
            guard written.count == parts.count else { return nil }
            return parts.isEmpty ? none : "(\(written.joined(separator: " \(word) ")))"
        }
        return switch expression {
        case .passes(let filter): try leaf(.filter(filter))
        case .finds(let search): try leaf(.search(search))
        case .all(let parts): try joined(parts, by: "AND", orElse: "true")
        case .any(let parts): try joined(parts, by: "OR", orElse: "false")
        case .not(let part): try condition(part, for: leaf).map(negating)
        }
    }

    private mutating func condition(_ search: Search) throws -> String {
        let pattern = search.pattern
        let sought = try constant(
            pattern.isRegex && !pattern.matchesCase ? "(?i)" + pattern.text : pattern.text)
        func test(_ text: String) -> String {
            pattern.isRegex
                ? dialect.match(text, pattern: sought)
                : pattern.matchesCase
                    ? "strpos(\(text), \(sought)) > 0"
                    : "strpos(lower(\(text)), lower(\(sought))) > 0"
        }
        if let column = search.column { return test(text(at: try place(of: column))) }
        return dialect.anyColumn(passes: test)
            ?? "(\(table.columns.map { test($0.text) }.joined(separator: " OR ")))"
    }

    package mutating func condition(_ filter: Filter) throws -> String {
        let place = try place(of: filter.column)
        switch filter.test {
        case .contains(let text):
            return try condition(Search(TextPattern(text), column: filter.column))
        case .lacks(let text):
            return Self.negating(try condition(Filter(filter.column, .contains(text))))
        case .starts(let text), .ends(let text):
            guard !text.isEmpty else { return "true" }
            let literal = TextPattern.escaping(text)
            let pattern = filter.test == .starts(text) ? "^\\s*" + literal : literal + "\\s*$"
            return try condition(Search(TextPattern(pattern, isRegex: true), column: filter.column))
        case .isBetween(let start, let end):
            return try comparison(at: place, .atLeast, start) + " AND "
                + comparison(at: place, .atMost, end)
        case .matches(let text):
            return try condition(
                Search(TextPattern(text, isRegex: true, matchesCase: true), column: filter.column))
        case .isEmpty(let isEmpty):
            return isEmpty ? Self.negating(isFilled(at: place)) : isFilled(at: place)
        case .isMisfit:
            // A server's column holds nothing but its own type.
            guard dialect.convertsTexts else { return "false" }
            throw DataError.notInSQL(tr("A filter for cells that do not fit their type"))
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
            try column.isOrdered
                ? value(dialect.spelling(ofCell: $0, in: column.column), at: place) : constant($0)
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
        let literal = Literal(typed, in: held.column)
        switch literal {
        case .days(let first, let last): return comparison(of: held, kind, from: first, to: last)
        case .value(let reader):
            if let date = typed.withBytes(reader.date) {
                return try comparison(at: place, kind, date)
            }
            guard let plain = typed.withBytes(reader.plainSpelling), !plain.hasSuffix("∞") else {
                throw DataError.notInSQL("“\(typed.excerpt)”")
            }
            return held.comparison(kind.rawValue, try value(plain, at: place))
        case .text where CellReader(held.column).isTyped:
            if kind != .equal { try literal.requireOrder(for: typed, in: held.column) }
            return "\(held.text) = \(try constant(typed))"
        case .text:
            let condition =
                try held.isOrdered
                ? held.comparison(kind.rawValue, value(typed, at: place))
                : "\(held.text) \(kind.rawValue) \(constant(typed))"
            // An empty cell has no place in an order.
            return kind == .equal ? condition : "\(condition) AND \(isFilled(at: place))"
        }
    }

    /// Days are compared with what the cells show, so no setting of a server moves a row to another day.
    private func comparison(
        of column: SQLColumn, _ kind: Filter.Comparison, from first: Timestamp, to last: Timestamp
    ) -> String {
        func bound(_ kind: Filter.Comparison, _ day: Timestamp) -> String {
            // The day after 9999-12-31 has a year of five digits.
            let text = day.year > 9999 ? String(day.year) + day.isoDay.suffix(6) : day.isoDay
            return dialect.clockComparison(of: column, kind, "DATE '\(text)'")
        }
        let after = last.nextDay ?? last
        return switch kind {
        case .equal, .notEqual: "\(bound(.atLeast, first)) AND \(bound(.less, after))"
        case .less, .atLeast: bound(kind, first)
        case .atMost: bound(.less, after)
        case .greater: bound(.atLeast, after)
        }
    }

    private mutating func comparison(at place: Int, _ kind: Filter.Comparison, _ instant: Timestamp)
        throws -> String
    {
        let held = table.columns[place]
        if instant.hasZone, held.hasZone {
            return held.comparison(kind.rawValue, try value(instant.isoDayAndTime, at: place))
        }
        // As in a file, cells with no zone are taken for UTC when the value has one.
        let offset = instant.minutesEastOfUTC
        var clock = instant
        clock.hasZone = false
        let shift = offset == 0 ? "" : " \(offset < 0 ? "+" : "-") INTERVAL '\(abs(offset))' MINUTE"
        return dialect.clockComparison(of: held, kind, "TIMESTAMP '\(clock.isoDayAndTime)'" + shift)
    }
}
