import RowanSupport
import RowanTables
import Translation

/// Reads dates and times by a pattern in the manner of strptime, with English names. The C library's goes by the locale, and lacks fractions.
struct TimePattern: Sendable {
    private static let months = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september",
        "october", "november", "december",
    ]
    private static let weekdays = [
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    ]

    private let pattern: [UInt8]
    /// Whether a space may stand for the T, and a fraction and a zone may follow the seconds.
    private let isISO: Bool

    init(_ text: String, isISO: Bool = false) throws {
        if let odd = text.matches(of: /%(.?)/).first(where: {
            $0.1.isEmpty || !"YymdHIMSfpzbBaA%".contains($0.1)
        }) {
            throw DataError.refused(
                tr("Rowan does not check “%s” in the format of a date or a time", odd.0))
        }
        pattern = Array(text.utf8)
        self.isISO = isISO
    }

    /// A time alone is on the first day of 1900.
    func timestamp(in cell: UnsafeBufferPointer<UInt8>) -> Timestamp? {
        var reader = Reader(cell: cell)
        var index = 0
        while index < pattern.count {
            let byte = pattern[index]
            index += 1
            if byte == UInt8(ascii: "%") {
                guard reader.read(directive: pattern[index]) else { return nil }
                index += 1
            } else if byte == .space {
                guard reader.take(.space) else { return nil }
                while reader.take(.space) {}
            } else {
                guard reader.take(byte) || isISO && byte == UInt8(ascii: "T") && reader.take(.space)
                else { return nil }
            }
        }
        if isISO, reader.take(.period), !reader.read(directive: UInt8(ascii: "f")) { return nil }
        if isISO, reader.offset < cell.count, !reader.read(directive: UInt8(ascii: "z")) {
            return nil
        }
        return reader.offset == cell.count ? reader.timestamp : nil
    }

    private struct Reader {
        let cell: UnsafeBufferPointer<UInt8>
        var offset = 0
        var year = 1900
        var month = 1
        var day = 1
        var seconds = 0
        var nanoseconds = 0
        var zoneMinutes = 0

        var timestamp: Timestamp? {
            var date = Timestamp(year: year, month: month, day: day)
            date?.nanoseconds = seconds * 1_000_000_000 + nanoseconds
            date?.minutesEastOfUTC = zoneMinutes
            return date
        }

        mutating func take(_ byte: UInt8) -> Bool {
            guard offset < cell.count, cell[offset] == byte else { return false }
            offset += 1
            return true
        }

        mutating func read(directive: UInt8) -> Bool {
            switch Unicode.Scalar(directive) {
            case "Y": return number(digits: 4...4, in: 1...9999).map { year = $0 } != nil
            case "y":
                return number(digits: 2...2, in: 0...99).map { year = $0 + ($0 < 69 ? 2000 : 1900) }
                    != nil
            case "m": return number(in: 1...12).map { month = $0 } != nil
            case "d": return number(in: 1...31).map { day = $0 } != nil
            case "H": return number(in: 0...23).map { seconds += 3600 * $0 } != nil
            case "I": return number(in: 1...12).map { seconds += 3600 * ($0 % 12) } != nil
            case "M": return number(in: 0...59).map { seconds += 60 * $0 } != nil
            case "S": return number(in: 0...59).map { seconds += $0 } != nil
            case "p": return name(among: ["am", "pm"]).map { seconds += 12 * 3600 * $0 } != nil
            case "B": return name(among: TimePattern.months).map { month = $0 + 1 } != nil
            case "b":
                return name(among: TimePattern.months, length: 3).map { month = $0 + 1 } != nil
            case "A": return name(among: TimePattern.weekdays) != nil
            case "a": return name(among: TimePattern.weekdays, length: 3) != nil
            case "f":
                let start = offset
                guard let fraction = number(digits: 1...9, in: 0...999_999_999) else {
                    return false
                }
                nanoseconds = (offset - start..<9).reduce(fraction) { value, _ in value * 10 }
                return true
            case "z":
                if take(UInt8(ascii: "Z")) { return true }
                let isWest = take(UInt8(ascii: "-"))
                guard isWest || take(UInt8(ascii: "+")),
                    let hours = number(digits: 2...2, in: 0...23)
                else { return false }
                let hasColon = take(UInt8(ascii: ":"))
                let minutes = number(digits: 2...2, in: 0...59)
                zoneMinutes = (isWest ? -1 : 1) * (60 * hours + (minutes ?? 0))
                return minutes != nil || !hasColon
            default: return take(directive)
            }
        }

        @inline(__always)
        private mutating func number(digits: ClosedRange<Int> = 1...2, in range: ClosedRange<Int>)
            -> Int?
        {
            var end = offset
            var value = 0
            while end < cell.count, end - offset < digits.upperBound, cell[end].isDigit {
                value = value * 10 + Int(cell[end] - 0x30)
                end += 1
            }
            guard end - offset >= digits.lowerBound, range.contains(value) else { return nil }
            offset = end
            return value
        }

        private mutating func name(among names: [String], length: Int = .max) -> Int? {
            let index = names.firstIndex {
                cell[offset...].lazy.map(\.lowercased).starts(with: $0.utf8.prefix(length))
            }
            index.map { offset += min(names[$0].utf8.count, length) }
            return index
        }
    }
}
