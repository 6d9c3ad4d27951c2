import RowanSupport
import RowanTables

/// The groups that a pivot's scan has found, in the rows that their keys sort into. Several threads may each
/// have a group with the same keys.
package struct PivotGroups: Sendable {
    package let plan: BoundPivot
    /// By key, with the one that goes across as the last.
    package let values: [SortedValues]
    let subtotals: [any Subtotals]
    private(set) var rowOfGroup: [UInt32] = []
    /// By key, each group's rank among its values.
    let ranks: [[UInt32]]
    private var groupOfRow: [UInt32] = []
    private(set) var rowCount = 0
    /// Whether the last of the largest rows is anywhere level with one that is left out.
    private(set) var hasCutTie = false

    init(_ parts: consuming [GroupingWorker.Outcome], plan: BoundPivot, progress: WorkProgress)
        throws
    {
        var parts = parts
        let count = parts.reduce(0) { $0 + $1.groupCount }
        self.plan = plan
        let merged = try plan.keys.indices.map { key in
            try ValueTable.merging(parts.map { $0.values[key] })
        }
        for part in parts.indices { parts[part].values = [] }
        let values = try plan.keys.enumerated().map { index, key in
            let texts = try SortedValues(
                merged[index].values,
                in: key.band != nil
                    ? key.resultColumn : key.period == nil ? key.part.column : Column(name: ""),
                progress: progress.part(0, 0.4))
            let keys = texts.gathered?.keys ?? texts
            return keys.inCalendarOrder ?? keys
        }
        self.values = values
        ranks = values.indices.map { key in
            let ranks = values[key].ranks
            return zip(parts, merged[key].numbers).flatMap { part, numbers in
                part.codes[key].map { ranks[Int(numbers[Int($0)])] }
            }
        }
        // The parts let go of what they have, so that finishing can free it.
        let finished = try plan.figures.indices.map { index in
            var all = parts[0].subtotals[index].take()
            for part in parts.indices.dropFirst() {
                parts[part].subtotals[index].take().map { all?.append(ofSameKind: $0) }
            }
            try all?.finish(progress: progress.part(0.4, 1))
            return all
        }
        subtotals = zip(plan.gatherers, plan.figures).compactMap {
            finished[$0]?.giving($1.function)
        }
        try sortIntoRows(groupCount: count)
        rowCount = allRowCount
        try plan.checkSize(groups: rowCount, across: acrossCount * plan.figures.count)
        if let top = plan.pivot.top, !plan.pivot.keys.isEmpty { try keepLargest(top) }
    }

    /// With no keys there is one row, even for no records. Those that are not among the largest come after the `rowCount` that are.
    var allRowCount: Int { plan.pivot.keys.isEmpty ? 1 : groupOfRow.count }

    /// How many combinations of all the keys occur, with the one across.
    var cellCount: Int {
        guard plan.pivot.across != nil, let across = ranks.last else { return rowCount }
        return Set(zip(rowOfGroup, across).map { UInt64($0) << 32 | UInt64($1) }).count
    }

    package var acrossCount: Int { plan.pivot.across == nil ? 0 : values[values.count - 1].count }

    package func rank(ofKey key: Int, inRow row: Int) -> Int {
        Int(ranks[key][Int(groupOfRow[row])])
    }

    func ranks(ofKey key: Int, inRows rows: Range<Int>) -> [Int] {
        let ranks = ranks[key]
        return groupOfRow[rows].map { Int(ranks[Int($0)]) }
    }

    /// Gathers some rows by their first keys, and numbers these lines in the order in which `rows` has them.
    package func lines(depth: Int, of rows: RowList) -> PivotLines {
        var pairs = [PairTable](repeating: PairTable(), count: depth)
        var lines = PivotLines(
            lineOfRow: [Int32](repeating: -1, count: allRowCount), firstRows: depth == 0 ? [0] : [],
            depth: depth)
        rows.forEach(in: rows.indices) { _, row in
            var line = 0
            for key in 0..<depth {
                line = pairs[key].number(of: line, rank(ofKey: key, inRow: row))
            }
            lines.lineOfRow[row] = Int32(line)
            if line == lines.count { lines.firstRows.append(row) }
        }
        return lines
    }

    /// A line for each row.
    var allLines: PivotLines {
        PivotLines(
            lineOfRow: (0..<allRowCount).map { $0 < rowCount ? Int32($0) : -1 },
            firstRows: Array(0..<rowCount), depth: plan.pivot.keys.count)
    }

    func haveSameKeys(_ keys: some Sequence<Int>, row: Int, _ other: Int) -> Bool {
        keys.allSatisfy { rank(ofKey: $0, inRow: row) == rank(ofKey: $0, inRow: other) }
    }

    /// Those of the first keys whose values a change or a running total stays within. Years above their months are one course of time.
    func keysOfRuns(depth: Int) -> [Int] {
        let keys = plan.keys.prefix(depth)
        return keys.indices.filter { keys[$0].part.id != keys.last?.part.id }
    }

    /// Of equal totals, the earlier key comes first.
    private mutating func keepLargest(_ count: Int) throws {
        let figures = try subtotals[0].figures(of: rowOfGroup.map { Int32($0) }, count: rowCount)
        let reader = CellReader(plan.figures[0].plainColumn)
        let order = ValueOrder(reader: reader)
        let sizes = (0..<rowCount).map { figures.withValue($0, reader.key) }
        var kept: [Int] = []
        var dropped: [Int] = []
        var start = 0
        while start < rowCount {
            try WorkProgress.checkCurrent()
            let end =
                (start..<rowCount).first {
                    !haveSameKeys(plan.pivot.keys.indices.dropLast(), row: start, $0)
                } ?? rowCount
            let ranked = (start..<end).sorted { first, second in
                guard reader.isTyped else {
                    return figures.withValue(first) { left in
                        figures.withValue(second) { order.compare(left, $0) > 0 }
                    }
                }
                guard let left = sizes[first], let right = sizes[second] else {
                    return sizes[first] != nil
                }
                return right < left
            }
            if ranked.count > count, figures.text(ranked[count - 1]) == figures.text(ranked[count])
            {
                hasCutTie = true
            }
            kept += ranked.prefix(count)
            dropped += ranked.dropFirst(count)
            start = end
        }
        var newRows = [UInt32](repeating: 0, count: rowCount)
        for (new, old) in (kept + dropped).enumerated() { newRows[old] = UInt32(new) }
        groupOfRow = (kept + dropped).map { groupOfRow[$0] }
        rowOfGroup = rowOfGroup.map { newRows[Int($0)] }
        rowCount = kept.count
    }

    private mutating func sortIntoRows(groupCount: Int) throws {
        let keys = plan.pivot.keys.indices
        var order: SharedBuffer<UInt32>?
        for key in keys.reversed() {
            let codes = try SharedBuffer<UInt32>(count: groupCount)
            _ = codes.values.update(fromContentsOf: ranks[key])
            order = try CountingSort.sort(
                order, by: .init(codes: codes, rankCount: values[key].count))
        }
        rowOfGroup = Array(repeating: 0, count: groupCount)
        guard let order else { return }
        for position in 0..<groupCount {
            let group = Int(order.values[position])
            let isSameRow = groupOfRow.last.map { last in
                keys.allSatisfy { ranks[$0][Int(last)] == ranks[$0][group] }
            }
            if isSameRow != true { groupOfRow.append(UInt32(group)) }
            rowOfGroup[group] = UInt32(groupOfRow.count - 1)
        }
    }
}

/// Some of a pivot's rows, gathered into lines that each get their own totals.
package struct PivotLines: Sendable {
    /// Negative for a row that is in none.
    package var lineOfRow: [Int32]
    /// By line.
    package var firstRows: [Int]

    /// How many keys the rows of a line share.
    let depth: Int

    package var count: Int { firstRows.count }
}
