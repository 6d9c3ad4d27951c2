import RowanEdits
import RowanTables
import Translation

/// A pending change in words: where it is, and the old beside the new.
package struct ChangeWording: Equatable {
    package let place: String
    package let old: String
    package let new: String
}

extension ChangeWording {
    /// `stored` gives the file's own field for a cell.
    init(
        _ change: PendingChange, in changes: PendingChanges, stored: (RecordID, ColumnID) -> Field?
    ) {
        let record = RecordID(number: change.number)
        let column = change.column ?? ColumnID(place: 0)
        let before = changes.old
        let after = changes.new
        func text(_ column: ColumnID, in table: EditedTable) -> String {
            let field =
                table.edits.value(of: record, column: column) ?? stored(record, column) ?? Field("")
            return field.placeholder ?? field.text
        }
        func cells(in table: EditedTable) -> String {
            table.columnIDs.prefix(8).map { text($0, in: table) }.filter { !$0.isEmpty }.joined(
                separator: "  ·  ")
        }
        func row(in table: EditedTable) -> String {
            tr("Row %s", ((table.row(of: record) ?? 0) + 1).grouped)
        }
        func place(in table: EditedTable) -> String {
            tr("Column %s", (table.place(of: column) ?? 0) + 1)
        }
        let oldName = before.shortTitle(of: column)
        let newName = after.shortTitle(of: column)
        switch change.kind {
        case .cell:
            self.init(
                place: "\(row(in: after)), \(newName)", old: text(column, in: before),
                new: text(column, in: after))
        case .rowAdded:
            self.init(place: tr("%s added", row(in: after)), old: "", new: cells(in: after))
        case .rowRemoved:
            self.init(place: tr("%s deleted", row(in: before)), old: cells(in: before), new: "")
        case .rowMoved: self.init(place: tr("Row moved"), old: row(in: before), new: row(in: after))
        case .columnAdded: self.init(place: tr("%s added", place(in: after)), old: "", new: newName)
        case .columnRemoved:
            self.init(place: tr("%s deleted", place(in: before)), old: oldName, new: "")
        case .columnMoved:
            self.init(place: tr("%s moved", newName), old: place(in: before), new: place(in: after))
        case .columnRenamed:
            self.init(place: tr("%s renamed", place(in: after)), old: oldName, new: newName)
        }
    }
}
