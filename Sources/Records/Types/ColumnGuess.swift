/// The type that fits a sample of one column's cells.
struct ColumnGuess {
    /// A type must fit this share of the cells that hold a value.
    private static let leastShare = 0.8
    private static let wordsForNoValue: Set<String> = [
        "", "-", "–", "—", "?", ".", "na", "n/a", "#n/a", "nan", "null", "none", "nil", "\\n",
    ]
    private static let ratingNames: Set<String> = [
        "rating", "ratings", "rated", "stars", "star", "bewertung", "sterne",
    ]
    private static let colourNames: Set<String> = [
        "colour", "color", "hex", "farbe", "couleur", "tint",
    ]

    private(set) var type = ColumnType.text
    // Each is nil unless the cells settle it.
    private(set) var hasDecimalComma: Bool?
    private(set) var dateOrder: Spelling.DateOrder?
    /// A cell that means something else under the other spelling, when the cells do not settle it.
    private(set) var ambiguousCell: String?

    /// Whether the cells are dates, but not all with the day, or all with the month, first.
    private(set) var mixesDateOrders = false

    private let words: Set<String>
    private let cells: [String]

    /// Only what the format and the user have left open is guessed.
    init(for column: Column, fields: [Field], choice: TypeChoice? = nil) {
        let blobs = fields.filter { $0.kind == .blob }
        let blobType: ColumnType? =
            blobs.isEmpty ? nil : blobs.contains { $0.pictureFormat != nil } ? .image : .text
        let fixedType = choice?.type ?? (column.isTypeDeclared ? column.type : blobType)
        let cells = fields.map(\.text)
        words = Set(column.name.nameWords)
        self.cells = cells.filter { !Self.meansNoValue($0) }
        switch fixedType {
        case nil where self.cells.isEmpty: break
        case nil: type = guessNumbers() ?? guessDates() ?? guessOthers() ?? .text
        case .integer?, .decimal?, .rating?: _ = guessNumbers()
        case .date?, .datetime?: _ = guessDates()
        default: break
        }
        type = fixedType ?? type
        if choice?.hasDecimalComma != nil || choice?.dateOrder != nil {
            (hasDecimalComma, dateOrder, ambiguousCell) = (
                choice?.hasDecimalComma, choice?.dateOrder, nil
            )
        }
    }

    static func meansNoValue(_ cell: String) -> Bool {
        cell.utf8.count <= 6 && cell.utf8.first?.isDigit != true
            && wordsForNoValue.contains(cell.trimmed.lowercased())
    }

    /// Each cell's reading, or nil as soon as too many have failed.
    private func readAll<Value>(_ read: (String) -> Value?) -> [Value?]? {
        var failuresLeft = Int(Double(cells.count) * (1 - Self.leastShare) + 0.001)
        var values: [Value?] = []
        for cell in cells {
            values.append(read(cell))
            if values[values.count - 1] == nil { failuresLeft -= 1 }
            if failuresLeft < 0 { return nil }
        }
        return values
    }

    /// The readings under the spelling that fits more cells, and whether that is the second. If
    /// both fit as many, that is left open.
    private mutating func choose<Value>(
        _ first: [Value?]?, _ second: [Value?]?, agree: (Value, Value) -> Bool
    ) -> (values: [Value], isSecond: Bool?)? {
        let (firstValues, secondValues) = (
            (first ?? []).compactMap { $0 }, (second ?? []).compactMap { $0 }
        )
        guard firstValues.count == secondValues.count else {
            return firstValues.count > secondValues.count
                ? (firstValues, false) : (secondValues, true)
        }
        guard let first, let second, !firstValues.isEmpty else { return nil }
        ambiguousCell = cells.indices.first { index in
            guard let one = first[index], let other = second[index] else {
                return (first[index] == nil) != (second[index] == nil)
            }
            return !agree(one, other)
        }.map { cells[$0] }
        return (firstValues, nil)
    }

    private mutating func guessNumbers() -> ColumnType? {
        let withPoint = readAll { ColumnType.number($0, Spelling(hasDecimalComma: false)) }
        let hasMarks = cells.contains { $0.utf8.contains { $0 == .comma || $0 == .period } }
        let withComma =
            hasMarks
            ? readAll { ColumnType.number($0, Spelling(hasDecimalComma: true)) } : withPoint
        guard let (numbers, isComma) = choose(withPoint, withComma, agree: { $0.value == $1.value })
        else { return nil }
        guard !numbers.contains(where: \.hasLeadingZero), !cells.allSatisfy(Self.isPhoneOrAddress)
        else {
            ambiguousCell = nil
            return .text
        }
        hasDecimalComma = isComma
        if !words.isDisjoint(with: Self.ratingNames),
            numbers.allSatisfy({ (0...5).contains($0.value.approximately) })
        {
            return .rating
        }
        return numbers.allSatisfy(\.isWhole) ? .integer : .decimal
    }

    private static func isPhoneOrAddress(_ cell: String) -> Bool {
        let parts = cell.split(separator: ".")
        return cell.first == "+" && cell.count > 9 && parts.count == 1 && !cell.contains(",")
            || parts.count == 4 && parts.allSatisfy { UInt8($0) != nil }
    }

    private mutating func guessDates() -> ColumnType? {
        let readings = [Spelling.DateOrder.dayFirst, .monthFirst].map { order in
            readAll { $0.withBytes { DateParser.parse($0, order: order) } }
        }
        guard let (dates, isMonthFirst) = choose(readings[0], readings[1], agree: ==) else {
            mixesDateOrders =
                readAll {
                    $0.withBytes {
                        DateParser.parse($0, order: .dayFirst)
                            ?? DateParser.parse($0, order: .monthFirst)
                    }
                } != nil
            return nil
        }
        dateOrder = isMonthFirst.map { $0 ? .monthFirst : .dayFirst }
        return dates.contains { $0.microseconds != nil } ? .datetime : .date
    }

    private func guessOthers() -> ColumnType? {
        [ColumnType.toggle, .colour, .link, .image, .nested].first { type in
            guard let values = readAll({ type.value(of: $0, spelling: Spelling()) }) else {
                return false
            }
            switch type {
            // A column of nothing but "F", or of "NO", is more likely a sex or a country.
            case .toggle where cells.allSatisfy({ $0.count == 1 || $0 == "NO" }):
                return values.contains(.toggle(true)) && values.contains(.toggle(false))
            // "#104233" is more likely an order.
            case .colour:
                return !words.isDisjoint(with: Self.colourNames)
                    || cells.contains { $0.contains(where: \.isLetter) }
            default:
                return true
            }
        }
    }
}

extension ColumnProfile {
    init(of cells: [String]) {
        let filled = cells.filter { !$0.isEmpty }
        var counts: [String: Int] = [:]
        let distinct = filled.filter {
            counts.updateValue(counts[$0, default: 0] + 1, forKey: $0) == nil
        }
        self.init(
            sampledCount: cells.count, filledCount: filled.count, distinctCount: distinct.count,
            commonestCount: counts.values.max() ?? 0,
            meanLength: filled.reduce(0) { $0 + $1.utf8.count } / max(filled.count, 1),
            wordShare: Double(filled.count { !$0.utf8.contains(where: \.isDigit) })
                / Double(max(filled.count, 1)),
            categories: distinct.count <= Self.categoryLimit ? distinct : [],
            examples: distinct.prefix(24).filter { $0.utf8.count <= 48 })
    }
}
