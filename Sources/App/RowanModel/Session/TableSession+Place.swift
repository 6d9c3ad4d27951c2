import RowKit
import RowanEdits
import RowanPlans
import RowanSteps
import RowanTables

/// Where the user is, in terms of the table's records and columns.
extension TableSession {
    /// The column that the cell cursor is in. A list has none.
    package var cursorColumn: ColumnID? { rows.cursorColumn.flatMap(layout.column(atViewIndex:)) }

    /// The cursor's column, or in a list the one that gives the titles.
    package var currentColumn: ColumnID? { cursorColumn ?? column(for: .title) }

    /// The state from which another session would start at this very place.
    var stateWithCursor: ViewState {
        var state = state
        state.cursor =
            seeker.awaitedCursor
            ?? rows.cursorItem.map {
                let left = rows.state.pendingColumn ?? rows.state.viewport.columnScroll
                return ViewState.Cursor(
                    record: $0, topRecord: rows.visibleItems.first ?? $0, column: cursorColumn,
                    leftColumn: left?.offset == nil
                        ? nil : left.flatMap { layout.column(atViewIndex: $0.column) },
                    leftOffset: left?.offset ?? 0)
            }
        return state
    }

    /// The columns that have selected cells. Nil if whole rows are selected.
    package var selectedColumns: [ColumnID]? {
        rows.state.selectedColumns.map {
            $0.ranges.joined().compactMap(layout.column(atViewIndex:))
        }
    }

    /// The query of which the user has selected all the rows, while they are still being counted or found.
    var unfinishedSelection: Query? {
        rows.state.isSelectingAll && !query.hasAllRows ? state.query : nil
    }

    /// Whether `shown` has every record that the query lets through.
    var showsAllRows: Bool {
        !isQuerying && (shown.isFullyFetched ?? table.extent.isExact)
    }

    /// What a record is numbered as, from 0. A server's rows have no order of their own, so they go by the one on show.
    package func rowNumber(of record: RecordID) -> Int? {
        (shown.isFullyFetched == nil ? nil : shown.position(of: record)) ?? table.row(of: record)
    }

    /// The row counts from 0. If it has not been counted yet, the cursor goes there once it has.
    package func go(toRow row: Int) { seeker.go(toRow: row) }

    /// Brings a column into view, and the cursor into it.
    package func go(toColumn column: ColumnID) {
        arrangeColumns { $0.show($0.hidden.filter { $0 == column }) }
        if let record = rows.cursorItem {
            rows.select(cellOf: record, column: layout.viewIndex(of: column))
        }
    }

    package func select(wholeColumn column: ColumnID) {
        layout.viewIndex(of: column).map { rows.state.apply(.replace, toColumn: $0) }
    }

    /// What Ctrl with an arrow does in the table.
    package func jump(_ direction: CursorMove, isExtending: Bool) {
        seeker.jump(direction, isExtending: isExtending)
    }

    /// In the table it selects one cell, which without a view index is in the cursor's column.
    func select(_ record: RecordID, viewIndex: Int? = nil, at position: ScrollPosition) {
        rows.scroll(to: record, at: position)
        rows.select(cellOf: record, column: viewIndex)
    }

    /// Selects the same rows in these columns, or for nil whole, after the view's columns have changed.
    func reselect(columns: [ColumnID]?, cursor: ColumnID?) {
        results.selection.reselect(
            columns: viewIndices(of: columns), cursorColumn: cursor.flatMap(layout.viewIndex))
    }

    /// Where the user is now. Turning many positions into records is left to another thread.
    func place(positions: RangeSet<Int>? = nil, column: ColumnID? = nil)
        -> @Sendable () -> EditPlace
    {
        {
            [
                shown, positions = positions ?? rows.selection.positions,
                column = column ?? cursorColumn, columns = column.map { [$0] } ?? selectedColumns
            ] in
            EditPlace(records: shown.numbers(at: positions), column: column, columns: columns)
        }
    }

    func go(to place: EditPlace) {
        results.selection.select(
            place.records, columns: viewIndices(of: place.columns), in: shown,
            isFinal: !query.isBusy
        ) { [weak self] in
            guard let self, let record = rows.cursorItem else { return }
            rows.scroll(to: record)
            rows.moveCursor(to: record, column: place.column.flatMap(layout.viewIndex))
        }
    }

    /// Returns what puts the selection and the view back on the same rows, once this session's table has
    /// taken the place of `old`. It is nil if the records' numbers say the same.
    func placeByRows(in old: EditedTable) -> (() -> Void)? {
        guard old.order != table.order else { return nil }
        let selected = place()
        let columns = rows.state.selectedColumns
        let new = table
        func recordInRow(of record: RecordID?) -> RecordID? {
            record.flatMap(old.row).flatMap { $0 < new.rowCount ? new.record(at: $0) : nil }
        }
        let cursor = recordInRow(of: rows.cursorItem)
        let top = recordInRow(of: rows.visibleItems.first)
        return { [self] in
            rows.clearSelection()
            let records = new.records(inRowsOf: selected().records, in: old)
            results.selection.select(records, columns: columns, in: shown, isFinal: true) {
                [rows] in
                if let cursor { rows.moveCursor(to: cursor) }
                if let top { rows.scroll(to: top, at: .top) }
            }
        }
    }

    private func viewIndices(of columns: [ColumnID]?) -> RangeSet<Int>? {
        columns.map(Set.init).map { wanted in
            RangeSet(
                values: layout.viewIndices.filter {
                    layout.column(atViewIndex: $0).map(wanted.contains) == true
                })
        }
    }
}
