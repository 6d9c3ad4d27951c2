import RowanPlans
import RowanTables

/// Gives another worker only the rows that pass a query's filters and its search.
private struct Narrowing<Inner: ScanWorker>: ScanWorker {
    var inner: Inner
    let tests: [RowTest]
    /// Of the filters, which are the first of the tests.
    let places: [Int]
    let prefilter: Prefilter?
    var tallies: [CellTally]

    var outcome: (inner: Inner.Outcome, tallies: [CellTally]) { (inner.outcome, tallies) }

    func firstRowToRead(from row: Int) throws -> Int {
        try prefilter?.firstRowToRead(from: row) ?? row
    }

    mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
        for (index, test) in tests.enumerated() where !rows.isEmpty {
            try test.narrow(&rows, cells)
            for row in test.takeDoubtfulRows() {
                tallies[index].add(cells[row, places[index]], row: row)
            }
        }
        try inner.visit(&rows, in: cells)
    }

    mutating func deliver() throws { try inner.deliver() }
}

extension Scan {
    /// Also reads the columns that the query needs.
    func run<Worker: ScanWorker & SendableMetatype>(
        narrowedBy query: Query, _ makeWorker: @escaping @Sendable () throws -> Worker
    ) throws -> (outcomes: [Worker.Outcome], findings: [Finding]) {
        var scan = self
        scan.columns = ColumnSet(
            columns.ids.flatMap { own in query.narrowingColumns.map { own + $0 } })
        if let search = query.search, search.column == nil, !search.pattern.isRegex,
            query.filters.isEmpty, columns.ids == [],
            let source = table.capability((any RawTextSearching).self),
            source.canFindInLines(search.pattern.text)
        {
            scan.lines = source
        }
        let outcomes = try scan.run { _ in
            Narrowing(
                inner: try makeWorker(), tests: try query.tests(in: table),
                places: try query.filters.map { try table.requirePlace(of: $0.column) },
                prefilter: Prefilter(for: query.search, in: table),
                tallies: query.filters.map { _ in CellTally() })
        }
        let findings = query.filters.enumerated().flatMap { index, filter in
            CellTally(outcomes.map { $0.tallies[index] }).findings(
                of: .filter, column: filter.column, of: table)
        }
        return (outcomes.map(\.inner), findings)
    }
}

extension Query {
    /// Throws if a pattern or a value makes no sense. It reads no rows.
    package func check(against table: any Table) throws {
        _ = try tests(in: table)
    }

    fileprivate func tests(in table: any Table) throws -> [RowTest] {
        try filters.map { try RowTest($0, in: table) }
            + (search.map { [try RowTest($0, in: table)] } ?? [])
    }
}
