import RowanSupport
import RowanTables

extension Export {
    private struct NullEncoder: RowEncoder {
        let places: [Int]

        func encode(row: Int, of cells: BatchCells, at position: Int, to sink: inout ByteSink) {
            sink.reserve(places.count)
            for place in places {
                sink.put(UInt8(cells.kind(row: row, column: place) == .null ? 1 : 0))
            }
        }
    }

    /// For each cell that it writes, row by row, whether that is a null. Its text does not tell.
    package func nulls(progress: WorkProgress) throws -> [Bool] {
        let places = try places()
        let headerCount = style.hasHeader && table.schema.hasHeader ? places.count : 0
        let found = Locked([Bool](repeating: false, count: headerCount))
        _ = try encodeRows(with: NullEncoder(places: places), progress: progress) {
            bytes in
            found.withLock { $0 += bytes.lazy.map { $0 == 1 } }
        }
        return found.value
    }
}
