import FileSupport
import TableCore

/// A hash of each row's key, and of all its compared cells. Rows with equal hashes are taken for equal. With 64
/// bits and a seed that is new in each run, one changed row in 10^19 would be missed.
struct RowHashes: Sendable {
    /// Which columns go into a hash. Both tables give a pair of columns the same salt.
    typealias Columns = [(place: Int, salt: UInt64)]

    private struct Worker: ScanWorker {
        let key: Columns
        let others: Columns
        let hashes: RowHashes
        let outcome: Void = ()

        func visit(_ rows: inout [Int], in cells: BatchCells) {
            let (keys, wholes, hasKey) = (hashes.keys.values, hashes.rows.values, !key.isEmpty)
            key.withUnsafeBufferPointer { key in
                others.withUnsafeBufferPointer { others in
                    for row in rows {
                        var hash = UInt64(0)
                        for (place, salt) in key { hash &+= cells[row, place].hash(salt: salt) }
                        if hasKey { keys[row] = hash }
                        for (place, salt) in others { hash &+= cells[row, place].hash(salt: salt) }
                        wholes[row] = hash
                    }
                }
            }
        }
    }

    /// With no key, these are the hashes of the rows.
    let keys: SharedBuffer<UInt64>
    let rows: SharedBuffer<UInt64>

    init(of table: any Table, key: Columns, others: Columns, progress: WorkProgress) throws {
        try table.requireQueryable()
        rows = try SharedBuffer(count: table.rowCount)
        keys = key.isEmpty ? rows : try SharedBuffer(count: table.rowCount)
        try Scan(table: table, rows: .range(0..<table.rowCount), progress: progress).run {
            [self] _ in Worker(key: key, others: others, hashes: self)
        }
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// It is zero for an empty cell, so that a column which a table lacks hashes like an empty one.
    @inline(__always)
    func hash(salt: UInt64) -> UInt64 {
        guard count > 0 else { return 0 }
        func mix(_ first: UInt64, _ second: UInt64) -> UInt64 {
            let product = (first ^ salt).multipliedFullWidth(
                by: second ^ (salt &* 0x9E37_79B9_7F4A_7C15))
            return product.high ^ product.low
        }
        let (first, last) = ends
        var (hash, offset) = (mix(first, last), 8)
        while offset < count &- 8 {
            hash = mix(
                hash,
                UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: offset, as: UInt64.self))
            offset &+= 8
        }
        return mix(hash, UInt64(truncatingIfNeeded: count))
    }
}
