/// Scores, from 0 to 1, how much a sample looks like a table under a dialect: rows of one width, and
/// cells that are values or words rather than pieces of some other punctuation.
struct DialectFit {
    private static let commonDelimiters: [UInt8] = [.comma, .semicolon, .tab, UInt8(ascii: "|")]

    let bytes: [UInt8]
    let isWhole: Bool
    let options: ReadOptions

    func score(of dialect: Dialect) -> Double {
        let sample = SampleRows(bytes, isWhole: isWhole, dialect: dialect)
        let width = sample.usualWidth
        let rows = sample.uncommentedRows
        guard !rows.isEmpty else { return 1 }
        // Titles are not held against a dialect, as long as they are few.
        let titles = rows.prefix { $0.cells.count < width }.count
        let table = Array(rows.dropFirst(titles))
        let cells = table.flatMap { $0.cells.prefix(60) }
        let cleanliness =
            cells.reduce(0) { $0 + Self.cleanliness(of: $1, in: dialect) }
            / Double(max(cells.count, 1))
        // Apostrophes are common, so they are quotes only if they enclose something.
        if dialect.quote == .singleQuote, options.quote == nil,
            cells.count(where: { $0.quoting == .proper && !$0.text.isEmpty })
                <= cells.count(where: { $0.quoting == .broken })
        {
            return 0
        }
        guard !dialect.isOneColumn else { return cleanliness }

        let agreement =
            table.reduce(0) { $0 + ($1.cells.count == width ? 1 : $1.cells.count > 1 ? 0.6 : 0.15) }
            / Double(max(table.count, 1))
        guard width > 1 else {
            // Mostly short rows under a header are still a table.
            return rows[0].cells.count > 1
                && Self.commonDelimiters.contains(dialect.delimiter)
                && rows[0].cells[1].text.first != .space ? 0.56 * cleanliness : 0.01
        }
        if !Self.commonDelimiters.contains(dialect.delimiter), dialect.delimiter >= .space,
            options.delimiter == nil,
            !Self.isConvincing(
                table, titles: titles, agreement: agreement, delimiter: dialect.delimiter)
        {
            return 0
        }
        let breadth = width == 2 ? 0.94 : width == 3 ? 0.98 : 1
        return agreement * cleanliness * breadth
            * Self.credibility(ofTitles: titles, in: rows, dialect: dialect)
    }

    private static func credibility(
        ofTitles titles: Int, in rows: [SampleRows.Row], dialect: Dialect
    ) -> Double {
        guard titles > 0 else { return 1 }
        if isListUnderItsName(rows, titles: titles, dialect: dialect) { return 0.4 }
        // The line just above the table is more likely its header, if another delimiter splits it.
        let above = rows[titles - 1].cells
        let hasOtherDelimiter =
            above.count == 1 && above[0].quoting == .none
            && zip(above[0].text, above[0].text.dropFirst()).contains {
                commonDelimiters.contains($0) && $1 != .space
            }
        return (hasOtherDelimiter && !rows[titles].followsEmptyLine ? 0.55 : 1)
            * (1 - 0.1 * Double(titles) / Double(rows.count))
    }

    /// Spaces, colons and the like are everywhere in text, and delimit only a regular table with
    /// something other than words in it.
    private static func isConvincing(
        _ table: [SampleRows.Row], titles: Int, agreement: Double, delimiter: UInt8
    ) -> Bool {
        guard table.count > 1, agreement > 0.9,
            titles == 0 || table.count > 5 * titles && table[0].cells.count > 3
        else { return false }
        let body = table.dropFirst().flatMap(\.cells)
        switch delimiter {
        case .space:
            if body.count(where: { $0.quoting == .proper }) * 5 > body.count { return true }
            let first = table[0].cells
            let valueColumns = first.indices.count { column in
                table.dropFirst().allSatisfy { column < $0.cells.count && $0.cells[column].isValue }
            }
            if first.contains(where: \.isData) { return valueColumns > 1 }
            // "Start time" is one name, where "start time" and "Start Time" may be two.
            let isCapital = first.map { $0.string.first?.isUppercase == true }
            return valueColumns > 0
                && !(first.count <= 3 && isCapital[0] && !isCapital.dropFirst().contains(true))
        case UInt8(ascii: ":"):
            let isPunctuation = body.contains {
                [UInt8(ascii: "/"), .backslash, .space].contains($0.text.first ?? 0)
                    && table[0].cells.count < 4
            }
            return !isPunctuation && !table[0].cells.allSatisfy { $0.text.last?.isDigit == true }
                && !body.allSatisfy { $0.text.count == 2 }
        default:
            return table.contains { !$0.cells[0].text.isEmpty }
        }
    }

    /// One name over lines such as "Smith, Jo" or "1,5" is a column, not a title over a table.
    private static func isListUnderItsName(_ rows: [SampleRows.Row], titles: Int, dialect: Dialect)
        -> Bool
    {
        guard dialect.delimiter == .comma, titles > 0, rows[0].cells.count == 1,
            !rows[titles].followsEmptyLine
        else { return false }
        let body = rows.dropFirst(titles)
        return body.allSatisfy { $0.cells.dropFirst().allSatisfy { $0.text.first == .space } }
            || titles == 1
                && body.allSatisfy {
                    $0.cells.count <= 2
                        && $0.cells.allSatisfy { $0.isNumber && $0.quoting == .none }
                }
    }

    /// 1 for a cell that looks whole, and less for each sign that it was cut in the wrong place.
    private static func cleanliness(of cell: SampleRows.Cell, in dialect: Dialect) -> Double {
        let text = cell.text.prefix(300)
        switch cell.quoting {
        case .broken: return 0.1
        // Even a proper cell can be a run of others, between two quotes that were text.
        case .proper where dialect.quote == .singleQuote && cell.text.contains(where: \.isLineEnd):
            return 0
        case .proper where dialect.delimiter == .tab && cell.swallowsTabbedRows: return 0
        case .proper:
            return text.contains(where: \.isLineEnd) && text.count { $0 == dialect.delimiter } > 8
                ? 0.7 : 1
        case .none: break
        }
        let trimmed = cell.text.drop(while: \.isBlank)
        guard let first = trimmed.first, let last = trimmed.last else { return 1 }
        var score = 1.0
        let isQuote = { (byte: UInt8) in byte == .doubleQuote || byte == .singleQuote }
        if isQuote(first),
            first == last || first == .doubleQuote && text.count(where: { $0 == first }) == 1
        {
            score *= 0.4
        } else if first == .singleQuote
            || last == .doubleQuote && text.count(where: { $0 == last }) == 1
                && !(trimmed.dropLast().last?.isDigit ?? false)
        {
            score *= first == .singleQuote ? 0.97 : 0.8
        }
        if text.contains(where: { $0 == 0x1F || $0 == 0x01 }) { score *= 0.3 }
        if last == .backslash { score *= 0.9 }
        guard text.contains(where: commonDelimiters.contains), !cell.isValue else { return score }
        for byte in commonDelimiters where text.contains(byte) {
            let isProse = zip(text, text.dropFirst().map { $0 } + [0]).allSatisfy {
                $0 != byte || $1 == .space
            }
            score *=
                byte == .tab
                ? 0.3 : isProse ? (byte == .comma ? 0.95 : 0.75) : byte == .comma ? 0.6 : 0.5
        }
        return score
    }
}
