import FileSupport
import RowKit
import TableCore
import Translation

/// The commands that change how a table is shown.
extension TableSession {
    private static let widthStep = 30

    package func changeQuery(_ change: (inout Query) -> Void) { self.change { change(&$0.query) } }

    /// Also switches to a mode in which the choice shows.
    package func choose(_ column: ColumnID?, for role: ColumnRole) {
        change { state in
            state.roles[role] = .some(column)
            state.mode = role == .group ? .sections : mode == .table ? .list : mode
        }
    }

    package func choose(_ period: GroupColumn.Period) {
        change { state in
            state.period = period
            state.mode = .sections
        }
    }

    /// Reads a column as another type. Unsaved edits and their history stay.
    package func choose(_ choice: TypeChoice) {
        openTable.choose(choice) { [weak self] in
            self?.notices.report($0, as: .reading, tr("The column's type was not changed"))
        }
    }

    /// Hides, shows, pins or moves columns. The cursor stays in the column that it is `following`.
    package func arrangeColumns(
        following column: ColumnID? = nil, _ arrange: (inout ColumnLayout) -> Void
    ) {
        var next = layout
        arrange(&next)
        change { state in
            state.query.columns = next.queryColumns
            state.pinned = next.pinned
        }
        if let column, let record = rows.cursorItem {
            rows.moveCursor(to: record, column: layout.viewIndex(of: column))
        }
    }

    package func resize(_ column: ColumnID, by steps: Int) {
        let columns = rows.state.viewport.columns
        guard let index = layout.viewIndex(of: column), index < columns.count else { return }
        let width = state.widths[column] ?? columns.span(of: index).count
        change {
            $0.widths[column] = Viewport.columnWidths.clamp(
                Viewport.columnWidths.clamp(width) + steps * Self.widthStep)
        }
    }

    package func cycleSort(isExtending: Bool) {
        guard let column = currentColumn else { return }
        changeQuery { $0.cycleSort(by: column, isExtending: isExtending) }
    }

    package func filterByCursorValue() {
        guard let record = rows.cursorItem, let column = cursorColumn else { return }
        cells.readWhole(record, column: column) { [weak self] field in
            self?.changeQuery {
                $0.add(Filter(column, .isAmong([Array(field.text.utf8)], isInverted: false)))
            }
        }
    }

    /// The groups of a column title's context menu. The window supplies the two entries that open its panels.
    package func menu(
        for column: ColumnID, openFilter: @escaping @MainActor () -> Void,
        openSummary: @escaping @MainActor () -> Void
    ) -> [[RowAction]] {
        let finding = [
            RowAction(tr("Sort Ascending")) { self.changeQuery { $0.sort = [SortColumn(column)] } },
            RowAction(tr("Sort Descending")) {
                self.changeQuery { $0.sort = [SortColumn(column, isDescending: true)] }
            },
            RowAction(tr("Filter…"), perform: openFilter),
            RowAction(tr("Summary…"), perform: openSummary),
            RowAction(tr("Group By This Column")) { self.choose(column, for: .group) },
        ]
        let arranging = [
            RowAction(layout.isPinned(column) ? tr("Unpin") : tr("Pin")) {
                self.arrangeColumns(following: column) { $0.togglePin(column) }
            },
            RowAction(tr("Hide"), isEnabled: layout.shown.count > 1) {
                self.arrangeColumns { $0.hide(column) }
            },
        ]
        let showing = layout.hidden.prefix(8).map { hidden in
            RowAction(tr("Show “%s”", table.shortTitle(of: hidden))) {
                self.arrangeColumns { $0.show([hidden]) }
            }
        }
        return [finding, arranging + showing, columnCommands.menu(for: column)]
    }
}
