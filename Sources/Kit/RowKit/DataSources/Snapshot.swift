/// How to tell items apart, and whether one has changed.
@usableFromInline
struct ItemIdentity<Item> {
    @usableFromInline let key: (Item) -> AnyHashable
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
        compare = { Changeset(from: $0, to: $1, id: id, hasSameContent: hasSameContent) }
    }
}

/// The items of an in-memory source, in the order shown.
struct Snapshot<Item> {
    private(set) var items: [Item]
    private let identity: ItemIdentity<Item>
    /// Made when first needed: many lists are never searched.
    private var positions: [AnyHashable: Int]?

    init(_ items: [Item], identity: ItemIdentity<Item>) {
        self.items = items
        self.identity = identity
    }

    mutating func position(of item: Item) -> Int? {
        if positions == nil {
            positions = Dictionary(zip(items.lazy.map(identity.key), 0...)) { first, _ in first }
        }
        return positions?[identity.key(item)]
    }

    mutating func replaceItems(with newItems: [Item]) -> Changeset {
        defer {
            items = newItems
            positions = nil
        }
        return identity.compare(items, newItems)
    }
}
