import RowanExecution
import RowanFormatKit
import RowanSupport

extension TableSource {
    /// Totals the records that match a request, in the pass that counts them if it can. The source should defer
    /// its counting.
    package func pivot(_ wanted: PivotRequest, matching request: QueryRequest) throws -> PivotTable
    {
        if remote != nil {
            return try PivotTable(
                wanted.pivot(among: status.columns), of: stored,
                shownBy: request.query(among: status.columns), progress: WorkProgress())
        }
        let (early, earlySummary) = (stored, summary)
        let earlyQuery = try? request.query(among: early.columns)
        let first =
            early.extent.isExact
            ? nil
            : earlyQuery.flatMap {
                try? PivotTable(
                    wanted.pivot(among: early.columns), whileCounting: early, narrowedBy: $0)
            }
        let table = StoredTable(reader, status: try waitUntilCounted())
        let query = try request.query(among: table.columns)
        let pivot = try wanted.pivot(among: table.columns)
        if let first, summary == earlySummary, table.nonRecords.isEmpty, first.pivot == pivot,
            first.isRead(asIn: table),
            query == earlyQuery,
            query.filters.allSatisfy({
                early.columns[$0.column.number].isRead(like: table.columns[$0.column.number])
            })
        {
            return first
        }
        return try PivotTable(pivot, of: table, shownBy: query, progress: WorkProgress())
    }
}
