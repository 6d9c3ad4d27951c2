/// Reads dates in numbers or with the names of months, and the time that may follow.
package struct DateParser {
    typealias Word = Slice<UnsafeBufferPointer<UInt8>>

    private enum Part {
        case number(Int, length: Int)
        case word(Word)
    }

    private var cursor: ByteCursor
    private let order: Spelling.DateOrder
    private let language: String?
    /// The word that stood where a month belongs.
    private var monthWord: Word?

    package static func parse(_ bytes: UnsafeBufferPointer<UInt8>, spelling: Spelling) -> Timestamp?
    {
        let iso = isoDay(startingIn: bytes)
        if var iso, let time = bytes.count == 10 ? (nil, false) : isoTime(endingIn: bytes) {
            (iso.nanoseconds, iso.hasZone) = time
            return iso
        }
        var parser = DateParser(
            cursor: ByteCursor(bytes), order: spelling.dateOrder, language: spelling.monthLanguage)
        if iso != nil { parser.cursor.skip(count: 10) }
        return (iso == nil ? parser.takeTimestamp() : parser.takeRest(after: iso))
            ?? bytes.withPlainDigits?.withUnsafeBufferPointer { parse($0, spelling: spelling) }
    }

    /// The start of a text that alone tells its day: without a plain time after an ISO date, and otherwise all of it.
    package static func dayPart(of bytes: UnsafeBufferPointer<UInt8>) -> UnsafeBufferPointer<UInt8>
    {
        let dash = UInt8(ascii: "-")
        return isoTime(endingIn: bytes) != nil && bytes[4] == dash && bytes[7] == dash
            ? .init(rebasing: bytes[..<10]) : bytes
    }

    /// The word that would be the month, if the text has the shape of a date.
    static func monthWord(in bytes: UnsafeBufferPointer<UInt8>) -> [UInt8]? {
        if let plain = bytes.withPlainDigits { return plain.withUnsafeBufferPointer(monthWord) }
        var parser = DateParser(cursor: ByteCursor(bytes), order: .dayFirst, language: nil)
        _ = parser.takeTimestamp()
        return parser.monthWord.map(Array.init)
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
        return Timestamp(digits: digits)
    }

    /// A short cut for the commonest times after that: with seconds, perhaps their fraction, and perhaps a Z.
    @inline(__always)
    private static func isoTime(endingIn bytes: UnsafeBufferPointer<UInt8>) -> (
        nanoseconds: Int?, hasZone: Bool
    )? {
        guard bytes.count >= 19 else { return nil }
        let hasZone = bytes[bytes.count &- 1] == UInt8(ascii: "Z")
        let end = bytes.count &- (hasZone ? 1 : 0)
        var fraction = 0
        if end != 19 {
            guard (21...29).contains(end), bytes[19] == .period else { return nil }
            for index in 20..<29 {
                guard index >= end || bytes[index].isDigit else { return nil }
                fraction = fraction &* 10 &+ (index < end ? Int(bytes[index] &- 0x30) : 0)
            }
        }
        func number(at index: Int, below limit: Int) -> Int? {
            let value = Int(bytes[index] &- 0x30) * 10 + Int(bytes[index + 1] &- 0x30)
            return bytes[index].isDigit && bytes[index + 1].isDigit && value < limit ? value : nil
        }
        guard bytes[10] == .space || bytes[10] == UInt8(ascii: "T"), bytes[13] == UInt8(ascii: ":"),
            bytes[16] == bytes[13],
            let hour = number(at: 11, below: 24), let minute = number(at: 14, below: 60),
            let second = number(at: 17, below: 60)
        else { return nil }
        return (((hour * 60 + minute) * 60 + second) * 1_000_000_000 + fraction, hasZone)
    }

    private mutating func takeTimestamp() -> Timestamp? {
        var afterWeekday = self
        let first = afterWeekday.cursor.takeWord()
        if first.isEmpty || !CalendarNames.isEnglishWeekday(first), case let date = takeDate(),
            let whole = takeRest(after: date)
        {
            return whole
        }
        // A word that is a weekday in one language is a month in another, so that is tried second.
        guard !first.isEmpty else { return nil }
        _ = afterWeekday.cursor.take { ". ,".utf8.contains($0) }
        let date = afterWeekday.takeDate()
        monthWord = afterWeekday.monthWord ?? monthWord
        return afterWeekday.takeRest(after: date).flatMap {
            $0.hasDay && CalendarNames.isWeekday(first) ? $0 : nil
        }
    }

    /// The date with any time after it, if nothing else follows.
    private mutating func takeRest(after date: Timestamp?) -> Timestamp? {
        guard var date else { return nil }
        guard !cursor.isAtEnd else { return date }
        _ = cursor.skip(",")
        guard date.hasDay, date.nanoseconds == nil,
            cursor.skip("T") || cursor.skip(" at ") || cursor.skip(" - ") || cursor.skip(":")
                || cursor.skip("_") || cursor.skipSpace()
        else { return nil }
        cursor.skipSpaces()
        return takeTime(for: &date) && cursor.isAtEnd ? date : nil
    }

    private mutating func takeTime(for date: inout Timestamp) -> Bool {
        date.nanoseconds = TimeParser.takeTime(from: &cursor, followsDate: true)
        var ahead = cursor
        ahead.skipSpace()
        date.hasZone = !ahead.isAtEnd && ahead.next?.isDigit == false && !ahead.skip("Uhr")
        guard date.nanoseconds != nil, let zone = TimeParser.takeZone(from: &cursor, at: date)
        else { return false }
        date.minutesEastOfUTC = zone
        return true
    }

    private mutating func takeDate() -> Timestamp? {
        guard let first = takePart() else { return nil }
        if case .number(let digits, 8) = first {
            return (1900_00_00..<2100_00_00).contains(digits) ? Timestamp(digits: digits) : nil
        }
        let mark = takeMark()
        guard let second = takePart() else { return nil }
        let secondMark = takeMark()
        if cursor.isAtEnd { return month(of: first, second, mark: mark) }
        let beforeLast = cursor
        guard case .number(let last, let lastLength)? = takePart() else { return nil }
        if case (.word(let word), .number(let day, 1...2)) = (first, second), lastLength <= 2,
            cursor.next == UInt8(ascii: ":")
        {
            cursor = beforeLast
            return takeTimeAndYear(month: word, day: day)
        }
        skipEnding(afterYearFirst: lastLength <= 2)
        let year = Self.year(last, length: lastLength)
        switch (first, second) {
        case (.number(let year, 4), .word(let word)) where lastLength <= 2:
            // As in "2024M03".
            if word.elementsEqual("M".utf8) { return Timestamp(year: year, month: last) }
            return date(year: year, month: word, day: last)
        case (.number(let year, 2), .word(let word)) where lastLength <= 2 && order == .yearFirst:
            return date(year: Self.year(year, length: 2), month: word, day: last)
        case (.number(let day, 1...2), .word(let word)), (.word(let word), .number(let day, 1...2)):
            return date(year: year, month: word, day: day)
        case _ where mark != secondMark || mark == .space || mark == .comma || mark == nil:
            return nil
        case (.number(let year, 4), .number(let month, 1...2)) where lastLength <= 2:
            return Timestamp(year: year, month: month, day: last)
        case (.number(let a, let aLength), .number(let b, 1...2))
        where aLength <= 2 && mark != UInt8(ascii: ":"):
            switch order {
            case .dayFirst: return Timestamp(year: year, month: b, day: a)
            case .monthFirst: return Timestamp(year: year, month: a, day: b)
            case .yearFirst:
                return Timestamp(year: Self.year(a, length: aLength), month: b, day: last)
            }
        default:
            return nil
        }
    }

    /// Zero, which no date has, for a number that is no year.
    private static func year(_ number: Int, length: Int) -> Int {
        guard length == 2 else { return length == 4 ? number : 0 }
        let last = Timestamp.twoDigitYears.upperBound
        return last - (last - number) % 100
    }

    /// Looking a word up may load every language, so the rest is checked first.
    private mutating func date(year: Int, month word: Word, day: Int?) -> Timestamp? {
        guard year > 0, (1...31).contains(day ?? 1), word.count <= 40 else { return nil }
        monthWord = word
        return CalendarNames.month(word, in: language).flatMap { month in
            day.map { Timestamp(year: year, month: month, day: $0) }
                ?? Timestamp(year: year, month: month)
        }
    }

    /// As in "Jan 2024", "Jan-24", "2024-01" and "01/2024".
    private mutating func month(of first: Part, _ second: Part, mark: UInt8?) -> Timestamp? {
        let isDashed = mark == UInt8(ascii: "-") || mark == UInt8(ascii: "/")
        let years = 1800..<2200
        switch (first, second) {
        case (.word(let word), .number(let year, 4)), (.number(let year, 4), .word(let word)):
            return years.contains(year) ? date(year: year, month: word, day: nil) : nil
        case (.word(let word), .number(let year, 2)) where isDashed:
            // Codes such as "SET-12" have this shape too.
            guard language != nil || CalendarNames.englishMonth(word) != nil else { return nil }
            return date(year: Self.year(year, length: 2), month: word, day: nil)
        case (.number(let year, 4), .number(let month, 1...2)),
            (.number(let month, 1...2), .number(let year, 4)):
            return isDashed && years.contains(year) ? Timestamp(year: year, month: month) : nil
        default:
            return nil
        }
    }

    /// The end of "Mon Jan 15 08:30:00 UTC 2024", as C and Java write it.
    private mutating func takeTimeAndYear(month word: Word, day: Int) -> Timestamp? {
        guard var time = Timestamp(year: 2000, month: 1, day: 1), takeTime(for: &time) else {
            return nil
        }
        cursor.skipSpaces()
        guard let year = cursor.takeNumber(lengths: 4...4)?.value,
            var date = date(year: year, month: word, day: day)
        else { return nil }
        date.nanoseconds = time.nanoseconds
        date.minutesEastOfUTC = time.minutesEastOfUTC
        date.hasZone = time.hasZone
        return date
    }

    private mutating func takePart() -> Part? {
        guard cursor.next?.isDigit == true else {
            let word = cursor.takeWord()
            return word.isEmpty ? nil : .word(word)
        }
        guard let number = cursor.takeNumber(lengths: 1...8) else { return nil }
        if number.length <= 2, cursor.next?.isLetter == true || cursor.next == 0xC2 {
            _ =
                cursor.skip("st") || cursor.skip("nd") || cursor.skip("rd") || cursor.skip("th")
                || cursor.skip("er") || cursor.skip("º")
        }
        return .number(number.value, length: number.length)
    }

    /// Nil if nothing is between two parts, as in "04MAR2024".
    private mutating func takeMark() -> UInt8? {
        var mark: UInt8?
        if let next = cursor.next, "-/.,:".utf8.contains(next) {
            cursor.skip(count: 1)
            // An abbreviation has a full stop of its own, as in "15-janv.-24".
            mark = next == .period && cursor.skip("-") ? UInt8(ascii: "-") : next
        } else if cursor.skip("年") || cursor.skip("月") || cursor.skip("년") || cursor.skip("월") {
            mark = UInt8(ascii: "-")
        }
        guard cursor.skipSpace() else { return mark }
        cursor.skipSpaces()
        _ = cursor.skip("de ") || cursor.skip("del ") || cursor.skip("of ")
        return mark ?? .space
    }

    /// The full stop, or the word for "day" or "year", that ends a date in some languages.
    private mutating func skipEnding(afterYearFirst: Bool) {
        guard !cursor.isAtEnd else { return }
        if afterYearFirst, cursor.skip("日") || cursor.skip("일") { return }
        _ =
            cursor.skip(" г.") || cursor.skip(" р.") || cursor.skip(" r.")
            || cursor.peek(1)?.isDigit != true && cursor.skip(".")
    }
}
