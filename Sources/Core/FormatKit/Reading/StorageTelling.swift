import RowanTables

/// A table in which each cell is stored as a text or as a value, whatever its column holds besides. Its writer obeys
/// `CellNotations`.
package protocol StorageTelling: Sendable {
    /// Reads as a table does, with `string` as the notation of a text and `bare` as that of a value. The table must have been
    /// counted.
    func readWithNotations(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch
}
