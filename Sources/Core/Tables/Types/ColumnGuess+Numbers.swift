extension ColumnGuess {
    private static let ratingNames: Set<String> = [
        "rating", "ratings", "rated", "stars", "star", "bewertung", "sterne",
    ]

    /// Nil unless the cells are numbers. It is `.text` for codes.
    mutating func guessNumbers() -> ColumnType? {
        var guess = self
        let figures = cells.filter { !MissingValue.isFootnote($0) }
        if figures.count * 2 >= cells.count { guess.cells = figures }
        guard let type = guess.readNumbers() else { return nil }
        self = guess
        return type
    }

    /// For numbers that all have the same word after them. With different ones they cannot be compared.
    mutating func guessNumbersWithUnit() -> ColumnType? {
        var counts: [Substring: Int] = [:]
        for cell in cells.prefix(200) where cell.utf8.count < 60 {
            let text = cell.trimmed
            let unit = text.drop {
                $0.isWholeNumber && !"²³".contains($0) || $0.isWhitespace || "+-−.,".contains($0)
            }
            guard unit.startIndex > text.startIndex, unit.utf8.count <= 12,
                !unit.contains(where: \.isWhitespace),
                let first = unit.first, first.isLetter || !first.isASCII || "\"'".contains(first)
            else { continue }
            counts[unit, default: 0] += 1
        }
        guard counts.count == 1, let (unit, count) = counts.first, count > 1 else { return nil }
        var guess = self
        guess.unit = String(unit)
        guard let type = guess.guessNumbers(), type != .text else { return nil }
        self = guess
        return type
    }

    private mutating func readNumbers() -> ColumnType? {
        if let storedThousandths { settleTypedAmounts(beside: storedThousandths) }
        let typedMark = thousandths == nil ? nil : hasDecimalComma
        func read(hasDecimalComma: Bool) -> [NumberParser.Number?]? {
            guard storedThousandths == nil || hasDecimalComma == (typedMark ?? false) else {
                return nil
            }
            var spelling = spelling()
            spelling.hasDecimalComma = hasDecimalComma
            return readAll { cell in
                ColumnType.number(cell, spelling).flatMap {
                    $0.isWhole || !cell.withBytes(exponentCodes.contains) ? $0 : nil
                }
            }
        }
        let withPoint = read(hasDecimalComma: false)
        let hasMarks = cells.contains {
            $0.utf8.contains { $0 == .comma || $0 == .period || $0 >= 0x80 }
        }
        let withComma = hasMarks ? read(hasDecimalComma: true) : withPoint
        guard
            let (numbers, isComma) = choose(withPoint, withComma, agree: { $0.value == $1.value }),
            !numbers.allSatisfy(\.value.isInfinite)
        else { return nil }
        let areAddresses = cells.allSatisfy(Self.isPhoneOrAddress)
        guard !areAddresses, !numbers.contains(where: \.hasLeadingZero) || arePaddedAmounts(numbers)
        else {
            doubt = nil
            isMeantAsText = areAddresses || numbers.allSatisfy(\.isWhole)
            return .text
        }
        hasDecimalComma = typedMark ?? isComma
        doubt = doubt ?? doubtAboutMarks()
        if !words.isDisjoint(with: Self.ratingNames),
            numbers.allSatisfy({ (0...5).contains($0.value.approximately) })
        {
            return .rating
        }
        return numbers.allSatisfy(\.isWhole) ? .integer : .decimal
    }

    /// A code has leading zeros too, but is never negative, and has no fraction after several of them.
    private func arePaddedAmounts(_ numbers: [NumberParser.Number]) -> Bool {
        numbers.contains(where: \.value.isNegative)
            || cells.allSatisfy { $0.trimmed.first == "+" || $0.trimmed.last == "+" }
            || !numbers.contains(where: \.isWhole) && cells.contains { $0.trimmed.hasPrefix("00") }
    }

    private static func isPhoneOrAddress(_ cell: String) -> Bool {
        let parts = cell.split(separator: ".")
        return cell.first == "+" && !cell.hasPrefix("+0") && cell.count > 9 && parts.count == 1
            && !cell.contains(",")
            || parts.count == 4 && parts.allSatisfy { UInt8($0) != nil }
    }

    /// Only the digits and the sign are compared, so whatever else tells the amounts apart is lost.
    private func doubtAboutMarks() -> Doubt? {
        var units = Set<String>()
        var credit = String?.none
        var hasDebits = false
        var hasUnmarked = false
        let spelling = spelling()
        for cell in cells.prefix(2000) {
            guard
                cell.utf8.contains(where: {
                    $0 > 0x39 || $0 == UInt8(ascii: "$") || $0 == UInt8(ascii: "%")
                })
            else {
                hasUnmarked = hasUnmarked || cell.utf8.contains { $0.isDigit && $0 != 0x30 }
                continue
            }
            guard let number = ColumnType.number(cell, spelling), !number.value.isInfinite else {
                continue
            }
            var mark = cell.filter { $0.isLetter || $0.isCurrencySymbol || $0 == "%" }
            switch mark.suffix(2).lowercased() {
            case "cr" where cell.trimmed.last?.isNumber == false:
                credit = credit ?? cell
                mark = String(mark.dropLast(2))
            case "dr" where number.value.isNegative, "db" where number.value.isNegative:
                hasDebits = true
                mark = String(mark.dropLast(2))
            default: hasUnmarked = true
            }
            if !["", "e", "E"].contains(mark) { units.insert(mark) }
        }
        if units.count > 1 { return .mixedUnits(units.sorted()) }
        if units == ["%"],
            let bare = cells.prefix(2000).first(where: {
                !$0.contains("%")
                    && abs(ColumnType.number($0, spelling)?.value.approximately ?? 0) > 1
            })
        {
            return .unmarkedPercentage(cell: bare)
        }
        return credit.flatMap { hasUnmarked && !hasDebits ? .unmarkedDebits(cell: $0) : nil }
    }
}
