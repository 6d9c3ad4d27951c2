import TableCore

/// The day from which a workbook counts its dates.
enum DateSystem {
    case from1900, from1904

    private static let millisecondsPerDay = 86_400_000
    /// The `dayNumber` of 1 January 1970.
    private static let unixDay = 719_469

    /// The number of 1 January 1970.
    private var unixSerial: Int { self == .from1900 ? 25_569 : 24_107 }

    /// As ISO writes it, to the millisecond. Nil for a number that is no date.
    func text(for serial: Double, as kind: NumberFormat.Kind) -> String? {
        guard serial.magnitude < 3e6 else { return nil }
        let total = Int((serial * Double(Self.millisecondsPerDay)).rounded())
        guard kind != .duration else { return Self.duration(milliseconds: total) }
        let time =
            (total % Self.millisecondsPerDay + Self.millisecondsPerDay) % Self.millisecondsPerDay
        var day = (total - time) / Self.millisecondsPerDay
        if day == 0, kind == .time || self == .from1900 {
            return total == 0 && kind == .date
                ? nil : Timestamp.clockText(nanoseconds: time * 1_000_000)
        }
        if self == .from1900, (1...60).contains(day) {
            // These count as if 1900 had been a leap year.
            guard day < 60 else { return nil }
            day += 1
        }
        return Timestamp(unixSeconds: (day - unixSerial) * 86_400).map {
            $0.isoDay
                + (time == 0 && kind == .date
                    ? "" : "T" + Timestamp.clockText(nanoseconds: time * 1_000_000))
        }
    }

    /// Nil for what a cell cannot hold as it is: a zone, a month alone, parts of a millisecond, or an early day, on
    /// which spreadsheets disagree.
    func serial(of date: Timestamp) -> Double? {
        let day = date.dayNumber - Self.unixDay + unixSerial
        guard date.hasDay, !date.hasZone, day > (self == .from1900 ? 60 : 0) else { return nil }
        return Self.serial(ofTime: date.nanoseconds ?? 0).map { Double(day) + $0 }
    }

    static func serial(ofTime nanoseconds: Int) -> Double? {
        nanoseconds.isMultiple(of: 1_000_000) && nanoseconds / 1_000_000 < millisecondsPerDay
            ? Double(nanoseconds / 1_000_000) / Double(millisecondsPerDay) : nil
    }

    /// As `255:10:10`.
    static func duration(milliseconds: Int) -> String {
        let (hours, rest) = abs(milliseconds).quotientAndRemainder(dividingBy: 3_600_000)
        return (milliseconds < 0 ? "-" : "") + (hours < 10 ? "0" : "") + String(hours)
            + Timestamp.clockText(nanoseconds: rest * 1_000_000).dropFirst(2)
    }
}
