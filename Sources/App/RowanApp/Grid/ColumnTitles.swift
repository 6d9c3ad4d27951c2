import RowKit
import RowKitGtk
import RowanModel

/// Passes clicks and drags on the columns' titles to the session.
@MainActor
final class ColumnTitles: ColumnDelegate {
    private let session: TableSession
    private let dispatcher: ActionDispatcher

    init(session: TableSession, dispatcher: ActionDispatcher) {
        self.session = session
        self.dispatcher = dispatcher
    }

    /// The title of the row numbers brings back the file's order, or in that order selects all.
    func didClickTitle(ofColumn index: Int, isExtending: Bool) {
        if let column = session.layout.column(atViewIndex: index) {
            session.changeQuery { $0.cycleSort(by: column, isExtending: isExtending) }
        } else if session.state.query.sort.isEmpty {
            session.rows.state.selectAll()
        } else {
            session.changeQuery { $0.sort = [] }
        }
    }

    func actions(forColumn index: Int) -> [[RowAction]] {
        session.layout.column(atViewIndex: index).map {
            dispatcher.menu(WindowAction.columnMenu, for: $0)
        }
            ?? dispatcher.menu([[.chooseColumns, .addColumn]])
    }

    func canMoveColumn(_ index: Int) -> Bool { session.layout.column(atViewIndex: index) != nil }

    func moveColumn(_ index: Int, to destination: Int) {
        guard let column = session.layout.column(atViewIndex: index) else { return }
        session.viewing.arrangeColumns(following: column) {
            $0.move(column, by: destination - index)
        }
    }
}
