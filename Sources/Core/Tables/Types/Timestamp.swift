import Glibc
import RowanSupport

/// A date, and perhaps a time, as a cell gives it.
package struct Timestamp: Hashable, Comparable, Sendable {
    package static var nanosecondsPerDay: Int { 86_400_000_000_000 }
    /// The `dayNumber` of 1 January 1970.
    package static var unixDayNumber: Int { 719_469 }

    package let year: Int
    package let month: Int
    package let day: Int
    /// Since midnight, if a time is given.
    package var nanoseconds: Int?
    package var minutesEastOfUTC: Int = 0
    /// Whether a zone is given, which may be UTC.
    package var hasZone: Bool = false
    /// False if only a month is given. It then sorts as its first day.
    package private(set) var hasDay: Bool = true

    /// Nil for a day that does not exist.
    package init?(year: Int, month: Int, day: Int) {
        let isLeapYear =
            year.isMultiple(of: 4) && (!year.isMultiple(of: 100) || year.isMultiple(of: 400))
        let length = month == 2 ? (isLeapYear ? 29 : 28) : 30 + (month + month / 8) % 2
        guard year > 0, (1...12).contains(month), (1...length).contains(day) else { return nil }
        self.year = year
        self.month = month
        self.day = day
    }

    package init?(year: Int, month: Int) {
        self.init(year: year, month: month, day: 1)
        hasDay = false
    }

    /// In UTC. Nil outside the years 1 to 9999.
    package init?(unixSeconds: Int) {
        var seconds = unixSeconds
        var parts = tm()
        guard gmtime_r(&seconds, &parts) != nil, parts.tm_year < 8100 else { return nil }
        self.init(
            year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday))
        nanoseconds = Int(parts.tm_hour * 3600 + parts.tm_min * 60 + parts.tm_sec) * 1_000_000_000
    }

    /// The years that two digits stand for. Most dates are past, so they end 20 years from now.
    static let twoDigitYears: ClosedRange<Int> = {
        let last = (Timestamp(unixSeconds: time(nil))?.year ?? 1970) + 20
        return last - 99...last
    }()

    /// From a number such as 20240304.
    package init?(digits: Int) {
        self.init(year: digits / 10_000, month: digits / 100 % 100, day: digits % 100)
    }

    /// The numbers of the days that it takes in: one, or all of its month.
    package var dayNumbers: ClosedRange<Int> {
        let last =
            hasDay
            ? nil
            : (28...31).reversed().lazy.compactMap { Timestamp(year: year, month: month, day: $0) }
                .first
        return dayNumber...(last ?? self).dayNumber
    }

    /// As `2024-03-04`.
    package var isoDay: String {
        withISODay { String(decoding: $0, as: UTF8.self) }
    }

    /// The same as bytes.
    package func withISODay<Result>(_ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
        func digit(_ number: Int) -> UInt8 {
            0x30 &+ UInt8(truncatingIfNeeded: UInt32(truncatingIfNeeded: number) % 10)
        }
        let dash = UInt8(ascii: "-")
        let text = (
            digit(year / 1000), digit(year / 100), digit(year / 10), digit(year), dash,
            digit(month / 10), digit(month), dash, digit(day / 10), digit(day)
        )
        return withUnsafeBytes(of: text) { bytes in
            body(
                .init(
                    start: bytes.assumingMemoryBound(to: UInt8.self).baseAddress,
                    count: 10))
        }
    }

    /// Its day alone, moved on. Nil outside the years 1 to 9999.
    package func adding(days: Int) -> Timestamp? {
        Timestamp(unixSeconds: (dayNumber + days - Self.unixDayNumber) * 86_400).flatMap {
            Timestamp(year: $0.year, month: $0.month, day: $0.day)
        }
    }

    package var nextDay: Timestamp? {
        Timestamp(year: year, month: month, day: day + 1) ?? Timestamp(
            year: year, month: month + 1, day: 1) ?? Timestamp(year: year + 1, month: 1, day: 1)
    }

    package static func < (left: Timestamp, right: Timestamp) -> Bool {
        (left.instant, left.extraNanoseconds) < (right.instant, right.extraNanoseconds)
    }

    /// From 0 for Monday.
    var weekday: Int { (dayNumber + 1) % 7 }

    /// Its time of day as `08:30:00`, with any fraction and zone.
    package var isoTime: String? {
        var sink = ByteSink()
        writeTime(to: &sink)
        return nanoseconds == nil ? nil : String(decoding: sink.bytes, as: UTF8.self)
    }

    /// Appends `isoTime`, if it has one.
    package func writeTime(to sink: inout ByteSink) {
        guard let nanoseconds else { return }
        Self.writeClock(nanoseconds: nanoseconds, to: &sink)
        guard hasZone else { return }
        guard minutesEastOfUTC != 0 else { return sink.put("Z") }
        sink.put(minutesEastOfUTC < 0 ? "-" : "+")
        Self.writeClock(nanoseconds: abs(minutesEastOfUTC) * 60_000_000_000, to: &sink)
        sink.count -= ":00".utf8.count
    }

    /// As SQL has it: `2024-03-04`, and after a space any time of day.
    package var isoDayAndTime: String { isoDay(andTimeAfter: .space) }

    /// Its day, and after a mark any time of day.
    package func isoDay(andTimeAfter mark: UInt8) -> String {
        var sink = ByteSink()
        sink.reserve(32)
        withISODay { sink.copy($0) }
        if nanoseconds != nil { sink.put(mark) }
        writeTime(to: &sink)
        return String(decoding: sink.bytes, as: UTF8.self)
    }

    /// A time since midnight as `08:30:00`, with any fraction.
    package static func clockText(nanoseconds: Int) -> String {
        var sink = ByteSink()
        writeClock(nanoseconds: nanoseconds, to: &sink)
        return String(decoding: sink.bytes, as: UTF8.self)
    }

    /// Appends `clockText`.
    package static func writeClock(nanoseconds: Int, to sink: inout ByteSink) {
        sink.reserve(32)
        func put(_ number: Int, then mark: Unicode.Scalar?) {
            sink.put(0x30 + UInt8(number / 10 % 10))
            sink.put(0x30 + UInt8(number % 10))
            if let mark { sink.put(UInt8(ascii: mark)) }
        }
        let nanoseconds = max(nanoseconds, 0)
        let seconds = nanoseconds / 1_000_000_000
        var fraction = nanoseconds % 1_000_000_000
        put(seconds / 3600, then: ":")
        put(seconds / 60 % 60, then: ":")
        put(seconds % 60, then: fraction == 0 ? nil : ".")
        while fraction != 0 {
            sink.put(0x30 + UInt8(fraction / 100_000_000))
            put(fraction / 1_000_000, then: nil)
            fraction = fraction % 1_000_000 * 1000
        }
    }

    /// Microseconds from a fixed day.
    var instant: Int {
        (dayNumber * 1440 - minutesEastOfUTC) * 60_000_000 + (nanoseconds ?? 0) / 1000
    }

    /// What `instant` leaves out.
    package var extraNanoseconds: Int { (nanoseconds ?? 0) % 1000 }

    package var dayNumber: Int {
        // Years that start in March have their leap day last.
        let (year, month) = month > 2 ? (year, month - 3) : (year - 1, month + 9)
        return year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day
    }
}
