import RowanSupport
import RowanTables
import Synchronization

/// A column of one snapshot as a dictionary and a code for each row.
final class CachedColumn: Sendable {
    /// Past so many new values, sorting them all again is quicker than placing each.
    private static let mostPlaced = 5000

    let column: Column
    let values: ByteStrings
    let codes: SharedBuffer<UInt32>
    /// The last sort of all the rows.
    let lastOrder = Mutex<ColumnOrder?>(nil)
    /// The counts of its values in all the rows, once they have been asked for.
    let wholeCounts = Mutex<ValueCounts?>(nil)
    private let id: ColumnID
    private let order: IdentityOrder
    private let edited: ValueRuns
    /// It is made when it is first needed, and may then be of an earlier, shorter dictionary.
    private let ranking: Mutex<SortedValues?>

    convenience init(
        _ id: ColumnID, of table: any VersionedTable, budget: Int, progress: WorkProgress
    ) throws {
        let dictionary = try ColumnDictionary(
            of: id, in: table, rows: .range(0..<table.rowCount), for: .caching(budget: budget),
            progress: progress)
        try self.init(
            id, of: table, values: dictionary.values,
            codes: dictionary.codes ?? SharedBuffer(count: 0), ranking: nil)
    }

    private init(
        _ id: ColumnID, of table: any VersionedTable, values: ByteStrings,
        codes: SharedBuffer<UInt32>,
        ranking: SortedValues?
    ) throws {
        column = table.columns[try table.requirePlace(of: id)]
        self.id = id
        self.values = values
        self.codes = codes
        order = table.order
        edited = table.editedValues(in: id)
        self.ranking = Mutex(ranking)
    }

    /// With room for its ranking, its order and its counts.
    var byteCount: Int { (keepsOrder ? 8 : 4) * codes.count + values.byteCount + 17 * values.count }
    var keepsOrder: Bool { 8 * codes.count + values.byteCount <= Limits.cachedBytes / 2 }

    /// The column of another snapshot, for which it reads only the cells that differ. Nil if those are many.
    func updated(to table: any VersionedTable, budget: Int, progress: WorkProgress) throws
        -> CachedColumn?
    {
        let ranking = table.column(id)?.isRead(like: column) == true ? ranking.withLock { $0 } : nil
        let changed = table.editedValues(in: id).changes(since: edited)
        if changed.isEmpty, order == table.order {
            return table.column(id) == column
                ? self
                : try CachedColumn(id, of: table, values: values, codes: codes, ranking: ranking)
        }
        let newCodes = try SharedBuffer<UInt32>(count: table.rowCount)
        let stale = RowList(
            copyCodes(to: newCodes, in: table.order).union(table.rows(of: changed.numbers)))
        guard stale.count <= max(table.rowCount / 8, 64), values.byteCount <= budget else {
            return nil
        }
        let added = try ColumnDictionary(
            of: id, in: table, rows: stale, for: .caching(budget: budget), progress: progress)
        if let codes = added.codes?.values {
            stale.forEach(in: stale.indices) {
                newCodes.values[$1] = UInt32(values.count) + codes[$0]
            }
        }
        var parts = [values, added.values].filter { $0.count > 0 }
        return try CachedColumn(
            id, of: table, values: ByteStrings(joining: &parts), codes: newCodes, ranking: ranking)
    }

    /// Nil for a column with so much different text that sorting it would outgrow the cache.
    func sortedValues(progress: WorkProgress) throws -> SortedValues? {
        let known = ranking.withLock { $0 }
        if let known, known.values.count == values.count { return known }
        let sorted: SortedValues
        if let known, values.count - known.values.count <= Self.mostPlaced {
            sorted = try known.extended(to: values, in: column, progress: progress)
        } else {
            let isText = !CellReader(column).isTyped
            guard !isText || 3 * values.byteCount + 30 * values.count <= Limits.cachedBytes else {
                return nil
            }
            sorted = try SortedValues(values, in: column, progress: progress)
        }
        ranking.withLock { $0 = sorted }
        return sorted
    }

    /// Returns the rows whose records this does not have.
    private func copyCodes(to newCodes: SharedBuffer<UInt32>, in newOrder: IdentityOrder)
        -> RangeSet<Int>
    {
        var copied: [Range<Int>] = []
        var position = 0
        for run in newOrder.runs(at: 0..<newCodes.count) {
            var placements: [IdentityOrder.Placement] = []
            order.addPlacements(of: run, to: &placements)
            for old in placements {
                let rows = old.numbers.shifted(by: position - run.lowerBound)
                _ = newCodes.values[rows].update(
                    fromContentsOf: UnsafeMutableBufferPointer(
                        rebasing: codes.values[old.positions]))
                copied.extend(with: rows)
            }
            position += run.count
        }
        return RangeSet(0..<newCodes.count).subtracting(RangeSet(copied))
    }
}
