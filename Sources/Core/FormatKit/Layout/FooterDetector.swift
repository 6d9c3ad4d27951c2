/// Finds the notes under a table, such as a source or a bank's small print. A line that could be a
/// record stays one.
package struct FooterDetector {
    /// It looks at so many of the last rows.
    package static let rowsNeeded: Int = 140

    private let rows: [SampleRow]
    private let width: Int
    private let valueColumns: [Int]

    /// `rows` are the last of a table. `valueColumns` hold numbers or dates in its first ones.
    package init(_ rows: [SampleRow], width: Int, valueColumns: [Int]) {
        self.rows = rows
        self.width = width
        self.valueColumns = valueColumns
    }

    /// Where the notes start, as a `SampleRow` gives that.
    package var footerStart: Int? {
        guard let lastRecord = rows.lastIndex(where: isRecord),
            let first = rows.indices[(lastRecord + 1)...].first(where: {
                startsFooter($0, under: lastRecord)
            }),
            rows[first...].contains(where: { $0.filledCount > 0 })
        else { return nil }
        return rows[first].start
    }

    private var startsWithValues: Bool { valueColumns.first == 0 }

    private func isRecord(_ row: SampleRow) -> Bool {
        if startsWithValues, row.cells[0].isData { return true }
        guard row.filledCount > 1, !row.isComment || row.cells.count == width else { return false }
        if startsWithValues { return row.cells.count == width && row.cells[0].hasNoValue }
        return row.cells.count == width
            || valueColumns.contains { $0 < row.cells.count && row.cells[$0].isData }
    }

    private func startsFooter(_ index: Int, under lastRecord: Int) -> Bool {
        // Where the records themselves have gaps between them, one more says nothing.
        if rows[index].followsEmptyLine, !rows[lastRecord].followsEmptyLine { return true }
        let hasShortRecords = rows[..<lastRecord].contains {
            $0.filledCount == 1 && !$0.isComment
        }
        return rows[index...].allSatisfy {
            $0.filledCount == 0 || $0.isComment && $0.cells.count != width
                || $0.isPageMark
                || !hasShortRecords && isNote($0, isSetApart: rows[index].filledCount == 0)
        }
    }

    private func isNote(_ row: SampleRow, isSetApart: Bool) -> Bool {

        let text = row.cells[0].string.trimmed
        guard row.filledCount == 1, let first = text.first else { return false }
        let wordCount = text.split(separator: " ").count
        if isSetApart, wordCount > 3 || text.hasSuffix(":") { return true }
        guard !first.isNumber else { return false }
        // Under names, and with all its delimiters, only a whole sentence is no record.
        guard startsWithValues || row.cells.count == 1 else {
            return wordCount > 5 || text.contains(": ")
        }
        return wordCount > (startsWithValues ? 1 : 3) || text.contains(": ")
            || "(*©".contains(first)
    }
}
