import RowKit
import RowanEdits
import RowanPlans
import RowanSteps
import RowanTables

/// Where the user is, in terms of the table's records and columns, and the ways of going elsewhere.
@MainActor
package struct SessionNavigator {
    let session: TableSession

    /// The cursor's column, or in a list the one that gives the titles.
    package var currentColumn: ColumnID? { session.cursorColumn ?? session.column(for: .title) }

    /// The state from which another session would start at this very place.
    var stateWithCursor: ViewState {
        var state = session.state
        state.cursor =
            session.seeker.awaitedCursor
            ?? session.rows.cursorItem.map {
                let left =
                    session.rows.state.pendingColumn ?? session.rows.state.viewport.columnScroll
                return ViewState.Cursor(
                    record: $0, topRecord: session.rows.visibleItems.first ?? $0,
                    column: session.cursorColumn,
                    leftColumn: left?.offset == nil
                        ? nil : left.flatMap { session.layout.column(atViewIndex: $0.column) },
                    leftOffset: left?.offset ?? 0)
            }
        return state
    }

    /// The query of which the user has selected all the rows, while they are still being counted or found.
    var unfinishedSelection: Query? {
        session.rows.state.isSelectingAll && !session.query.hasAllRows ? session.state.query : nil
    }

    /// Whether `shown` has every record that the query lets through.
    var showsAllRows: Bool {
        !session.isQuerying && (session.shown.isFullyFetched ?? session.table.extent.isExact)
    }

    /// What a record is numbered as, from 0. A server's rows have no order of their own, so they go by the one on show.
    package func rowNumber(of record: RecordID) -> Int? {
        (session.shown.isFullyFetched == nil ? nil : session.shown.position(of: record))
            ?? session.rules.serverRow(of: record) ?? session.table.row(of: record)
    }

    /// The row counts from 0. If it has not been counted yet, the cursor goes there once it has.
    package func go(toRow row: Int) { session.seeker.go(toRow: row) }

    /// Brings a column into view, and the cursor into it.
    package func go(toColumn column: ColumnID) {
        session.viewing.arrangeColumns { $0.show($0.hidden.filter { $0 == column }) }
        if let record = session.rows.cursorItem {
            session.rows.select(cellOf: record, column: session.layout.viewIndex(of: column))
        }
    }

    package func select(wholeColumn column: ColumnID) {
        session.layout.viewIndex(of: column).map {
            session.rows.state.apply(.replace, toColumn: $0)
        }
    }

    /// What Ctrl with an arrow does in the table.
    package func jump(_ direction: CursorMove, isExtending: Bool) {
        session.seeker.jump(direction, isExtending: isExtending)
    }

    /// In the table it selects one cell, which without a view index is in the cursor's column.
    func select(_ record: RecordID, viewIndex: Int? = nil, at position: ScrollPosition) {
        session.rows.scroll(to: record, at: position)
        session.rows.select(cellOf: record, column: viewIndex)
    }

    /// Selects the same rows in these columns, or for nil whole, after the view's columns have changed.
    func reselect(columns: [ColumnID]?, cursor: ColumnID?) {
        session.results.selection.reselect(
            columns: viewIndices(of: columns),
            cursorColumn: cursor.flatMap(session.layout.viewIndex))
    }

    /// Where the user is now. Turning many positions into records is left to another thread.
    func place(positions: RangeSet<Int>? = nil, column: ColumnID? = nil)
        -> @Sendable () -> EditPlace
    {
        {
            [
                shown = session.shown, positions = positions ?? session.rows.selection.positions,
                column = column ?? session.cursorColumn,
                columns = column.map { [$0] } ?? session.selectedColumns
            ] in
            EditPlace(records: shown.numbers(at: positions), column: column, columns: columns)
        }
    }

    func go(to place: EditPlace) {
        session.results.selection.select(
            place.records, columns: viewIndices(of: place.columns), in: session.shown,
            isFinal: !session.query.isBusy
        ) { [weak session] in
            guard let session, let record = session.rows.cursorItem else { return }
            session.rows.scroll(to: record)
            session.rows.moveCursor(
                to: record, column: place.column.flatMap(session.layout.viewIndex))
        }
    }

    /// Returns what puts the selection and the view back on the same rows, once this session's table has
    /// taken the place of `old`. It is nil if the records' numbers say the same.
    func placeByRows(in old: EditedTable) -> (() -> Void)? {
        guard old.order != session.table.order else { return nil }
        let selected = place()
        let columns = session.rows.state.selectedColumns
        let new = session.table
        func recordInRow(of record: RecordID?) -> RecordID? {
            record.flatMap(old.row).flatMap { $0 < new.rowCount ? new.record(at: $0) : nil }
        }
        let cursor = recordInRow(of: session.rows.cursorItem)
        let top = recordInRow(of: session.rows.visibleItems.first)
        return { [session] in
            session.rows.clearSelection()
            let records = new.records(inRowsOf: selected().records, in: old)
            session.results.selection.select(
                records, columns: columns, in: session.shown, isFinal: true
            ) {
                [rows = session.rows] in
                if let cursor { rows.moveCursor(to: cursor) }
                if let top { rows.scroll(to: top, at: .top) }
            }
        }
    }

    private func viewIndices(of columns: [ColumnID]?) -> RangeSet<Int>? {
        columns.map(Set.init).map { wanted in
            RangeSet(
                values: session.layout.viewIndices.filter {
                    session.layout.column(atViewIndex: $0).map(wanted.contains) == true
                })
        }
    }
}
