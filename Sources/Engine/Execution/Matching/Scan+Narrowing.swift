import RowanPlans
import RowanTables

/// Gives another worker only the rows that meet a condition.
private struct Narrowing<Inner: ScanWorker>: ScanWorker {
    var inner: Inner
    let condition: Expression
    /// By the condition's leaves. Each filter's has the place of its column.
    let tests: [(test: RowTest, place: Int?)]
    let prefilter: Prefilter?
    var tallies: [CellTally]

    var outcome: (inner: Inner.Outcome, tallies: [CellTally]) { (inner.outcome, tallies) }

    func firstRowToRead(from row: Int) throws -> Int {
        try prefilter?.firstRowToRead(from: row) ?? row
    }

    mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
        var leaf = 0
        try condition.narrow(&rows, from: &leaf) { leaf, rows in
            let (test, place) = tests[leaf]
            if !rows.isEmpty { try test.narrow(&rows, cells) }
            for row in test.takeDoubtfulRows() {
                tallies[leaf].add(cells[row, place ?? 0], row: row)
            }
        }
        try inner.visit(&rows, in: cells)
    }

    mutating func prepareDelivery() throws { try inner.prepareDelivery() }
    mutating func deliver() throws { try inner.deliver() }

}

extension Expression {
    /// Keeps the rows that meet it. `test` does that for one of its leaves, which are counted on from `leaf`.
    func narrow(
        _ rows: inout [Int], from leaf: inout Int, test: (_ leaf: Int, inout [Int]) throws -> Void
    ) rethrows {
        switch self {
        case .passes, .finds:
            try test(leaf, &rows)
            leaf += 1
        case .all(let parts):
            for part in parts { try part.narrow(&rows, from: &leaf, test: test) }
        case .any(let parts):
            try Expression.not(.all(parts.map(Expression.not))).narrow(
                &rows, from: &leaf, test: test)
        case .not(let part):
            try rows.remove { try part.narrow(&$0, from: &leaf, test: test) }
        }
    }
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
            query.conditions.count == 1, columns.ids == [],
            let source = table.capability((any RawTextSearching).self),
            source.canFindInLines(search.pattern.text)
        {
            scan.lines = source
        }
        let condition = Expression.all(query.conditions)
        let outcomes = try scan.run { _ in
            let tests = try query.tests(in: table)
            return Narrowing(
                inner: try makeWorker(), condition: condition, tests: tests,
                prefilter: Prefilter(for: query.search, in: table),
                tallies: tests.map { _ in CellTally() })
        }
        let findings = condition.leaves.enumerated().flatMap { index, leaf in
            leaf.filters.flatMap {
                CellTally(outcomes.map { $0.tallies[index] }).findings(
                    of: .filter, column: $0.column, of: table)
            }
        }
        return (outcomes.map(\.inner), findings)
    }
}

extension Query {
    /// Throws if a pattern or a value makes no sense. It reads no rows.
    package func check(against table: any Table) throws {
        _ = try tests(in: table)
    }

    func tests(in table: any Table) throws -> [(test: RowTest, place: Int?)] {
        try conditions.flatMap(\.leaves).compactMap { leaf in
            if case .finds(let search) = leaf { return (try RowTest(search, in: table), nil) }
            return try leaf.filters.first.map {
                (try RowTest($0, in: table), table.place(of: $0.column))
            }
        }
    }
}
