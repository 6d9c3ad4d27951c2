import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// What a column holds in some rows, and what deserves a look.
package struct ColumnReport: Sendable {
    package struct Oddity: Equatable, Sendable {
        package enum Kind: Sendable { case misfits, spaces, mixedCase, similar, outliers, repeats }

        package let kind: Kind
        package let message: String
        /// Finds its rows, if a filter can.
        package var test: Filter.Test?
    }

    /// Among more texts than this, similar ones are not looked for.
    private static let mostCompared = 20_000
    /// An outlier is further from the middle half of the numbers than so many times its width.
    private static let outlierDistance = 8.0

    package let summary: ColumnSummary
    package private(set) var oddities: [Oddity] = []
    /// From the least number to the greatest.
    package private(set) var range: ClosedRange<Double>?

    package init(of id: ColumnID, in table: any Table, shownBy query: Query, progress: WorkProgress)
        throws
    {
        let found = try Planner(table, progress: progress.part(0, 0.8)).summary(
            of: id, shownBy: query, known: nil, at: nil)
        summary = found.summary
        let place = try table.requirePlace(of: id)
        let column = table.columns[place]
        let filled = summary.count - summary.emptyCount
        if summary.misfitCount > 0 {
            oddities.append(
                Oddity(
                    kind: .misfits,
                    message: trn(
                        "%s cell is not %s", "%s cells are not %s", count: summary.misfitCount,
                        summary.misfitCount.grouped, CellReader(column).noun ?? ""), test: .isMisfit
                ))
        } else if let looks = column.profile.lookalike,
            let noun = CellReader(Column(name: "", type: looks)).noun
        {
            oddities.append(
                Oddity(
                    kind: .misfits,
                    message: tr("It is read as text, though many of its cells look like %s", noun)))
        }
        if column.isLikelyKey(at: place), column.foreignKey == nil,
            case let repeats = filled - summary.distinctCount, repeats > 0, repeats * 10 <= filled
        {
            oddities.append(
                Oddity(
                    kind: .repeats,
                    message: trn(
                        "It looks like a key, but %s row repeats another's",
                        "It looks like a key, but %s rows repeat another's", count: repeats,
                        repeats.grouped)))
        }
        guard let counts = found.counts else { return }
        if column.type.isNumber { measure(counts, by: CellReader(column)) }
        try findSpaces(in: counts, progress: progress)
        if column.type == .text, counts.count <= Self.mostCompared {
            try findSimilar(in: counts, progress: progress.part(0.8, 1))
        }
    }

    private mutating func findSpaces(in counts: ValueCounts, progress: WorkProgress) throws {
        var padded = CellTally()
        for rank in 0..<counts.count {
            if rank.isMultiple(of: 4096) { try progress.checkCancellation() }
            counts.values.withValue(rank) {
                if $0.withoutSpacesAround.count < $0.count {
                    padded.add($0, row: rank, times: counts.rowCount(at: rank))
                }
            }
        }
        guard padded.count > 0 else { return }
        oddities.append(
            Oddity(
                kind: .spaces,
                message: trn(
                    "%s cell has spaces around it: “%s”",
                    "%s cells have spaces around them, such as “%s”", count: padded.count,
                    padded.count.grouped, padded.example.excerpt)))
    }

    private mutating func findSimilar(in counts: ValueCounts, progress: WorkProgress) throws {
        let pairs = try SimilarValues.groups(among: counts, progress: progress).flatMap { group in
            group.values.dropFirst().map {
                (usual: String(group.values[0].text.trimmed), other: String($0.text.trimmed))
            }
        }.filter { $0.usual != $0.other }
        for kind in [Oddity.Kind.mixedCase, .similar] {
            guard
                let pair = pairs.first(where: {
                    ($0.usual.lowercased() == $0.other.lowercased()) == (kind == .mixedCase)
                })
            else { continue }
            let message =
                kind == .mixedCase
                ? tr(
                    "Some values differ only in case, such as “%s” and “%s”", pair.usual.excerpt,
                    pair.other.excerpt)
                : tr(
                    "Some values are nearly the same, such as “%s” and “%s”", pair.usual.excerpt,
                    pair.other.excerpt)
            oddities.append(Oddity(kind: kind, message: message))
        }
    }

    /// The numbers come first among the values, in their order.
    private mutating func measure(_ counts: ValueCounts, by reader: CellReader) {
        func number(_ rank: Int) -> NumberParser.Number? {
            counts.values.withValue(rank, reader.number)
        }
        func value(_ rank: Int) -> Double { number(rank)?.value.approximately ?? 0 }
        let ranks = 0..<(0..<counts.count + 1).lastValue { $0 == 0 || number($0 - 1) != nil }
        guard let last = ranks.last else { return }
        range = value(0)...max(value(last), value(0))
        let total = counts.rowCount(in: ranks)
        let quartiles = [total / 4, total * 3 / 4].map { row in
            var passed = 0
            return value(
                ranks.first { rank in
                    passed += counts.rowCount(at: rank)
                    return passed > row
                } ?? last)
        }
        let distance = Self.outlierDistance * (quartiles[1] - quartiles[0])
        guard distance > 0, total >= 10 else { return }
        let low = ranks.prefix { value($0) < quartiles[0] - distance }
        let high = ranks.suffix(
            ranks.reversed().prefix { value($0) > quartiles[1] + distance }.count)
        // A long tail is the column's shape, and no mistake.
        for (side, edge, end, comparison) in [
            (low, low.last, 0, Filter.Comparison.atMost), (high, high.first, last, .atLeast),
        ] {
            guard let edge = edge.flatMap(number), case let count = counts.rowCount(in: side),
                count <= max(total / 100, 2)
            else { continue }
            let message = trn(
                "%s number is far from the others: %s",
                "%s numbers are far from the others, such as %s", count: count, count.grouped,
                counts.text(at: end).excerpt)
            oddities.append(
                Oddity(kind: .outliers, message: message, test: .compares(comparison, edge.plain)))
        }
    }
}
