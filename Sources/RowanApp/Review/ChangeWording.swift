import Records
import Translation

/// A pending change in words: where it is, and the old beside the new.
struct ChangeWording: Equatable {
    private(set) var place = ""
    private(set) var old = ""
    private(set) var new = ""

    /// `stored` gives the file's own field for a record and a column's number.
    init(_ change: PendingChange, in changes: PendingChanges, stored: (RecordID, Int) -> Field?) {
        let record = RecordID(number: change.number)
        func text(_ column: Int, in table: EditedTable) -> String {
            let field =
                table.edits.value(of: record, column: column) ?? stored(record, column) ?? Field("")
            return field.placeholder ?? field.text
        }
        func cells(in table: EditedTable) -> String {
            table.columnNumbers.prefix(8).map { text($0, in: table) }.filter { !$0.isEmpty }.joined(
                separator: "  ·  ")
        }
        func row(in table: EditedTable) -> String {
            tr("Row %s", ((table.row(of: record) ?? 0) + 1).grouped)
        }
        func column(in table: EditedTable) -> String {
            tr("Column %s", (table.index(ofColumn: change.number) ?? 0) + 1)
        }
        func name(_ number: Int, in table: EditedTable) -> String {
            table.index(ofColumn: number).map(table.columns.shortTitle) ?? ""
        }
        let (before, after) = (changes.old, changes.new)
        (place, old, new) =
            switch change.kind {
            case .cell(let number):
                (
                    "\(row(in: after)), \(name(number, in: after))", text(number, in: before),
                    text(number, in: after)
                )
            case .rowAdded: (tr("%s added", row(in: after)), "", cells(in: after))
            case .rowRemoved: (tr("%s deleted", row(in: before)), cells(in: before), "")
            case .rowMoved: (tr("Row moved"), row(in: before), row(in: after))
            case .columnAdded:
                (tr("%s added", column(in: after)), "", name(change.number, in: after))
            case .columnRemoved:
                (tr("%s deleted", column(in: before)), name(change.number, in: before), "")
            case .columnMoved:
                (
                    tr("%s moved", name(change.number, in: after)), column(in: before),
                    column(in: after)
                )
            case .columnRenamed:
                (
                    tr("%s renamed", column(in: after)), name(change.number, in: before),
                    name(change.number, in: after)
                )
            }
    }
}
