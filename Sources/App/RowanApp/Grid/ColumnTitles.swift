import RowKit
import RowKitGtk
import RowanModel

/// Passes clicks and drags on the columns' titles to the session.
@MainActor
final class ColumnTitles: ColumnDelegate {
    private let session: TableSession
    private let panels: ColumnPanels

    init(session: TableSession, panels: ColumnPanels) {
        self.session = session
        self.panels = panels
    }

    /// The title of the row numbers brings back the file's order.
    func didClickTitle(ofColumn index: Int, isExtending: Bool) {
        guard let column = session.layout.column(atViewIndex: index) else {
            return session.changeQuery { $0.sort = [] }
        }
        session.changeQuery { $0.cycleSort(by: column, isExtending: isExtending) }
    }

    func actions(forColumn index: Int) -> [[RowAction]] {
        guard let column = session.layout.column(atViewIndex: index) else { return [] }
        return session.menu(
            for: column, openFilter: { [panels] in panels.openFilter(for: column) },
            openSummary: { [panels] in panels.openSummary(of: column) })
    }

    func canMoveColumn(_ index: Int) -> Bool { session.layout.column(atViewIndex: index) != nil }

    func moveColumn(_ index: Int, to destination: Int) {
        guard let column = session.layout.column(atViewIndex: index) else { return }
        session.arrangeColumns(following: column) { $0.move(column, by: destination - index) }
    }
}
