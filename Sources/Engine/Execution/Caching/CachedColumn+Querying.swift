import RowanSupport
import RowanTables
import Synchronization

// Each of these judges every value of the dictionary once, and then only looks up the rows' codes.
extension CachedColumn {
    private static let passes: UInt8 = 1
    private static let isDoubtful: UInt8 = 2

    private struct Judge: ScanWorker {
        let test: RowTest
        let verdicts: SharedBuffer<UInt8>
        var outcome = false

        mutating func visit(_ numbers: inout [Int], in cells: BatchCells) throws {
            try test.narrow(&numbers, cells)
            let verdicts = verdicts.values
            for number in numbers { verdicts[number] = CachedColumn.passes }
            for number in test.takeDoubtfulRows() {
                verdicts[number] |= CachedColumn.isDoubtful
                outcome = true
            }
        }
    }

    /// Keeps the rows that pass a test, which `makeTest` makes for a table of this column alone.
    func narrow(
        _ rows: RowList, progress: WorkProgress,
        makeTest: @escaping @Sendable (any Table) throws -> RowTest
    )
        throws -> (rows: RowList, doubts: [CellTally])
    {
        let dictionary = values.table(of: column)
        let verdicts = try SharedBuffer<UInt8>(count: values.count)
        let hasDoubts = try Scan(
            table: dictionary, rows: .range(0..<values.count), progress: progress
        )
        .run { _ in Judge(test: try makeTest(dictionary), verdicts: verdicts) }.contains(true)
        let parts = try WorkPool.share(rows.indices, among: WorkPool.cores(for: rows.count)) {
            [codes] indices in
            [UInt32](unsafeUninitializedCapacity: indices.count) { found, count in
                let codes = codes.values
                let verdicts = verdicts.values
                let kept = found
                var next = 0
                rows.forEach(in: indices) { _, row in
                    kept[next] = UInt32(truncatingIfNeeded: row)
                    next &+= Int(verdicts[Int(codes[row])] & Self.passes)
                }
                count = next
            }
        }
        var found: [UInt32] = []
        found.reserveCapacity(parts.reduce(0) { $0 + $1.count })
        for part in parts { found += part }
        return (.list(found), hasDoubts ? try tally(rows, verdicts: verdicts) : [])
    }

    /// Sorts indices among `rows`, as `CountingSort.sort` does. Nil if the column is too large to rank.
    func sort(
        _ order: SharedBuffer<UInt32>?, at rows: RowList, descending: Bool, isOnlyColumn: Bool,
        progress: WorkProgress
    ) throws -> (
        order: SharedBuffer<UInt32>, doubts: [CellTally]
    )? {
        guard let sorted = try sortedValues(progress: progress) else { return nil }
        func keys() throws -> CountingSort.Keys<UInt32> {
            .init(
                codes: try codes(at: rows), ranks: sorted.sortRanks(descending: descending),
                rankCount: sorted.count + 1)
        }
        let doubts = try sortingDoubts(at: rows, among: sorted)
        // Sorting by a further column would write over the order.
        guard isOnlyColumn, order == nil, rows.count == codes.count, keepsOrder else {
            return (try CountingSort.sort(order, by: keys()), doubts)
        }
        let whole =
            try lastOrder.withLock { $0 }.map {
                $0.isDescending == descending ? $0 : try ColumnOrder(reversing: $0, of: sorted)
            }
            ?? ColumnOrder(by: keys(), isDescending: descending)
        lastOrder.withLock { $0 = whole }
        return (whole.rows, doubts)
    }

    private func sortingDoubts(at rows: RowList, among sorted: SortedValues) throws -> [CellTally] {
        let doubt = SortingDoubt(column)
        let doubtful =
            doubt.isPossible || sorted.hasUnavailable
            ? (sorted.typedCount..<sorted.count).map { sorted.withValue($0, doubt.applies) } : []
        guard doubtful.contains(true) else { return [] }
        let verdicts = try SharedBuffer<UInt8>(count: values.count) { numbers, verdicts in
            for number in numbers {
                let rank = Int(sorted.ranks[number]) - sorted.typedCount
                if rank >= 0, doubtful[rank] { verdicts[number] = Self.isDoubtful }
            }
        }
        return try tally(rows, verdicts: verdicts)
    }

    /// Does what `ValueCounts.count` does.
    func counts(
        by period: DatePeriod?, at rows: RowList, keepsCodes: Bool, progress: WorkProgress
    ) throws
        -> (counts: ValueCounts, codes: SharedBuffer<UInt32>?)?
    {
        var codes = try codes(at: rows)
        let isWhole = period == nil && codes === self.codes
        if isWhole, let known = wholeCounts.withLock({ $0 }) {
            return (known, keepsCodes ? codes : nil)
        }
        let sorted: SortedValues?
        if let period {
            let dictionary = values.table(of: column)
            let periods = try ColumnDictionary(
                of: dictionary.columnIDs[0], by: period, in: dictionary,
                rows: .range(0..<values.count),
                for: .caching(budget: .max), progress: progress)
            codes = try periods.codes?.gathered(at: codes) ?? codes
            sorted = try SortedValues(
                periods.values, in: Column(name: ""), progress: progress.part(1, 1))
        } else {
            sorted = try sortedValues(progress: progress)
        }
        guard let sorted else { return nil }
        let counts = ValueCounts(
            sorted, counts: try CountingSort.histogram(of: codes, size: sorted.values.count))
        if isWhole { wholeCounts.withLock { $0 = counts } }
        return (counts, keepsCodes ? codes : nil)
    }

    private func codes(at rows: RowList) throws -> SharedBuffer<UInt32> {
        guard rows.count < codes.count else { return codes }
        return try SharedBuffer(count: rows.count) { [codes] indices, gathered in
            let codes = codes.values
            rows.forEach(in: indices) { gathered[$0] = codes[$1] }
        }
    }

    private func tally(_ rows: RowList, verdicts: SharedBuffer<UInt8>) throws -> [CellTally] {
        try WorkPool.share(rows.indices, among: WorkPool.cores(for: rows.count)) { [self] indices in
            let codes = codes.values
            let verdicts = verdicts.values
            var tally = CellTally()
            rows.forEach(in: indices) { _, row in
                guard verdicts[Int(codes[row])] & Self.isDoubtful != 0 else { return }
                values.withValue(Int(codes[row])) { tally.add($0, row: row) }
            }
            return tally
        }
    }
}
