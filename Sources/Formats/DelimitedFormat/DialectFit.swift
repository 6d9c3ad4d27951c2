import RowanFormatKit

/// Scores, from 0 to 1, how much a sample looks like a table under a dialect: rows of one width, and
/// cells that are values or words rather than pieces of some other punctuation.
struct DialectFit {
    static let commonDelimiters: [UInt8] = [.comma, .semicolon, .tab, UInt8(ascii: "|")]

    let bytes: [UInt8]
    let isWhole: Bool
    let options: ReadOptions

    func score(of dialect: Dialect) -> Double {
        let sample = SampleRows(bytes, isWhole: isWhole, dialect: dialect)
        let width = sample.usualWidth
        let rows = sample.rowsWithoutNotes
        guard !rows.isEmpty else { return 1 }
        // Titles are not held against a dialect, as long as they are few.
        let titles = rows.prefix { $0.cells.count < width }.count
        let table = Array(rows.dropFirst(titles))
        let cells = table.flatMap { $0.cells.prefix(60) }
        let cleanliness =
            cells.reduce(0) { $0 + Self.cleanliness(of: $1, in: dialect) }
            / Double(max(cells.count, 1))
        if dialect.quote == .singleQuote, options.quote == nil,
            !Self.usesApostrophesAsQuotes(table, width: width, in: dialect)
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
        var plausibility = 1.0
        if !Self.commonDelimiters.contains(dialect.delimiter), dialect.delimiter >= .space,
            options.delimiter == nil
        {
            // A header that has no name for the rows' labels is no title.
            let isHeaderShort = titles == 1 && width > 2 && rows[0].cells.count == width - 1
            plausibility =
                RareDelimiter(
                    table: table, titles: isHeaderShort ? 0 : titles, agreement: agreement,
                    dialect: dialect
                )
                .plausibility
        }
        let breadth = width == 2 ? 0.94 : width == 3 ? 0.98 : 1
        return agreement * cleanliness * breadth * plausibility
            * Self.credibility(ofTitles: titles, in: rows, dialect: dialect)
    }

    /// Apostrophes are common, and now and then one word is put between two. They are quotes only if a column
    /// makes a habit of them, or if they keep a delimiter from splitting a row.
    private static func usesApostrophesAsQuotes(
        _ table: [SampleRow], width: Int, in dialect: Dialect
    ) -> Bool {
        func isQuoted(_ cell: SampleCell) -> Bool {
            cell.quoting == .proper && !cell.text.isEmpty
        }
        let cells = table.flatMap { $0.cells.prefix(60) }
        let doubleQuoted = cells.count { $0.quoting == .none && $0.text.first == .doubleQuote }
        guard
            cells.count(where: isQuoted) > max(cells.count { $0.quoting == .broken }, doubleQuoted)
        else { return false }
        let isNeeded = table.contains { row in
            row.cells.count == width
                && row.cells.contains { isQuoted($0) && $0.text.contains(dialect.delimiter) }
        }
        let isHabit = (0..<min(width, 60)).contains { column in
            let filled = table.dropFirst(table.count > 2 ? 1 : 0).compactMap {
                $0.cells.dropFirst(column).first
            }.filter { !$0.text.isEmpty }
            return filled.count(where: isQuoted) * 3 > filled.count * 2
        }
        return isNeeded && !dialect.isOneColumn || isHabit || table[0].cells.allSatisfy(isQuoted)
    }

    private static func credibility(
        ofTitles titles: Int, in rows: [SampleRow], dialect: Dialect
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

    /// One name over lines such as "Smith, Jo" or "1,5" is a column, not a title over a table.
    private static func isListUnderItsName(_ rows: [SampleRow], titles: Int, dialect: Dialect)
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
    private static func cleanliness(of cell: SampleCell, in dialect: Dialect) -> Double {
        // Tabs after a delimiter only line the cells up.
        let text = (dialect.isOneColumn ? cell.text : cell.text.drop(while: \.isBlank)).prefix(300)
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
            if !dialect.isOneColumn, isList(text, separatedBy: byte) {
                score *= byte == UInt8(ascii: "|") ? 0.97 : 0.85
                continue
            }
            let isProse = zip(text, text.dropFirst().map { $0 } + [0]).allSatisfy {
                $0 != byte || $1 == .space
            }
            score *=
                byte == .tab
                ? 0.3 : isProse ? (byte == .comma ? 0.95 : 0.75) : byte == .comma ? 0.6 : 0.5
        }
        return score
    }

    /// Whether a cell is several things of one kind, as in "red|green|blue". A row that was not split has
    /// things of different kinds.
    private static func isList(_ text: ArraySlice<UInt8>, separatedBy mark: UInt8) -> Bool {
        let items = text.split(separator: mark, omittingEmptySubsequences: false).dropLast(
            text.count == 300 ? 1 : 0)
        guard mark != .tab, items.count > 2,
            !items.contains(where: { $0.isEmpty || $0.first == .space })
        else { return false }
        return Set(items.map { SampleCell(text: $0, quoting: .none).isValue }).count == 1
    }
}
