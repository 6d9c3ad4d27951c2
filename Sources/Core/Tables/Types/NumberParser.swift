/// Reads numbers as people write them: with signs, thousands marks and currencies. 10% is a tenth.
package struct NumberParser {
    package struct Number: Sendable {
        package let value: ExactNumber
        /// Written with no fraction and no exponent.
        package let isWhole: Bool
        /// As in a postal code. Such a cell is text.
        package let hasLeadingZero: Bool
        /// How many decimal places it is written to.
        package let places: Int

        /// Whether the nearest number of that type is written with the same value.
        package func isExact<Binary: BinaryFloatingPoint & LosslessStringConvertible>(
            as type: Binary.Type
        ) -> Bool {
            value.isInfinite
                || Binary(plain)?.description.withBytes {
                    NumberParser.parse($0, hasDecimalComma: false)
                }?.value == value
        }

        /// As `-1234.50`, with the places that it was written to.
        package var plain: String {
            guard !value.isInfinite else { return value.isNegative ? "-∞" : "∞" }
            var text: [UInt8] = value.isNegative ? [UInt8(ascii: "-")] : []
            // The power of ten of the next digit.
            var next = Int?.none
            func put(_ digit: Int, at power: Int) {
                if power == -1 { text.append(.period) }
                text.append(0x30 + UInt8(digit))
                next = power - 1
            }
            func putZeros(above power: Int) {
                for place in stride(from: next ?? 0, to: power, by: -1) { put(0, at: place) }
            }
            value.forEachDigit { digit, power in
                putZeros(above: power)
                put(digit, at: power)
            }
            putZeros(above: -min(places, ExactNumber.mostPlaces) - 1)
            return String(decoding: text, as: UTF8.self)
        }
    }

    /// Text before or after the digits.
    private struct Affix {
        let bytes: Slice<UnsafeBufferPointer<UInt8>>
        let isApart: Bool

        var isPercent: Bool { bytes.count == 1 && bytes.first == UInt8(ascii: "%") }
    }

    private var cursor: ByteCursor
    private let decimalMark: UInt8
    private var digits = ExactNumber.Digits()
    private var hasThousandsMarks = false

    /// `unit` may follow the number.
    @inline(__always)
    package static func parse(
        _ bytes: UnsafeBufferPointer<UInt8>, hasDecimalComma: Bool, unit: String = ""
    )
        -> Number?
    {
        let mark: UInt8 = hasDecimalComma ? .comma : .period
        return parsePlain(bytes, decimalMark: mark)
            ?? parseInFull(bytes, decimalMark: mark, unit: unit)
    }

    private static func parseInFull(
        _ bytes: UnsafeBufferPointer<UInt8>, decimalMark: UInt8, unit: String
    ) -> Number? {
        guard bytes.contains(decimalMark) || !hasHyphenatedWord(bytes) else { return nil }
        var parser = NumberParser(cursor: ByteCursor(bytes), decimalMark: decimalMark)
        parser.cursor.dropSuffix(unit)
        return parser.parse()
            ?? bytes.withPlainDigits?.withUnsafeBufferPointer {
                parseInFull($0, decimalMark: decimalMark, unit: unit)
            }
    }

    /// Whether it is like "6-pack" or "12-B", where the dash is no minus. The signs of currencies are not letters.
    private static func hasHyphenatedWord(_ bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        guard let dash = bytes.lastIndex(of: UInt8(ascii: "-")), dash > 0, dash + 1 < bytes.count,
            bytes[dash - 1].isDigit
        else { return false }
        let next = bytes[dash + 1]
        return next.isLetter || next >= 0xC3 && next != 0xE2
    }

    /// A short cut for what most cells are: digits, with at most a minus and a decimal mark.
    @inline(__always)
    static func parsePlain(_ bytes: UnsafeBufferPointer<UInt8>, decimalMark: UInt8)
        -> Number?
    {
        let start = bytes.first == UInt8(ascii: "-") ? 1 : 0
        guard start < bytes.count, bytes[bytes.count &- 1].isDigit else { return nil }
        var digits = ExactNumber.Digits()
        var places = 0
        for index in start..<bytes.count {
            if bytes[index].isDigit {
                digits.append(bytes[index] &- 0x30)
            } else if bytes[index] == decimalMark, places == 0 {
                places = bytes.count &- index &- 1
            } else {
                return nil
            }
        }
        let hasLeadingZero =
            bytes[start] == 0x30 && start &+ 1 < bytes.count && bytes[start &+ 1].isDigit
        return ExactNumber(isNegative: start == 1, digits: digits, exponent: -places).map {
            Number(value: $0, isWhole: places == 0, hasLeadingZero: hasLeadingZero, places: places)
        }
    }

    private mutating func parse() -> Number? {
        var isBracketed = cursor.skip("(")
        var sign = takeSign()
        let prefix = takeAffix()
        if cursor.isAtEnd, !isBracketed {
            return prefix.flatMap {
                Self.infinity($0, isNegative: sign == -1) ?? (sign == -1 ? Self.zero(in: $0) : nil)
            }
        }
        sign = sign ?? takeSign()
        if cursor.isAtEnd { return sign == -1 && !isBracketed ? prefix.flatMap(Self.zero) : nil }
        isBracketed = isBracketed || cursor.skip("(")
        let hasLeadingZero = cursor.next == 0x30 && cursor.peek(1)?.isDigit == true
        guard let wholeDigits = takeWholePart() else { return nil }
        let hasFraction = cursor.skip(byte: decimalMark)
        let fractionDigits = hasFraction ? takeDigits() : 0
        let exponent = takeExponent()
        guard hasFraction ? fractionDigits > 0 : wholeDigits > 0 else { return nil }

        // The bracket, the sign and the currency come in any order.
        var isClosed = isBracketed && cursor.skip(")")
        sign = sign ?? takeTrailingSign()
        let suffix = takeAffix()
        sign = sign ?? takeTrailingSign()
        isClosed = isClosed || isBracketed && cursor.skip(")")
        guard isClosed == isBracketed, cursor.isAtEnd else { return nil }
        let isMoney = fractionDigits > 1 || hasThousandsMarks
        guard Self.isUnit(prefix, isMoney: isMoney), Self.isUnit(suffix, isMoney: isMoney) else {
            return nil
        }

        let isPercent = prefix?.isPercent == true || suffix?.isPercent == true
        let power = (exponent ?? 0) - fractionDigits - (isPercent ? 2 : 0)
        return ExactNumber(isNegative: sign == -1 || isBracketed, digits: digits, exponent: power)
            .map {
                Number(
                    value: $0, isWhole: !hasFraction && exponent == nil && !isPercent,
                    hasLeadingZero: hasLeadingZero, places: max(-power, 0))
            }
    }

    /// Accounts write zero as a dash beside the currency. A letter right beside a dash is a grade, as in "R-".
    private static func zero(in currency: Affix) -> Number? {
        let isMarked = currency.isApart || !currency.bytes.allSatisfy(\.isLetter)
        guard isMarked, isUnit(currency, isMoney: false) else { return nil }
        return ExactNumber(isNegative: false, digits: ExactNumber.Digits(), exponent: 0).map {
            Number(value: $0, isWhole: true, hasLeadingZero: false, places: 0)
        }
    }

    private static func infinity(_ word: Affix, isNegative: Bool) -> Number? {
        guard
            ["inf", "infinity", "∞"].contains(where: {
                word.bytes.lazy.map(\.lowercased).elementsEqual($0.utf8)
            })
        else {
            return nil
        }
        return Number(
            value: ExactNumber(infinityIsNegative: isNegative), isWhole: false,
            hasLeadingZero: false, places: 0)
    }

    private mutating func takeSign() -> Int? {
        guard let sign = cursor.skip("-") || cursor.skip("−") ? -1 : cursor.skip("+") ? 1 : nil
        else { return nil }
        cursor.skipSpaces()
        return sign
    }

    /// Bank exports put the sign last, or mark credits and debits.
    private mutating func takeTrailingSign() -> Int? {
        var ahead = self
        ahead.cursor.skipSpaces()
        var sign = ahead.takeSign()
        if sign == nil {
            sign =
                ahead.cursor.skip(anyCase: "cr")
                ? 1 : ahead.cursor.skip(anyCase: "dr") || ahead.cursor.skip("DB") ? -1 : nil
            _ = ahead.cursor.skip(".")
            guard ahead.cursor.isAtEnd else { return nil }
        }
        if sign != nil { cursor = ahead.cursor }
        return sign
    }

    private mutating func takeAffix() -> Affix? {
        guard cursor.next?.isDigit == false else { return nil }
        let isAfterSpace = cursor.skipSpace()
        var previous: UInt8 = 0
        let bytes = cursor.take { byte in
            defer { previous = byte }
            // As in "Rs." and "S/", but not in "$.50".
            let endsWord =
                (byte == .period || byte == UInt8(ascii: "/"))
                && (previous.isLetter || previous >= 0xB0)
            return endsWord || byte >= 0x80 || byte.isLetter || byte == UInt8(ascii: "$")
                || byte == UInt8(ascii: "%")
        }
        let isApart =
            isAfterSpace || cursor.next == .space || bytes.last == .period || bytes.last == 0xA0
        cursor.skipSpaces()
        return bytes.isEmpty ? nil : Affix(bytes: bytes, isApart: isApart)
    }

    /// Whether it is a currency or a percent sign, or is not there.
    private static func isUnit(_ affix: Affix?, isMoney: Bool) -> Bool {
        guard let affix, !(affix.bytes.count == 1 && "$%".utf8.contains(affix.bytes.first ?? 0))
        else { return true }
        return affix.bytes.count <= 12
            && Currencies.isCurrency(
                String(decoding: affix.bytes, as: UTF8.self), isApart: affix.isApart,
                isWrittenAsMoney: isMoney)
    }

    /// The number of digits before the decimal mark, or nil if the thousands are marked wrongly.
    private mutating func takeWholePart() -> Int? {
        let startsWithZero = cursor.next == 0x30
        var total = takeDigits()
        var group = 3
        var isFirstGroup = true
        while total > 0, skipThousandsMark() {
            // Indian numbers have groups of two before the last.
            guard !startsWithZero, isFirstGroup ? total <= 3 : (2...3).contains(group) else {
                return nil
            }
            group = takeDigits()
            total += group
            isFirstGroup = false
            hasThousandsMarks = true
        }
        return group == 3 ? total : nil
    }

    private mutating func skipThousandsMark() -> Bool {
        var ahead = cursor
        let isMark =
            ahead.skip(byte: decimalMark == .comma ? .period : .comma) || ahead.skipSpace()
            || ahead.skip("'") || ahead.skip("’")
        guard isMark, ahead.next?.isDigit == true else { return false }
        cursor = ahead
        return true
    }

    private mutating func takeDigits() -> Int {
        let taken = cursor.take(while: \.isDigit)
        for digit in taken { digits.append(digit - 0x30) }
        return taken.count
    }

    private mutating func takeExponent() -> Int? {
        var ahead = cursor
        guard ahead.skip("e") || ahead.skip("E") else { return nil }
        let isNegative = !ahead.skip("+") && ahead.skip("-")
        guard let power = ahead.takeNumber(lengths: 1...3)?.value else { return nil }
        cursor = ahead
        return isNegative ? -power : power
    }
}

extension NumberParser.Number {
    /// Whether it is a postal code or a telephone number, and so no amount.
    package func isCode(spelled cell: UnsafeBufferPointer<UInt8>) -> Bool {
        let text = cell.trimmed
        return hasLeadingZero && text.allSatisfy(\.isDigit)
            || text.first == UInt8(ascii: "+") && text.count > 9
                && text.dropFirst().allSatisfy(\.isDigit)
    }
}
