import RowanPlans
import RowanSupport
import RowanTables
import Synchronization

/// The first scan of a plan, made in the pass that counts the table.
///
/// The columns then have only the types that their first rows suggest, so it may turn out to be of no use.
final class SpeculativeScan: Sendable {
    let matches: Matches?
    let dictionary: ColumnDictionary?
    let pivot: PivotTable?
    private let keys: Mutex<RowKeys?>
    private let plan: Plan
    private let table: any Table

    /// It holds nothing if the plan needs no scan, or this one could not be made. Any real fault shows again in the next.
    init(of plan: Plan, whileCounting table: any Table) {
        let query = plan.query
        let progress = WorkProgress()
        var found:
            (matches: Matches?, dictionary: ColumnDictionary?, pivot: PivotTable?, keys: RowKeys?)
        if case .pivot(let wanted) = plan.aggregate {
            found.pivot = try? PivotTable(
                wanted, scanning: table, rows: nil, narrowedBy: query, progress: progress)
        } else if plan.aggregate == .count, let group = query.group {
            found.dictionary = try? ColumnDictionary(
                of: group.column, by: group.period(in: table), in: table, rows: nil,
                narrowedBy: query, for: .counting, progress: progress)
        } else if query.isNarrowing {
            found.matches = try? Matches(for: query, whileCounting: table)
        } else if plan.aggregate == nil, let last = query.sort.last {
            found.keys = try? RowKeys(
                last, in: table, rows: nil, budget: Limits.sortingBytes, progress: progress)
        }
        matches = found.matches
        dictionary = found.dictionary
        pivot = found.pivot
        keys = Mutex(found.keys)
        self.plan = plan
        self.table = table
    }

    /// Whether it is what a scan of the counted table would give, if that has the same cells.
    func holds(for plan: Plan, in counted: any Table) -> Bool {
        let typed =
            plan.query.conditions.flatMap(\.filters).map(\.column)
            + (matches == nil ? plan.query.orderingColumns : [])
        return plan == self.plan && counted.nonRecords.isEmpty
            && pivot?.isRead(asIn: counted) != false
            && typed.allSatisfy { id in
                table.column(id).flatMap { counted.column(id)?.isRead(like: $0) } == true
            }
    }

    /// They are handed over, so that the sort can let go of them.
    func takeKeys() -> RowKeys? { keys.withLock { $0.take() } }
}
