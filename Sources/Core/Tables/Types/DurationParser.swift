/// Reads a length of time: `07:30`, `255:10:10`, `-1:30`, or with days as Python and databases write it, `1 day, 2:00:00`.
package enum DurationParser {
    /// Its seconds, which are a number so that they add up exactly and sort as any other.
    package static func parse(_ bytes: UnsafeBufferPointer<UInt8>) -> NumberParser.Number? {
        var cursor = ByteCursor(bytes)
        guard let nanoseconds = takeDuration(from: &cursor), cursor.isAtEnd else {
            return bytes.withPlainDigits?.withUnsafeBufferPointer(parse)
        }
        let (seconds, fraction) = nanoseconds.magnitude.quotientAndRemainder(
            dividingBy: 1_000_000_000)
        return number(
            seconds: Int(seconds), nanoseconds: Int(fraction), isNegative: nanoseconds < 0)
    }

    /// `nanoseconds` is the fraction after the seconds. Neither is below zero.
    static func number(seconds: Int, nanoseconds: Int, isNegative: Bool = false) -> NumberParser
        .Number?
    {
        var digits = ExactNumber.Digits()
        func append(_ number: Int, length: Int) {
            guard length > 0 else { return }
            append(number / 10, length: length - 1)
            digits.append(UInt8(number % 10))
        }
        var fraction = nanoseconds
        var places = fraction == 0 ? 0 : 9
        while places > 0, fraction.isMultiple(of: 10) {
            fraction /= 10
            places -= 1
        }
        append(seconds, length: seconds < 100_000 ? 5 : 18)
        append(fraction, length: places)
        return ExactNumber(isNegative: isNegative, digits: digits, exponent: -places).map {
            NumberParser.Number(
                value: $0, isWhole: places == 0, hasLeadingZero: false, places: places)
        }
    }

    /// In nanoseconds. The days and the hours each have their own sign.
    private static func takeDuration(from cursor: inout ByteCursor) -> Int128? {
        var ahead = cursor
        let sign = takeSign(from: &ahead)
        guard let days = ahead.takeNumber(lengths: 1...9)?.value, ahead.skip(" day") else {
            return takeClock(from: &cursor)
        }
        _ = ahead.skip("s")
        _ = ahead.skip(",")
        ahead.skipSpaces()
        cursor = ahead
        return (cursor.isAtEnd ? 0 : takeClock(from: &cursor)).map {
            $0 + sign * Int128(days) * Int128(Timestamp.nanosecondsPerDay)
        }
    }

    /// Only seconds have a fraction. In `45:30.5` the first number may be minutes, so that is not read.
    private static func takeClock(from cursor: inout ByteCursor) -> Int128? {
        let sign = takeSign(from: &cursor)
        guard let hours = cursor.takeNumber(lengths: 1...12)?.value,
            cursor.skip(":") || cursor.skip("h"),
            let minutes = cursor.takeNumber(lengths: 2...2)?.value, minutes < 60
        else { return nil }
        let hasSeconds = cursor.skip(":")
        guard let seconds = hasSeconds ? cursor.takeNumber(lengths: 2...2)?.value : 0, seconds < 60,
            let fraction = hasSeconds ? TimeParser.takeFraction(from: &cursor) : 0
        else { return nil }
        return sign
            * (Int128((hours * 60 + minutes) * 60 + seconds) * 1_000_000_000 + Int128(fraction))
    }

    private static func takeSign(from cursor: inout ByteCursor) -> Int128 {
        !cursor.skip("+") && cursor.skip("-") ? -1 : 1
    }
}

extension Spelling {
    /// Spells a plain number of seconds as a duration: `255:10:10`, or `-01:30` if it omits seconds and there are none.
    package func duration(seconds plain: String) -> String {
        let parts = plain.drop { $0 == "-" }.split(separator: ".")
        guard let whole = parts.first.flatMap({ Int128($0) }) else { return plain }
        var fraction = parts.dropFirst().first ?? ""
        while fraction.last == "0" { fraction.removeLast() }
        let hasSeconds = !omitsSeconds || whole % 60 != 0 || !fraction.isEmpty
        let numbers = [whole / 3600, whole / 60 % 60, whole % 60].prefix(hasSeconds ? 3 : 2)
        return (plain.hasPrefix("-") ? "-" : "")
            + numbers.map { ($0 < 10 ? "0" : "") + String($0) }.joined(separator: ":")
            + (fraction.isEmpty ? "" : "." + fraction)
    }
}
