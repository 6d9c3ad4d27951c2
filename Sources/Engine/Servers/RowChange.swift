import RowanEdits
import RowanSupport
import RowanTables

/// What the edits since a save do to one row of a server's table.
package struct RowChange: Sendable {
    package let record: RecordID
    /// The row as the server should have it. Nil for a new one.
    package let before: [Field]?
    /// The cells to set, by place. Nil if the row is deleted.
    package let cells: [Int: Field]?

    /// The deleted rows come first, then the changed ones, and then the new.
    package static func all(in table: EditedTable, since saved: Edits) throws -> [RowChange] {
        let edits = table.edits
        let old = table.withEdits(saved)
        let order = OrderDifference(from: saved.rows, to: edits.rows)
        let changed = edits.editedColumns(since: saved).reduce(RangeSet<Int>()) {
            $0.union(edits.changedRecords(inColumn: $1, since: saved))
        }
        var stored = StoredRecords(table.stored)
        func fields(of record: RecordID, in version: EditedTable) throws -> [Field] {
            try version.columnIDs.map {
                try version.editedValue(of: record, column: $0)
                    ?? stored.field(of: record, column: $0)
            }
        }
        return try [order.removed, changed, order.added].flatMap { $0.ranges.joined() }.compactMap {
            number in
            try WorkProgress.checkCurrent()
            let record = RecordID(number: number)
            let before = order.added.contains(number) ? nil : try fields(of: record, in: old)
            guard !order.removed.contains(number) else {
                return RowChange(record: record, before: before, cells: nil)
            }
            // A cell that a blank row was never given is left to the server's default.
            let cells = try fields(of: record, in: table).enumerated().filter { place, field in
                before.map { $0[place] != field }
                    ?? (record.storedRow != nil
                        || edits.value(of: record, column: ColumnID(place: place)) != nil)
            }
            return before != nil && cells.isEmpty
                ? nil
                : RowChange(
                    record: record, before: before,
                    cells: Dictionary(uniqueKeysWithValues: cells.map { ($0, $1) }))
        }
    }
}
