import RowanSupport
import RowanTables
import Translation

/// One thread's part in a pivot: it numbers the combinations of keys that it meets, and totals each.
struct GroupingWorker: ScanWorker {
    struct Outcome: Sendable {
        /// By key.
        var values: [ValueTable]
        /// By key, each group's number among its values.
        let codes: [[UInt32]]
        let groupCount: Int
        /// By figure. Nil where an earlier one gathers the same.
        var subtotals: [(any Subtotals)?]
    }

    private var coders: [KeyCoder]
    /// One for each key after the first, which it joins to those before.
    private var pairs: [PairTable]
    private var codes: [[UInt32]]
    private var groupCount = 0
    private var subtotals: [(any Subtotals)?]
    private let plan: BoundPivot

    init(_ plan: BoundPivot) {
        self.plan = plan
        coders = plan.keys.map {
            KeyCoder($0.part.column, at: $0.part.place, by: $0.period, band: $0.band)
        }
        pairs = plan.keys.dropFirst().map { _ in PairTable() }
        codes = plan.keys.map { _ in [] }
        subtotals = plan.gatherers.enumerated().map {
            $0 == $1 ? plan.figures[$0].makeSubtotals() : nil
        }
    }

    var outcome: Outcome {
        Outcome(
            values: coders.map(\.keys), codes: codes, groupCount: groupCount,
            subtotals: subtotals)
    }

    mutating func visit(_ rows: inout [Int], in cells: BatchCells) throws {
        guard !rows.isEmpty else { return }
        let numbers = coders.indices.map { coders[$0].numbers(of: rows, in: cells) }
        let groups = try groups(of: numbers, rowCount: rows.count)
        for index in subtotals.indices {
            subtotals[index]?.add(rows, to: groups, of: groupCount, in: cells)
        }
    }

    /// Takes rising rows from the columns of the plan as the cache has them.
    mutating func visit(_ rows: [Int], of columns: [ColumnID: CachedColumn]) throws {
        let numbers = plan.keys.enumerated().compactMap { index, key in
            columns[key.part.id].map { coders[index].numbers(of: rows, in: $0) }
        }
        let groups = try groups(of: numbers, rowCount: rows.count)
        for (index, figure) in plan.figures.enumerated() where subtotals[index] != nil {
            let column = figure.part.flatMap { columns[$0.id] }
            CachedColumn.withCells(of: column, at: figure.part?.place ?? 0, in: rows) {
                subtotals[index]?.add(rows, to: groups, of: groupCount, in: $0)
            }
        }
    }

    /// The number of each row's group, from the numbers of its keys.
    private mutating func groups(of numbers: [[Int]], rowCount: Int) throws -> [Int] {
        var groups = numbers.first ?? [Int](repeating: 0, count: rowCount)
        for (step, next) in numbers.dropFirst().enumerated() {
            pairs[step].join(&groups, with: next)
        }
        let newCount = pairs.last?.count ?? coders.first?.keys.values.count ?? 1
        if newCount > groupCount {
            for index in groups.indices where groups[index] == groupCount {
                for key in codes.indices { codes[key].append(UInt32(numbers[key][index])) }
                groupCount += 1
            }
            try plan.checkSize(groups: groupCount, across: coders.last?.keys.values.count ?? 0)
        }
        return groups
    }
}

extension PairTable {
    /// Replaces each of `firsts` with the number of its pair.
    fileprivate mutating func join(_ firsts: inout [Int], with seconds: [Int]) {
        firsts.withUnsafeMutableBufferPointer { firsts in
            seconds.withUnsafeBufferPointer { seconds in
                for index in firsts.indices {
                    firsts[index] = number(of: firsts[index], seconds[index])
                }
            }
        }
    }
}

extension BoundPivot {
    /// `across` is how many values the last key has.
    func checkSize(groups: Int, across: Int) throws {
        if pivot.across != nil, across > Limits.columnsAcross, let part = keys.last?.part {
            throw DataError.refused(
                tr(
                    "A pivot has at most %s across, and %s has more values. Group its rows by that instead",
                    Limits.columnsAcross.counting(.columns),
                    part.column.label(number: part.place + 1)))
        }
        guard groups <= Limits.groups else {
            throw DataError.refused(
                tr(
                    "A pivot has at most %s groups. Use fewer keys, or filter the rows first",
                    Limits.groups.grouped))
        }
    }
}
