import Glibc
import RowanSupport
import RowanTables
import Translation

/// A value that a filter compares cells with, read as their column's type.
package enum Literal: Sendable {
    /// A date with no time, which takes in the whole of its day, month or year.
    case days(first: Timestamp, last: Timestamp)
    /// A number, an instant, a time or a truth value, with the reader that makes sense of its text.
    case value(readBy: CellReader)
    /// It can be equal to a cell of any column, but has a place in the order only among texts.
    case text

    package init(_ text: String, in column: Column) {
        if let (first, last) = Self.days(in: text, of: column) {
            self = .days(first: first, last: last)
        } else {
            self = Self.reader(of: text, in: column).map(Literal.value) ?? .text
        }
    }

    /// Throws for a text that cannot be put in order among the cells of a typed column.
    package func requireOrder(for text: String, in column: Column) throws {
        guard case .text = self, let noun = CellReader(column).noun else { return }
        throw DataError.refused(
            tr("“%s” is not %s, as the cells of “%s” are", text.excerpt, noun, column.name.excerpt))
    }

    private static func days(in text: String, of column: Column) -> (Timestamp, Timestamp)? {
        guard column.type.isDate else { return nil }
        if let day = Timestamp(relative: text) { return (day, day) }
        for period in [DatePeriod.week, .quarter] {
            if let first = period.firstDay(titled: text), let last = period.lastDay(from: first) {
                return (first, last)
            }
        }
        if text.utf8.count == 4, let year = Int(text),
            let first = Timestamp(year: year, month: 1, day: 1)
        {
            return Timestamp(year: year, month: 12, day: 31).map { (first, $0) }
        }
        guard let first = text.withBytes(CellReader(column).date) ?? isoDate(in: text),
            first.nanoseconds == nil
        else { return nil }
        let lastDay = first.day + first.dayNumbers.count - 1
        return Timestamp(year: first.year, month: first.month, day: lastDay).map { (first, $0) }
    }

    /// A day or a month of any year. In a cell, one as far off as 9999-12 would be taken for a code.
    private static func isoDate(in text: String) -> Timestamp? {
        guard let match = text.wholeMatch(of: /([0-9]{4,7})-([0-9]{2})(?:-([0-9]{2}))?/),
            let year = Int(match.1), let month = Int(match.2)
        else { return nil }
        guard let day = match.3.flatMap({ Int($0) }) else {
            return Timestamp(year: year, month: month)
        }
        return Timestamp(year: year, month: month, day: day)
    }

    /// Of a number such as 1.234, which two spellings read differently, an integer column takes its own.
    private static func reader(of text: String, in column: Column) -> CellReader? {
        var column = column
        // What is typed as a bound is a number, unless the column has such codes.
        if column.profile.exponentCodes == .unusual { column.profile.exponentCodes = .none }
        var plain = column
        plain.spelling.hasDecimalComma = false
        if column.type == .time, column.addsUp { plain.type = .duration }
        let isPlainFirst = column.type != .integer && !text.utf8.contains(.comma)
        return (isPlainFirst ? [plain, column] : [column, plain]).map(CellReader.init).first {
            text.withBytes($0.key) != nil
        }
    }
}

extension Timestamp {
    /// From `today`, `today-N` or `today+N`, by the local calendar.
    package init?(relative text: String) {
        guard text.utf8.count < 20,
            let match = text.lowercased().filter({ $0 != " " }).wholeMatch(
                of: /today([+-][0-9]{1,6})?/)
        else { return nil }
        var now = time(nil)
        var parts = tm()
        guard localtime_r(&now, &parts) != nil,
            let day = Timestamp(
                year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1,
                day: Int(parts.tm_mday))?.adding(days: match.1.flatMap { Int($0) } ?? 0)
        else { return nil }
        self = day
    }
}
