import RowanSupport
import RowanTables

/// Without a key, pairs rows that have no equal but share at least half of their filled cells.
struct NearMatches {
    /// Past so many cells in unpaired rows, they stay removed and added.
    static let cellLimit = 20_000_000
    /// A value that more rows have says little about which of them is meant.
    private static let commonCount = 16

    private let olds: [UInt32]
    private let news: [UInt32]
    private let width: Int
    private let oldCells: [UInt64]
    private let newCells: [UInt64]

    typealias Side = (rows: [UInt32], store: RowStore, columns: [ComparedColumn])

    init(old: Side, new: Side, progress: WorkProgress) throws {
        func hashes(_ side: Side) throws -> [UInt64] {
            try side.rows.map { Int($0) }.flatMap { row in
                try progress.checkCancellation()
                return try side.store.batch(of: row).withCells { cells in
                    side.columns.map {
                        cells[row, $0.place ?? -1].isUnavailable
                            ? 0 : $0.contentHash(row: row, in: cells)
                    }
                }
            }
        }
        olds = old.rows
        news = new.rows
        width = old.columns.count
        oldCells = try hashes(old)
        newCells = try hashes(new)
    }

    /// The most alike go first, and of those the ones that are in the same place.
    func pair(in pairing: RowPairing, progress: WorkProgress) throws {
        guard width > 1 else { return }
        let index = oldCells.indices.filter { oldCells[$0] != 0 }.map {
            (hash: oldCells[$0], row: $0 / width)
        }.sorted { $0.hash < $1.hash }
        var found: [(share: Double, distance: Int, old: Int, new: Int)] = []
        var expected = 0
        for (new, row) in news.map({ Int($0) }).enumerated() {
            try progress.checkCancellation()
            // This is where the row would have been, had it been changed where it stood.
            expected = row == 0 ? 0 : (pairing.oldRow(of: row - 1) ?? expected) + 1
            let nearest = RowList.list(olds).count(before: expected)
            var candidates = Set((nearest - 2...nearest + 2).filter(olds.indices.contains))
            for hash in newCells[new * width..<(new + 1) * width] where hash != 0 {
                let start = (0..<index.count + 1).lastValue { index[$0 - 1].hash < hash }
                let holders = index[start...].prefix(Self.commonCount + 1).prefix {
                    $0.hash == hash
                }
                if holders.count <= Self.commonCount { candidates.formUnion(holders.map(\.row)) }
            }
            let scored = candidates.map {
                (
                    share: share(old: $0, new: new), distance: abs(Int(olds[$0]) - expected),
                    old: Int(olds[$0]), new: row
                )
            }
            found += scored.filter { $0.share >= 0.5 }.sorted(by: Self.isBetter).prefix(4)
        }
        for (_, _, old, new) in found.sorted(by: Self.isBetter)
        where pairing.newRow(of: old) == nil && pairing.oldRow(of: new) == nil {
            pairing.pair(old: old, new: new)
        }
    }

    private static func isBetter(_ one: (Double, Int, Int, Int), _ other: (Double, Int, Int, Int))
        -> Bool
    {
        (other.0, one.1, one.2, one.3) < (one.0, other.1, other.2, other.3)
    }

    private func share(old: Int, new: Int) -> Double {
        var filled = 0
        var same = 0
        for column in 0..<width {
            let before = oldCells[old * width + column]
            let after = newCells[new * width + column]
            if before != 0 || after != 0 { filled += 1 }
            if before != 0, before == after { same += 1 }
        }
        return Double(same) / Double(max(filled, 1))
    }
}
