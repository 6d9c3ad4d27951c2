/// Reads numbers as people write them: with signs, thousands marks, currencies and percent.
struct NumberParser {
    struct Number {
        let value: ExactNumber
        /// Written with no fraction and no exponent.
        let isWhole: Bool
        /// As in a postal code. Such a cell is text.
        let hasLeadingZero: Bool
        /// How many decimal places it is written to.
        let places: Int
    }

    private static let currencyWords: Set<String> = [
        "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK", "PLN",
        "CZK", "HUF",
        "INR", "BRL", "MXN", "ZAR", "RUB", "TRY", "KRW", "R$", "US$", "A$", "C$", "kr", "zł", "Kč",
        "Ft", "Fr", "円",
    ]

    private var cursor: ByteCursor
    private let decimalMark: UInt8
    private var digits = ExactNumber.Digits()

    @inline(__always)
    static func parse(_ bytes: UnsafeBufferPointer<UInt8>, hasDecimalComma: Bool) -> Number? {
        if let number = parsePlain(bytes, decimalMark: hasDecimalComma ? .comma : .period) {
            return number
        }
        var parser = NumberParser(
            cursor: ByteCursor(bytes), decimalMark: hasDecimalComma ? .comma : .period)
        return parser.parse()
    }

    /// A short cut for what most cells are: digits, with at most a minus and a decimal mark.
    @inline(__always)
    private static func parsePlain(_ bytes: UnsafeBufferPointer<UInt8>, decimalMark: UInt8)
        -> Number?
    {
        let start = bytes.first == UInt8(ascii: "-") ? 1 : 0
        guard start < bytes.count, bytes[bytes.count &- 1].isDigit else { return nil }
        var (digits, places) = (ExactNumber.Digits(), 0)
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
        let isBracketed = cursor.skip("(")
        var sign = takeSign()
        guard skipUnit() else { return nil }
        sign = sign ?? takeSign()
        let hasLeadingZero = cursor.next == 0x30 && cursor.peek(1)?.isDigit == true
        guard let wholeDigits = takeWholePart() else { return nil }
        let hasFraction = cursor.skip(byte: decimalMark)
        let fractionDigits = hasFraction ? takeDigits() : 0
        let exponent = takeExponent()
        guard hasFraction ? fractionDigits > 0 : wholeDigits > 0,
            skipUnit()
        else { return nil }
        // Bank exports put the minus last.
        if sign == nil, cursor.skip("-") { sign = -1 }
        guard !isBracketed || cursor.skip(")"), cursor.isAtEnd else { return nil }
        let power = (exponent ?? 0) - fractionDigits
        return ExactNumber(isNegative: sign == -1 || isBracketed, digits: digits, exponent: power)
            .map {
                Number(
                    value: $0, isWhole: !hasFraction && exponent == nil,
                    hasLeadingZero: hasLeadingZero, places: max(-power, 0))
            }
    }

    private mutating func takeSign() -> Int? {
        cursor.skip("-") || cursor.skip("−") ? -1 : cursor.skip("+") ? 1 : nil
    }

    /// Skips a currency or a percent sign. False if something else is there.
    private mutating func skipUnit() -> Bool {
        guard cursor.next?.isDigit == false else { return true }
        cursor.skipSpace()
        let bytes = cursor.take {
            $0 >= 0x80 || $0.isLetter || $0 == UInt8(ascii: "$") || $0 == UInt8(ascii: "%")
        }
        cursor.skipSpace()
        guard !bytes.isEmpty else { return true }
        guard bytes.count <= 8 else { return false }
        let unit = String(String(decoding: bytes, as: UTF8.self).filter { !$0.isWhitespace })
        return unit == "%" || Self.currencyWords.contains(unit)
            || (unit.count == 1 && unit.allSatisfy(\.isCurrencySymbol))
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
