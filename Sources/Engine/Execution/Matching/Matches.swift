import RowanPlans
import RowanSupport
import RowanTables

/// The rows that pass a query's filters and its search.
struct Matches: Sendable {
    private struct Worker: ScanWorker {
        let handle: ([UInt32]) -> Void
        var found: [UInt32] = []
        let outcome: Void = ()

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
            found += rows.map { UInt32(truncatingIfNeeded: $0) }
        }

        mutating func deliver() {
            if !found.isEmpty { handle(exchange(&found, with: [])) }
        }
    }

    private(set) var rows: RowList
    private(set) var findings: [Finding] = []

    /// `candidates` ascend. `onMore` gets all the rows so far, each time that reading has found more.
    init(
        for query: Query, among candidates: RowList, in table: any Table, progress: WorkProgress,
        onMore: @escaping @Sendable (RowList) -> Void = { _ in }
    ) throws {
        try query.check(against: table)
        rows = candidates
        if let chosen = query.records.map({ table.rows(of: $0.numbers) }) {
            rows = .list(
                chosen.ranges.joined().filter { candidates.place(of: $0) != nil }.map { UInt32($0) }
            )
        } else if candidates.count == table.rowCount,
            let few = try table.candidateRows(for: query.filters)
        {
            rows = RowList(few)
        }
        var rest = query
        rest.records = nil
        // A filter is better off with its column in the cache, where the next one finds it.
        if rest.search != nil || rest.expression != nil, rows.count > table.rowCount / 16,
            let (pushed, remaining) = try table.pushedMatches(of: rest)
        {
            let candidates = rows
            let found = Locked(pushed)
            let edited = remaining.rangeArray.joined().filter { candidates.place(of: $0) != nil }
            try scan(.list(edited.map { UInt32($0) }), for: rest, in: table, progress: progress) {
                more in
                found.withLock { for row in more { $0.insert(Int(row)) } }
            }
            rows = .list(found.value.ascending.filter { candidates.place(of: Int($0)) != nil })
            return
        }
        try narrowByCachedColumns(&rest, in: table, progress: progress)
        guard rest.isNarrowing else { return }
        let found = Locked<[UInt32]>([])
        try scan(rows, for: rest, in: table, progress: progress.rest) {
            more in
            found.withLock { $0 += more }
            onMore(.list(found.value))
        }
        rows = .list(found.value)
    }

    /// Finds them in the pass that counts the table.
    init(for query: Query, whileCounting table: any Table) throws {
        rows = .list([])
        let pieces = Locked<[[UInt32]]>([])
        try scan(nil, for: query, in: table, progress: WorkProgress()) { piece in
            pieces.withLock { $0.append(piece) }
        }
        var rest = pieces.withLock { exchange(&$0, with: []) }.sorted { $0[0] > $1[0] }
        var all: [UInt32] = []
        all.reserveCapacity(rest.reduce(0) { $0 + $1.count })
        while let piece = rest.popLast() { all += piece }
        rows = .list(all)
    }

    /// Takes from the query what it has dealt with. A filter reads its column into the cache. A search does
    /// not, since its first matches should show at once.
    private mutating func narrowByCachedColumns(
        _ query: inout Query, in table: any Table, progress: WorkProgress
    ) throws {
        let share = 1 / Double(query.filters.count + (query.search == nil ? 0 : 1))
        var done = 0.0
        while let filter = query.filters.first,
            case let progress = progress.part(done, done + share),
            let cached = try table.cachedColumn(
                filter.column, toRead: rows, progress: progress.part(0, 0.9))
        {
            let found = try cached.narrow(rows, progress: progress.part(0.9, 1)) {
                try RowTest(Filter($0.columnIDs[0], filter.test), in: $0)
            }
            rows = found.rows
            findings += CellTally(found.doubts).findings(
                of: .filter, column: filter.column, of: table)
            query.filters.removeFirst()
            done += share
        }
        guard query.filters.isEmpty, let search = query.search, let column = search.column,
            let cached = try table.cachedColumn(
                column, toRead: nil, progress: progress.part(done, done))
        else { return }
        rows = try cached.narrow(rows, progress: progress.part(done, 1)) {
            try RowTest(Search(search.pattern), in: $0)
        }.rows
        query.search = nil
    }

    private mutating func scan(
        _ rows: RowList?, for query: Query, in table: any Table, progress: WorkProgress,
        handle: @escaping @Sendable ([UInt32]) -> Void
    ) throws {
        findings += try Scan(table: table, rows: rows, columns: ColumnSet([]), progress: progress)
            .run(narrowedBy: query) { Worker(handle: handle) }.findings
    }
}
