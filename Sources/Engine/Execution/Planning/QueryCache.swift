import RowanPlans
import RowanSupport
import RowanTables

/// The order and the matches of the last query on a table that is being edited, for as long as they hold.
///
/// It orders all the rows, apart from finding the matches. So typing a search does not sort again, and
/// deleting rows does neither.
package struct QueryCache: Sendable {
    /// A result, and what it was made from.
    private struct Kept<Value: Sendable>: Sendable {
        let value: Value
        let query: Query
        let table: any Table
    }

    /// The table whose rows are counted in, and how its edits then ordered them.
    private var base: (rows: RowSubset, order: IdentityOrder)?
    private var ordering: Kept<Ordering?>?
    private var matches: Kept<Matches>?

    package init() {}

    /// See `Planner.result(of:reusing:)`.
    mutating func run(
        _ query: Query, on table: any Table, keeping kept: RangeSet<Int> = RangeSet(),
        progress: WorkProgress, onPartial: (@Sendable (any QueryResult) -> Void)? = nil
    ) throws -> any QueryResult {
        guard !query.isPlain else { return Arrangement(table, query: query) }

        try table.requireQueryable()
        let (base, removed) = rebase(
            on: query.isNarrowing || query.isOrdering ? table.onlyRecords : table)
        let source = table.reordered(base.table.order)
        let ordering = try order(
            query, in: source, start: base.rows,
            progress: progress.part(0, query.isNarrowing ? 0.6 : 1))
        let keptRows = source.rows(of: kept)
        let removedRows = source.rows(of: removed)
        @Sendable func arrange(_ matches: RowList?, findings: [Finding] = []) -> Arrangement {
            let (picked, matchCount) = Self.pick(
                matches, kept: keptRows, removed: removedRows, among: source.rowCount,
                ordering: ordering)
            return Arrangement(
                query, source: source, ordering: ordering, picked: picked, matchCount: matchCount,
                findings: findings)
        }
        func finish(_ matches: Matches) throws -> Arrangement {
            // What the order could not take into account is said only of the rows that are shown.
            let shownOrder =
                ordering?.findings.isEmpty == false
                ? try Ordering(
                    for: query, in: source, ascending: matches.rows, progress: progress.rest) : nil
            return arrange(matches.rows, findings: matches.findings + (shownOrder?.findings ?? []))
        }

        guard query.isNarrowing else { return arrange(nil, findings: ordering?.findings ?? []) }

        if let matches,
            matches.query.selectsSameRows(as: query),
            source.hasSameCells(inColumns: query.narrowingColumns, as: matches.table)
        {
            return try finish(matches.value)
        }
        let nextReport = Locked(ContinuousClock.now)
        let found = try Matches(
            for: query, among: .range(0..<source.rowCount), in: source, progress: progress.rest
        ) { rows in
            guard let onPartial, case let start = ContinuousClock.now, nextReport.value <= start
            else { return }
            onPartial(arrange(rows))
            // Most of the time is left for the search itself.
            nextReport.withLock {
                $0 = .now + max(.milliseconds(100), start.duration(to: .now) * 4)
            }
        }
        matches = Kept(value: found, query: query, table: source)
        return try finish(found)
    }

    /// The rows to count in, and the numbers of those that the table no longer has.
    private mutating func rebase(on table: any Table) -> (RowSubset, removed: RangeSet<Int>) {
        if let base, base.rows.table.storedRowCount == table.storedRowCount,
            case let difference = OrderDifference(from: base.order, to: table.order),
            difference.added.isEmpty, difference.moved.isEmpty
        {
            return (base.rows, difference.removed)
        }
        let rows = RowSubset(table, rows: .range(0..<table.rowCount))
        base = (rows, table.order)
        ordering = nil
        matches = nil
        return (rows, RangeSet())
    }

    private mutating func order(
        _ query: Query, in source: any Table, start: RowList, progress: WorkProgress
    ) throws -> Ordering? {
        if let ordering, (ordering.query.sort, ordering.query.group) == (query.sort, query.group),
            source.hasSameCells(inColumns: query.orderingColumns, as: ordering.table)
        {
            return ordering.value
        }
        ordering = nil
        var made =
            query.isOrdering || !start.isAscending
            ? try Ordering(
                for: query, in: source, ascending: .range(0..<source.rowCount), start: start,
                progress: progress) : nil
        try made?.index()
        ordering = Kept(value: made, query: query, table: source)
        return made
    }

    /// The ascending places of what is shown. With no `matches`, every row is one.
    private static func pick(
        _ matches: RowList?, kept: RangeSet<Int>, removed: RangeSet<Int>, among count: Int,
        ordering: Ordering?
    ) -> (picked: RowList, matchCount: Int) {
        let all = matches ?? .range(0..<count)
        if removed.isEmpty, matches == nil || kept.isEmpty && ordering == nil {
            return (all, all.count)
        }
        var isRemoved = RowBits(count: count)
        var shown = RowBits(count: count)
        var matchCount = 0
        for row in removed.rangeArray.joined() { isRemoved.insert(row) }
        all.forEach(in: all.indices) { _, row in
            guard !isRemoved.contains(row) else { return }
            shown.insert(row)
            matchCount += 1
        }
        for row in kept.ranges.joined() where !isRemoved.contains(row) {
            shown.insert(row)
        }
        return (.list((ordering?.positions(ofRows: shown) ?? shown).ascending), matchCount)
    }
}

extension Table {
    /// The number of rows before any were added or removed.
    fileprivate var storedRowCount: Int { rowCount - order.count(stored: 0) }
}
