/// The type that fits a sample of one column's cells.
package struct ColumnGuess: Sendable {
    /// Something about the cells that the user has to be told.
    package enum Doubt: Equatable, Sendable {
        /// A cell that means something else under another spelling, when the cells do not settle it.
        case spelling(cell: String)
        /// The same, where the year could be first or last.
        case yearPlace(cell: String)
        /// The same, where a month's name is in two languages.
        case language(cell: String)
        /// Dates, but not all with the day, or all with the month, first.
        case mixedDateOrders
        /// Amounts in these currencies.
        case mixedUnits([String])
        /// A number with no sign among percentages, which may be meant as one.
        case unmarkedPercentage(cell: String)
        /// Credits among amounts that have no mark, and may be debits.
        case unmarkedDebits(cell: String)
        /// An amount that is typed beside a sheet's numbers, whose mark could be for decimals or for thousands.
        case typedAmount(cell: String)
        /// A duration of two parts among some of three, which could be minutes and seconds.
        case hoursOrMinutes(cell: String)
    }

    private static let colourNames: Set<String> = [
        "colour", "color", "hex", "farbe", "couleur", "tint",
    ]

    package var type = ColumnType.text
    // Each is nil unless the cells settle it.
    package var hasDecimalComma: Bool?
    package var dateOrder: Spelling.DateOrder?
    var unit: String?
    var monthLanguage: String?
    var thousandths: Thousandths?
    var omitsSeconds = false
    var isOfDayOnly = false
    package var doubt: Doubt?
    /// Whether the cells are text however they look: the user has said so, or they are codes.
    package var isMeantAsText = false
    package private(set) var lookalike: ColumnType?

    private(set) var exponentCodes = ExponentCodes.unusual
    package let words: Set<String>
    /// The sampled cells that hold a value.
    package var cells: [String]
    /// A type must fit this share of them.
    private var minimumShare = 0.8
    /// Nil unless some of the cells are a sheet's own numbers.
    private(set) var storedThousandths: Thousandths?

    /// Only what the format and the user have left open is guessed.
    package init(for column: Column, fields: [Field], choice: TypeChoice? = nil) {
        let blobs = fields.filter { $0.kind == .blob }
        let blobType: ColumnType? =
            blobs.isEmpty ? nil : blobs.contains { $0.pictureFormat != nil } ? .image : .text
        let fixedType = choice?.type ?? column.declaredType ?? blobType
        words = Set(column.name.nameWords)
        storedThousandths = column.hasDecimalPoint ? column.thousandths : nil
        cells = fields.filter { $0.kind != .null }.map(\.text).filter { !MissingValue.isMark($0) }
        exponentCodes = ExponentCodes(among: cells, isNumeric: fixedType?.isNumber == true)
        guard let fixedType else {
            type = guessType(hint: column.typeHint)
            if type == .text, !isMeantAsText { lookalike = Lookalike.type(ofMany: cells) }
            return
        }
        // The spelling is the one that fits most, however few those are.
        minimumShare = 0
        if fixedType.isNumber { _ = guessNumbers() ?? guessNumbersWithUnit() }
        if fixedType.isDate { _ = guessDates() }
        if fixedType.isClock { settleClocks(as: fixedType) }
        type = fixedType
        isMeantAsText = fixedType == .text
        if choice?.hasDecimalComma != nil || choice?.dateOrder != nil {
            hasDecimalComma = choice?.hasDecimalComma
            dateOrder = choice?.dateOrder
            thousandths = hasDecimalComma == true ? storedThousandths : nil
            doubt = nil
        }
    }

    /// What the cells leave open is as in `usual`.
    package func spelling(completedBy usual: Spelling = Spelling()) -> Spelling {
        var spelling = Spelling(
            hasDecimalComma: hasDecimalComma ?? usual.hasDecimalComma,
            dateOrder: dateOrder ?? usual.dateOrder)
        spelling.unit = unit ?? ""
        spelling.monthLanguage = monthLanguage
        spelling.thousandths = thousandths
        spelling.omitsSeconds = omitsSeconds
        spelling.isOfDayOnly = isOfDayOnly
        return spelling
    }

    /// Each cell's reading, or nil as soon as too many have failed.
    func readAll<Value>(_ read: (String) -> Value?) -> [Value?]? {
        var failuresLeft = Int(Double(cells.count) * (1 - minimumShare) + 0.001)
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
    package mutating func choose<Value>(
        _ first: [Value?]?, _ second: [Value?]?, agree: (Value, Value) -> Bool
    ) -> (values: [Value], isSecond: Bool?)? {
        let firstValues = (first ?? []).compactMap { $0 }
        let secondValues = (second ?? []).compactMap { $0 }
        guard firstValues.count == secondValues.count else {
            return firstValues.count > secondValues.count
                ? (firstValues, false) : (secondValues, true)
        }
        guard let first, let second, !firstValues.isEmpty else { return nil }
        doubt = firstCell(where: first, differsFrom: second, agree: agree).map(Doubt.spelling)
        return (firstValues, nil)
    }

    func firstCell<Value>(
        where first: [Value?], differsFrom second: [Value?], agree: (Value, Value) -> Bool
    ) -> String? {
        cells.indices.first { index in
            guard let one = first[index], let other = second[index] else {
                return (first[index] == nil) != (second[index] == nil)
            }
            return !agree(one, other)
        }.map { cells[$0] }
    }

    private mutating func guessType(hint: ColumnType?) -> ColumnType {
        guard !cells.isEmpty else { return hint ?? .text }
        if hint == .toggle,
            readAll({ ColumnType.toggle.value(of: $0, spelling: Spelling()) }) != nil
        {
            return .toggle
        }
        let before = self
        let guessed =
            guessNumbers() ?? guessDates() ?? guessClocks() ?? guessOthers()
            ?? guessNumbersWithUnit() ?? .text
        // A database has no better type than text for dates, links and the like, but it has for numbers.
        guard hint == .text, guessed.isNumber else {
            return hint == .decimal && guessed == .integer ? .decimal : guessed
        }
        self = before
        return .text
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
            // "#104233" is more likely an order number than a colour.
            case .colour:
                return !words.isDisjoint(with: Self.colourNames)
                    || cells.contains { $0.contains(where: \.isLetter) }
            default:
                return true
            }
        }
    }
}
