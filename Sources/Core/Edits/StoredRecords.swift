import RowanTables

/// Reads stored records one after another, and keeps the batch that the last came from.
package struct StoredRecords {
    private let table: any Table
    private var batch = RecordBatch(firstRow: 0)

    package init(_ table: any Table) {
        self.table = table
    }

    package mutating func field(of record: RecordID, column: ColumnID) throws -> Field {
        guard let row = record.storedRow, let place = column.storedPlace else { return Field("") }
        return try batch(holding: record).field(row: row, column: place)
    }

    /// For a record that has no stored row, it is any batch.
    package mutating func batch(holding record: RecordID) throws -> RecordBatch {
        if let row = record.storedRow, !batch.rows.contains(row) {
            batch = try table.batch(containing: row)
        }
        return batch
    }
}
