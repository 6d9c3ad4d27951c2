/// Some rows of another table, in some order.
package struct RowSubset: Table {
    package let table: any Table
    package let rows: RowList

    /// If the table's order would make a scan jump about its file, the rows are restated in the file's order.
    package init(_ table: any Table, rows: RowList) {
        let order = table.order
        guard order.isScattered else {
            self.table = table
            self.rows = rows
            return
        }
        let storedOrder = order.inOrderOfNumbers
        self.table = table.reordered(storedOrder)
        self.rows = .list(
            rows.compactMap { storedOrder.position(of: order.number(at: $0)).map { UInt32($0) } })
    }

    /// The rows keep their numbers, however the table is ordered.
    package init(_ table: any Table, scanning rows: RowList) {
        self.table = table
        self.rows = rows
    }

    package var schema: Schema { table.schema }
    package var extent: Extent { .exactly(rows.count) }

    /// The same rows in the order in which they are quickest to read.
    package var ascendingRows: RowList {
        guard !rows.isAscending else { return rows }
        var bits = RowBits(count: table.rowCount)
        for row in rows { bits.insert(row) }
        return .list(bits.ascending)
    }

    /// Returns as many of the rows as one read of the other table gives.
    package func read(_ wanted: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let first = rows[wanted.lowerBound]
        let batch = try table.read(first..<table.rowCount, columns: columns)
        var builder = RecordBatch.Builder(firstRow: wanted.lowerBound, cellLimit: columns.cellLimit)
        for row in rows[wanted].prefix(while: batch.rows.contains) {
            try builder.copyRecord(of: batch, row: row, cellCount: batch.cellCount(inRow: row))
        }
        return builder.batch
    }
}
