import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// The cells that were selected at one moment, for work on another thread.
struct SelectedCells: Sendable {
    /// Their rows are positions in `shown`.
    private(set) var bands: [CellBand]
    private(set) var shown: any QueryResult
    /// The query of which all rows are meant, while they are still being counted or found.
    let unfinished: Query?

    @MainActor
    init(in session: TableSession) {
        let selection = session.rows.state.selection
        shown = session.shown
        unfinished = session.unfinishedSelection
        bands =
            session.mode == .table
            ? selection.cells.bands.map {
                CellBand(
                    rows: $0.positions,
                    columns: $0.columns.compactMap(session.layout.column(atViewIndex:)))
            }
            : selection.positions.isEmpty
                ? [] : [CellBand(rows: selection.positions, columns: session.layout.shown)]
    }

    var count: Int { bands.reduce(0) { $0 + $1.cellCount } }
    var columns: [ColumnID] { bands.flatMap(\.columns) }

    /// The same bands, with the numbers of records for rows.
    var recordBands: [CellBand] {
        bands.map { CellBand(rows: shown.numbers(at: $0.rows), columns: $0.columns) }
    }

    func keeping(column: ColumnID) -> SelectedCells {
        var cells = self
        cells.bands = bands.filter { $0.columns.contains(column) }.map {
            CellBand(rows: $0.rows, columns: [column])
        }
        return cells
    }

    /// The cells of the same rows in one column.
    func replacingColumns(with column: ColumnID) -> SelectedCells {
        var cells = self
        cells.bands = bands.prefix(1).map { CellBand(rows: $0.rows, columns: [column]) }
        return cells
    }

    /// Waits for the rows that are still to come, and returns the table that has them.
    mutating func complete(in table: EditedTable, progress: WorkProgress) throws -> EditedTable {
        guard let unfinished else { return table }
        let whole = try table.holding(unfinished, progress: progress.part(0, 0.5))
        shown = try whole.result(of: unfinished, progress: progress.part(0.5, 1))
        bands = [CellBand(rows: RangeSet(0..<shown.count), columns: columns)]
        return whole
    }

    /// The cells as one block. Rows and columns between them are left out, but a block cannot have holes.
    func block() throws -> CellBand {
        guard let rows = bands.first?.rows, bands.allSatisfy({ $0.rows == rows }) else {
            throw DataError.refused(
                tr("These cells do not line up. Select the same columns in each of the rows"))
        }
        return CellBand(rows: rows, columns: columns)
    }
}
