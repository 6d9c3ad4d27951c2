import RowKit
import TableCore
import TableEditing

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
                ViewState.Cursor(
                    record: $0, topRecord: rows.visibleItems.first ?? $0, column: cursorColumn)
            }
        return state
    }

    /// The query of which the user has selected all the rows, while they are still being counted or found.
    var unfinishedSelection: Query? {
        rows.state.isSelectingAll && !query.hasAllRows ? state.query : nil
    }

    /// The row counts from 0. If it has not been counted yet, the cursor goes there once it has.
    package func go(toRow row: Int) { seeker.go(toRow: row) }

    /// The columns to offer in a menu.
    package func listedColumns(around column: ColumnID?) -> [(id: ColumnID, title: String)] {
        table.columns.placesToList(around: column.flatMap(table.place) ?? 0).map {
            (table.columnIDs[$0], table.columns.title(at: $0).shortened(to: 24))
        }
    }

    func select(_ record: RecordID, at position: ScrollPosition) {
        rows.scroll(to: record, at: position)
        rows.select([record])
    }

    /// Where the user is now. Turning many positions into records is left to another thread.
    func place(positions: RangeSet<Int>? = nil, column: ColumnID? = nil)
        -> @Sendable () -> EditPlace
    {
        {
            [
                shown, positions = positions ?? rows.selection.positions,
                column = column ?? cursorColumn
            ] in
            EditPlace(records: shown.numbers(at: positions), column: column)
        }
    }

    /// Rows that are about to be edited stay in view, unless they are too many to have been looked at.
    func keepShowing(positions: RangeSet<Int>) {
        guard shown.query.isNarrowing, positions.numberCount <= 100_000 else { return }
        query.keepShowing(shown.numbers(at: positions.intersection(RangeSet(0..<shown.count))))
    }

    func go(to place: EditPlace) {
        results.selection.select(place.records, in: shown, isFinal: !query.isBusy) { [weak self] in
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
        let new = table
        func recordInRow(of record: RecordID?) -> RecordID? {
            record.flatMap(old.row).flatMap { $0 < new.rowCount ? new.record(at: $0) : nil }
        }
        let cursor = recordInRow(of: rows.cursorItem)
        let top = recordInRow(of: rows.visibleItems.first)
        return { [self] in
            rows.clearSelection()
            let records = new.records(inRowsOf: selected().records, in: old)
            results.selection.select(records, in: shown, isFinal: true) { [rows] in
                if let cursor { rows.moveCursor(to: cursor) }
                if let top { rows.scroll(to: top, at: .top) }
            }
        }
    }
}
