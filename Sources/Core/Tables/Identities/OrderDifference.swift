/// The numbers that were removed, added and moved between two orders.
package struct OrderDifference: Sendable {
    package private(set) var removed = RangeSet<Int>()
    package private(set) var added = RangeSet<Int>()
    /// As few as explain the new order.
    package private(set) var moved = RangeSet<Int>()

    package init(from old: IdentityOrder, to new: IdentityOrder) {
        guard old != new else { return }
        let before = old.allNumbers
        let after = new.allNumbers
        removed = before.without(after)
        added = after.without(before)
        moved = Self.moved(from: old, to: new)
    }

    /// As few numbers as explain the new order.
    package static func moved(from old: IdentityOrder = .unchanged, to new: IdentityOrder)
        -> RangeSet<Int>
    {
        guard !old.isRising || !new.isRising else { return RangeSet() }
        var shared: [IdentityOrder.Placement] = []
        for run in new.runs { old.addPlacements(of: run, to: &shared) }
        return outOfOrder(shared)
    }

    /// All but the heaviest chain of pieces whose old positions rise, which a Fenwick tree finds.
    private static func outOfOrder(_ pieces: [IdentityOrder.Placement]) -> RangeSet<Int> {
        guard zip(pieces, pieces.dropFirst()).contains(where: { $0.position > $1.position }) else {
            return RangeSet()
        }
        var ranks = [Int](repeating: 0, count: pieces.count)
        let rising = pieces.indices.sorted { pieces[$0].position < pieces[$1].position }
        for (rank, index) in zip(1..., rising) { ranks[index] = rank }

        var best = [(weight: Int, last: Int)](repeating: (0, -1), count: pieces.count + 1)
        func heaviest(upTo rank: Int) -> (weight: Int, last: Int) {
            var found = best[0]
            var node = rank
            while node > 0 {
                if best[node].weight > found.weight { found = best[node] }
                node &= node - 1
            }
            return found
        }
        var previous = [Int](repeating: -1, count: pieces.count)
        for index in pieces.indices {
            let chain = heaviest(upTo: ranks[index] - 1)
            previous[index] = chain.last
            var node = ranks[index]
            let weight = chain.weight + pieces[index].numbers.count
            while node < best.count {
                if weight > best[node].weight { best[node] = (weight, index) }
                node += node & -node
            }
        }
        var stays = [Bool](repeating: false, count: pieces.count)
        var index = heaviest(upTo: pieces.count).last
        while index >= 0 {
            stays[index] = true
            index = previous[index]
        }
        return RangeSet(pieces.indices.filter { !stays[$0] }.map { pieces[$0].numbers })
    }
}
