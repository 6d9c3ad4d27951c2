import RowanCompare

/// A stretch of our rows or columns that they have put in another order. Moves that do not overlap are in different
/// stretches, so each side's can be kept.
struct Reordering: Sendable {
    /// Our positions.
    let positions: Range<Int>
    /// The same in their order. Those that they lack stay behind the last one that has not moved.
    let order: [Int]
    /// The positions that all three tables have, in the order of each.
    let shared: (base: [Int], ours: [Int], theirs: [Int])

    /// Whether we have given the stretch yet another order.
    var isConflict: Bool { shared.ours != shared.base }

    /// `items` has our position and theirs of all that the three tables share, in the order of the base.
    static func all(among items: [(ours: Int, theirs: Int)]) -> [Reordering] {
        let ours = items.indices.sorted { items[$0].ours < items[$1].ours }
        let theirs = items.indices.sorted { items[$0].theirs < items[$1].theirs }
        var found: [Reordering] = []
        var start = 0
        var reach = 0
        for index in items.indices {
            reach = max(reach, ours[index], theirs[index])
            guard reach == index else { continue }
            let stretch = start...index
            start = index + 1
            guard theirs[stretch] != ours[stretch], !theirs[stretch].elementsEqual(stretch) else {
                continue
            }
            found.append(
                Reordering(
                    base: stretch.map { items[$0].ours },
                    ours: ours[stretch].map { items[$0].ours },
                    theirs: theirs[stretch].map { items[$0].ours }))
        }
        return found
    }

    /// All of `count` positions, in the order that some reorderings give them.
    static func order(of count: Int, after reorderings: [Reordering]) -> [Int] {
        var order = Array(0..<count)
        for reordering in reorderings {
            order.replaceSubrange(reordering.positions, with: reordering.order)
        }
        return order
    }

    private init(base: [Int], ours: [Int], theirs: [Int]) {
        shared = (base, ours, theirs)
        positions = ours[0]..<ours[ours.count - 1] + 1
        let moved = RowAlignment.moved(among: theirs)
        var followers: [Int?: [Int]] = [:]
        var leader: Int?
        for (position, next) in zip(ours, ours.dropFirst()) {
            if !moved.contains(position) { leader = position }
            if position + 1 < next { followers[leader, default: []] += position + 1..<next }
        }
        order = (followers[nil] ?? []) + theirs.flatMap { [$0] + (followers[$0] ?? []) }
    }
}
