import RowKit
import RowanEdits
import RowanSteps
import RowanTables
import Translation

/// Turns what the user asks of a column into edits.
@MainActor
package struct ColumnCommands {
    let session: TableSession

    private var abilities: EditAbilities { session.openTable.abilities }

    /// With no neighbour, it goes at the end.
    package func add(beside neighbour: ColumnID?, after: Bool) {
        func add(named name: String) {
            session.editor.perform { table in
                StepOrder(
                    AddColumn(
                        named: name,
                        at: neighbour.flatMap(table.place).map { $0 + (after ? 1 : 0) }
                            ?? table.columns.count))
            }
        }
        guard abilities.allows(.addColumns),
            session.table.schema.hasHeader || session.table.columns.isEmpty
        else { return add(named: "") }
        session.tab?.host?.ask(
            TextQuestion(title: tr("Add Column"), label: tr("Name"), button: tr("_Add")),
            answer: add)
    }

    package func rename(_ column: ColumnID) {
        guard let name = session.table.column(column)?.name else { return }
        let question = TextQuestion(
            title: tr("Rename Column"), label: tr("Name"), text: name, button: tr("_Rename"))
        session.editor.explainRefusal {
            try abilities.require(column.storedPlace == nil ? .addColumns : .nameColumns)
            session.tab?.host?.ask(question) { name in
                session.editor.perform { _ in StepOrder(RenameColumn(column, to: name)) }
            }
        }
    }

    /// Moves the column in the file, and not only in the view.
    package func move(_ column: ColumnID, by distance: Int) {
        session.editor.perform {
            StepOrder(MoveColumn(column, to: try $0.requirePlace(of: column) + distance))
        }
    }

    package func delete(_ column: ColumnID) {
        session.editor.perform(at: session.navigator.place(column: column)) { _ in
            StepOrder(DeleteColumn(column))
        } then: {
            $1.map($0.editor.offerUndo)
        }
    }

    /// Gives a file that has no header one, whose names can then be changed.
    package func addHeader() {
        session.editor.perform { _ in
            StepOrder(AddHeader())
        } then: { session, title in
            if title != nil {
                session.editor.offerUndo(
                    tr("Added a header row. Rename the columns from their menus"))
            }
        }
    }
}
