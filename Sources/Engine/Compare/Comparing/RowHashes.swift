import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// A hash of each row's key, and of all its compared cells. Rows with equal hashes are taken for equal. With 64
/// bits and a seed that is new in each run, one changed row in 10^19 would be missed.
struct RowHashes: Sendable {
    private struct Worker: ScanWorker {
        let matched: [ComparedColumn]
        let others: [ComparedColumn]
        let isKey: Bool
        let hashes: RowHashes
        let outcome: Void = ()

        func visit(_ rows: inout [Int], in cells: BatchCells) throws {
            guard (matched + others).allSatisfy({ $0.isPlain(in: cells) }) else {
                return try hashInFull(rows, in: cells)
            }
            let keys = hashes.keys.values
            let wholes = hashes.rows.values
            Self.places(of: matched).withUnsafeBufferPointer { matched in
                Self.places(of: others).withUnsafeBufferPointer { others in
                    for row in rows {
                        var hash = UInt64(0)
                        for (place, salt) in matched { hash &+= cells[row, place].hash(salt: salt) }
                        keys[row] = hash
                        for (place, salt) in others { hash &+= cells[row, place].hash(salt: salt) }
                        wholes[row] = hash
                    }
                }
            }
        }

        private func hashInFull(_ rows: [Int], in cells: BatchCells) throws {
            for row in rows {
                var hash = UInt64(0)
                for column in matched {
                    if isKey, cells[row, column.place ?? -1].isUnavailable {
                        throw DataError.refused(
                            tr(
                                "The key of row %s is a formula with no result. Choose another key",
                                (row + 1).grouped))
                    }
                    hash &+= column.contentHash(row: row, in: cells)
                }
                hashes.keys.values[row] = hash
                for column in matched { hash &+= column.formHash(row: row, in: cells) }
                for column in others {
                    hash &+= column.contentHash(row: row, in: cells)
                    hash &+= column.formHash(row: row, in: cells)
                }
                hashes.rows.values[row] = hash
            }
        }

        private static func places(of columns: [ComparedColumn]) -> [(place: Int, salt: UInt64)] {
            columns.compactMap { column in column.place.map { ($0, column.salt) } }
        }
    }

    /// Of the cells that rows are matched by. Their forms do not count, so a key is still found when its type changes.
    let keys: SharedBuffer<UInt64>
    let rows: SharedBuffer<UInt64>

    /// `matched` are the key's columns if `isKey`. With `matchesWholeRows`, the hashes of the keys are those of the rows.
    init(
        of table: any Table, matched: [ComparedColumn], others: [ComparedColumn], isKey: Bool,
        matchesWholeRows: Bool, progress: WorkProgress
    ) throws {
        try table.requireQueryable()
        rows = try SharedBuffer(count: table.rowCount)
        keys = matchesWholeRows ? rows : try SharedBuffer(count: table.rowCount)
        try Scan(table: table, rows: .range(0..<table.rowCount), progress: progress).run {
            [self] _ in Worker(matched: matched, others: others, isKey: isKey, hashes: self)
        }
    }
}
