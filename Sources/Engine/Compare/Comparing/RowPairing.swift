import CScan
import RowanExecution
import RowanSupport
import RowanTables

/// Which row of the new table each row of the old one has become.
package struct RowPairing: Sendable {
    private static let prefetchDistance = 16

    /// Each holds the other's row plus one, or zero.
    private var partnersOfOld: SharedBuffer<UInt32>
    private var partnersOfNew: SharedBuffer<UInt32>
    /// The rows that share their key, or with no key all their cells, with another row of either table.
    private(set) var repeatedOld: RowBits
    private(set) var repeatedNew: RowBits

    /// Among rows with one key, those that are the same are paired first, and then the others in their order. With
    /// `alignment`, that starts with the ones that have kept their place among their neighbours.
    init(
        old: RowHashes, new: RowHashes,
        alignment: (old: SharedBuffer<UInt64>, new: SharedBuffer<UInt64>)?, progress: WorkProgress
    ) throws {
        let olds = RowList.range(0..<old.rows.count)
        let news = RowList.range(0..<new.rows.count)
        partnersOfOld = try SharedBuffer(count: olds.count)
        partnersOfNew = try SharedBuffer(count: news.count)
        repeatedOld = RowBits(count: olds.count)
        repeatedNew = RowBits(count: news.count)
        var repeats = try pair(olds, with: news, by: (old.keys, new.keys), progress: progress)
        repeats.formUnion(try Self.index(.list(unpairedNew), by: new.keys).repeats)
        guard !repeats.isEmpty else { return }
        for row in olds { repeatedOld.insert(row, if: repeats.contains(old.keys.values[row])) }
        for row in news { repeatedNew.insert(row, if: repeats.contains(new.keys.values[row])) }
        guard old.keys !== old.rows || alignment != nil else { return }
        repeatedOld.forEachRow { partnersOfOld.values[$0] = 0 }
        repeatedNew.forEachRow { partnersOfNew.values[$0] = 0 }
        if let alignment { try alignRepeats(by: alignment, progress: progress) }
        for hashes in [(old.rows, new.rows), (old.keys, new.keys)] {
            try pair(
                .list(repeatedOld.ascending.filter { newRow(of: Int($0)) == nil }),
                with: .list(repeatedNew.ascending.filter { oldRow(of: Int($0)) == nil }),
                by: hashes, progress: progress)
        }
    }

    @inline(__always) package func newRow(of old: Int) -> Int? {
        partnersOfOld.values[old] == 0 ? nil : Int(partnersOfOld.values[old]) - 1
    }

    @inline(__always) package func oldRow(of new: Int) -> Int? {
        partnersOfNew.values[new] == 0 ? nil : Int(partnersOfNew.values[new]) - 1
    }

    package func isRepeated(oldRow: Int) -> Bool { repeatedOld.contains(oldRow) }

    var unpairedOld: [UInt32] { Self.zeros(in: partnersOfOld) }

    var unpairedNew: [UInt32] { Self.zeros(in: partnersOfNew) }

    /// The fewest paired rows of the old table that, put back, would leave the others in their old order.
    package var movedOldRows: RangeSet<Int> {
        RowAlignment.moved(among: (0..<partnersOfNew.count).lazy.compactMap(oldRow))
    }

    /// From the new table to the old.
    var reversed: RowPairing {
        var result = self
        swap(&result.partnersOfOld, &result.partnersOfNew)
        swap(&result.repeatedOld, &result.repeatedNew)
        return result
    }

    func pair(old: Int, new: Int) {
        partnersOfOld.values[old] = UInt32(new + 1)
        partnersOfNew.values[new] = UInt32(old + 1)
    }

    /// Pairs equal rows between each two that are paired already and have not moved.
    private func alignRepeats(
        by hashes: (old: SharedBuffer<UInt64>, new: SharedBuffer<UInt64>), progress: WorkProgress
    ) throws {
        let moved = movedOldRows
        var start = (old: 0, new: 0)
        for end in 0...partnersOfNew.count {
            guard let oldEnd = end < partnersOfNew.count ? oldRow(of: end) : partnersOfOld.count,
                !moved.contains(oldEnd)
            else { continue }
            defer { start = (oldEnd + 1, end + 1) }
            guard start.old < oldEnd, start.new < end else { continue }
            try progress.checkCancellation()
            let olds = (start.old..<oldEnd).filter(repeatedOld.contains)
            let news = (start.new..<end).filter(repeatedNew.contains)
            RowAlignment.forEachMatch(
                olds.map { hashes.old.values[$0] }, news.map { hashes.new.values[$0] }
            ) {
                pair(old: olds[$0], new: news[$1])
            }
        }
    }

    private static func zeros(in partners: SharedBuffer<UInt32>) -> [UInt32] {
        var rows: [UInt32] = []
        for (row, partner) in partners.values.enumerated() where partner == 0 {
            rows.append(UInt32(row))
        }
        return rows
    }

    /// Open addressing. A slot has the top half of a hash and its first row plus one, and `next` leads from each row
    /// to the next with that hash.
    private static func index(_ rows: RowList, by hashes: SharedBuffer<UInt64>) throws -> (
        slots: SharedBuffer<UInt64>, next: SharedBuffer<UInt32>, repeats: Set<UInt64>
    ) {
        let table = try SharedBuffer<UInt64>(
            count: 1 << (Int.bitWidth - (rows.count * 3 / 2 + 1).leadingZeroBitCount))
        let links = try SharedBuffer<UInt32>(count: hashes.count)
        let slots = table.values
        let next = links.values
        let hashes = hashes.values
        var repeats = Set<UInt64>()
        for index in rows.indices.reversed() {
            if index >= prefetchDistance {
                prefetch(hashes[rows[index &- prefetchDistance]], in: slots)
            }
            let row = rows[index]
            let slot = slot(for: hashes[row], in: slots, hashes: hashes)
            if slots[slot] != 0 {
                next[row] = UInt32(truncatingIfNeeded: slots[slot])
                if next[Int(next[row]) - 1] == 0 { repeats.insert(hashes[row]) }
            }
            slots[slot] = hashes[row] & ~0xFFFF_FFFF | UInt64(row + 1)
        }
        return (table, links, repeats)
    }

    @inline(__always)
    private static func prefetch(_ hash: UInt64, in slots: UnsafeMutableBufferPointer<UInt64>) {
        scan_prefetch(
            slots.baseAddress?.advanced(by: Int(truncatingIfNeeded: hash) & (slots.count &- 1)))
    }

    /// The slot that has the hash, or the free one where it belongs.
    @inline(__always)
    private static func slot(
        for hash: UInt64, in slots: UnsafeMutableBufferPointer<UInt64>,
        hashes: UnsafeMutableBufferPointer<UInt64>
    ) -> Int {
        var slot = Int(truncatingIfNeeded: hash) & (slots.count &- 1)
        while slots[slot] != 0,
            slots[slot] >> 32 != hash >> 32 || hashes[Int(slots[slot] & 0xFFFF_FFFF) &- 1] != hash
        {
            slot = (slot &+ 1) & (slots.count &- 1)
        }
        return slot
    }

    /// Pairs rows with equal hashes in their order. Returns the hashes that were met more than once on a side.
    @discardableResult
    private func pair(
        _ olds: RowList, with news: RowList,
        by hashes: (old: SharedBuffer<UInt64>, new: SharedBuffer<UInt64>), progress: WorkProgress
    ) throws -> Set<UInt64> {
        let (table, links, repeatsAmongOld) = try Self.index(olds, by: hashes.old)
        var repeats = repeatsAmongOld
        defer { withExtendedLifetime((table, links)) {} }
        let slots = table.values
        let next = links.values
        let oldHashes = hashes.old.values
        let newHashes = hashes.new.values
        let ofOld = partnersOfOld.values
        let ofNew = partnersOfNew.values
        let hasChains = !repeats.isEmpty
        for index in news.indices {
            if index & 0xFFFF == 0 { try progress.checkCancellation() }
            if index &+ Self.prefetchDistance < news.count {
                Self.prefetch(newHashes[news[index &+ Self.prefetchDistance]], in: slots)
                let soon = Int(
                    slots[
                        Int(truncatingIfNeeded: newHashes[news[index &+ Self.prefetchDistance / 2]])
                            & (slots.count &- 1)] & 0xFFFF_FFFF)
                scan_prefetch(oldHashes.baseAddress?.advanced(by: max(soon &- 1, 0)))
                scan_prefetch(ofOld.baseAddress?.advanced(by: max(soon &- 1, 0)))
            }
            let new = news[index]
            let slot = Self.slot(for: newHashes[new], in: slots, hashes: oldHashes)
            guard slots[slot] != 0, case let old = Int(slots[slot] & 0xFFFF_FFFF) &- 1 else {
                continue
            }
            guard ofOld[old] == 0 else {
                repeats.insert(newHashes[new])
                continue
            }
            ofOld[old] = UInt32(truncatingIfNeeded: new &+ 1)
            ofNew[new] = UInt32(truncatingIfNeeded: old &+ 1)
            if hasChains, next[old] != 0 {
                slots[slot] = slots[slot] & ~0xFFFF_FFFF | UInt64(next[old])
            }
        }
        return repeats
    }
}
