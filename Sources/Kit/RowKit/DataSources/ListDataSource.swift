/// An array of items, in one section.
///
/// Setting ``items`` compares the new array with the old, and touches only the rows that differ.
/// Content is compared if the items are `Equatable`; otherwise every row counts as changed.
@MainActor
public final class ListDataSource<Item>: TableDataSource {
    public let changes: ChangeNotifier = ChangeNotifier()
    public var editor: (any ItemEditor<Item>)?
    private var snapshot: Snapshot<Item>

    /// - Parameters:
    ///   - items: What to show, in order.
    ///   - id: What stays the same about an item when its content changes.
    @inlinable
    public convenience init<ID: Hashable>(_ items: [Item] = [], id: @escaping (Item) -> ID) {
        self.init(items, identity: ItemIdentity(id))
    }

    @inlinable
    public convenience init(_ items: [Item] = []) where Item: Identifiable {
        self.init(items) { $0.id }
    }

    @usableFromInline
    init(_ items: [Item], identity: ItemIdentity<Item>) {
        snapshot = Snapshot(items, identity: identity)
    }

    public var items: [Item] {
        get { snapshot.items }
        set { changes.update { snapshot.replaceItems(with: newValue) } }
    }

    public func itemCount(inSection section: Int) -> Int { snapshot.items.count }

    public func item(at indexPath: IndexPath) -> Item { snapshot.items[indexPath.row] }

    public func indexPath(of item: Item) -> IndexPath? {
        snapshot.position(of: item).map { IndexPath(row: $0) }
    }
}
