/// Finds where the table starts among a sample's rows, and whether its first row names the columns.
struct HeaderDetector {
    private static let mostTitles = 100

    private let rows: [SampleRows.Row]
    private let width: Int

    init(_ sample: SampleRows) {
        rows = sample.rows
        width = sample.usualWidth
    }

    /// The number of rows of titles and notes. A row that could be data is never counted among them.
    var titleCount: Int {
        guard width > 1, var first = rows.indices.prefix(Self.mostTitles).first(where: isFull)
        else { return 0 }
        // Notes as wide as the table, with a gap between them and a row that is plainly the header.
        let later = rows.indices.dropFirst(first + 1).prefix(12).first { followsGap($0) }
        if let later, isFull(later), namesValues(later), !namesValues(first, upTo: later),
            !hasValuesLikeBody(first..<later, body: later + 1)
        {
            first = later
        }
        guard first > 0, !isAllNames(first) else { return first }
        // No header follows, so only lines that are not even shaped like rows can be titles.
        return rows.prefix(first).prefix { $0.cells.count == 1 || $0.isComment }.count
    }

    /// Names are assumed, unless the row looks just like those under it.
    func isHeader(_ index: Int) -> Bool {
        guard index < rows.count else { return false }
        let cells = rows[index].cells
        guard index + 1 < rows.count else { return !cells.contains(where: \.isValue) }
        let filled = valueColumns(below: index, upTo: rows.count).filter { !cells[$0].text.isEmpty }
        guard !filled.isEmpty else { return !cells.contains { $0.string.contains("://") } }
        return namesValues(index) || isRunOfLabels(index, columns: filled)
    }

    private func isFull(_ index: Int) -> Bool {
        let row = rows[index]
        let isFollowedByNames = index + 1 < rows.count && isAllNames(index + 1)
        if row.isComment,
            row.cells.count != width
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
        return !isTitle
    }

    private func followsGap(_ index: Int) -> Bool {
        rows[index].followsEmptyLine || rows[index - 1].filledCount == 0
    }

    private func isAllNames(_ index: Int) -> Bool {
        let row = rows[index]
        return row.filledCount * 2 > row.cells.count
            && (namesValues(index) || !row.cells.contains(where: \.isValue))
    }

    /// Whether the row has words over a column of values, or dates over numbers.
    private func namesValues(_ index: Int, upTo end: Int? = nil) -> Bool {
        valueColumns(below: index, upTo: end ?? rows.count).contains { column in
            let cell = rows[index].cells[column]
            let under = cells(inColumn: column, rows: index + 1..<(end ?? rows.count))
            return !ColumnGuess.meansNoValue(cell.string)
                && (!cell.isValue || cell.isDate && !under.contains(where: \.isDate))
        }
    }

    private func hasValuesLikeBody(_ range: Range<Int>, body: Int) -> Bool {
        let columns = valueColumns(below: body - 1, upTo: rows.count)
        return range.contains { row in
            columns.allSatisfy { $0 < rows[row].cells.count && rows[row].cells[$0].isValue }
        }
    }

    /// Years, or 0, 1, 2 after an empty corner, over columns that hold something else.
    private func isRunOfLabels(_ index: Int, columns: [Int]) -> Bool {
        let cells = rows[index].cells
        let labels = columns.compactMap { Int(cells[$0].string) }
        guard labels.count == columns.count, Set(labels).count == labels.count else { return false }
        if cells[0].text.isEmpty, labels == Array(0..<labels.count) { return true }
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
            return !under.isEmpty && under.count(where: \.isValue) * 10 >= under.count * 9
        }
    }

    private func cells(inColumn column: Int, rows range: Range<Int>) -> [SampleRows.Cell] {
        rows[range].prefix(20).compactMap {
            column < $0.cells.count && !ColumnGuess.meansNoValue($0.cells[column].string)
                ? $0.cells[column] : nil
        }
    }
}
