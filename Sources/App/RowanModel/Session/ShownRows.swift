import Documents
import RowanEdits
import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables

/// The rows that a session's query lets through at one moment, for something that is worked out from them and
/// has to follow them.
struct ShownRows: Equatable, Sendable {
    let table: EditedTable
    let query: Query
    /// Those whose cells matter. Nil for all of them.
    private let columns: [ColumnID]?
    private weak var source: TableSource?
    /// A server's answers follow the saves, and not the edits.
    private let isSaved: Bool

    /// Unless it `keepsOrder`, another sorting gives the same rows.
    @MainActor
    init(
        in session: TableSession, reading columns: [ColumnID]?, keepsOrder: Bool = false,
        isUnfiltered: Bool = false
    ) {
        self.columns = columns
        var query = isUnfiltered ? Query() : session.state.query
        query.columns = nil
        self.query = keepsOrder ? query : query.withoutPresentation
        table = session.table
        source = session.openTable.source
        isSaved = table.executor?.lacksEdits(of: table) != true
    }

    /// Whether both have the same records and cells. Rows that were still to be counted make no difference, since the work waits for them.
    static func == (old: ShownRows, new: ShownRows) -> Bool {
        old.source === new.source && old.query == new.query && old.isSaved == new.isSaved
            && !new.query.isAffected(from: old.table, to: new.table)
            && new.table.hasSameCells(inColumns: new.columns, as: old.table)
    }

    func read(progress: WorkProgress) throws -> RowSubset {
        try Planner(table, progress: progress).orderedRecords(shownBy: query)
    }

}
