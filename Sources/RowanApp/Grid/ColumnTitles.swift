import Records
import RowKit
import RowKitGtk
import Translation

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
            if let number = browser.layout.number(at: column) {
                query.cycleSort(by: number, isExtending: isExtending)
            } else {
                query.sort = []
            }
        }
    }

    func actions(forColumn column: Int) -> [[RowAction]] {
        guard let screen, let number = screen.browser.layout.number(at: column) else { return [] }
        let (browser, querying) = (screen.browser, screen.querying)
        let finding = [
            RowAction(tr("Sort Ascending")) {
                browser.queries.change { $0.sort = [SortColumn(number)] }
            },
            RowAction(tr("Sort Descending")) {
                browser.queries.change { $0.sort = [SortColumn(number, isDescending: true)] }
            },
            RowAction(tr("Filter…")) { querying.openFilter(for: number) },
            RowAction(tr("Summary…")) { querying.openSummary(of: number) },
            RowAction(tr("Make Sections")) {
                browser.choose(browser.file.table.index(ofColumn: number), for: .group)
            },
        ]
        let layout = browser.layout
        let arranging =
            [
                RowAction(layout.isPinned(number) ? tr("Unpin") : tr("Pin")) {
                    layout.togglePin(number)
                },
                RowAction(tr("Hide"), isEnabled: layout.shown.count > 1) { layout.hide(number) },
            ]
            + layout.hidden.prefix(8).compactMap { other in
                browser.file.table.index(ofColumn: other).map {
                    RowAction(tr("Show “%s”", browser.columns.shortTitle(at: $0))) {
                        layout.show([other])
                    }
                }
            }
        return [finding, arranging, screen.editing.columns.menu(for: number)]
    }

    func canMoveColumn(_ column: Int) -> Bool { column >= GridColumns.leadingCount }

    func moveColumn(_ column: Int, to destination: Int) {
        guard let layout = screen?.browser.layout, let number = layout.number(at: column) else {
            return
        }
        layout.move(number, to: destination - GridColumns.leadingCount)
    }
}
