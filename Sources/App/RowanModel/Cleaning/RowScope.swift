import Documents
import RowanEdits
import RowanPlans
import RowanSteps
import RowanSupport
import RowanTables
import Translation

/// Which rows a command is for. They are in the order that the user sees, which filling down goes by.
struct RowScope: Sendable {
    enum Kind {
        case selected, shown, all
    }

    let kind: Kind
    let title: String
    private var cells: SelectedCells?
    private var query = Query()
    /// The rows on show, if those are all that the query has.
    private var shown: (any QueryResult)?

    /// Those that differ in a session, from the narrowest to the widest.
    @MainActor
    static func all(in session: TableSession) -> [RowScope] {
        let (cells, query) = (SelectedCells(in: session), session.state.query)
        let shown = session.showsAllRows ? session.shown : nil
        var whole = Query()
        whole.sort = query.sort
        whole.group = query.group
        let isNarrowed = query.withoutPresentation != Query()
        let hasSelection =
            cells.count > 1 && !session.isQuerying
            && (session.mode == .table || session.rows.selection.count > 1)
        return [
            hasSelection
                ? RowScope(kind: .selected, title: tr("The selected cells"), cells: cells) : nil,
            isNarrowed
                ? RowScope(
                    kind: .shown, title: tr("The rows that are shown"), query: query, shown: shown)
                : nil,
            RowScope(
                kind: .all, title: tr("All rows"), query: whole, shown: isNarrowed ? nil : shown),
        ].compactMap { $0 }
    }

    /// Those that have selected cells, if that is what it is.
    var selectedColumns: [ColumnID]? { cells?.columns }

    func rows(in table: EditedTable, progress: WorkProgress) throws -> RowSubset {
        guard var cells else {
            return try (shown ?? table.result(of: query, progress: progress)).rows(
                at: nil, from: table
            ).withoutNonRecords
        }
        _ = try cells.complete(in: table, progress: progress)
        return cells.shown.rows(at: RangeSet(cells.bands.flatMap(\.rows.ranges)), from: table)
            .withoutNonRecords
    }

    /// The selected cells, or else these columns of its rows.
    func areas(or columns: [ColumnID], in table: EditedTable, progress: WorkProgress) throws
        -> [CellArea]
    {
        guard var cells else {
            return [CellArea(columns, of: try rows(in: table, progress: progress))]
        }
        _ = try cells.complete(in: table, progress: progress)
        return cells.bands.map {
            CellArea($0.columns, of: cells.shown.rows(at: $0.rows, from: table))
        }
    }
}
