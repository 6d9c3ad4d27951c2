import CScan
import RowanPlans
import RowanSupport
import RowanTables

/// Rows of a table in sorted order, and group after group if they are grouped. Ties keep their order.
package struct Ordering: Sendable {
    package struct Groups: Sendable {
        package let counts: ValueCounts
        package let isDescending: Bool
        /// Each group's first position, and then the end.
        private(set) var bounds: [Int] = [0]

        init(counts: ValueCounts, isDescending: Bool) {
            self.counts = counts
            self.isDescending = isDescending
            for group in 0..<counts.count {
                bounds.append(bounds[group] + counts.rowCount(at: rank(ofGroup: group)))
            }
        }

        /// Converts a group's place to its value's rank. The same call converts back.
        func rank(ofGroup group: Int) -> Int {
            isDescending ? counts.values.descending(group) : group
        }
    }

    package let groups: Groups?
    package let findings: [Finding]
    private let rows: SharedBuffer<UInt32>
    private var positions: SharedBuffer<UInt32>?
    /// Each row's group, if the rows ascend within their groups. A row is then found by halving.
    private var groupKeys: CountingSort.Keys<UInt32>?

    /// `ascending` are the rows to order. If they are all of the table's, ties are as in any `start`.
    init(
        for query: Query, in table: any Table, ascending: RowList, start: RowList? = nil,
        lastKeys: consuming RowKeys? = nil, budget: Int = Limits.sortingBytes,
        progress: WorkProgress
    ) throws {
        let share = query.group == nil ? 0 : 1 / Double(query.sort.count + 1)
        let grouping = try query.group.flatMap {
            try Self.group(
                ascending, of: table, by: $0, descending: query.groupsDescend,
                progress: progress.part(0, share))
        }
        var sorter = RowSorter(
            columns: query.sort, table: table, rows: ascending,
            start: start?.isAscending == true ? nil : start, budget: budget)
        let order: SharedBuffer<UInt32>
        switch try sorter.sort(lastKeys: lastKeys, progress: progress.part(share, 0.9)) {
        case .sorted(let sorted):
            order =
                try grouping.map { try CountingSort.sort(sorted, by: $0.keys) } ?? sorted
                ?? SharedBuffer(count: ascending.count) { indices, order in
                    for index in indices { order[index] = UInt32(index) }
                }
        case .spilled(let runs):
            order = try SharedBuffer(count: ascending.count)
            var next = grouping?.groups.bounds ?? [0]
            let sorted = order.values
            let codes = grouping?.keys.codes.values
            let ranks = grouping?.keys.ranks ?? []
            try runs.merge(progress: progress.part(0.9, 1)) { index in
                let group = codes.map { Int(ranks[Int($0[Int(index)])]) } ?? 0
                sorted[next[group]] = index
                next[group] += 1
            }
        }
        if ascending.count < table.rowCount {
            _ = try WorkPool.share(0..<order.count, among: WorkPool.cores(for: order.count)) {
                positions in
                for position in positions {
                    order.values[position] = UInt32(ascending[Int(order.values[position])])
                }
            }
        }
        rows = order
        groups = grouping?.groups
        if query.sort.isEmpty, start?.isAscending != false { groupKeys = grouping?.keys }
        let ofGroups = query.group.flatMap {
            grouping?.groups.counts.values.findings(asKeysOf: $0.column, in: table)
        }
        findings =
            (ofGroups ?? [])
            + zip(query.sort, sorter.doubts).flatMap {
                CellTally($1).findings(of: .sort, column: $0.column, of: table)
            }
    }

    private static func group(
        _ rows: RowList, of table: any Table, by group: GroupColumn, descending: Bool,
        progress: WorkProgress
    ) throws -> (groups: Groups, keys: CountingSort.Keys<UInt32>)? {
        let (texts, codes) = try ValueCounts.count(
            group.column, by: group.period(in: table), in: table, rows: rows, isGrouping: true,
            progress: progress)
        let counts = texts.gathered
        guard counts.count <= Limits.groups else {
            throw DataError.tooManyGroups(limit: Limits.groups)
        }
        let groups = Groups(counts: counts, isDescending: descending)
        let ranks = counts.values.ranks.map { UInt32(groups.rank(ofGroup: Int($0))) }
        return codes.map { (groups, .init(codes: $0, ranks: ranks, rankCount: counts.count)) }
    }

    package var count: Int { rows.values.count }

    package func row(at position: Int) -> Int { Int(rows.values[position]) }

    /// Call `index()` first, which builds what this looks up.
    package func position(ofRow row: Int) -> Int {
        guard let groupKeys, let bounds = groups?.bounds else {
            return positions.map { Int($0.values[row]) } ?? 0
        }
        let group = Int(groupKeys.ranks[Int(groupKeys.codes.values[row])])
        return (bounds[group]..<bounds[group + 1]).lastValue { self.row(at: $0) <= row }
    }

    /// Does that for any number of rows.
    func positions(ofRows wanted: RowBits) -> RowBits {
        var found = RowBits(count: count)
        guard wanted.count > count / 256 else {
            wanted.forEachRow { found.insert(position(ofRow: $0)) }
            return found
        }
        for (position, row) in rows.values.enumerated() {
            found.insert(position, if: wanted.contains(Int(row)))
        }
        return found
    }

    /// Prepares `position(ofRow:)`. The ordering must hold all the rows.
    package mutating func index() throws {
        guard groupKeys == nil else { return }
        let positions = try SharedBuffer<UInt32>(count: count)
        _ = try WorkPool.share(0..<count) { [rows] range in
            let rows = rows.values
            let positions = positions.values
            for position in range {
                scan_prefetch(
                    positions.baseAddress?.advanced(
                        by: Int(rows[min(position &+ 32, range.upperBound &- 1)])))
                positions[Int(rows[position])] = UInt32(position)
            }
        }
        self.positions = positions
    }
}

extension Table {
    /// The numbers of all the records, shown or not, in the order of a query's groups and sorting. The rows that
    /// are not records stay where they are.
    package func recordRuns(inOrderOf query: Query, progress: WorkProgress) throws -> [Range<Int>] {
        let records = onlyRecords
        let all = RowSubset(records, rows: .range(0..<records.rowCount))
        let ordering = try Ordering(
            for: query, in: all.table, ascending: .range(0..<records.rowCount), start: all.rows,
            progress: progress)
        let sortedOrder = all.table.order
        var runs: [Range<Int>] = []
        for position in 0..<ordering.count {
            let number = sortedOrder.number(at: ordering.row(at: position))
            runs.extend(with: number..<number + 1)
        }
        guard !nonRecords.isEmpty else { return runs }
        var whole = IdentityOrder(runs)
        whole.insert(order.placements(of: nonRecords.numbers))
        return whole.runs
    }
}
