import FileSupport
import TableCore

/// The rows that pass a query's filters and its search.
struct Matches: Sendable {
    private struct Worker: ScanWorker {
        let tests: [RowTest]
        let prefilter: Prefilter?
        let handle: ([UInt32]) -> Void
        var found: [UInt32] = []

        var outcome: [CellTally] { tests.map(\.doubtfulCells) }

        func firstRowToRead(from row: Int) throws -> Int {
            try prefilter?.firstRowToRead(from: row) ?? row
        }

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            for test in tests where !rows.isEmpty { try test.narrow(&rows, cells) }
            found += rows.lazy.map { UInt32($0) }
        }

        mutating func deliver() {
            handle(found)
            found.removeAll(keepingCapacity: true)
        }
    }

    let rows: [UInt32]
    let caveats: [Caveat]

    /// `onMore` gets all the rows so far, each time that more have been found.
    init(
        for query: Query, in table: any Table, progress: WorkProgress,
        onMore: @escaping @Sendable ([UInt32]) -> Void = { _ in }
    ) throws {
        let found = Accumulator<[UInt32]>([])
        var scan = Scan(
            table: table, rows: .range(0..<table.rowCount),
            columns: ColumnSet(query.narrowingColumns), progress: progress)
        if let search = query.search, search.column == nil, !search.pattern.isRegex,
            query.filters.isEmpty,
            let source = table.capability((any RawTextSearching).self),
            source.canFindInLines(search.pattern.text)
        {
            scan.lines = source
        }
        let tallies = try scan.run { _ in
            Worker(
                tests: try Self.tests(for: query, in: table),
                prefilter: Prefilter(for: query.search, in: table)
            ) { more in
                guard !more.isEmpty else { return }
                found.value += more
                onMore(found.value)
            }
        }
        rows = found.value
        caveats = query.filters.enumerated().compactMap { index, filter in
            Caveat(tallies.map { $0[index] }, use: .filter, column: filter.column, of: table)
        }
    }

    static func tests(for query: Query, in table: any Table) throws -> [RowTest] {
        try query.filters.map { try RowTest($0, in: table) }
            + (query.search.map { [try RowTest($0, in: table)] } ?? [])
    }
}

extension Query {
    /// Throws if a pattern or a value makes no sense. It reads no rows.
    package func check(against table: any Table) throws {
        _ = try Matches.tests(for: self, in: table)
    }
}
