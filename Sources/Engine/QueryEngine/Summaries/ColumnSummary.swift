import FileSupport
import TableCore
import Translation

/// What some rows hold in one column.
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
    /// Of the texts that are not empty.
    package let distinctCount: Int
    /// Cells of a typed column that are neither empty nor of its type. The figures below leave them out.
    package let misfitCount: Int
    package let minimum: String?
    package let maximum: String?
    package private(set) var sum: String?
    package private(set) var mean: String?
    /// A histogram of numbers or dates, or else the commonest values.
    package let bars: [Bar]
    package let caveat: Caveat?

    package init(
        of counts: ValueCounts, column id: ColumnID, in table: any Table, progress: WorkProgress
    ) throws {
        let column = table.columns[try table.requirePlace(of: id)]
        let values = counts.values
        let reader = TypedKey.Reader(column)
        distinctCount = values.count - (values.hasEmpty ? 1 : 0)
        let ranked = 0..<(reader.noun == nil ? distinctCount : values.typedCount)
        count = counts.rowCount(in: 0..<values.count)
        emptyCount = counts.rowCount(in: distinctCount..<values.count)
        misfitCount = counts.rowCount(in: ranked.upperBound..<distinctCount)
        minimum = ranked.first.map(values.text)
        maximum = ranked.last.map(values.text)
        bars =
            (ranked.count > Self.barCount ? Histogram(counts: counts, column: column).bars() : nil)
            ?? Self.commonest(in: counts)
        var doubtful = CellTally()
        for rank in column.profile.lookalike == nil ? ranked.upperBound..<distinctCount : ranked {
            try progress.checkCancellation()
            values.withValue(rank) { cell in
                guard reader.noun == nil ? Lookalike.type(of: cell) != nil : !cell.trimmed.isEmpty
                else { return }
                doubtful.add(cell, row: rank, times: counts.rowCount(at: rank))
            }
        }
        caveat = Caveat([doubtful], use: .summary, column: id, of: table)
        guard column.type.isNumber, !ranked.isEmpty else { return }
        var total = ExactSum()
        var infinities = Set<String>()
        for rank in ranked {
            try progress.checkCancellation()
            guard let number = values.withValue(rank, reader.number) else { continue }
            if number.value.isInfinite {
                infinities.insert(number.value.isNegative ? "-∞" : "∞")
            } else {
                total.add(number, times: counts.rowCount(at: rank))
            }
        }
        let infinite = infinities.count > 1 ? tr("Undefined") : infinities.first
        sum = infinite ?? total.sum(in: column.spelling)
        mean = infinite ?? total.mean(in: column.spelling)
    }

    private static func commonest(in counts: ValueCounts) -> [Bar] {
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
                label: counts.text(at: $0), count: counts.rowCount(at: $0),
                test: .isAmong([counts.bytes(at: $0)], isInverted: false))
        }
    }
}

extension ValueCounts {
    package func rowCount(in ranks: Range<Int>) -> Int {
        ranks.reduce(0) { $0 + rowCount(at: $1) }
    }
}
