import RowanFormatKit
import RowanTables

/// Gives the detectors of layout some of a sheet's rows, as far as those have been read.
struct SheetSampler {
    static let rowLimit = 150
    private static let cellLimit = 60_000

    let spool: BatchSpool
    let facts: SheetFacts
    /// Whether the sheet has been read to its end.
    let isComplete: Bool

    /// The rows all have as many cells. A run of empty ones is given as its first.
    func rows(in range: Range<Int>) throws -> (rows: [SampleRow], isWhole: Bool) {
        var rest = range.clamped(to: 0..<spool.rowCount)
        var batches: [(row: Int, batch: RecordBatch)] = []
        var batch = RecordBatch(firstRow: 0)
        var width = 1
        while let row = rest.first, batches.count < Self.rowLimit,
            batches.count < 13 || batches.count * width < Self.cellLimit
        {
            if !batch.rows.contains(row) {
                batch = try spool.batch(containing: row, cellLimit: 1024)
            }
            batches.append((row, batch))
            width = max(width, batch.cellCount(inRow: row))
            rest = rest.dropFirst(
                facts.emptyRows.overlapping(row..<row + 1).first.map { $0.upperBound - row } ?? 1)
        }
        var rows = batches.map { SampleRow(row: $0.row, of: $0.batch, width: width) }
        let indices = Dictionary(uniqueKeysWithValues: zip(rows.map(\.start), rows.indices))
        for merged in facts.mergedRanges where merged.columns.count > 1 {
            if let index = indices[merged.rows.lowerBound] {
                rows[index].merges.append(merged.columns)
            }
        }
        return (rows, rest.isEmpty && (isComplete || range.upperBound <= spool.rowCount))
    }

    /// The first row among some that has anything in these columns.
    func firstRow(in rows: Range<Int>, filling columns: Range<Int>) throws -> Int? {
        guard
            facts.columns[columns.clamped(to: facts.columns.indices)].contains(where: {
                $0.lastRow >= rows.lowerBound
            })
        else { return nil }
        var batch = RecordBatch(firstRow: 0)
        return try rows.clamped(to: 0..<spool.rowCount).first { row in
            if !batch.rows.contains(row) { batch = try spool.batch(containing: row, cellLimit: 1) }
            return batch.cellCount(inRow: row) > columns.upperBound
                && columns.contains { !batch.text(row: row, column: $0).isEmpty }
        }
    }

    /// The column after the last that has anything in some rows. If they are the whole sheet's table, every column counts.
    func width(of rows: Range<Int>, isWhole: Bool) throws -> Int {
        guard !isWhole else { return facts.columnCount }
        var batch = RecordBatch(firstRow: 0)
        return try rows.clamped(to: 0..<spool.rowCount).reduce(0) { width, row in
            guard width < facts.columnCount else { return width }
            if !batch.rows.contains(row) { batch = try spool.batch(containing: row, cellLimit: 1) }
            return max(width, batch.cellCount(inRow: row))
        }
    }
}
