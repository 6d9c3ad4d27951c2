/// Tells text that a person would take for a number, a date or a time, whether or not it can be read.
package enum Lookalike {
    /// `.decimal`, `.date`, `.time`, `.duration` or nil.
    package static func type(of cell: UnsafeBufferPointer<UInt8>) -> ColumnType? {
        let text = cell.trimmed
        guard text.count <= 60, text.contains(where: { $0.isDigit || $0 >= 0xD9 }) else {
            return nil
        }
        if [false, true].contains(where: { NumberParser.parse(text, hasDecimalComma: $0) != nil }) {
            return .decimal
        }
        if Spelling.DateOrder.allCases.contains(where: {
            DateParser.parse(text, spelling: Spelling(dateOrder: $0)) != nil
        }) {
            return .date
        }
        if TimeParser.parse(text) != nil { return .time }
        if text.contains(UInt8(ascii: ":")), DurationParser.parse(text) != nil { return .duration }
        if isClockReading(text) { return .time }
        return hasShapeOfDate(text) ? .date : isQuantity(text) ? .decimal : nil
    }

    /// The type that a quarter or more of a sample look like.
    package static func type(ofMany cells: [String]) -> ColumnType? {
        let sample = stride(from: 0, to: cells.count, by: cells.count / 200 + 1).map {
            cells[$0].withBytes(type)
        }
        let counts = [ColumnType.decimal, .date, sample.contains(.duration) ? .duration : .time].map
        { type in
            (type: type, count: sample.count { $0 == type || type.isClock && $0?.isClock == true })
        }
        return counts.max { $0.count < $1.count }.flatMap {
            $0.count > 0 && $0.count * 4 >= sample.count ? $0.type : nil
        }
    }

    /// As in "45:30.5" and "10:00+01".
    private static func isClockReading(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
        var cursor = ByteCursor(text)
        _ = cursor.skip("-")
        return cursor.takeNumber(lengths: 1...4) != nil && cursor.skip(":")
            && cursor.takeNumber(lengths: 2...2) != nil
            && (cursor.isAtEnd || ":.+- Z".utf8.contains(cursor.next ?? 0))
    }

    /// Three numbers with the marks of a date, or a month's name beside a number.
    private static func hasShapeOfDate(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
        var cursor = ByteCursor(text)
        let first = cursor.takeNumber(lengths: 1...4)
        let mark = cursor.take { "-/. ".utf8.contains($0) }
        if case let word = cursor.takeWord(), !word.isEmpty {
            _ = cursor.take { "-/., ".utf8.contains($0) }
            return CalendarNames.englishMonth(word) != nil
                && (first != nil || cursor.next?.isDigit == true)
                || first.map { $0.length <= 2 } == true && cursor.takeNumber(lengths: 4...4) != nil
        }
        guard let first, mark.count == 1, mark.first != .space,
            cursor.takeNumber(lengths: 1...2) != nil,
            cursor.skip(byte: mark.first ?? 0), let last = cursor.takeNumber(lengths: 1...4)
        else { return false }
        let lengths = [first.length, last.length].sorted()
        return lengths[0] <= 2 && (lengths[1] == 4 || lengths[1] == 2 && mark.first != .period)
    }

    /// A number with a sign such as "<" before it, or one word after it.
    private static func isQuantity(_ text: UnsafeBufferPointer<UInt8>) -> Bool {
        var cursor = ByteCursor(text)
        _ = cursor.take { "<>=~+-$ ".utf8.contains($0) }
        _ =
            cursor.skip("≤") || cursor.skip("≥") || cursor.skip("≈") || cursor.skip("€")
            || cursor.skip("£")
        cursor.skipSpace()
        let number = cursor.take { $0.isDigit || $0 == .period || $0 == .comma }
        cursor.skipSpace()
        let unit = cursor.take { !$0.isDigit && $0 != .space }
        return number.first?.isDigit == true && number.count { $0 == .period } <= 1
            && unit.count <= 12 && cursor.isAtEnd
    }
}
