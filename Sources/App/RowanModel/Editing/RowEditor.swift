import RowKit
import RowanSteps
import RowanTables

/// Passes the kit's keys, drags and menu entries for editing on to a session's row commands.
@MainActor
final class RowEditor: ItemEditor {
    private weak var session: TableSession?

    init(session: TableSession) { self.session = session }

    var canInsert: Bool { session?.openTable.abilities.allows(.addRows) == true }

    func canDelete(_ item: RecordID) -> Bool { canInsert }

    func canMove(_ item: RecordID) -> Bool {
        guard let session else { return false }
        return session.openTable.abilities.allows(.moveRows) && session.shown.query.isPlain
            && !session.isQuerying
    }

    func delete(_ items: [RecordID]) {
        guard let session else { return }
        session.rowCommands.delete(
            positions: session.shown.positions(of: RangeSet(values: items.map(\.number))))
    }

    func delete(selection: Selection<RecordID>) -> Bool {
        session?.rowCommands.deleteSelection() != nil
    }

    func move(_ item: RecordID, to destination: IndexPath) {
        session?.editor.perform { _ in
            StepOrder(MoveRows(to: destination.row), in: Scope(records: RangeSet(item)))
        }
    }

    func move(selection: Selection<RecordID>, to destination: IndexPath) -> Bool {
        guard let session else { return false }
        session.editor.perform { [cells = SelectedCells(in: session)] _ in
            cells.order(MoveRows(to: destination.row))
        }
        return true
    }

    func insertItem(at indexPath: IndexPath) { session?.rowCommands.insertRow(below: false) }
}
