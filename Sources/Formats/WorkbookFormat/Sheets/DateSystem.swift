import RowanTables

/// The day from which a workbook counts its dates.
enum DateSystem {
    case from1900, from1904

    private static let millisecondsPerDay = 86_400_000

    /// The number of 1 January 1970.
    private var unixSerial: Int { self == .from1900 ? 25_569 : 24_107 }

    /// As ISO writes it, to the millisecond. Nil for a number that is no date.
    func text(for serial: Double, as kind: NumberFormat.Kind) -> String? {
        guard serial.magnitude < 3e6 else { return nil }
        let total = Int((serial * Double(Self.millisecondsPerDay)).rounded())
        // Hours below zero or past a day, as in the sum of a timesheet, are no date.
        guard kind != .duration, kind != .time || serial >= 61 else {
            return Self.duration(milliseconds: total)
        }
        let time =
            (total % Self.millisecondsPerDay + Self.millisecondsPerDay) % Self.millisecondsPerDay
        var day = (total - time) / Self.millisecondsPerDay
        if day == 0, self == .from1900 {
            return total == 0 && kind == .date
                ? nil : Timestamp.clockText(nanoseconds: time * 1_000_000)
        }
        if self == .from1900, (1...60).contains(day) {
            // These count as if 1900 had been a leap year.
            guard day < 60 else { return nil }
            day += 1
        }
        var date = Timestamp(unixSeconds: (day - unixSerial) * 86_400)
        date?.nanoseconds = time == 0 && kind == .date ? nil : time * 1_000_000
        return date?.isoDay(andTimeAfter: UInt8(ascii: "T"))
    }

    /// Nil for what a cell cannot hold as it is: a zone, a month alone, parts of a millisecond, or an early day, on
    /// which spreadsheets disagree.
    func serial(of date: Timestamp) -> Double? {
        let day = date.dayNumber - Timestamp.unixDayNumber + unixSerial
        guard date.hasDay, !date.hasZone, day > (self == .from1900 ? 60 : 0) else { return nil }
        return Self.serial(ofTime: date.nanoseconds ?? 0).map { Double(day) + $0 }
    }

    static func serial(ofTime nanoseconds: Int) -> Double? {
        nanoseconds.isMultiple(of: 1_000_000) && nanoseconds / 1_000_000 < millisecondsPerDay
            ? Double(nanoseconds / 1_000_000) / Double(millisecondsPerDay) : nil
    }

    /// Nil for a duration that has parts of a millisecond, or would not be read back.
    static func serial(ofSeconds seconds: NumberParser.Number) -> Double? {
        let serial = seconds.value.approximately / 86_400
        return seconds.places <= 3 && serial.magnitude < 3e6 ? serial : nil
    }

    /// A date, a time or a duration as Strict Open XML writes it, spelled as a number in that kind of format would be.
    static func text(forISO text: String, as kind: NumberFormat.Kind) -> String {
        guard !text.prefix(2).contains("P") else { return OpenDocumentText.time(text) }
        let start = text.prefix { $0 != "." }
        let fraction = text.dropFirst(start.count + 1).prefix(while: \.isNumber)
        let zone = text.dropFirst(start.count + 1 + fraction.count)
        let milliseconds = Int(((Double("0." + fraction) ?? 0) * 1000).rounded())
        if let time = String(start.drop { $0 == "T" }).withBytes(TimeParser.parse), zone.isEmpty {
            return duration(milliseconds: time / 1_000_000 + milliseconds)
        }
        guard
            let date = String(start + zone).withBytes({ DateParser.parse($0, spelling: Spelling()) }
            ), let time = date.nanoseconds
        else { return text }
        let total = time / 1_000_000 + milliseconds
        // A time alone is put on the day that the numbers count from, and programs differ by a day on which that is.
        if kind == .time || kind == .duration, date.year <= 1900 {
            let days = date.dayNumber - Timestamp.unixDayNumber + from1900.unixSerial
            return duration(
                milliseconds: total + (kind == .time && days == 1 ? 0 : days) * millisecondsPerDay)
        }
        guard var rounded = total < millisecondsPerDay ? date : date.nextDay else { return text }
        rounded.nanoseconds = total % millisecondsPerDay * 1_000_000
        rounded.hasZone = date.hasZone
        rounded.minutesEastOfUTC = date.minutesEastOfUTC
        let isDay = kind == .date && rounded.nanoseconds == 0 && date.minutesEastOfUTC == 0
        return rounded.isoDay + (isDay ? "" : "T" + (rounded.isoTime ?? ""))
    }

    /// As `255:10:10`.
    static func duration(milliseconds: Int) -> String {
        let (hours, rest) = abs(milliseconds).quotientAndRemainder(dividingBy: 3_600_000)
        return (milliseconds < 0 ? "-" : "") + (hours < 10 ? "0" : "") + String(hours)
            + Timestamp.clockText(nanoseconds: rest * 1_000_000).dropFirst(2)
    }
}
