/// A date, and perhaps a time, as a cell gives it.
package struct Timestamp: Hashable, Comparable, Sendable {
    package let year: Int
    package let month: Int
    package let day: Int
    /// Since midnight, if a time is given.
    package var microseconds: Int?
    package var minutesEastOfUTC: Int = 0

    /// Nil for a day that does not exist.
    init?(year: Int, month: Int, day: Int) {
        let isLeapYear =
            year.isMultiple(of: 4) && (!year.isMultiple(of: 100) || year.isMultiple(of: 400))
        let length = month == 2 ? (isLeapYear ? 29 : 28) : [4, 6, 9, 11].contains(month) ? 30 : 31
        guard year > 0, (1...12).contains(month), (1...length).contains(day) else { return nil }
        (self.year, self.month, self.day) = (year, month, day)
    }

    /// As `2024-03-04`.
    var isoDay: String {
        let digits = Array(String(100_000_000 + year * 10_000 + month * 100 + day).utf8)
        return String(
            decoding: digits[1...4] + [0x2D] + digits[5...6] + [0x2D] + digits[7...], as: UTF8.self)
    }

    package static func < (left: Timestamp, right: Timestamp) -> Bool {
        left.instant < right.instant
    }

    /// From 0 for Monday.
    var weekday: Int { (dayNumber + 1) % 7 }

    /// Microseconds from a fixed day.
    private var instant: Int {
        (dayNumber * 1440 - minutesEastOfUTC) * 60_000_000 + (microseconds ?? 0)
    }

    private var dayNumber: Int {
        // Years that start in March have their leap day last.
        let (year, month) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
        return year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day
    }
}
