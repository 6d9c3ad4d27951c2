import FileSupport
import TableCore
import Translation

/// Finds the notes under a table, such as a source or a bank's small print. A line that could be a
/// record stays one.
struct FooterDetector {
    struct Footer {
        let start: Int
        let lineCount: Int
        let warning: Finding
    }

    /// It looks at so many of the last rows.
    static let rowsNeeded = 140

    private let bytes: [UInt8]
    private let rows: [SampleRows.Row]
    private let width: Int
    private let valueColumns: [Int]

    /// `bytes` are the end of a file, from the start of a record.
    init(_ bytes: [UInt8], layout: DelimitedLayout) {
        self.bytes = bytes
        rows = SampleRows(bytes, isWhole: true, dialect: layout.dialect, cellLimit: .max).rows
        width = layout.columns.count
        valueColumns = layout.valueColumns
    }

    var footer: Footer? {
        guard let lastRecord = rows.lastIndex(where: isRecord),
            let first = rows.indices[(lastRecord + 1)...].first(where: {
                startsFooter($0, under: lastRecord)
            }),
            let example = rows[first...].first(where: { $0.filledCount > 0 })
        else { return nil }
        let text = bytes[rows[first].start...]
        let lineCount =
            text.dropLast(text.reversed().prefix(while: \.isLineEnd).count).lineEndCount + 1
        let message = trn(
            "%s line below the table is left out: “%s”",
            "%s lines below the table are left out, from “%s”",
            count: lineCount, lineCount.grouped, example.excerpt)
        return Footer(
            start: rows[first].start, lineCount: lineCount,
            warning: Finding(
                rows[first...].allSatisfy { $0.filledCount <= 1 } ? .note : .doubt, message))
    }

    private var startsWithValues: Bool { valueColumns.first == 0 }

    private func isRecord(_ row: SampleRows.Row) -> Bool {
        if startsWithValues, row.cells[0].isData { return true }
        guard row.filledCount > 1, !row.isComment || row.cells.count == width else { return false }
        if startsWithValues { return row.cells.count == width && row.cells[0].hasNoValue }
        return row.cells.count == width
            || valueColumns.contains { $0 < row.cells.count && row.cells[$0].isData }
    }

    private func startsFooter(_ index: Int, under lastRecord: Int) -> Bool {
        // Where the records themselves have gaps between them, one more says nothing.
        if rows[index].followsEmptyLine, !rows[lastRecord].followsEmptyLine { return true }
        let hasShortRecords = rows[..<lastRecord].contains { $0.filledCount == 1 && !$0.isComment }
        return rows[index...].allSatisfy {
            $0.filledCount == 0 || $0.isComment && $0.cells.count != width
                || !hasShortRecords && isNote($0)
        }
    }

    private func isNote(_ row: SampleRows.Row) -> Bool {
        let text = row.cells[0].string.trimmed
        guard row.filledCount == 1, let first = text.first, !first.isNumber else { return false }
        let wordCount = text.split(separator: " ").count
        // Under names, and with all its delimiters, only a whole sentence is no record.
        guard startsWithValues || row.cells.count == 1 else {
            return wordCount > 5 || text.contains(": ")
        }
        return wordCount > (startsWithValues ? 1 : 3) || text.contains(": ")
            || "(*©".contains(first)
    }
}
