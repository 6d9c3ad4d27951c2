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
    /// The same in one list. A line's position is its place here.
    var order: [Int] { Array(runs.joined()) }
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
    /// Under a key across, it returns what the other lines show, without which the columns would not add up to their total.
    func replace(
        _ figures: ByteStrings, in shown: inout [String], isAcross: Bool, index: (Int) -> Int?
    ) throws -> StandIns {
        var standIns = StandIns()
        let countsNoneAsZero = isAcross && isAdditive
        var position = 0
        for run in runs {
            try WorkProgress.checkCurrent()
            var running = ExactSum()
            var previous: NumberParser.Number?
            var previousIsKnown = false
            var hasStarted = false
            for line in run {
                let own = index(line)
                let amount = own.flatMap { figures.withValue($0, reader.amount) }
                let isZero =
                    countsNoneAsZero && own.map { figures.withValue($0, \.isEmpty) } != false
                defer {
                    previous = amount
                    previousIsKnown = amount != nil || isZero
                    position += 1
                }
                amount.map { running.add($0) }
                let falls = isZero && previous != nil && !keyless.contains(line)
                guard let own else {
                    if show == .change, falls {
                        standIns.add(at: position) { difference(nil, less: previous) }
                    } else if show == .running, isZero, hasStarted {
                        standIns.add(at: position) { soFar(running) }
                    }
                    continue
                }
                hasStarted = hasStarted || amount != nil
                switch show {
                case .share: shown[own] = amount.flatMap(share) ?? ""
                case .running: shown[own] = soFar(running)
                case .change:
                    let isKnown = previousIsKnown && !keyless.contains(line) && amount != nil
                    shown[own] = isKnown || falls ? difference(amount, less: previous) : ""
                }
            }
        }
        return standIns
    }

    private func soFar(_ running: ExactSum) -> String {
        running.sum.map(reader.text(forAmount:)) ?? ""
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
