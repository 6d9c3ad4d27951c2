import RowanEdits
import RowanExecution
import RowanPlans
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// The cells that were selected at one moment, for work on another thread.
struct SelectedCells: Sendable {
    /// Their rows are positions in `shown`.
    private(set) var bands: [CellBand]
    private(set) var shown: any QueryResult
    /// The query of which all rows are meant, while they are still being counted or found.
    private(set) var unfinished: Query?

    @MainActor
    init(in session: TableSession) {
        let selection = session.rows.state.selection
        shown = session.shown
        unfinished = session.navigator.unfinishedSelection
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

    /// A step on these cells. Turning many positions into records takes a while, so this is for another thread.
    func order(_ step: any Step) -> StepOrder {
        let areas = bands.map {
            Scope.Area(unfinished == nil ? shown.numbers(at: $0.rows) : nil, columns: $0.columns)
        }
        var scope = Scope(unfinished ?? shown.query.ordering, selection: areas)
        if shown.count > 1, bands.allSatisfy({ $0.rows.numberCount == shown.count }) {
            scope.selectedQuery = shown.query
        }
        return StepOrder(
            step, in: scope,
            shown: unfinished == nil ? shown : nil)
    }

    /// Other cells among the same rows on show.
    func replacingBands(with bands: [CellBand]) -> SelectedCells {
        var cells = self
        cells.bands = bands
        cells.unfinished = nil
        return cells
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
        shown = try Planner(whole, progress: progress.part(0.5, 1)).result(of: unfinished)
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
