import Records
import RowKit

/// How a screen stands, for the one that takes its place when the file is read again.
struct ViewPlace {
    let row: Int?
    let topRow: Int?
    let column: Int?
    let widths: [Int: Int]
}

extension RecordBrowser {
    /// The number of the column that the cell cursor is in.
    var cursorColumn: Int? { table.cursorColumn.flatMap(columnNumber) }

    var titleColumn: Int? { roles[.title].map { file.table.columnNumbers[$0] } }

    /// `index` counts the table view's columns.
    func columnNumber(at index: Int) -> Int? {
        index < GridColumns.leadingCount
            ? nil : file.table.columnNumbers.dropFirst(index - GridColumns.leadingCount).first
    }

    /// Where the user is now. Turning many positions into records is left to another thread.
    func place(positions: RangeSet<Int>? = nil, column: Int? = nil) -> @Sendable () -> EditPlace {
        let (shown, positions, column) = (
            shown, positions ?? table.selection.positions, column ?? cursorColumn
        )
        return { EditPlace(records: shown.numbers(at: positions), column: column) }
    }

    func go(to place: EditPlace) {
        awaitedPlace = isGrouping ? place : nil
        let positions = shown.positions(of: place.records)
        if !positions.isEmpty { table.select(positions: positions) }
        guard let record = table.cursorItem else { return }
        table.scroll(to: record)
        table.moveCursor(
            to: record,
            column: place.column.flatMap(file.table.index).map { $0 + GridColumns.leadingCount })
    }

    var viewPlace: ViewPlace {
        ViewPlace(
            row: table.cursorItem.flatMap(file.table.row),
            topRow: table.visibleItems.first.flatMap(file.table.row),
            column: table.cursorColumn, widths: table.chosenColumnWidths)
    }

    /// Its rows must have been counted, as far as the file has them.
    func go(to place: ViewPlace) {
        let last = file.table.rowCount - 1
        table.chosenColumnWidths = place.widths
        guard last >= 0 else { return }
        let record = file.table.record(at: min(place.row ?? 0, last))
        table.select([record])
        table.moveCursor(to: record, column: place.column)
        table.scroll(to: file.table.record(at: min(place.topRow ?? 0, last)), at: .top)
    }
}
