/// Reads numbers as people write them: with signs, thousands marks, currencies and percent.
struct NumberParser {
    struct Number {
        let value: ExactNumber
        /// Written with no fraction and no exponent.
        let isWhole: Bool
        /// As in a postal code. Such a cell is text.
        let hasLeadingZero: Bool
    }

    private static let currencyWords: Set<String> = [
        "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK", "PLN",
        "CZK", "HUF",
        "INR", "BRL", "MXN", "ZAR", "RUB", "TRY", "KRW", "R$", "US$", "A$", "C$", "kr", "zł", "Kč",
        "Ft", "Fr", "円",
    ]

    private var cursor: ByteCursor
    private let decimalMark: UInt8
    private var significand: UInt128 = 0
    private var digitCount = 0

    static func parse(_ bytes: UnsafeBufferPointer<UInt8>, hasDecimalComma: Bool) -> Number? {
        var parser = NumberParser(
            cursor: ByteCursor(bytes), decimalMark: hasDecimalComma ? .comma : .period)
        return parser.parse()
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
            digitCount <= ExactNumber.digitLimit, skipUnit()
        else { return nil }
        // Bank exports put the minus last.
        if sign == nil, cursor.skip("-") { sign = -1 }
        guard !isBracketed || cursor.skip(")"), cursor.isAtEnd else { return nil }
        return Number(
            value: ExactNumber(
                isNegative: sign == -1 || isBracketed, significand: significand,
                exponent: (exponent ?? 0) - fractionDigits),
            isWhole: !hasFraction && exponent == nil, hasLeadingZero: hasLeadingZero)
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
        let digits = cursor.take(while: \.isDigit)
        for digit in digits where significand != 0 || digit != 0x30 {
            digitCount += 1
            if digitCount <= ExactNumber.digitLimit {
                significand = significand * 10 + UInt128(digit - 0x30)
            }
        }
        return digits.count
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
