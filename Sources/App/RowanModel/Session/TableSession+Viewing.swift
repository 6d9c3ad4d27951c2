import RowKit
import RowanPlans
import RowanSteps
import RowanTables
import Translation

/// The commands that change how a table is shown.
extension TableSession {
    private static let widthStep = 30

    package func changeQuery(_ change: (inout Query) -> Void) { self.change { change(&$0.query) } }

    /// Also switches to a mode in which the choice shows.
    package func choose(_ column: ColumnID?, for role: ColumnRole) {
        change { state in
            state.roles[role] = .some(column)
            if role == .group { state.groupsGallery = true }
            state.mode =
                mode == .gallery
                ? mode
                : role == .group || role == .total ? .sections : mode == .table ? .list : mode
        }
    }

    package func choose(_ period: DatePeriod) {
        change { state in
            state.period = period
            state.groupsGallery = true
            if mode != .gallery { state.mode = .sections }
        }
    }

    /// Reads a column as another type. Unsaved edits and their history stay.
    package func choose(_ choice: TypeChoice) {
        // The type that an edit has given the column would hide the choice.
        if let place = try? openTable.status.columns.index(of: choice.column),
            case let column = ColumnID(place: place), table.edits.types[column] != nil
        {
            perform { _ in StepOrder(ResetType(column)) }
        }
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

    /// Reads the file again, with its first record as the names of the columns.
    package func useFirstRowAsHeader() {
        var options = openTable.source.options
        options.hasHeader = true
        tab?.reopen(with: options)
    }
}
