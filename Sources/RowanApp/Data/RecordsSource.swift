import Records
import RowKit

/// A document's records in the file's order.
@MainActor
final class RecordsSource: TableDataSource, NumberedDataSource {
    let changes = ChangeNotifier()
    var editor: (any ItemEditor<RecordID>)?
    private(set) var rows: ShownRows

    init(_ table: EditedTable) {
        rows = ShownRows(table)
    }

    var isLazy: Bool { true }

    func show(_ table: EditedTable) {
        let old = rows.table
        guard table.edits.rows == old.edits.rows else {
            return changes.reload { rows = ShownRows(table) }
        }
        rows = ShownRows(table)
        if table.rowCount != old.rowCount { changes.didChangeLength() }
    }

    func itemCount(inSection section: Int) -> Int { rows.count }
    func item(at indexPath: IndexPath) -> RecordID { rows.record(at: indexPath.row) }
    func indexPath(of item: RecordID) -> IndexPath? {
        rows.table.row(of: item).map { IndexPath(row: $0) }
    }
    func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> { rows.numbers(at: positions) }
    func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> { rows.positions(of: numbers) }
}
