import RowKit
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
        session?.edit { try $0.table.moving(RangeSet(item), to: destination.row) }
    }

    func move(selection: Selection<RecordID>, to destination: IndexPath) -> Bool {
        session?.edit { try $0.table.moving($0.place.records, to: destination.row) } != nil
    }

    func insertItem(at indexPath: IndexPath) { session?.rowCommands.insertRow(below: false) }
}
