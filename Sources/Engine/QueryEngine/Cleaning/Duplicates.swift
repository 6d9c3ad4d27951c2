import FileSupport
import TableCore

/// The records that have the same texts as another in some columns.
package struct Duplicates: Sendable {
    /// With the first of each kind.
    package let all: RangeSet<Int>
    /// All but the first of each kind, in the order of the table.
    package let repeats: RangeSet<Int>
    /// How many of the repeats have nothing in any of the columns.
    package let emptyRepeatCount: Int

    /// `rows` are of `table`, and may be restated in another order.
    package init(
        by columns: [ColumnID], among rows: RowSubset, of table: any Table, progress: WorkProgress
    ) throws {
        try table.requireQueryable()
        let (source, places) = (rows.table, try columns.map(table.requirePlace))
        func scan(_ rows: RowList, progress: WorkProgress) -> Scan {
            Scan(table: source, rows: rows, columns: ColumnSet(columns), progress: progress)
        }
        // Comparing hashes first spares keeping the text of the rows that are plainly alone.
        let (ascending, hashes) = (
            rows.ascendingRows, try SharedBuffer<UInt32>(count: source.rowCount)
        )
        try scan(ascending, progress: progress.part(0, 0.5)).run { _ in
            Hashing(places: places, hashes: hashes)
        }
        let candidates = Self.rows(ascending, sharing: hashes)
        let found = Accumulator((texts: ValueTable(), kinds: [UInt32]()))
        try scan(.list(candidates), progress: progress.part(0.5, 0.9)).run { _ in
            Comparing(places: places, found: found)
        }

        let (kinds, order, sourceOrder) = (found.value.kinds, table.order, source.order)
        let tableRows =
            order == sourceOrder
            ? candidates
            : candidates.map { UInt32(order.position(of: sourceOrder.number(at: Int($0))) ?? 0) }
        var ends = [(first: UInt32, last: UInt32)](
            repeating: (.max, 0), count: found.value.texts.values.count)
        for (row, kind) in zip(tableRows, kinds) {
            ends[Int(kind)] = (
                min(ends[Int(kind)].first, row), max(ends[Int(kind)].last, row)
            )
        }
        let emptyKind = [UInt8](repeating: 0, count: 4 * places.count).withUnsafeBufferPointer(
            found.value.texts.knownNumber)
        var (all, repeats) = (RowBits(count: table.rowCount), RowBits(count: table.rowCount))
        for (row, kind) in zip(tableRows, kinds) {
            all.insert(Int(row), if: ends[Int(kind)].first != ends[Int(kind)].last)
            repeats.insert(Int(row), if: row != ends[Int(kind)].first)
        }
        self.all = order.numbers(at: all.ranges)
        self.repeats = order.numbers(at: repeats.ranges)
        emptyRepeatCount = emptyKind.map { empty in kinds.count { $0 == empty } - 1 } ?? 0
    }

    /// The rows whose hash another has too, and a few more.
    private static func rows(_ rows: RowList, sharing hashes: SharedBuffer<UInt32>) -> [UInt32] {
        let size = min(16 * rows.count + 1, 1 << 32)
        var (seen, repeated) = (RowBits(count: size), RowBits(count: size))
        func slot(_ row: Int) -> Int { Int((UInt64(hashes.values[row]) &* UInt64(size)) >> 32) }
        rows.forEach(in: rows.indices) { _, row in
            repeated.insert(slot(row), if: seen.contains(slot(row)))
            seen.insert(slot(row))
        }
        var found: [UInt32] = []
        rows.forEach(in: rows.indices) { _, row in
            if repeated.contains(slot(row)) { found.append(UInt32(row)) }
        }
        return found
    }

    private struct Hashing: ScanWorker {
        let places: [Int]
        let hashes: SharedBuffer<UInt32>
        let outcome: Void = ()

        func visit(_ rows: inout [Int], in cells: BatchCells) {
            for row in rows {
                let hash = places.reduce(0 as UInt64) {
                    ($0 &* 0x9E37_79B9_7F4A_7C15) &+ cells[row, $1].withComposed(\.quickHash)
                }
                hashes.values[row] = UInt32(hash >> 32)
            }
        }
    }

    private struct Comparing: ScanWorker {
        let places: [Int]
        let found: Accumulator<(texts: ValueTable, kinds: [UInt32])>
        let outcome: Void = ()
        var texts = ByteStrings()
        var text: [UInt8] = []

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
            for row in rows {
                text.removeAll(keepingCapacity: true)
                for place in places {
                    cells[row, place].withComposed { cell in
                        withUnsafeBytes(of: UInt32(truncatingIfNeeded: cell.count)) { text += $0 }
                        text += cell
                    }
                }
                text.withUnsafeBufferPointer { texts.append($0) }
            }
        }

        mutating func deliver() {
            var all = exchange(&found.value, with: (ValueTable(), []))
            for index in 0..<texts.count {
                all.kinds.append(UInt32(texts.withValue(index) { all.texts.number(of: $0) }))
            }
            found.value = all
            texts = ByteStrings()
        }
    }
}
