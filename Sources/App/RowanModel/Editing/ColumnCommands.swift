import RowKit
import TableCore
import TableEditing
import Translation

/// Turns what the user asks of a column into edits.
@MainActor
package struct ColumnCommands {
    let session: TableSession

    private var abilities: EditAbilities { session.openTable.abilities }

    /// With no neighbour, it goes at the end.
    package func add(beside neighbour: ColumnID?, after: Bool) {
        func add(named name: String) {
            session.edit { target in
                let place = neighbour.flatMap(target.table.place).map { $0 + (after ? 1 : 0) }
                return try target.table.addingColumn(
                    named: name, at: place ?? target.table.columns.count)
            }
        }
        guard abilities.allows(.nameColumns) else { return add(named: "") }
        session.window?.host?.ask(
            TextQuestion(title: tr("Add a Column"), label: tr("Name"), button: tr("_Add")),
            answer: add)
    }

    package func rename(_ column: ColumnID) {
        guard let name = session.table.column(column)?.name else { return }
        let question = TextQuestion(
            title: tr("Rename the Column"), label: tr("Name"), text: name, button: tr("_Rename"))
        session.explainRefusal {
            try abilities.require(.nameColumns)
            session.window?.host?.ask(question) { name in
                session.edit { try $0.table.renaming(column: column, to: name) }
            }
        }
    }

    /// Moves the column in the file, and not only in the view.
    package func move(_ column: ColumnID, by distance: Int) {
        session.edit {
            try $0.table.moving(column: column, to: $0.table.requirePlace(of: column) + distance)
        }
    }

    package func delete(_ column: ColumnID) {
        session.edit(at: session.place(column: column)) { try $0.table.deleting(column: column) }
    }

    func menu(for column: ColumnID) -> [RowAction] {
        guard abilities.allows(.changeColumns), let place = session.table.place(of: column) else {
            return []
        }
        let count = session.table.columns.count
        return [
            RowAction(tr("Rename Column…"), isEnabled: abilities.allows(.nameColumns)) {
                rename(column)
            },
            RowAction(tr("Add Column Before…")) { add(beside: column, after: false) },
            RowAction(tr("Add Column After…")) { add(beside: column, after: true) },
            RowAction(tr("Move Left in the File"), isEnabled: place > 0) { move(column, by: -1) },
            RowAction(tr("Move Right in the File"), isEnabled: place < count - 1) {
                move(column, by: 1)
            },
            RowAction(tr("Delete Column"), isEnabled: count > 1) { delete(column) },
        ]
    }
}
