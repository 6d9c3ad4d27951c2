import Records
import RowKit
import RowKitGtk

/// What clicks on the table's column titles do.
@MainActor
final class ColumnTitles: ColumnDelegate {
    private weak var screen: DocumentScreen?

    init(screen: DocumentScreen) {
        self.screen = screen
    }

    /// The title of the row numbers brings back the file's order.
    func didClickTitle(ofColumn column: Int, isExtending: Bool) {
        guard let browser = screen?.browser else { return }
        browser.queries.change { query in
            if let number = browser.columnNumber(at: column) {
                query.cycleSort(by: number, isExtending: isExtending)
            } else {
                query.sort = []
            }
        }
    }

    func actions(forColumn column: Int) -> [[RowAction]] {
        guard let screen, let number = screen.browser.columnNumber(at: column) else { return [] }
        let (browser, querying) = (screen.browser, screen.querying)
        let finding = [
            RowAction("Sort Ascending") {
                browser.queries.change { $0.sort = [SortColumn(number)] }
            },
            RowAction("Sort Descending") {
                browser.queries.change { $0.sort = [SortColumn(number, isDescending: true)] }
            },
            RowAction("Filter…") { querying.openFilter(for: number) },
            RowAction("Summary…") { querying.openSummary(of: number) },
            RowAction("Make Sections") {
                browser.choose(browser.file.table.index(ofColumn: number), for: .group)
            },
        ]
        return [finding, screen.editing.columns.menu(for: number)]
    }
}
