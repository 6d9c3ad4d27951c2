/// All the rows in the order of one column, with ties as in the table.
struct ColumnOrder: Sendable {
    let rows: SharedBuffer<UInt32>
    let isDescending: Bool
    /// Where the rows of each rank end.
    private let ends: SharedBuffer<UInt32>

    init(by keys: CountingSort.Keys<UInt32>, isDescending: Bool) throws {
        rows = try SharedBuffer(count: keys.codes.count)
        ends = try CountingSort.distribute(nil, to: rows, by: keys)
        self.isDescending = isDescending
    }

    /// The other direction has the same runs of ties, so it only copies those.
    init(reversing other: ColumnOrder, of values: SortedValues) throws {
        rows = try SharedBuffer(count: other.rows.count)
        ends = try SharedBuffer(count: other.ends.count)
        isDescending = !other.isDescending
        let oldRows = other.rows.values
        let oldEnds = other.ends.values
        let rows = rows.values
        let ends = ends.values
        let filledCount = values.filledCount
        var next = 0
        for rank in ends.indices {
            let old = values.descending(rank, filledCount: filledCount)
            for position in Int(old == 0 ? 0 : oldEnds[old - 1])..<Int(oldEnds[old]) {
                rows[next] = oldRows[position]
                next &+= 1
            }
            ends[rank] = UInt32(next)
        }
    }
}
