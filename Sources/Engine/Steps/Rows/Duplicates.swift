import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// The records that have the same texts as another in some columns.
///
/// A null is not an empty text, and a formula with no result is the same as nothing else.
package struct Duplicates: Sendable {
    /// With the first of each kind. It is worked out each time that it is asked for.
    package var all: RangeSet<Int> { order.numbers(at: allRows.ranges) }
    /// All but the first of each kind, in the order of the table.
    package let repeats: RangeSet<Int>
    package let repeatCount: Int
    /// How many of the repeats have nothing in any of the columns.
    package let emptyRepeatCount: Int
    /// Says which rows could not be compared.
    package let findings: [Finding]
    private let allRows: RowBits
    private let order: IdentityOrder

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
        let tallies = try scan(ascending, progress: progress.part(0, 0.5)).run { _ in
            Hashing(places: places, hashes: hashes, outcome: places.map { _ in CellTally() })
        }
        findings = columns.enumerated().compactMap { index, id in
            CellTally(tallies.map { $0[index] }).unavailable(id: id, named: table.label(of: id))?
                .reworded { tr("%s. Those rows cannot be compared, and are no duplicates", $0) }
        }
        let candidates = Self.rows(ascending, sharing: hashes)
        let found = Locked((texts: ValueTable(), kinds: [UInt32](), isEmpty: [Bool]()))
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

        var (all, repeats) = (RowBits(count: table.rowCount), RowBits(count: table.rowCount))
        for (row, kind) in zip(tableRows, kinds) {
            all.insert(Int(row), if: ends[Int(kind)].first != ends[Int(kind)].last)
            repeats.insert(Int(row), if: row != ends[Int(kind)].first)
        }
        allRows = all
        self.order = order
        repeatCount = repeats.count
        self.repeats = order.numbers(at: repeats.ranges)
        emptyRepeatCount = zip(tableRows, found.value.isEmpty).count {
            $1 && repeats.contains(Int($0))
        }
    }

    /// The rows whose hash another has too, and a few more.
    private static func rows(_ rows: RowList, sharing hashes: SharedBuffer<UInt32>) -> [UInt32] {
        let size = min(16 * rows.count + 1, 1 << 32)
        var (seen, repeated) = (RowBits(count: size), RowBits(count: size))
        defer { withExtendedLifetime(hashes) {} }
        let values = hashes.values
        func slot(_ row: Int) -> Int { Int((UInt64(values[row]) &* UInt64(size)) >> 32) }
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
        /// The unavailable cells of each column.
        var outcome: [CellTally]

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
            for (index, place) in places.enumerated() where !cells.kinds.isEmpty {
                for row in rows where cells[row, place].isUnavailable {
                    outcome[index].add(cells[row, place], row: row)
                }
            }
            let hashes = hashes.values
            places.withUnsafeBufferPointer { places in
                for row in rows {
                    var hash: UInt64 = 0
                    for place in places {
                        hash =
                            (hash &* 0x9E37_79B9_7F4A_7C15)
                            &+ cells[row, place].withComposed { $0.quickHash }
                    }
                    hashes[row] = UInt32(hash >> 32)
                }
            }
        }
    }

    private struct Comparing: ScanWorker {
        let places: [Int]
        let found: Locked<(texts: ValueTable, kinds: [UInt32], isEmpty: [Bool])>
        let outcome: Void = ()
        var texts = ByteStrings()
        var isEmpty: [Bool] = []

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
            var text = ByteSink()

            for row in rows {
                text.count = 0
                var isBlank = true
                for place in places {
                    let cell = cells[row, place]
                    cell.withComposed { composed in
                        text.reserve(composed.count &+ 48)
                        text.put(value: UInt32(truncatingIfNeeded: composed.count))
                        text.put(composed, within: cells.text)
                    }
                    text.put(cells.kind(row: row, column: place).rawValue)
                    if cell.isUnavailable { text.put(value: row) }
                    isBlank = isBlank && cell.isBlank
                }
                isEmpty.append(isBlank)
                texts.append(text.bytes)
            }
        }

        mutating func deliver() {
            found.withLock { all in
                all.isEmpty += exchange(&isEmpty, with: [])
                all.kinds += all.texts.numbers(of: texts).map { UInt32($0) }
            }
            texts = ByteStrings()
        }
    }
}
