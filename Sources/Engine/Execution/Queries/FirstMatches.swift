import RowanPlans
import RowanSupport
import RowanTables

/// Looks for a query's first matches in a table that is still growing.
package struct FirstMatches {
    private let query: Query
    private var searchedCount = 0
    private var matchCount = 0

    /// The query does not sort or group.
    package init(of query: Query) {
        self.query = query
    }

    /// Reads the rows that are new since the last call. Nil while there are fewer matches than `wanted`.
    package mutating func result(in table: any Table, wanted: Int) throws -> (any QueryResult)? {
        if query.isNarrowing {
            try table.requireQueryable()
            let rows = exchange(&searchedCount, with: table.rowCount)..<table.rowCount
            matchCount += try Matches(
                for: query, among: .range(rows), in: table, progress: WorkProgress()
            ).rows.count
            guard matchCount >= wanted else { return nil }
        }
        return try Planner(table).result(of: query)
    }
}
