/// A document with edits laid over it, at one moment. Rows and columns count by their places here.
///
/// It is a value, so work on another thread can go on reading it while the user edits.
package struct EditedTable: RecordBatches, Sendable {
    package let document: Document
    package let edits: Edits
    package let rowCount: Int
    package let columns: [Column]
    /// Each column's identity.
    package let columnNumbers: [Int]
    /// The document's own.
    let stored: DocumentStatus

    package init(_ document: Document, edits: Edits = Edits(), status: DocumentStatus? = nil) {
        let stored = status ?? document.status
        (self.document, self.edits, self.stored) = (document, edits, stored)
        rowCount = edits.rows.count(stored: stored.rowCount)
        columnNumbers = Array(
            edits.columns.runs(at: 0..<edits.columns.count(stored: stored.columns.count)).joined())
        columns =
            edits.columns.isUnchanged && edits.names.isEmpty
            ? stored.columns
            : columnNumbers.map { number in
                var column =
                    number < stored.columns.count ? stored.columns[number] : Column(name: "")
                column.name = edits.names[number] ?? column.name
                return column
            }
    }

    /// The same cells, with other records or in another order.
    func reordered(_ order: IdentityOrder) -> EditedTable {
        EditedTable(document, edits: edits.withRows(order), status: stored)
    }

    package func record(at row: Int) -> RecordID { RecordID(number: edits.rows.number(at: row)) }

    package func row(of record: RecordID) -> Int? {
        edits.rows.position(of: record.number).flatMap { $0 < rowCount ? $0 : nil }
    }

    package func rows(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        edits.rows.positions(of: numbers).intersection(RangeSet(0..<rowCount))
    }

    /// The place of the column that has this number, unless it has been deleted.
    package func index(ofColumn number: Int) -> Int? {
        edits.columns.position(of: number).flatMap { $0 < columns.count ? $0 : nil }
    }

    /// Every field of one record, in full.
    package func read(_ record: RecordID) throws -> Record {
        let batch = try record.storedRow.map { try document.batch(containing: $0) }
        return Record(
            columns: columns,
            fields: columnNumbers.map {
                edits.value(of: record, column: $0)
                    ?? Self.storedField(of: record, column: $0, in: batch)
            })
    }

    /// What the file holds for a cell. `batch` has the record's stored row, if it has one.
    static func storedField(of record: RecordID, column: Int, in batch: RecordBatch?) -> Field {
        record.storedRow.flatMap { batch?.field(row: $0, column: column) } ?? Field("")
    }

    package func batch(containing row: Int, cellLimit: Int = .max) throws -> RecordBatch {
        guard let stored = record(at: row).storedRow else {
            return try rebuild(row..<row + 1, from: nil, cellLimit: cellLimit)
        }
        let batch = try document.batch(containing: stored, cellLimit: cellLimit)
        let rows = batch.rows.shifted(by: row - stored)
        let run = edits.rows.placement(at: row)
        let numbers = rows.shifted(by: run.numbers.lowerBound - run.position)
        if rows.clamped(to: run.positions) == rows, edits.columns.isUnchanged,
            !edits.values.values.contains(where: { $0.touches(numbers) })
        {
            return batch.renumbered(from: rows.lowerBound)
        }
        return try rebuild(rowsServed(by: batch, from: row), from: batch, cellLimit: cellLimit)
    }

    /// The rows from `row` on that need no other batch, however many runs they make.
    private func rowsServed(by batch: RecordBatch, from row: Int) -> Range<Int> {
        let rest = (row + 1..<max(min(rowCount, row + 2 * batch.rows.count), row + 1))
        return
            row..<(rest.first { record(at: $0).storedRow.map(batch.rows.contains) == false }
            ?? rest.upperBound)
    }

    private func rebuild(_ rows: Range<Int>, from batch: RecordBatch?, cellLimit: Int) throws
        -> RecordBatch
    {
        var builder = RecordBatch.Builder(firstRow: rows.lowerBound, cellLimit: cellLimit)
        let values = columnNumbers.map { edits.values[$0] }
        for number in edits.rows.runs(at: rows).joined() {
            let record = RecordID(number: number)
            for (column, values) in zip(columnNumbers, values) {
                if let field = values?[record] {
                    try builder.addCell(field.text, kind: field.kind)
                } else if let batch, let row = record.storedRow {
                    batch.withBytes(row: row, column: column) { builder.append($0) }
                    try builder.endCell(
                        kind: batch.kind(row: row, column: column),
                        notation: batch.withCells { $0.notation(row: row, column: column) })
                } else {
                    try builder.endCell()
                }
            }
            builder.endRecord()
        }
        return builder.batch
    }
}

/// Reads stored records one after another, and keeps the batch that the last came from.
struct StoredRecords {
    private let document: Document
    private var batch = RecordBatch(firstRow: 0)

    init(_ document: Document) {
        self.document = document
    }

    mutating func field(of record: RecordID, column: Int) throws -> Field {
        EditedTable.storedField(of: record, column: column, in: try batch(holding: record))
    }

    /// For a record that has no stored row, it is any batch.
    mutating func batch(holding record: RecordID) throws -> RecordBatch {
        if let row = record.storedRow, !batch.rows.contains(row) {
            batch = try document.batch(containing: row)
        }
        return batch
    }
}
