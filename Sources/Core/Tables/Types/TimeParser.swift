/// Reads a time of day, alone or after a date, and the zone that may follow it.
package enum TimeParser {
    /// Nanoseconds since midnight.
    package static func parse(_ bytes: UnsafeBufferPointer<UInt8>) -> Int? {
        var cursor = ByteCursor(bytes)
        if let time = takeTime(from: &cursor, followsDate: false), cursor.isAtEnd { return time }
        return bytes.withPlainDigits?.withUnsafeBufferPointer(parse)
    }

    /// After a date, "08.30" and "083000" are times too.
    static func takeTime(from cursor: inout ByteCursor, followsDate: Bool) -> Int? {
        var isAfternoon = takeEastAsianHalfOfDay(from: &cursor)
        guard let first = cursor.takeNumber(lengths: 1...6) else { return nil }
        var hour = first.value
        var minute = 0
        var second = 0
        var hasMinutes = true
        if first.length == 6, followsDate {
            hour = first.value / 10_000
            minute = first.value / 100 % 100
            second = first.value % 100
        } else if first.length > 2 {
            return nil
        } else if let mark = cursor.next, ":h".utf8.contains(mark) || mark == .period && followsDate
        {
            cursor.skip(count: 1)
            guard let minutes = cursor.takeNumber(lengths: 2...2)?.value,
                let seconds = cursor.skip(byte: mark) ? cursor.takeNumber(lengths: 2...2)?.value : 0
            else { return nil }
            minute = minutes
            second = seconds
        } else {
            hasMinutes = false
        }
        guard let fraction = hasMinutes ? takeFraction(from: &cursor) : 0 else { return nil }
        isAfternoon = isAfternoon ?? takeHalfOfDay(from: &cursor)
        guard hasMinutes || isAfternoon != nil, hour < 24 || (hour, minute, second) == (24, 0, 0),
            minute < 60, second <= 60
        else { return nil }
        if let isAfternoon { hour = hour % 12 + (isAfternoon ? 12 : 0) }
        return ((hour * 60 + minute) * 60 + second) * 1_000_000_000 + fraction
    }

    /// Minutes east of UTC; 0 if no zone is given. `local` is the time that it is of.
    static func takeZone(from cursor: inout ByteCursor, at local: Timestamp) -> Int? {
        cursor.skipSpace()
        var named = 0
        if cursor.next?.isLetter == true {
            let name = cursor.take {
                $0.isLetter || $0 == UInt8(ascii: "/") || $0 == UInt8(ascii: "_")
            }
            if !["Z", "UTC", "GMT", "UT", "Uhr"].contains(where: { name.elementsEqual($0.utf8) }) {
                guard
                    let offset = ZoneNames.minutesEastOfUTC(
                        of: String(decoding: name, as: UTF8.self), at: local)
                else { return nil }
                named = offset
            }
        }
        guard let sign = cursor.skip("+") ? 1 : cursor.skip("-") ? -1 : nil else { return named }
        guard let number = cursor.takeNumber(lengths: 1...4),
            let minutes = number.length > 2
                ? number.value % 100
                : cursor.skip(":") ? cursor.takeNumber(lengths: 2...2)?.value : 0
        else { return nil }
        skipRemark(from: &cursor)
        return sign * ((number.length > 2 ? number.value / 100 : number.value) * 60 + minutes)
    }

    /// A zone's name after its offset, as in "+0100 CET", "+0100 (Central European Time)" and
    /// "+01:00[Europe/Paris]".
    private static func skipRemark(from cursor: inout ByteCursor) {
        var ahead = cursor
        ahead.skipSpace()
        if ahead.skip("(") || ahead.skip("[") {
            _ = ahead.take { !")]".utf8.contains($0) }
            ahead.skip(count: 1)
        } else if ahead.take(while: { $0.isLetter && $0 != $0.lowercased }).count < 3 {
            return
        }
        cursor = ahead
    }

    /// In nanoseconds. Nil if it is finer than that, since two different times would be read as one.
    static func takeFraction(from cursor: inout ByteCursor) -> Int? {
        guard cursor.peek(1)?.isDigit == true, cursor.skip(".") || cursor.skip(",") else {
            return 0
        }
        let all = cursor.take(while: \.isDigit)
        guard all.dropFirst(9).allSatisfy({ $0 == 0x30 }) else { return nil }
        let digits = all.prefix(9)
        return (digits.count..<9).reduce(digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }) {
            value, _ in value * 10
        }
    }

    /// True for PM, false for AM, in any case and with or without full stops.
    private static func takeHalfOfDay(from cursor: inout ByteCursor) -> Bool? {
        var ahead = cursor
        ahead.skipSpace()
        let isAfternoon = ahead.skip(anyCase: "p")
        guard isAfternoon || ahead.skip(anyCase: "a") else { return nil }
        if ahead.skip(".") { ahead.skipSpace() }
        guard ahead.skip(anyCase: "m"), ahead.next?.isLetter != true else { return nil }
        _ = ahead.skip(".")
        cursor = ahead
        return isAfternoon
    }

    private static func takeEastAsianHalfOfDay(from cursor: inout ByteCursor) -> Bool? {
        guard cursor.next?.isDigit == false else { return nil }
        let isAfternoon = cursor.skip("午後") || cursor.skip("下午") || cursor.skip("오후")
        guard isAfternoon || cursor.skip("午前") || cursor.skip("上午") || cursor.skip("오전") else {
            return nil
        }
        cursor.skipSpace()
        return isAfternoon
    }
}
