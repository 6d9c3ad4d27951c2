/// What must hear of a source's change while the old items are still there.
protocol SnapshotKeeper: AnyObject {
    func sourceWillChange()
    /// The source has dropped the items from a position on, with no warning.
    func sourceDidShrink(to count: Int)
}

/// The items behind a selection. They are read from the source for as long as that is unchanged, and
/// copied before it changes, so a selection that is not kept costs nothing.
final class SelectedItems<Item>: SnapshotKeeper {
    private enum Store {
        case source((_ position: Int) -> Item)
        case copies([Item])
        case expired
    }

    /// So few are copied at once, because a lazy source may shrink without warning.
    static var eagerLimit: Int { 256 }

    let positions: RangeSet<Int>
    var isBeingVisited = false
    /// False once the source has changed without saying so, after which its old items cannot be read.
    var isSourceIntact: () -> Bool = { true }
    private var store: Store

    init(at positions: RangeSet<Int>, item: @escaping (Int) -> Item) {
        self.positions = positions
        store = .source(item)
    }

    init(at positions: RangeSet<Int>, copies: [Item]) {
        self.positions = positions
        store = .copies(copies)
    }

    var hasExpired: Bool { if case .expired = store { true } else { false } }

    /// `number` counts the selected items from 0.
    func item(_ number: Int, at position: Int) -> Item? {
        switch store {
        case .source(let item): item(position)
        case .copies(let items): items[number]
        case .expired: nil
        }
    }

    func sourceWillChange() {
        guard case .source(let item) = store else { return }
        // Whoever is going through the items would fetch them all anyway.
        let limit = isBeingVisited ? 10_000_000 : 100_000
        let canCopy = positions.valueCount <= limit && isSourceIntact()
        store = canCopy ? .copies(positions.ranges.joined().map(item)) : .expired
        isSourceIntact = { true }
    }

    func sourceDidShrink(to count: Int) {
        if case .source = store, positions.ranges.last?.upperBound ?? 0 > count { store = .expired }
    }
}
