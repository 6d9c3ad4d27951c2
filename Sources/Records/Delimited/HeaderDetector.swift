/// Finds where the table starts among a sample's rows, and whether its first row names the columns.
struct HeaderDetector {
    private static let mostTitles = 100

    private let rows: [SampleRows.Row]
    private let width: Int

    init(_ sample: SampleRows) {
        rows = sample.rows
        width = sample.usualWidth
    }

    /// The number of rows of titles and notes, and whether any of them might be records instead.
    var titles: (count: Int, isDoubtful: Bool) {
        guard width > 1, let first = firstRowOfTable, first > 0 else { return (0, false) }
        let above = rows.prefix(first)
        guard isAllNames(first) else {
            // No header follows, so only lines that are not even shaped like rows can be titles.
            let count = above.prefix { $0.cells.count == 1 || $0.isComment }.count
            return (
                count,
                count > 2 && !followsGap(count) && !above.prefix(count).allSatisfy(\.isComment)
            )
        }
        if followsGap(first) || namesValues(first)
            || above.allSatisfy({ $0.isComment || $0.filledCount == 0 })
        {
            return (
                first,
                first > 2 && rows[0].filledCount > 1 && namesValues(0, upTo: first)
                    && !above.contains(where: \.isComment)
            )
        }
        // Among rows of plain words, with no gap, only a lone line or two can be a title.
        let couldBeTitles =
            first <= 2
            && above.allSatisfy { $0.filledCount <= 1 && ($0.cells.count == 1 || width > 2) }
        return couldBeTitles ? (first, true) : (above.prefix(while: \.isComment).count, false)
    }

    private var firstRowOfTable: Int? {
        guard let first = rows.indices.prefix(Self.mostTitles).first(where: isFull) else {
            return nil
        }
        // A header over one row that has yet to be filled in.
        if first + 1 < rows.count, rows[first + 1].filledCount == 0,
            !rows[first + 1].followsEmptyLine, rows[first].filledCount * 2 >= width,
            rows[first].filledCount > 1, !rows[first].cells.contains(where: \.isData)
        {
            return first
        }
        // Notes as wide as the table, with a gap between them and a row that is plainly the header.
        guard let later = rows.indices.dropFirst(first + 1).prefix(12).first(where: followsGap),
            isFull(later), namesValues(later),
            !namesValues(first, upTo: later), !hasValuesLikeBody(first..<later, body: later + 1)
        else { return first }
        return later
    }

    /// Names are assumed, unless the row looks just like those under it.
    func isHeader(_ index: Int) -> Bool {
        guard index < rows.count else { return false }
        let cells = rows[index].cells
        guard index + 1 < rows.count else { return !cells.contains(where: \.isData) }
        let columns = valueColumns(below: index, upTo: rows.count)
        let filled = columns.filter { !cells[$0].text.isEmpty }
        // A header may leave its first column unnamed, but hardly all its columns of values.
        guard !filled.isEmpty else {
            return columns.allSatisfy { $0 == 0 } && !cells.contains(where: \.isAddress)
        }
        return namesValues(index) || isRunOfLabels(index, columns: filled)
    }

    private func isFull(_ index: Int) -> Bool {
        let row = rows[index]
        let isFollowedByNames = index + 1 < rows.count && isAllNames(index + 1)
        // "#fff" and "#12" are cells, where "# made by" is a note.
        let isAmongNotes =
            row.cells[0].text.starts(with: "# ".utf8)
            && rows[index...].dropFirst().first?.isComment == true
        if row.isComment,
            row.cells.count != width
                || isAmongNotes
                || isFollowedByNames && row.cells[0].text.count > 1 && namesValues(index + 1)
        {
            return false
        }
        // A header may lack the name of a first or a last column.
        if row.cells.count < width {
            return row.cells.count > 1 && index + 1 < rows.count && !followsGap(index + 1)
                && rows[index + 1].cells.count >= width && !namesValues(index + 1)
        }
        // A spreadsheet pads its titles to the table's width.
        let isTitle =
            row.filledCount == 0
            || !row.cells[0].text.isEmpty && (row.filledCount == 1 || row.filledCount * 3 <= width)
        let isCentredTitle =
            row.filledCount == 1 && width > 2 && isFollowedByNames && namesValues(index + 1)
        return !isTitle && !isCentredTitle
    }

    private func followsGap(_ index: Int) -> Bool {
        rows[index].followsEmptyLine || rows[index - 1].filledCount == 0
    }

    private func isAllNames(_ index: Int) -> Bool {
        let row = rows[index]
        return row.filledCount * 2 > row.cells.count
            && (namesValues(index) || !row.cells.contains(where: \.isData))
    }

    /// Whether the row has words over a column of values, or dates over numbers.
    private func namesValues(_ index: Int, upTo end: Int? = nil) -> Bool {
        valueColumns(below: index, upTo: end ?? rows.count).contains { column in
            let cell = rows[index].cells[column]
            let under = cells(inColumn: column, rows: index + 1..<(end ?? rows.count))
            return !ColumnGuess.meansNoValue(cell.string)
                && (!cell.isData || cell.isDate && !under.contains(where: \.isDate))
        }
    }

    private func hasValuesLikeBody(_ range: Range<Int>, body: Int) -> Bool {
        let columns = valueColumns(below: body - 1, upTo: rows.count)
        return range.contains { row in
            columns.allSatisfy { $0 < rows[row].cells.count && rows[row].cells[$0].isData }
        }
    }

    /// Years, or a rising run of whole numbers, over columns that hold something else.
    private func isRunOfLabels(_ index: Int, columns: [Int]) -> Bool {
        let cells = rows[index].cells
        let labels = columns.compactMap { Int(cells[$0].string) }
        guard labels.count == columns.count, Set(labels).count == labels.count else { return false }
        if cells[0].text.isEmpty, labels == Array(0..<labels.count) { return true }
        let isOverFractions = columns.allSatisfy {
            self.cells(inColumn: $0, rows: index + 1..<rows.count).allSatisfy {
                Int($0.string) == nil
            }
        }
        if labels.count > 2, labels == labels.sorted(), isOverFractions,
            labels[0] == 0 || !cells[0].isData
        {
            return true
        }
        let years = 1900...2100
        return labels.allSatisfy(years.contains) && (labels.count > 1 || cells.count > 1)
            && columns.allSatisfy {
                self.cells(inColumn: $0, rows: index + 1..<rows.count).contains {
                    Int($0.string).map { !(1500...2500).contains($0) } ?? true
                }
            }
    }

    /// The columns in which nearly every filled cell under a row is a number or a date.
    private func valueColumns(below index: Int, upTo end: Int) -> [Int] {
        rows[index].cells.indices.prefix(100).filter { column in
            let under = cells(inColumn: column, rows: index + 1..<end)
            return !under.isEmpty && under.count(where: \.isData) * 10 >= under.count * 9
        }
    }

    private func cells(inColumn column: Int, rows range: Range<Int>) -> [SampleRows.Cell] {
        rows[range].prefix(20).compactMap {
            column < $0.cells.count && !ColumnGuess.meansNoValue($0.cells[column].string)
                ? $0.cells[column] : nil
        }
    }
}
