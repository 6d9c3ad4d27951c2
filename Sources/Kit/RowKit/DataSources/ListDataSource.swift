/// An array of items, in one section.
///
/// Setting ``items`` compares the new array with the old, and touches only the rows that differ.
/// Content is compared if the items are `Equatable`; otherwise every row counts as changed.
@MainActor
public final class ListDataSource<Item>: SortableDataSource, SelfContainedSource {
    public let changes: ChangeNotifier = ChangeNotifier()
    public var editor: (any ItemEditor<Item>)?
    public var order: ((Item, Item) -> Bool)? {
        didSet {
            if order != nil { items = snapshot.items }
            changes.orderDidChange()
        }
    }
    private var snapshot: Snapshot<Item>

    /// - Parameters:
    ///   - items: What to show, in order.
    ///   - id: What stays the same about an item when its content changes.
    @inlinable
    public convenience init<ID: Hashable>(_ items: [Item] = [], id: @escaping (Item) -> ID) {
        self.init(items, identity: ItemIdentity(id))
    }

    /// For items that have identities of their own.
    @inlinable
    public convenience init(_ items: [Item] = []) where Item: Identifiable {
        self.init(items) { $0.id }
    }

    @usableFromInline
    init(_ items: [Item], identity: ItemIdentity<Item>) {
        snapshot = Snapshot(items, identity: identity)
    }

    /// The items in the order shown.
    public var items: [Item] {
        get { snapshot.items }
        set {
            let sorted = order.map { newValue.sorted(by: $0) } ?? newValue
            changes.update { snapshot.replaceItems(with: sorted) }
        }
    }

    /// Replaces the item that has this one's identity, if there is one, without comparing all the others.
    public func update(_ item: Item) {
        guard let position = snapshot.position(of: item) else { return }
        if snapshot.keepsOrder(order, with: item, at: position, among: items.indices) {
            changes.update { snapshot.replaceItem(at: position, with: item) }
        } else {
            items[position] = item
        }
    }

    public var frozenItems: ((IndexPath) -> Item)? { { [items] in items[$0.row] } }

    public func itemCount(inSection section: Int) -> Int { snapshot.items.count }

    public func item(at indexPath: IndexPath) -> Item { snapshot.items[indexPath.row] }

    public func indexPath(of item: Item) -> IndexPath? {
        snapshot.position(of: item).map { IndexPath(row: $0) }
    }
}
