import RowKit

/// Shows a collection of an `@Observable` model, and follows it.
///
/// It asks for the items again whenever anything changes that its closures have read: the collection, a search text in
/// the filter, or a property that the items are sorted by. Only the rows that differ are touched.
@MainActor
public final class ObservedDataSource<Item>: SortableDataSource, SelfContainedSource,
    FollowingSource
{
    public var editor: (any ItemEditor<Item>)?
    /// Which items are shown. While it is nil, all are.
    public var filter: ((Item) -> Bool)? {
        didSet { read() }
    }
    /// While it is nil, the items are in the model's order.
    public var order: ((Item, Item) -> Bool)? {
        didSet {
            read()
            changes.orderDidChange()
        }
    }
    /// The items in the order shown. They follow the model a moment after it has changed.
    public var items: [Item] { shown.items }

    private let shown: any ArrayDataSource<Item>
    private let readItems: () -> [Item]
    /// Reads whatever decides an item's section.
    private let readKey: (Item) -> Void
    private let watcher = ModelWatcher()

    /// One section of items that have identities of their own.
    public convenience init(_ items: @escaping () -> [Item]) where Item: Identifiable {
        self.init(id: \.id, items)
    }

    /// One section. `id` is what stays the same about an item when its content changes.
    public convenience init<ID: Hashable>(
        id: @escaping (Item) -> ID, _ items: @escaping () -> [Item]
    ) {
        self.init(into: ListDataSource(id: id), items, readKey: { _ in })
    }

    /// A section for each value of a key. The sections ascend by their keys, text in its natural order.
    public convenience init<Key: Hashable & Comparable>(
        sectionKey: @escaping (Item) -> Key, title: @escaping (Key) -> String = { "\($0)" },
        footer: (([Item]) -> String)? = nil, items: @escaping () -> [Item]
    ) where Item: Identifiable {
        let sections = SectionedDataSource<Item>(
            sectionKey: sectionKey, sectionOrder: Order.by { (key: Key) in key }, title: title,
            footer: footer)
        self.init(into: sections, items, readKey: { _ = sectionKey($0) })
    }

    private init(
        into shown: any ArrayDataSource<Item>, _ items: @escaping () -> [Item],
        readKey: @escaping (Item) -> Void
    ) {
        self.shown = shown
        readItems = items
        self.readKey = readKey
        watcher.onExpiry = { [weak self] _ in self?.read() }
        read()
    }

    public var changes: ChangeNotifier { shown.changes }
    public var sectionCount: Int { shown.sectionCount }
    public var frozenItems: ((IndexPath) -> Item)? { shown.frozenItems }

    public func title(ofSection section: Int) -> String? { shown.title(ofSection: section) }
    public func footer(ofSection section: Int) -> String? { shown.footer(ofSection: section) }
    public func identity(ofSection section: Int) -> AnyHashable? {
        shown.identity(ofSection: section)
    }
    public func itemCount(inSection section: Int) -> Int { shown.itemCount(inSection: section) }
    public func item(at indexPath: IndexPath) -> Item { shown.item(at: indexPath) }
    public func indexPath(of item: Item) -> IndexPath? { shown.indexPath(of: item) }

    package func catchUp() { if !changes.isSending { watcher.catchUp() } }

    private func read() {
        shown.items = watcher.track {
            let all = readItems()
            let kept = filter.map { all.filter($0) } ?? all
            kept.forEach(readKey)
            return order.map { kept.sorted(by: $0) } ?? kept
        }
    }
}

/// A source that shows the array that it is given.
@MainActor
private protocol ArrayDataSource<Item>: TableDataSource {
    var items: [Item] { get set }
}

extension ListDataSource: ArrayDataSource {}
extension SectionedDataSource: ArrayDataSource {}
