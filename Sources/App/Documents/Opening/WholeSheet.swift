import RowanExecution
import RowanFormatKit
import RowanSupport

/// A table's sheet or text as it is, with every row, so that the user can point at where the table starts and ends.
package struct WholeSheet: Sendable {
    package let source: TableSource
    /// The rows that the table has now, from the first of its header.
    package let tableRows: Range<Int>
    private let lines: any LaidOut

    /// Nil for a format that has no layout. It waits until all the rows are counted.
    package init?(around table: TableSource, progress: WorkProgress) throws {
        _ = try table.stored.whenCounted(progress: progress)
        let summary = table.summary
        var options = ReadOptions()
        options.skippedLines = 0
        options.footerLines = 0
        options.hasHeader = false
        options.keepsTotals = true
        options.delimiter = summary.delimiter?.asciiValue
        options.quote = summary.delimiter.map { _ in
            summary.quote?.asciiValue.map(ReadOptions.Quote.character) ?? .unquoted
        }
        options.encoding = table.options.encoding
        options.table = summary.container
        options.details = summary.details
        options.details.columns = nil
        source = try table.reopened(with: options)
        guard let lines = source.stored.capability((any LaidOut).self) else { return nil }
        self.lines = lines
        let rows = try 0..<source.stored.whenCounted(progress: progress).rowCount
        // Empty lines are no rows, so there are at most as many rows as lines in each margin.
        let top = 0..<min(summary.skippedLines, rows.count) + 1
        let bottom = 0..<min(summary.footerLines, rows.count) + 1
        let first = top.lastValue {
            (try? lines.lineCount(above: $0 - 1)) ?? .max < summary.skippedLines
        }
        let belowCount = bottom.lastValue {
            (try? lines.lineCount(below: rows.count - $0)) ?? .max < summary.footerLines
        }
        tableRows = first..<max(rows.count - belowCount, first)
    }

    /// Sets the options that read these rows as the table.
    package func choose(_ rows: Range<Int>, headerRows: Int, in options: inout ReadOptions) throws {
        guard let last = rows.last else { return }
        options.skippedLines = try lines.lineCount(above: rows.lowerBound)
        options.footerLines = try lines.lineCount(below: last)
        options.hasHeader = headerRows > 0
        options.headerRows = headerRows > 1 ? headerRows : nil
        options.types = []
    }
}
