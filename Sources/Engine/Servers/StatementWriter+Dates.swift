import RowanExecution
import RowanTables

/// Filters on dates as conditions. A value with no zone is compared with what the cells show, so no setting of the server
/// moves a row to another day.
extension StatementWriter {
    /// Nil unless the column holds dates and the text is one. `kind` is not `.notEqual`.
    mutating func dateComparison(at place: Int, _ kind: Filter.Comparison, _ typed: String) throws
        -> String?
    {
        let held = table.columns[place]
        guard held.column.type.isDate else { return nil }
        if let (first, after) = Self.days(in: typed, of: held.column) {
            func bound(_ kind: Filter.Comparison, _ day: Timestamp) -> String {
                server.clockComparison(of: held, kind, Self.literal(ofDay: day))
            }
            return switch kind {
            case .equal, .notEqual: "\(bound(.atLeast, first)) AND \(bound(.less, after))"
            case .less, .atLeast: bound(kind, first)
            case .atMost: bound(.less, after)
            case .greater: bound(.atLeast, after)
            }
        }
        guard case .date(var date) = held.column.value(of: typed) else { return nil }
        if date.hasZone, held.hasZone {
            return held.comparison(kind.rawValue, try value(date.isoDayAndTime, at: place))
        }
        // As in a file, cells with no zone are taken for UTC when the value has one.
        let offset = date.minutesEastOfUTC
        date.hasZone = false
        let clock = date.isoDayAndTime
        let shift = offset == 0 ? "" : " \(offset < 0 ? "+" : "-") INTERVAL '\(abs(offset))' MINUTE"
        return server.clockComparison(of: held, kind, "TIMESTAMP '\(clock)'" + shift)
    }

    /// The day after 9999-12-31 has a year of five digits.
    private static func literal(ofDay day: Timestamp) -> String {
        "DATE '\(day.year > 9999 ? String(day.year) + day.isoDay.suffix(6) : day.isoDay)'"
    }

    /// A day or a month of any year. In a file, one as far off as 9999-12 would be taken for a code.
    private static func isoDate(in text: String) -> Timestamp? {
        guard let match = text.wholeMatch(of: /([0-9]{4,7})-([0-9]{2})(?:-([0-9]{2}))?/),
            let year = Int(match.1), let month = Int(match.2)
        else { return nil }
        guard let day = match.3.flatMap({ Int($0) }) else {
            return Timestamp(year: year, month: month)
        }
        return Timestamp(year: year, month: month, day: day)
    }

    /// A date with no time takes in the whole of its day, month or year.
    private static func days(in text: String, of column: Column) -> (
        first: Timestamp, after: Timestamp
    )? {
        var ends: (Timestamp?, Timestamp?) = (nil, nil)
        if text.utf8.count == 4, let year = Int(text) {
            ends = (
                Timestamp(year: year, month: 1, day: 1), Timestamp(year: year + 1, month: 1, day: 1)
            )
        } else if let date = isoDate(in: text) ?? text.withBytes(CellReader(column).date),
            date.nanoseconds == nil
        {
            let last = Timestamp(
                year: date.year, month: date.month, day: date.day + date.dayNumbers.count - 1)
            ends = (date, last?.nextDay)
        }
        guard case (let first?, let after?) = ends else { return nil }
        return (first, after)
    }
}
