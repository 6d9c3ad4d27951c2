/// Reads dates in numbers or with English month names, and the time that may follow.
struct DateParser {
    private enum Part {
        case number(Int, length: Int)
        case month(Int)
    }

    static let monthNames: [[UInt8]] = [
        "january", "february", "march", "april", "may", "june", "july", "august", "september",
        "october", "november", "december",
    ].map { Array($0.utf8) }

    static let dayNames: [[UInt8]] = [
        "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
    ].map { Array($0.utf8) }

    private var cursor: ByteCursor

    static func parse(_ bytes: UnsafeBufferPointer<UInt8>, order: Spelling.DateOrder) -> Timestamp?
    {
        let iso = isoDay(startingIn: bytes)
        if bytes.count == 10, let iso { return iso }
        var parser = DateParser(cursor: ByteCursor(bytes))
        if iso == nil { parser.skipWeekday() } else { parser.cursor.skip(count: 10) }
        guard var date = iso ?? parser.takeDate(order: order) else { return nil }
        guard !parser.cursor.isAtEnd else { return date }
        _ = parser.cursor.skip(",")
        guard parser.cursor.skip("T") || parser.cursor.skip(" at ") || parser.cursor.skipSpace(),
            let time = parser.takeTime(),
            let zone = parser.takeZone(), parser.cursor.isAtEnd
        else { return nil }
        (date.microseconds, date.minutesEastOfUTC) = (time, zone)
        return date
    }

    /// A short cut for the commonest form.
    private static func isoDay(startingIn bytes: UnsafeBufferPointer<UInt8>) -> Timestamp? {
        let dash = UInt8(ascii: "-")
        guard bytes.count >= 10, bytes[4] == dash, bytes[7] == dash else { return nil }
        var digits = 0
        for index in 0..<10 where index != 4 && index != 7 {
            guard bytes[index].isDigit else { return nil }
            digits = digits &* 10 &+ Int(bytes[index] &- 0x30)
        }
        return Timestamp(year: digits / 10_000, month: digits / 100 % 100, day: digits % 100)
    }

    private mutating func skipWeekday() {
        guard cursor.next?.isLetter == true else { return }
        var ahead = cursor
        let word = ahead.take(while: \.isLetter).lazy.map(\.lowercased)
        guard word.count >= 3, Self.dayNames.contains(where: { $0.starts(with: word) }) else {
            return
        }
        _ = ahead.skip(",")
        ahead.skipSpace()
        cursor = ahead
    }

    private mutating func takeDate(order: Spelling.DateOrder) -> Timestamp? {
        guard let first = takePart(), let mark = takeMark(), let second = takePart(),
            let secondMark = takeMark(),
            case .number(let last, let lastLength)? = takePart()
        else { return nil }
        let year = lastLength == 4 ? last : lastLength == 2 ? last + (last < 69 ? 2000 : 1900) : 0
        switch (first, second) {
        case (.number(let year, 4), .month(let month)) where lastLength <= 2:
            return Timestamp(year: year, month: month, day: last)
        case (.number(let day, 1...2), .month(let month)),
            (.month(let month), .number(let day, 1...2)):
            return Timestamp(year: year, month: month, day: day)
        case _ where mark != secondMark || mark == .space:
            return nil
        case (.number(let year, 4), .number(let month, 1...2)) where lastLength <= 2:
            return Timestamp(year: year, month: month, day: last)
        case (.number(let a, let aLength), .number(let b, let bLength))
        where max(aLength, bLength) <= 2:
            // 1.2.10 is a version.
            guard mark != .period || lastLength == 4 || min(aLength, bLength) == 2 else {
                return nil
            }
            return order == .dayFirst
                ? Timestamp(year: year, month: b, day: a) : Timestamp(year: year, month: a, day: b)
        default:
            return nil
        }
    }

    private mutating func takePart() -> Part? {
        guard cursor.next?.isLetter == true else {
            let number = cursor.takeNumber(lengths: 1...4)
            if cursor.next?.isDigit == false {
                _ =
                    cursor.skip("st") || cursor.skip("nd") || cursor.skip("rd") || cursor.skip("th")
                    || cursor.skip("日")
            }
            return number.map { .number($0.value, length: $0.length) }
        }
        let word = cursor.take(while: \.isLetter).lazy.map(\.lowercased)
        guard word.count >= 3 else { return nil }
        return Self.monthNames.firstIndex { $0.starts(with: word) }.map { .month($0 + 1) }
    }

    private mutating func takeMark() -> UInt8? {
        if cursor.skip("年") || cursor.skip("月") { return UInt8(ascii: "-") }
        let mark = cursor.take { "-/.,".utf8.contains($0) }
        let hasSpace = cursor.skipSpace()
        return mark.count > 1 ? nil : mark.first ?? (hasSpace ? .space : nil)
    }

    private mutating func takeTime() -> Int? {
        guard var hour = cursor.takeNumber(lengths: 1...2)?.value, cursor.skip(":"),
            let minute = cursor.takeNumber(lengths: 2...2)?.value,
            let second = cursor.skip(":") ? cursor.takeNumber(lengths: 2...2)?.value : 0
        else { return nil }
        var fraction = 0
        if cursor.skip(".") || cursor.skip(",") {
            let digits = cursor.take(while: \.isDigit).prefix(6)
            fraction = (digits.count..<6).reduce(digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }) {
                value, _ in value * 10
            }
        }
        cursor.skipSpace()
        if cursor.skip("AM") || cursor.skip("am") {
            hour %= 12
        } else if cursor.skip("PM") || cursor.skip("pm") {
            hour = hour % 12 + 12
        }
        guard hour < 24, minute < 60, second <= 60 else { return nil }
        return ((hour * 60 + minute) * 60 + second) * 1_000_000 + fraction
    }

    /// Minutes east of UTC; 0 if no zone is given.
    private mutating func takeZone() -> Int? {
        cursor.skipSpace()
        _ = cursor.skip("Z") || cursor.skip("UTC") || cursor.skip("GMT")
        guard let sign = cursor.skip("+") ? 1 : cursor.skip("-") ? -1 : nil else { return 0 }
        guard let number = cursor.takeNumber(lengths: 1...4) else { return nil }
        if number.length > 2 { return sign * (number.value / 100 * 60 + number.value % 100) }
        return (cursor.skip(":") ? cursor.takeNumber(lengths: 2...2)?.value : 0).map {
            sign * (number.value * 60 + $0)
        }
    }
}
