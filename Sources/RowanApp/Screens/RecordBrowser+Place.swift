import Records
import RowKit
import RowKitGtk

/// Where the user is, in terms of the document's records and columns.
extension RecordBrowser {

    /// The number of the column that the cell cursor is in.
    var cursorColumn: Int? { table.cursorColumn.flatMap(layout.number) }

    /// The cursor's column, or in a list the one that gives the titles.
    var currentColumn: Int? { cursorColumn ?? roles[.title].map { file.table.columnNumbers[$0] } }

    var listedColumns: [(number: Int, title: String)] { currentColumn.map(listedColumns) ?? [] }

    func listedColumns(around number: Int) -> [(number: Int, title: String)] {
        columns.placesToList(around: file.table.index(ofColumn: number) ?? 0).map {
            (file.table.columnNumbers[$0], columns.title(at: $0).shortened(to: 24))
        }
    }

    /// Where the user is now. Turning many positions into records is left to another thread.
    func place(positions: RangeSet<Int>? = nil, column: Int? = nil) -> @Sendable () -> EditPlace {
        let (shown, positions, column) = (
            shown, positions ?? table.selection.positions, column ?? cursorColumn
        )
        return { EditPlace(records: shown.numbers(at: positions), column: column) }
    }

    /// The query of which the user has selected all the rows, while they are still being counted or found.
    var unfinishedSelection: Query? {
        table.isSelectingAll && !queries.hasAllRows ? queries.query : nil
    }

    /// Rows that are about to be edited stay in view, unless they are too many to have been looked at.
    func keepShowing(positions: RangeSet<Int>) {
        guard shown.query.isNarrowing, positions.numberCount <= 100_000 else { return }
        queries.keepShowing(shown.numbers(at: positions.intersection(RangeSet(0..<shown.count))))
    }

    /// Returns what puts the selection and the view back on the same rows of a table that has taken the place
    /// of `old`. Nil if the records' numbers say the same.
    func placeByRows(in old: EditedTable) -> (() -> Void)? {
        guard old.edits.rows != file.table.edits.rows else { return nil }
        let (selected, new) = (place(), file.table)
        let (cursor, top) = (
            table.cursorItem.flatMap(old.row), table.visibleItems.first.flatMap(old.row)
        )
        return { [self] in
            let rows = old.rows(of: selected().records).intersection(RangeSet(0..<new.rowCount))
            table.clearSelection()
            selection.select(new.edits.rows.numbers(at: rows), in: shown, isFinal: true) {
                [table] in
                if let cursor, cursor < new.rowCount {
                    table.moveCursor(to: new.record(at: cursor))
                }
                if let top, top < new.rowCount { table.scroll(to: new.record(at: top), at: .top) }
            }
        }
    }

    func go(to place: EditPlace) {
        selection.select(place.records, in: shown, isFinal: !queries.isBusy) { [weak self] in
            guard let self, let record = table.cursorItem else { return }
            table.scroll(to: record)
            table.moveCursor(to: record, column: place.column.flatMap(layout.viewIndex))
        }
    }
}
