import RowanSupport
import Translation

/// An immutable snapshot of some rows and columns, which any thread can read.
///
/// A file is a table, and so are the same file with edits, a query's result and a count of groups. Showing,
/// searching, sorting and exporting need no more than this. A conforming type has to provide only the first
/// three members.
package protocol Table: Sendable {
    var schema: Schema { get }
    var extent: Extent { get }

    /// Reads a batch that holds the first of `rows`, which must be within the extent.
    ///
    /// A table reads as much as is cheap for it, so the batch may start earlier and may end before or after
    /// the rows asked for. A cell's index in the batch is its column's place in the schema. The cells of
    /// columns that were not asked for may be empty.
    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch

    /// Which record is in each row. By default a record's number is its row.
    var order: IdentityOrder { get }

    /// The totals, empty rows and the like among its rows. By default there are none.
    var nonRecords: NonRecords { get }

    /// Waits until all the rows have been counted, and returns a snapshot that has them.
    func whenCounted(progress: WorkProgress) throws -> Self

    /// Returns what implements an optional protocol, such as `Executor`, for this table. A table that
    /// wraps another passes the question on for as long as it has the same cells.
    func capability<Capability>(_ type: Capability.Type) -> Capability?
}

extension Table {
    package var order: IdentityOrder { .unchanged }
    package var nonRecords: NonRecords { NonRecords() }

    package func whenCounted(progress: WorkProgress) throws -> Self { self }

    package func capability<Capability>(_ type: Capability.Type) -> Capability? {
        self as? Capability
    }

    /// The number of rows that can be read now.
    package var rowCount: Int { extent.readableCount }
    package var columns: [Column] { schema.columns }
    package var columnIDs: [ColumnID] { schema.ids }

    /// The index of a column in `columns`, or nil if the table does not have it.
    package func place(of column: ColumnID) -> Int? { schema.place(of: column) }

    package func requirePlace(of column: ColumnID) throws -> Int {
        guard let place = place(of: column) else {
            throw DataError.refused(tr("The column has been deleted"))
        }
        return place
    }

    package func column(_ id: ColumnID) -> Column? { place(of: id).map { columns[$0] } }

    package func record(at row: Int) -> RecordID { RecordID(number: order.number(at: row)) }

    package func row(of record: RecordID) -> Int? {
        order.position(of: record.number).flatMap { $0 < rowCount ? $0 : nil }
    }

    /// The rows of those of the records that the table has.
    package func rows(of records: RangeSet<Int>) -> RangeSet<Int> {
        order.positions(of: records).intersection(RangeSet(0..<rowCount))
    }

    /// The records that are in the same rows here as `records` are in another table.
    package func records(inRowsOf records: RangeSet<Int>, in other: any Table) -> RangeSet<Int> {
        order.numbers(at: other.rows(of: records).intersection(RangeSet(0..<rowCount)))
    }

    /// Reads every column of the rows around `row`. Cells are cut at `cellLimit` bytes.
    package func batch(containing row: Int, cellLimit: Int = .max) throws -> RecordBatch {
        try read(row..<max(rowCount, row + 1), columns: ColumnSet(cellLimit: cellLimit))
    }

    /// Visits `rows` in the order given, and reads a batch only when the last one does not hold the row.
    package func forEach(
        of rows: some Sequence<Int>, cellLimit: Int = .max,
        _ visit: (_ row: Int, _ batch: RecordBatch) throws -> Void
    ) throws {
        var current = RecordBatch(firstRow: 0)
        for row in rows {
            if !current.rows.contains(row) {
                current = try batch(containing: row, cellLimit: cellLimit)
            }
            try visit(row, current)
        }
    }

    /// Visits neighbouring rows, as many at a time as one read gives.
    package func forEachBatch(
        in rows: Range<Int>, columns: ColumnSet,
        _ visit: (_ rows: Range<Int>, _ cells: BatchCells) throws -> Void
    ) throws {
        var rest = rows
        while !rest.isEmpty {
            let batch = try read(rest, columns: columns)
            let end = min(batch.rows.upperBound, rest.upperBound)
            try batch.withCells { try visit(rest.lowerBound..<end, $0) }
            rest = end..<rest.upperBound
        }
    }
}
