import Foundation
import RowanPlans
import RowanSupport
import RowanTables

/// Turns a total's figures into shares, changes or running totals.
struct ShownFigures {
    private static let sharePlaces = 10

    private let show: Total.Show
    private let reader: CellReader
    /// Whether a line with no records under a value across has a figure of zero there.
    private let isAdditive: Bool
    private let grandTotal: Double?
    /// The lines in the pivot's own order, in runs that share the other keys.
    private var runs: [[Int]] = []
    /// The lines whose last key is empty, and so follows nothing.
    private var keyless = Set<Int>()

    /// Nil for a total that is shown as it is.
    init?(ofTotal total: Int, in lines: PivotLines, of groups: PivotGroups) throws {
        let figure = groups.plan.figures[total]
        guard let show = figure.show else { return nil }
        self.show = show
        reader = CellReader(figure.plainColumn)
        isAdditive = figure.function.isAdditive
        grandTotal = try groups.subtotals[total].figures(
            of: groups.rowOfGroup.map { _ in 0 }, count: 1
        ).withValue(0, reader.amount)?.value.approximately
        let others = groups.keysOfRuns(depth: lines.depth)
        for line in lines.firstRows.indices.sorted(by: { lines.firstRows[$0] < lines.firstRows[$1] }
        ) {
            if let key = (0..<lines.depth).last,
                groups.values[key].withValue(
                    groups.rank(ofKey: key, inRow: lines.firstRows[line]), \.isBlank)
            {
                keyless.insert(line)
            }
            if let last = runs.last?.last,
                groups.haveSameKeys(others, row: lines.firstRows[last], lines.firstRows[line])
            {
                runs[runs.count - 1].append(line)
            } else {
                runs.append([line])
            }
        }
    }

    /// Replaces the figures of one column. `index` says where a line's is among them, if it has one.
    /// It returns, by line, the falls to zero of those that have none, without which the changes would not add up.
    func replace(_ figures: ByteStrings, in shown: inout [String], index: (Int) -> Int?) throws
        -> [Int: String]
    {
        var falls: [Int: String] = [:]
        for run in runs {
            try WorkProgress.checkCurrent()
            var running = ExactSum()
            var previous: NumberParser.Number?
            var previousIsKnown = false
            for line in run {
                let own = index(line)
                let amount = own.flatMap { figures.withValue($0, reader.amount) }
                defer {
                    previous = amount
                    previousIsKnown = amount != nil || own == nil && isAdditive
                }
                amount.map { running.add($0) }
                guard let own else {
                    if show == .change, isAdditive, previous != nil, !keyless.contains(line) {
                        falls[line] = difference(nil, less: previous)
                    }
                    continue
                }
                switch show {
                case .share: shown[own] = amount.flatMap(share) ?? ""
                case .running: shown[own] = running.sum.map(reader.text(forAmount:)) ?? ""
                case .change:
                    let isKnown = previousIsKnown && !keyless.contains(line) && amount != nil
                    shown[own] = isKnown ? difference(amount, less: previous) : ""
                }
            }
        }
        return falls
    }

    private func share(of amount: NumberParser.Number) -> String? {
        guard let grandTotal, case let share = amount.value.approximately / grandTotal,
            share.isFinite
        else { return nil }
        let text = String(format: "%.\(Self.sharePlaces)f", share).replacing(/\.?0+$/, with: "")
        return text == "-0" ? "0" : text
    }

    private func difference(_ amount: NumberParser.Number?, less other: NumberParser.Number?)
        -> String
    {
        var sum = ExactSum()
        sum.countAsWell(2)
        amount.map { sum.add($0) }
        other.map { sum.add($0, times: -1) }
        return sum.sum.map(reader.text(forAmount:)) ?? ""
    }
}
