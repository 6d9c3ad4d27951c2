import RowanSupport
import RowanTables

/// The subtotals of a count of distinct texts. It lists a digest and a group for each cell, so it needs neither the texts nor their order.
struct DistinctTexts: Subtotals {
    private static let digester = CellDigester()
    private static let recentCount = 1 << 13
    /// An odd number with no pattern in its bits, by which a group's number changes a digest.
    private static let spread: UInt128 = 0x9E37_79B9_7F4A_7C15_F39C_C061

    private(set) var leftOut = CellTally()
    private let place: Int
    private var groupCount = 0
    /// A digest's low bits are its group, counted from `firstGroup`.
    private var lists: [(digests: [UInt128], firstGroup: Int)] = []
    /// Some that have been listed. With few different texts, they keep the lists short.
    private var recent = [UInt128](repeating: 0, count: recentCount)

    init(place: Int) { self.place = place }

    mutating func add(_ rows: [Int], to groups: [Int], of groupCount: Int, in cells: BatchCells) {
        self.groupCount = groupCount
        let digester = Self.digester
        var digests: [UInt128] = []
        digests.reserveCapacity(rows.count)
        for (row, group) in zip(rows, groups) {
            let cell = cells[row, place]
            guard cell.hasContent else {
                if cell.isUnavailable { leftOut.add(cell, row: row) }
                continue
            }
            let digest =
                (cells.kind(row: row, column: place) == .blob
                    ? cells.withKeyText(row: row, column: place, digester.digest)
                    : digester.digest(of: cell))
                | UInt128(UInt32(truncatingIfNeeded: group))
            let slot = (Int(truncatingIfNeeded: digest >> 64) &+ group) & (Self.recentCount - 1)
            if recent[slot] != digest { digests.append(digest) }
            recent[slot] = digest
        }
        lists.append((digests.count * 2 < rows.count ? digests.map { $0 } : digests, 0))
    }

    mutating func append(_ other: DistinctTexts) {
        lists += other.lists.map { ($0.digests, groupCount) }
        groupCount += other.groupCount
        leftOut = leftOut.adding(other.leftOut)
    }

    func figures(of unions: [Int32], count: Int) throws -> ByteStrings {
        let shares = try DigestSet.withShares(capacity: lists.reduce(0) { $0 + $1.digests.count }) {
            set in
            var sizes = [Int](repeating: 0, count: count)
            for (digests, firstGroup) in lists {
                try set.insert(count: digests.count) { index in
                    let group = UInt32(truncatingIfNeeded: digests[index])
                    guard let union = UInt32(exactly: unions[firstGroup &+ Int(group)]) else {
                        return 0
                    }
                    return (digests[index] >> 32 &+ UInt128(union) &* Self.spread) << 32
                        | UInt128(union)
                } visit: { union, first in
                    sizes[Int(union)] &+= first == nil ? 1 : 0
                }
            }
            return sizes
        }
        return (0..<count).reduce(into: ByteStrings()) { texts, union in
            texts.append(String(shares.reduce(0) { $0 + $1[union] }))
        }
    }
}
