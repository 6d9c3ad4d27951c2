import RowKit
import RowKitGtk

/// What clicks on the table's column titles do.
@MainActor
final class ColumnTitles: ColumnDelegate {
    private weak var screen: DocumentScreen?

    init(screen: DocumentScreen) {
        self.screen = screen
    }

    func actions(forColumn column: Int) -> [[RowAction]] {
        guard let screen, let number = screen.browser.columnNumber(at: column) else { return [] }
        return [screen.editing.columns.menu(for: number)]
    }
}
