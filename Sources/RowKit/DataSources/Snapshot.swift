/// The items of an in-memory source, in the order shown, and how to tell them apart.
struct Snapshot<Item> {
    private(set) var items: [Item]
    private let identify: (Item) -> AnyHashable
    private let compare: (_ old: [Item], _ new: [Item]) -> Changeset
    /// Made when first needed: many lists are never searched.
    private var positions: [AnyHashable: Int]?

    init<ID: Hashable>(_ items: [Item], id: @escaping (Item) -> ID) {
        self.items = items
        identify = { AnyHashable(id($0)) }
        let hasSameContent =
            (Item.self as? any Equatable.Type).map { Self.equality(of: $0) } ?? { _, _ in false }
        compare = { Changeset(from: $0, to: $1, id: id, hasSameContent: hasSameContent) }
    }

    mutating func position(of item: Item) -> Int? {
        if positions == nil {
            positions = Dictionary(zip(items.lazy.map(identify), 0...)) { first, _ in first }
        }
        return positions?[identify(item)]
    }

    mutating func replaceItems(with newItems: [Item]) -> Changeset {
        defer { (items, positions) = (newItems, nil) }
        return compare(items, newItems)
    }

    private static func equality<Value: Equatable>(of type: Value.Type) -> (Item, Item) -> Bool {
        { $0 as? Value == $1 as? Value }
    }
}
