import FileSupport
import QueryEngine
import TableCore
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
            return filled(at: place) + (isEmpty ? " IS NULL" : " IS NOT NULL")
        // A server's column holds nothing but its own type.
        case .isMisfit: return "false"
        case .isWithin(let start, let end):
            return try comparison(at: place, .atLeast, start) + " AND "
                + comparison(at: place, .less, end)
        case .compares(let kind, let value): return try comparison(at: place, kind, value)
        case .isAmong(let values, let isInverted):
            let texts = values.map { String(decoding: $0, as: UTF8.self) }.sorted()
            let listed = try texts.filter { !$0.isEmpty }.map { try operand($0, at: place) }
            let tests =
                (listed.isEmpty
                    ? [] : ["\(sortable(at: place)) IN (\(listed.joined(separator: ", ")))"])
                + (texts.contains("") ? ["coalesce(\(text(at: place)), '') = ''"] : [])
            let any = "(\(tests.isEmpty ? "false" : tests.joined(separator: " OR ")))"
            return isInverted ? "NOT coalesce(\(any), false)" : any
        }
    }

    private mutating func operand(_ text: String, at place: Int) throws -> String {
        try table.columns[place].isOrdered ? value(text, at: place) : constant(text)
    }

    /// The value is read as the engine would read it, and sent in the spelling that every server takes.
    private mutating func comparison(at place: Int, _ kind: Filter.Comparison, _ typed: String)
        throws -> String
    {
        let isEquality = kind == .equal || kind == .notEqual
        guard !typed.isEmpty || !isEquality else {
            return try condition(Filter(ColumnID(place: place), .isEmpty(kind == .equal)))
        }
        let column = table.columns[place].column
        if let days = Self.days(in: typed, of: column) {
            return try comparison(at: place, kind, days: days)
        }
        let sign = kind == .notEqual ? "IS DISTINCT FROM" : kind.rawValue
        guard let noun = CellReader(column).noun else {
            return "\(sortable(at: place)) \(sign) \(try operand(typed, at: place))"
        }
        if let plain = Self.plainText(of: typed, in: column) {
            return "\(name(at: place)) \(sign) \(try value(plain, at: place))"
        }
        guard isEquality else {
            throw DataError.refused(
                tr(
                    "“%s” is not %s, as the cells of “%s” are", typed.excerpt, noun,
                    column.name.excerpt))
        }
        return "\(text(at: place)) \(sign) \(try constant(typed))"
    }

    /// The ends are compared with the column itself, so that an index can help.
    private mutating func comparison(
        at place: Int, _ kind: Filter.Comparison, days: (first: Timestamp, after: Timestamp)
    ) throws -> String {
        let name = name(at: place)
        func day(_ date: Timestamp) -> String { "DATE '\(date.isoDay)'" }
        let inside = "\(name) >= \(day(days.first)) AND \(name) < \(day(days.after))"
        return switch kind {
        case .equal: inside
        case .notEqual: "NOT coalesce(\(inside), false)"
        case .less, .atLeast: "\(name) \(kind.rawValue) \(day(days.first))"
        case .atMost: "\(name) < \(day(days.after))"
        case .greater: "\(name) >= \(day(days.after))"
        }
    }

    /// A date with no time takes in the whole of its day, month or year.
    private static func days(in text: String, of column: Column) -> (
        first: Timestamp, after: Timestamp
    )? {
        guard column.type.isDate else { return nil }
        var ends: (Timestamp?, Timestamp?) = (nil, nil)
        if text.utf8.count == 4, let year = Int(text) {
            ends = (
                Timestamp(year: year, month: 1, day: 1), Timestamp(year: year + 1, month: 1, day: 1)
            )
        } else if let date = text.withBytes(CellReader(column).date), date.nanoseconds == nil {
            let last = Timestamp(
                year: date.year, month: date.month, day: date.day + date.dayNumbers.count - 1)
            ends = (date, last?.nextDay)
        }
        guard case (let first?, let after?) = ends else { return nil }
        return (first, after)
    }

    private static func plainText(of text: String, in column: Column) -> String? {
        if column.type.isNumber {
            return ColumnType.number(text, Spelling()).flatMap {
                $0.value.isInfinite ? nil : $0.plain
            }
        }
        switch column.value(of: text) {
        case .toggle(let isOn): return String(isOn)
        case .date(let date): return date.isoDayAndTime
        case .time(let time): return Timestamp.clockText(nanoseconds: time)
        default: return nil
        }
    }
}
