import RowanPlans
import RowanSupport
import RowanTables
import Synchronization

/// The first scan of a query, made in the pass that counts the table.
///
/// The columns then have only the types that their first rows suggest, so it may turn out to be of no use.
package final class HeadStart: Sendable {
    let matches: Matches?
    let dictionary: ColumnDictionary?
    private let keys: Mutex<RowKeys?>
    private let query: Query
    private let columns: [ColumnID: Column]

    /// Nil if the query needs no scan, or this one could not be made. Any real fault shows again in the next.
    package init?(for query: Query, isCounting: Bool, whileCounting table: any Table) {
        guard !table.extent.isExact else { return nil }
        var found: (matches: Matches?, dictionary: ColumnDictionary?, keys: RowKeys?)
        if isCounting, let group = query.group {
            found.dictionary = try? ColumnDictionary(
                of: group.column, by: group.period(in: table), in: table, rows: nil,
                narrowedBy: query, for: .counting,
                progress: WorkProgress())
        } else if query.isNarrowing {
            found.matches = try? Matches(for: query, whileCounting: table)
        } else if !isCounting, let last = query.sort.last {
            found.keys = try? RowKeys(
                last, in: table, rows: nil, budget: Limits.sortingBytes, progress: WorkProgress())
        }
        guard found.matches != nil || found.dictionary != nil || found.keys != nil else {
            return nil
        }
        (matches, dictionary) = (found.matches, found.dictionary)
        keys = Mutex(found.keys)
        self.query = query
        let typed =
            query.filters.map(\.column) + (found.matches == nil ? query.orderingColumns : [])
        columns = typed.reduce(into: [:]) { $0[$1] = table.column($1) }
    }

    /// Whether it is what a scan of the counted table would give, if that has the same cells.
    package func holds(for query: Query, in table: any Table) -> Bool {
        query == self.query && table.nonRecords.isEmpty
            && columns.allSatisfy { table.column($0)?.isRead(like: $1) == true }
    }

    /// They are handed over, so that the sort can let go of them.
    func takeKeys() -> RowKeys? { keys.withLock { $0.take() } }
}
