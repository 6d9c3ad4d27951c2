import RowanSupport
import RowanTables

/// What some rows hold in one column. Its numbers are spelled for the user, whatever the file's spelling.
package struct ColumnSummary: Equatable, Sendable {
    package struct Bar: Equatable, Sendable {
        package let label: String
        package let count: Int
        /// Lets through just the rows that the bar counts.
        package let test: Filter.Test
    }

    static let barCount = 10

    package let count: Int
    package let emptyCount: Int
    /// Of the cells that have content. Two spellings of one value are one.
    package let distinctCount: Int
    /// Cells of a typed column that are neither empty nor of its type. The figures below leave them out.
    package let misfitCount: Int
    package let minimum: String?
    package let maximum: String?
    package private(set) var sum: String?
    package private(set) var mean: String?
    /// Of an even number of dates, or of times that do not add up, it is the earlier of the middle two.
    package private(set) var median: String?
    /// A histogram of numbers or dates, or else the commonest values.
    package let bars: [Bar]
    package let findings: [Finding]

    package init(
        of counts: ValueCounts, column id: ColumnID, in table: any Table,
        style: NumberStyle = .current, progress: WorkProgress
    ) throws {
        let column = table.columns[try table.requirePlace(of: id)]
        let values = counts.values
        let reader = CellReader(column)
        let keys = counts.gathered
        let filledCount = values.filledCount
        let ranked = 0..<(reader.isTyped ? values.typedCount : filledCount)
        distinctCount = keys.values.filledCount
        count = counts.rowCount(in: 0..<values.count)
        emptyCount = (filledCount..<values.count).filter { values.withValue($0, \.isBlank) }.reduce(
            0
        ) { $0 + counts.rowCount(at: $1) }
        misfitCount = counts.rowCount(in: ranked.upperBound..<filledCount)

        func spell(_ amount: String) -> String { style.spell(reader.text(forAmount: amount)) }
        func label(of cell: UnsafeBufferPointer<UInt8>) -> String {
            reader.number(in: cell).map { style.spell($0.plain) }
                ?? String(decoding: cell, as: UTF8.self)
        }
        func label(at rank: Int) -> String { values.withValue(rank, label(of:)) }
        let hasOwnOrder = table.executor?.hasOwnOrder(id) == true
        minimum = hasOwnOrder ? nil : ranked.first.map(label(at:))
        maximum = hasOwnOrder ? nil : ranked.last.map(label(at:))
        bars =
            (ranked.count > Self.barCount
                ? Histogram(counts: counts, column: column).bars() : nil)
            ?? Self.commonest(in: keys) { keys.values.withValue($0, label(of:)) }
        let doubt = SortingDoubt(column)
        var doubtful = CellTally()
        for rank in (column.profile.lookalike == nil ? ranked.upperBound : 0)..<values.count {
            try progress.checkCancellation()
            values.withValue(rank) { cell in
                if doubt.applies(to: cell) {
                    doubtful.add(cell, row: rank, times: counts.rowCount(at: rank))
                }
            }
        }
        findings = doubtful.findings(of: .summary, column: id, of: table)
        guard column.type.isMeasured, !ranked.isEmpty else { return }
        let middle = counts.middleRanks(of: ranked)
        let total = try counts.totals(
            in: column.addsUp ? ranked : 0..<0, reader: reader, progress: progress)

        sum = total.sum.map(spell)
        mean = total.mean.map(spell)
        let centre = values.middle(of: middle[0], and: middle[1], in: column)
        median = column.type.isNumber ? style.spell(centre) : centre
    }

    /// From `Executor.figures`. It has no median and no bars.
    init(figures: [String], column id: ColumnID, in table: any Table, style: NumberStyle = .current)
    {
        let isNumber = table.column(id)?.type.isNumber == true
        let hasOwnOrder = table.executor?.hasOwnOrder(id) == true
        let counts = figures.prefix(3).map { Int($0) ?? 0 }
        func label(_ text: String) -> String {
            ColumnType.number(text, Spelling()).flatMap {
                isNumber ? style.spell($0.plain) : nil
            } ?? text
        }
        count = counts[0]
        emptyCount = counts[0] - counts[1]
        distinctCount = counts[2]
        misfitCount = 0
        minimum = hasOwnOrder ? nil : label(figures[3])
        maximum = hasOwnOrder ? nil : label(figures[4])
        bars = []
        findings = []
        guard let number = ColumnType.number(figures[5], Spelling()) else { return }
        var total = ExactSum()
        total.add(number)
        total.countAsWell(counts[1] - 1)
        sum = total.sum.map(style.spell)
        mean = total.mean.map(style.spell)
    }

    private static func commonest(in counts: ValueCounts, label: (Int) -> String) -> [Bar] {
        var best: [Int] = []
        for rank in 0..<counts.count
        where best.count < barCount
            || counts.rowCount(at: rank) > counts.rowCount(at: best[barCount - 1])
        {
            best.insert(
                rank,
                at: best.firstIndex { counts.rowCount(at: $0) < counts.rowCount(at: rank) }
                    ?? best.count)
            best = Array(best.prefix(barCount))
        }
        return best.map {
            Bar(
                label: label($0), count: counts.rowCount(at: $0),
                test: counts.values.test(forKey: $0))
        }
    }
}

extension ValueCounts {
    package func rowCount(in ranks: Range<Int>) -> Int {
        ranks.reduce(0) { $0 + rowCount(at: $1) }
    }

    fileprivate func totals(in ranks: Range<Int>, reader: CellReader, progress: WorkProgress)
        throws -> NumberTotals
    {
        try WorkPool.share(ranks, among: WorkPool.cores(for: ranks.count)) { ranks in
            var total = NumberTotals()
            for start in stride(from: ranks.lowerBound, to: ranks.upperBound, by: 64) {
                try progress.checkCancellation()
                let some = start..<min(start + 64, ranks.upperBound)
                values.prefetch(some)
                for rank in some {
                    values.withValue(rank, reader.amount).map {
                        total.add($0, times: rowCount(at: rank))
                    }
                }
            }
            return total
        }.reduce(into: NumberTotals()) { $0.add($1) }
    }

    /// The ranks of the two rows in the middle, which are one row if there is an odd number.
    fileprivate func middleRanks(of ranks: Range<Int>) -> [Int] {
        let total = rowCount(in: ranks)
        return [(total - 1) / 2, total / 2].compactMap { row in
            var passed = 0
            return ranks.first {
                passed += rowCount(at: $0)
                return passed > row
            }
        }
    }
}
