import RowanPlans
import RowanSupport
import RowanTables

/// The figures of one column that `rowan profile` prints. Numbers are spelled plainly.
package struct ColumnFigures: Sendable {
    /// With those that do not fit the type.
    package var filledCount = 0
    package var emptyCount = 0
    package var misfitCount = 0
    package var distinctCount = 0
    /// Whether there were too many values to keep, so that `distinctCount` is an estimate.
    package var isEstimate = false
    package var minimum: String?
    package var maximum: String?
    /// The values, if they are few.
    package var values: [String] = []
}

extension Planner {
    /// The figures of every column of the records. A file is read once for them all, and a server works them out itself.
    package func figuresOfColumns() throws -> [ColumnFigures] {
        guard !table.hasOwnRules else { return try table.columnIDs.map(figuresFromExecutor) }
        let records = try completed(for: Query()).table.allRecords
        let columns = records.table.columns
        let outcomes = try Scan(
            table: records.table, rows: records.ascendingRows, progress: progress.part(0, 0.8)
        ).run { _ in ProfilingWorker(columns) }
        return try WorkPool.share(
            columns.indices, among: min(max(columns.count, 1), 8 * WorkPool.coreCount)
        ) { [progress] places in
            try places.map { place in
                try ColumnTally.figures(
                    of: outcomes.map { $0[place] }, in: columns[place],
                    progress: progress.part(1, 1))
            }
        }.flatMap { $0 }
    }

    private func figuresFromExecutor(of id: ColumnID) throws -> ColumnFigures {
        let found = try table.executor?.figures(of: id, among: Query()) ?? []
        guard found.count > 4 else { return ColumnFigures() }
        let counts = found.prefix(3).map { Int($0) ?? 0 }
        let isOrdered = table.executor?.hasOwnOrder(id) != true
        return ColumnFigures(
            filledCount: counts[1], emptyCount: counts[0] - counts[1], distinctCount: counts[2],
            minimum: isOrdered ? found[3].nonEmpty : nil,
            maximum: isOrdered ? found[4].nonEmpty : nil)
    }
}

private struct ProfilingWorker: ScanWorker {
    /// How many different texts all the threads may keep, of all the columns together.
    private static let mostValues = 6_000_000

    var outcome: [ColumnTally]
    private let limit: Int
    private let collator = Collator()

    init(_ columns: [Column]) {
        outcome = columns.map(ColumnTally.init)
        limit = max(Self.mostValues / WorkPool.coreCount / max(columns.count, 1), 1000)
    }

    mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
        for place in outcome.indices {
            outcome[place].add(rows, column: place, of: cells, limit: limit, collator: collator)
        }
    }
}

/// What one thread has seen of a column. It counts each text for as long as they are few enough, and after that judges each cell as it comes.
private struct ColumnTally: Sendable {
    private let reader: CellReader
    private var texts: ValueTable? = ValueTable()
    private var counts: [UInt32] = []
    private var figures = ColumnFigures()
    private var estimate: DistinctEstimate?
    private var least: (key: TypedKey, text: [UInt8]) = (TypedKey(head: .max), [])
    private var greatest: (key: TypedKey, text: [UInt8]) = (TypedKey(head: 0), [])

    init(_ column: Column) { reader = CellReader(column) }

    mutating func add(
        _ rows: [Int], column: Int, of cells: BatchCells, limit: Int, collator: Collator
    ) {
        guard let numbers = texts?.numbers(of: rows, column: column, in: cells) else {
            let reader = reader
            for row in rows {
                judge(cells[row, column], times: 1, reader: reader, collator: collator)
            }
            return
        }
        counts += repeatElement(0, count: (texts?.values.count ?? 0) - counts.count)
        for number in numbers { counts[number] &+= 1 }
        guard counts.count > limit || texts?.values.byteCount ?? 0 > 64 * limit + (1 << 20) else {
            return
        }
        estimate = DistinctEstimate()
        judgeTexts(collator: collator)
    }

    static func figures(of parts: [ColumnTally], in column: Column, progress: WorkProgress) throws
        -> ColumnFigures
    {
        let collator = Collator()
        let isExact = parts.allSatisfy { $0.estimate == nil }
        var all = ColumnTally(column)
        all.estimate = isExact ? nil : DistinctEstimate()
        for var part in parts {
            part.estimate = part.estimate ?? all.estimate
            part.judgeTexts(collator: collator)
            part.estimate.map { all.estimate?.add($0) }
            all.figures.filledCount += part.figures.filledCount
            all.figures.emptyCount += part.figures.emptyCount
            all.figures.misfitCount += part.figures.misfitCount
            for end in [part.least.text, part.greatest.text] {
                end.withUnsafeBufferPointer {
                    all.judge($0, times: 0, reader: all.reader, collator: collator)
                }
            }
        }
        func spelled(_ text: [UInt8]) -> String? {
            text.withUnsafeBufferPointer(all.reader.number)?.plain
                ?? String(decoding: text, as: UTF8.self).nonEmpty
        }
        var figures = all.figures
        figures.minimum = spelled(all.least.text)
        figures.maximum = spelled(all.greatest.text)
        figures.isEstimate = !isExact
        guard isExact else {
            figures.distinctCount = min(all.estimate?.count ?? 0, figures.filledCount)
            return figures
        }
        let sorted = try SortedValues(
            ValueTable.merging(parts.compactMap(\.texts)).values, in: column, progress: progress)
        let keys = sorted.gathered?.keys ?? sorted
        figures.distinctCount = keys.filledCount
        if keys.filledCount <= ColumnProfile.categoryLimit {
            figures.values = (0..<keys.filledCount).map(keys.text)
        }
        return figures
    }

    private mutating func judgeTexts(collator: Collator) {
        guard let values = texts.take()?.values else { return }
        let reader = reader
        for (number, count) in exchange(&counts, with: []).enumerated() {
            values.withValue(number) {
                judge($0, times: Int(count), reader: reader, collator: collator)
            }
        }
    }

    @inline(__always)
    private mutating func judge(
        _ cell: UnsafeBufferPointer<UInt8>, times: Int, reader: borrowing CellReader,
        collator: Collator
    ) {
        guard cell.hasContent else {
            figures.emptyCount &+= times
            return
        }
        figures.filledCount &+= times
        estimate?.add(hash: cell.quickHash)
        guard reader.isTyped else {
            if least.text.isEmpty
                || least.text.withUnsafeBufferPointer({ collator.compare(cell, $0) }) < 0
            {
                least.text = Array(cell)
            }
            if greatest.text.isEmpty
                || greatest.text.withUnsafeBufferPointer({ collator.compare(cell, $0) }) > 0
            {
                greatest.text = Array(cell)
            }
            return
        }
        guard let key = reader.key(for: cell) else {
            figures.misfitCount &+= times
            return
        }
        if key < least.key { least = (key, Array(cell)) }
        guard greatest.key < key || greatest.text.isEmpty else { return }
        // In a rising column, every cell is the greatest so far.
        greatest.key = key
        greatest.text.removeAll(keepingCapacity: true)
        greatest.text += cell
    }
}
