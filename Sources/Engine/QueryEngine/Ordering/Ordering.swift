import FileSupport
import TableCore

/// Rows of a table in sorted order, and group after group if they are grouped. Ties keep their order.
package struct Ordering: Sendable {
    package struct Groups: Sendable {
        package let counts: ValueCounts
        package let isDescending: Bool
        /// Each group's first position, and then the end.
        fileprivate(set) var bounds: [Int] = [0]

        /// Converts a group's place to its value's rank. The same call converts back.
        func rank(ofGroup group: Int) -> Int {
            isDescending ? counts.values.descending(group) : group
        }
    }

    package let groups: Groups?
    package private(set) var caveats: [Caveat] = []
    private let rows: SharedBuffer<UInt32>
    private var positions: SharedBuffer<UInt32>?

    /// `ascending` are the rows to order. Ties are as in `start`, if that is given.
    init(
        for query: Query, in table: any Table, ascending: RowList, start: RowList? = nil,
        progress: WorkProgress
    ) throws {
        var rows = try SharedBuffer<UInt32>(count: ascending.count)
        (start ?? ascending).forEach(in: ascending.indices) { [values = rows.values] in
            values[$0] = UInt32($1)
        }
        let steps = Double(query.sort.count + (query.group == nil ? 0 : 1))
        for (step, key) in query.sort.reversed().enumerated() {
            let progress = progress.part(Double(step) / steps, Double(step + 1) / steps)
            let keys = try RowKeys(key, in: table, rows: ascending, progress: progress.part(0, 0.7))
            if let caveat = keys.caveat { caveats.insert(caveat, at: 0) }
            for word in keys.words.reversed() {
                try RadixSort.sort(&rows, by: word, progress: progress.part(0.7, 1))
            }
        }
        groups = try query.group.map { group in
            let codes = try SharedBuffer<UInt64>(count: table.rowCount)
            let progress = progress.part(1 - 1 / steps, 1)
            var groups = Groups(
                counts: try ValueCounts(
                    of: group, in: table, rows: ascending, limit: Limits.groups, codes: codes,
                    progress: progress.part(0, 0.8)),
                isDescending: query.groupsDescend)
            _ = try WorkPool.share(ascending.indices) { [groups] indices in
                ascending.forEach(in: indices) { _, row in
                    codes.values[row] = UInt64(
                        groups.rank(ofGroup: groups.counts.rank(ofCode: codes.values[row])))
                }
            }
            try RadixSort.sort(&rows, by: codes, progress: progress.part(0.8, 1))
            for group in 0..<groups.counts.count {
                groups.bounds.append(
                    groups.bounds[group] + groups.counts.rowCount(at: groups.rank(ofGroup: group)))
            }
            return groups
        }
        self.rows = rows
    }

    package var count: Int { rows.values.count }

    package func row(at position: Int) -> Int { Int(rows.values[position]) }

    /// Call `index()` first, which builds what this looks up.
    package func position(ofRow row: Int) -> Int {
        positions.map { Int($0.values[row]) } ?? 0
    }

    /// Prepares `position(ofRow:)`. The ordering must hold all the rows.
    package mutating func index() throws {
        let positions = try SharedBuffer<UInt32>(count: count)
        _ = try WorkPool.share(0..<count) { [rows] range in
            let rows = rows.values
            let positions = positions.values
            for position in range { positions[Int(rows[position])] = UInt32(position) }
        }
        self.positions = positions
    }
}
