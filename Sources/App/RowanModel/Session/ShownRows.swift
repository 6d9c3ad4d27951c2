import Documents
import RowanCharts
import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables

/// The rows that a session's query lets through at one moment, for something that is worked out from them and
/// has to follow them.
struct ShownRows: Sendable {
    let table: EditedTable
    let query: Query
    private weak var source: TableSource?
    /// A server's answers follow the saves, and not the edits.
    private let isSaved: Bool

    /// Unless it `keepsOrder`, another sorting gives the same rows.
    @MainActor
    init(in session: TableSession, keepsOrder: Bool = false) {
        var query = session.state.query
        query.columns = nil
        self.query = keepsOrder ? query : query.withoutPresentation
        table = session.table
        source = session.openTable.source
        isSaved = table.remote == nil || !session.openTable.history.hasUnsavedChanges
    }

    /// Whether both have the same records, and in these columns, or all for nil, the same cells. Rows that were
    /// still to be counted make no difference, since the work waits for them.
    func isSame(as other: ShownRows?, in columns: [ColumnID]?) -> Bool {
        guard let other, source === other.source, query == other.query, isSaved == other.isSaved
        else { return false }
        return !query.isAffected(from: other.table, to: table)
            && table.hasSameCells(inColumns: columns, as: other.table)
    }

    /// Where some labels first come in a column. A server's rows are not copied for that.
    func firstAppearances(of labels: Set<String>, in column: ColumnID, progress: WorkProgress)
        throws -> FirstAppearances
    {
        if let server = table.server(for: query) {
            return try FirstAppearances(of: labels, in: column, on: server, among: query)
        }
        return try FirstAppearances(
            in: column, of: read(progress: progress.part(0, 0.5)), progress: progress.part(0.5, 1))
    }

    func read(progress: WorkProgress) throws -> RowSubset {
        let whole = try table.holding(query, progress: progress.part(0, 0.5))
        return try whole.result(of: query, progress: progress.part(0.5, 1)).rows(
            at: nil, from: whole
        ).withoutNonRecords
    }
}
