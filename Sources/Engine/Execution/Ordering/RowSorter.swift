import RowanPlans
import RowanSupport
import RowanTables

/// Sorts some rows by some columns within a budget of memory. It gives their indices among those rows.
struct RowSorter {
    enum Outcome {
        /// Nil if they are in their own order.
        case sorted(SharedBuffer<UInt32>?)
        case spilled(SortedRuns)
    }

    let columns: [SortColumn]
    let table: any Table
    /// They ascend.
    let rows: RowList
    /// The order that ties keep, if `rows` are all of the table's and it is not theirs.
    let start: RowList?
    let budget: Int
    /// For each of the columns.
    private(set) var doubts: [[CellTally]] = []

    /// `lastKeys` are those of the last column, if they have been read already.
    mutating func sort(lastKeys: consuming RowKeys?, progress: WorkProgress) throws -> Outcome {
        do {
            return .sorted(try sortInMemory(lastKeys: lastKeys, progress: progress))
        } catch let excess as OverBudget {
            return .spilled(try spill(after: excess, progress: progress.rest))
        }
    }

    private mutating func sortInMemory(lastKeys: consuming RowKeys?, progress: WorkProgress) throws
        -> SharedBuffer<UInt32>?
    {
        var lastKeys = lastKeys
        var order = try start.map { start in
            try SharedBuffer<UInt32>(count: start.count) { positions, order in
                start.forEach(in: positions) { order[$0] = UInt32($1) }
            }
        }
        for (step, column) in columns.reversed().enumerated() {
            let progress = progress.part(
                Double(step) / Double(columns.count), Double(step + 1) / Double(columns.count))
            if let cached = try table.cachedColumn(
                column.column, toRead: rows, progress: progress.part(0, 0.6)),
                let found = try cached.sort(
                    order, at: rows, descending: column.isDescending,
                    isOnlyColumn: columns.count == 1, progress: progress.part(0.6, 0.9))
            {
                doubts.insert(found.doubts, at: 0)
                order = found.order
                continue
            }
            let keys =
                try lastKeys.take()
                ?? RowKeys(
                    column, in: table, rows: rows, budget: budget, progress: progress.part(0, 0.7))
            doubts.insert(keys.doubts, at: 0)
            for word in keys.words.reversed() {
                order = try RadixSort.sort(
                    order.take(), count: rows.count, by: word, progress: progress.part(0.7, 1))
            }
        }
        return order
    }

    /// Sorts as many rows at a time as fit. How many that is shows only in trying, if they have text.
    private mutating func spill(after excess: OverBudget, progress: WorkProgress) throws
        -> SortedRuns
    {
        doubts = columns.map { _ in [] }
        var runs = try SortedRuns()
        var length = max(budget / columns.count / RowKeys.bytesPerRow, 1)
        func shorten(after excess: OverBudget, tried: Int) {
            length = max(min(length, tried / 2, excess.rowCount > 0 ? excess.rowCount : .max), 1)
        }
        if rows.count <= length { shorten(after: excess, tried: rows.count) }
        var done = 0
        while done < rows.count {
            let positions = done..<min(done + length, rows.count)
            let share = progress.part(
                Double(done) / Double(rows.count), Double(positions.upperBound) / Double(rows.count)
            )
            do {
                try add(positions, to: &runs, progress: share)
                done = positions.upperBound
            } catch let excess as OverBudget {
                shorten(after: excess, tried: positions.count)
            }
        }
        return runs
    }

    private mutating func add(
        _ positions: Range<Int>, to runs: inout SortedRuns, progress: WorkProgress
    ) throws {
        let indices =
            start.map { start in RowList.list(positions.map { UInt32(start[$0]) }.sorted()) }
            ?? .range(positions)
        let slice = start == nil ? rows.part(positions) : indices
        var order = try start.map { start in
            try SharedBuffer<UInt32>(count: positions.count) { range, order in
                for index in range {
                    order[index] = UInt32(slice.count(before: start[positions.lowerBound + index]))
                }
            }
        }
        let keys = try columns.map {
            try RowKeys(
                $0, in: table, rows: slice, budget: budget / columns.count,
                progress: progress.part(0, 0.6))
        }
        for word in keys.flatMap(\.words).reversed() {
            order = try RadixSort.sort(
                order.take(), count: slice.count, by: word, progress: progress.part(0.6, 1))
        }
        for (index, key) in keys.enumerated() { doubts[index] += key.doubts }
        try order.map { try runs.add($0, of: indices, keys: keys) }
    }
}
