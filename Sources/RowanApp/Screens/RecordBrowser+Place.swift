import Records
import RowKit
import RowKitGtk

/// How a screen stands, for the one that takes its place when the file is read again. Columns are
/// given by their places.
struct ViewPlace {
    let names: [String]
    let query: Query
    let row: Int?
    let topRow: Int?
    let column: Int?
    let widths: [Int: Int]
}

extension RecordBrowser {
    /// A menu of thousands is of no use.
    private static let columnsListed = 100

    /// The number of the column that the cell cursor is in.
    var cursorColumn: Int? { table.cursorColumn.flatMap(columnNumber) }

    /// The cursor's column, or in a list the one that gives the titles.
    var currentColumn: Int? { cursorColumn ?? roles[.title].map { file.table.columnNumbers[$0] } }

    var listedColumns: [(number: Int, title: String)] { currentColumn.map(listedColumns) ?? [] }

    func listedColumns(around number: Int) -> [(number: Int, title: String)] {
        let start = max((file.table.index(ofColumn: number) ?? 0) - Self.columnsListed / 2, 0)
        return columns.indices.dropFirst(start).prefix(Self.columnsListed).map {
            (file.table.columnNumbers[$0], columns.title(at: $0).shortened(to: 24))
        }
    }

    /// `index` counts the table view's columns.
    func columnNumber(at index: Int) -> Int? {
        index < GridColumns.leadingCount
            ? nil : shownColumns.dropFirst(index - GridColumns.leadingCount).first
    }

    func viewIndex(ofColumn number: Int) -> Int? {
        mode == .table
            ? shownColumns.firstIndex(of: number).map { $0 + GridColumns.leadingCount } : nil
    }

    /// Where the user is now. Turning many positions into records is left to another thread.
    func place(positions: RangeSet<Int>? = nil, column: Int? = nil) -> @Sendable () -> EditPlace {
        let (shown, positions, column) = (
            shown, positions ?? table.selection.positions, column ?? cursorColumn
        )
        return { EditPlace(records: shown.numbers(at: positions), column: column) }
    }

    func go(to place: EditPlace) {
        selection.select(place.records, in: shown, isFinal: !queries.isBusy) { [weak self] in
            guard let self, let record = table.cursorItem else { return }
            table.scroll(to: record)
            table.moveCursor(to: record, column: place.column.flatMap(viewIndex))
        }
    }

    var viewPlace: ViewPlace {
        ViewPlace(
            names: columns.map(\.name), query: queries.query.mappingColumns(file.table.index),
            row: table.cursorItem.flatMap(file.table.row),
            topRow: table.visibleItems.first.flatMap(file.table.row),
            column: table.cursorColumn, widths: table.chosenColumnWidths)
    }

    /// The part of a place's query that is about columns which are still there.
    func query(of place: ViewPlace) -> Query {
        place.query.mappingColumns { old in
            old < columns.count && columns[old].name == place.names[old]
                ? old : columns.firstIndex { $0.name == place.names[old] && !$0.name.isEmpty }
        }
    }

    /// Its rows must have been counted, as far as the file has them.
    func go(to place: ViewPlace) {
        let last = file.table.rowCount - 1
        table.chosenColumnWidths = place.widths
        guard last >= 0 else { return }
        let record = file.table.record(at: min(place.row ?? 0, last))
        selection.select(RangeSet(record), in: shown, isFinal: !queries.isBusy) {
            [weak self, top = file.table.record(at: min(place.topRow ?? 0, last))] in
            self?.table.moveCursor(to: record, column: place.column)
            self?.table.scroll(to: top, at: .top)
        }
    }
}
