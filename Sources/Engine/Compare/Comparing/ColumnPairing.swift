import RowanExecution
import RowanSupport
import RowanTables

/// Which column of the new table each column of the old one has become.
package struct ColumnPairing: Sendable {
    /// A column by its place in each table. It has at least one.
    package struct Pair: Hashable, Sendable {
        package let old: Int?
        package let new: Int?
    }

    /// Keeps the smallest hashes of each column's values. Two columns share about as many of those as of all.
    private struct SketchWorker: ScanWorker {
        static let size = 128

        let places: [Int]
        var outcome: [[UInt64]]

        mutating func visit(_ rows: inout [Int], in cells: BatchCells) {
            for (index, place) in places.enumerated() {
                var smallest = exchange(&outcome[index], with: [])
                for row in rows {
                    let hash = cells[row, place].hash(salt: 0xD6E8_FEB8_6659_FD93)
                    guard hash != 0, smallest.count < Self.size || hash < smallest[Self.size - 1]
                    else { continue }
                    let position = (0..<smallest.count + 1).lastValue { smallest[$0 - 1] < hash }
                    guard position == smallest.count || smallest[position] != hash else { continue }
                    smallest.insert(hash, at: position)
                    if smallest.count > Self.size { smallest.removeLast() }
                }
                outcome[index] = smallest
            }
        }
    }

    /// With more columns than this left over on a side, none is taken for renamed.
    private static let leftoverLimit = 300

    /// In the new table's order, with each removed column after the one that it followed.
    package private(set) var pairs: [Pair] = []
    /// The pairs whose names have nothing in common, and that only their values suggest.
    private(set) var guessed: Set<Pair> = []
    private var newPlaces: [Int?]

    /// By name alone.
    package init(old: any Table, new: any Table) {
        newPlaces = old.columns.map { _ in nil }
        for (own, other) in NameMatch(new, to: old).pairs {
            old.place(of: own).map { newPlaces[$0] = new.place(of: other) }
        }
        // A table with no header has only the order of its columns to go by.
        if !old.schema.hasHeader || !new.schema.hasHeader {
            newPlaces = old.columns.indices.map { $0 < new.columns.count ? $0 : nil }
        }
        arrange(newCount: new.columns.count)
    }

    package var common: [Pair] { pairs.filter { $0.old != nil && $0.new != nil } }

    package func newPlace(of old: Int) -> Int? { newPlaces[old] }

    /// The fewest columns that, put back, would leave the others in their old order.
    package var moved: [Pair] {
        let common = common
        let numbers = RowAlignment.moved(among: common.compactMap(\.old))
        return common.filter { $0.old.map(numbers.contains) == true }
    }

    /// From the new table to the old.
    var reversed: ColumnPairing {
        var result = self
        result.newPlaces = Array(repeating: nil, count: pairs.count { $0.new != nil })
        for pair in pairs { pair.new.map { result.newPlaces[$0] = pair.old } }
        result.arrange(newCount: newPlaces.count)
        return result
    }

    /// Pairs the columns that are left over, where they hold much the same values.
    mutating func guessRenames(old: any Table, new: any Table, progress: WorkProgress) throws {
        let removed = pairs.filter { $0.new == nil }.compactMap(\.old)
        let added = pairs.filter { $0.old == nil }.compactMap(\.new)
        guard [removed, added].allSatisfy({ (1...Self.leftoverLimit).contains($0.count) }) else {
            return
        }
        let before = try Self.sketches(of: removed, in: old, progress: progress)
        let after = try Self.sketches(of: added, in: new, progress: progress)
        let candidates = zip(removed, before).flatMap { old, oldSketch in
            zip(added, after).map { new, newSketch in
                let either = oldSketch.union(newSketch).sorted().prefix(SketchWorker.size)
                let share =
                    either.isEmpty
                    ? (old == new ? 0.5 : 0)
                    : Double(either.count { oldSketch.contains($0) && newSketch.contains($0) })
                        / Double(either.count)
                return (share: share, old: old, new: new)
            }
        }
        var taken = Set<Int>()
        for (_, old, new) in candidates.filter({ $0.share > 0.3 }).sorted(by: {
            ($1.share, abs($0.old - $0.new)) < ($0.share, abs($1.old - $1.new))
        })
        where newPlaces[old] == nil && taken.insert(new).inserted {
            newPlaces[old] = new
            guessed.insert(Pair(old: old, new: new))
        }
        arrange(newCount: new.columns.count)
    }

    /// For tables with no names, one of which has more columns. Those that their values do not pair go by place.
    mutating func pairByValues(old: any Table, new: any Table, progress: WorkProgress) throws {
        separate(common)
        try guessRenames(old: old, new: new, progress: progress)
        guessed = []
        let taken = Set(newPlaces.compactMap { $0 })
        for place in newPlaces.indices.prefix(new.columns.count)
        where newPlaces[place] == nil && !taken.contains(place) {
            newPlaces[place] = place
        }
        arrange(newCount: new.columns.count)
    }

    /// A member that has moved into another object is removed and added, since a new name cannot take it there.
    package mutating func separateMovedMembers(old: any Table, new: any Table) {
        separate(
            common.filter { pair in
                pair.old.map { old.columns[$0].keyPath.dropLast() }
                    != pair.new.map { new.columns[$0].keyPath.dropLast() }
            })
    }

    mutating func separate(_ wrong: [Pair]) {
        for pair in wrong { pair.old.map { newPlaces[$0] = nil } }
        guessed.subtract(wrong)
        arrange(newCount: pairs.count { $0.new != nil })
    }

    private static func sketches(of places: [Int], in table: any Table, progress: WorkProgress)
        throws -> [Set<UInt64>]
    {
        let scan = Scan(
            table: table, rows: .range(0..<table.rowCount),
            columns: ColumnSet(places.map { table.columnIDs[$0] }), progress: progress)
        let parts = try scan.run { _ in
            SketchWorker(places: places, outcome: places.map { _ in [] })
        }
        return places.indices.map { index in
            Set(Set(parts.flatMap { $0[index] }).sorted().prefix(SketchWorker.size))
        }
    }

    private mutating func arrange(newCount: Int) {
        var oldPlaces = [Int?](repeating: nil, count: newCount)
        var removedAfter = [Int: [Pair]]()
        var previous = -1
        for (old, new) in newPlaces.enumerated() {
            if let new {
                oldPlaces[new] = old
                previous = new
            } else {
                removedAfter[previous, default: []].append(Pair(old: old, new: nil))
            }
        }
        pairs =
            (removedAfter[-1] ?? [])
            + (0..<newCount).flatMap {
                [Pair(old: oldPlaces[$0], new: $0)] + (removedAfter[$0] ?? [])
            }
    }
}
