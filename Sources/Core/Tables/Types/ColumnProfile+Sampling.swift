extension ColumnProfile {
    package init(of fields: [Field], guess: ColumnGuess) {
        let filled = fields.filter { $0.kind != .blob && !$0.text.isEmpty }.map(\.text)
        var counts: [String: Int] = [:]
        let distinct = filled.filter {
            counts.updateValue(counts[$0, default: 0] + 1, forKey: $0) == nil
        }
        self.init(
            sampledCount: fields.count, filledCount: filled.count, distinctCount: distinct.count,
            commonestCount: counts.values.max() ?? 0,
            meanLength: filled.reduce(0) { $0 + $1.utf8.count } / max(filled.count, 1),
            wordShare: Double(filled.count { !$0.utf8.contains(where: \.isDigit) })
                / Double(max(filled.count, 1)),
            categories: distinct.count <= Self.categoryLimit ? distinct : [],
            examples: Self.examples(among: distinct, counts: counts),
            prefersNull: fields.contains(.null) && !fields.contains(Field("")),
            lookalike: guess.lookalike, isMeantAsText: guess.isMeantAsText,
            padsNumbers: guess.type.isNumber
                && distinct.contains {
                    $0.utf8.contains(0x30)
                        && ColumnType.number($0, guess.spelling())?.hasLeadingZero == true
                }, exponentCodes: guess.exponentCodes)
        if guess.type.isDate {
            let spelling = guess.spelling()
            let numbers = stride(from: 0, to: distinct.count, by: distinct.count / 64 + 1)
                .compactMap {
                    distinct[$0].withBytes { DateParser.parse($0, spelling: spelling) }?.dayNumber
                }
            days = numbers.min().flatMap { first in numbers.max().map { first...$0 } }
        }
        provesSpelling =

            guess.hasDecimalComma != nil || [.dayFirst, .monthFirst].contains(guess.dateOrder)
    }

    private static func examples(among distinct: [String], counts: [String: Int]) -> [String] {
        let figures = distinct.filter { $0.utf8.count <= 48 && $0.utf8.contains(where: \.isDigit) }
        let forms = figures.map(form)
        var votes: [UInt64: Int] = [:]
        for (cell, form) in zip(figures, forms) {
            votes[form, default: 0] += counts[cell, default: 0]
        }
        let commonest = forms.max { votes[$0, default: 0] < votes[$1, default: 0] }
        return Array(zip(figures, forms).lazy.filter { $1 == commonest }.map(\.0).prefix(24))
    }

    /// The same for texts that have numbers, words and marks in the same places. A year is a number of
    /// its own kind.
    private static func form(of text: String) -> UInt64 {
        var form = [UInt8]()
        var digitCount = 0
        for byte in text.utf8 {
            digitCount = byte.isDigit ? digitCount + 1 : 0
            let kind =
                byte.isDigit
                ? UInt8(ascii: "9") : byte.isLetter || byte >= 0x80 ? UInt8(ascii: "a") : byte
            if kind != form.last || digitCount == 4 { form.append(kind) }
        }
        return form.fnvHash
    }
}
