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

    /// Rows that are about to be edited stay in view, unless they are too many to have been looked at.
    func keepShowing(positions: RangeSet<Int>) {
        guard shown.query.isNarrowing, positions.numberCount <= 100_000 else { return }
        queries.keepShowing(shown.numbers(at: positions.intersection(RangeSet(0..<shown.count))))
    }

    func go(to place: EditPlace) {
        selection.select(place.records, in: shown, isFinal: !queries.isBusy) { [weak self] in
            guard let self, let record = table.cursorItem else { return }
            table.scroll(to: record)
            table.moveCursor(to: record, column: place.column.flatMap(layout.viewIndex))
        }
    }
}
