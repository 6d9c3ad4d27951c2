/// How to tell items apart, and whether one has changed.
@usableFromInline
struct ItemIdentity<Item> {
    @usableFromInline let key: (Item) -> AnyHashable
    @usableFromInline let search: (Item, _ items: [Item]) -> Int?
    @usableFromInline let compare: (_ old: [Item], _ new: [Item]) -> Changeset

    // Inlinable so that the diff is compiled for the caller's types, which is several times faster.
    @inlinable
    init<ID: Hashable>(_ id: @escaping (Item) -> ID) {
        func equality<Value: Equatable>(of type: Value.Type) -> (Item, Item) -> Bool {
            // `Value` is `Item`, now known to be equatable.
            { unsafeBitCast($0, to: type) == unsafeBitCast($1, to: type) }
        }
        let hasSameContent =
            (Item.self as? any Equatable.Type).map { equality(of: $0) } ?? { _, _ in false }
        key = { AnyHashable(id($0)) }
        search = { item, items in
            let wanted = id(item)
            return items.firstIndex { id($0) == wanted }
        }
        compare = { Changeset(from: $0, to: $1, id: id, hasSameContent: hasSameContent) }
    }
}

/// The items of an in-memory source, in the order shown.
struct Snapshot<Item> {
    /// An index costs about as much to make as so many searches.
    private static var searchesBeforeIndexing: Int { 16 }

    private(set) var items: [Item]
    private let identity: ItemIdentity<Item>
    private var positions: [AnyHashable: Int]?
    private var searchCount = 0

    init(_ items: [Item], identity: ItemIdentity<Item>) {
        self.items = items
        self.identity = identity
    }

    mutating func position(of item: Item) -> Int? {
        if positions == nil {
            searchCount += 1
            guard searchCount > Self.searchesBeforeIndexing else {
                return identity.search(item, items)
            }
            positions = Dictionary(zip(items.lazy.map(identity.key), 0...)) { first, _ in first }
        }
        return positions?[identity.key(item)]
    }

    /// Whether an item could take the place of the one at a position, and leave some neighbours in order.
    func keepsOrder(
        _ order: ((Item, Item) -> Bool)?, with item: Item, at position: Int,
        among neighbours: Range<Int>
    ) -> Bool {
        guard let order else { return true }
        return (position == neighbours.first || !order(item, items[position - 1]))
            && (position == neighbours.last || !order(items[position + 1], item))
    }

    /// The item must have the identity of the one that it replaces.
    mutating func replaceItem(at position: Int, with item: Item) -> Changeset {
        items[position] = item
        return Changeset(updated: RangeSet(value: position))
    }

    mutating func replaceItems(with newItems: [Item]) -> Changeset {
        let changeset = identity.compare(items, newItems)
        items = newItems
        if changeset.movesItems {
            positions = nil
            searchCount = 0
        }
        return changeset
    }
}
