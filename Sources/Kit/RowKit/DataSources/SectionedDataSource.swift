/// An array of items, in a section for each value of a key. Sections are sorted by key, and items
/// keep their order within them. It is updated as ``ListDataSource`` is.
@MainActor
public final class SectionedDataSource<Item>: SortableDataSource, SelfContainedSource {
    private struct Section {
        let key: AnyHashable
        let title: String
        let footer: String?
    }

    public let changes: ChangeNotifier = ChangeNotifier()
    public var editor: (any ItemEditor<Item>)?
    /// The order within each section.
    public var order: ((Item, Item) -> Bool)? {
        didSet {
            if order != nil { items = snapshot.items }
            changes.orderDidChange()
        }
    }

    private let sectionKey: (Item) -> AnyHashable
    private let makeSections: ([Item]) -> [(section: Section, items: [Item])]
    private var snapshot: Snapshot<Item>
    private var sections: [Section] = []
    private var map = RowMap()

    /// - Parameters:
    ///   - items: What to show.
    ///   - id: What stays the same about an item when its content changes.
    ///   - sectionKey: Which section an item belongs to. It is also the section's identity.
    ///   - sectionOrder: Whether one section goes before another.
    ///   - title: A section's title.
    ///   - footer: The line under a section, given its items.
    public init<ID: Hashable, Key: Hashable>(
        _ items: [Item] = [], id: @escaping (Item) -> ID, sectionKey: @escaping (Item) -> Key,
        sectionOrder: @escaping (Key, Key) -> Bool, title: @escaping (Key) -> String = { "\($0)" },
        footer: (([Item]) -> String)? = nil
    ) {
        self.sectionKey = { AnyHashable(sectionKey($0)) }
        makeSections = { items in
            Dictionary(grouping: items, by: sectionKey).sorted { sectionOrder($0.key, $1.key) }.map
            {
                (Section(key: $0.key, title: title($0.key), footer: footer?($0.value)), $0.value)
            }
        }
        snapshot = Snapshot([], identity: ItemIdentity(id))
        self.items = items
    }

    /// For items that have identities of their own.
    public convenience init<Key: Hashable>(
        _ items: [Item] = [], sectionKey: @escaping (Item) -> Key,
        sectionOrder: @escaping (Key, Key) -> Bool,
        title: @escaping (Key) -> String = { "\($0)" }, footer: (([Item]) -> String)? = nil
    ) where Item: Identifiable {
        self.init(
            items, id: { $0.id }, sectionKey: sectionKey, sectionOrder: sectionOrder, title: title,
            footer: footer)
    }

    /// The sections ascend by their keys.
    public convenience init<ID: Hashable, Key: Hashable & Comparable>(
        _ items: [Item] = [], id: @escaping (Item) -> ID, sectionKey: @escaping (Item) -> Key,
        title: @escaping (Key) -> String = { "\($0)" }, footer: (([Item]) -> String)? = nil
    ) {
        self.init(
            items, id: id, sectionKey: sectionKey, sectionOrder: { $0 < $1 }, title: title,
            footer: footer)
    }

    /// For items that have identities of their own, in sections that ascend by their keys.
    public convenience init<Key: Hashable & Comparable>(
        _ items: [Item] = [], sectionKey: @escaping (Item) -> Key,
        title: @escaping (Key) -> String = { "\($0)" }, footer: (([Item]) -> String)? = nil
    ) where Item: Identifiable {
        self.init(
            items, sectionKey: sectionKey, sectionOrder: { $0 < $1 }, title: title, footer: footer)
    }

    /// The items in the order shown.
    public var items: [Item] {
        get { snapshot.items }
        set {
            let groups = makeSections(order.map { newValue.sorted(by: $0) } ?? newValue)
            changes.update {
                sections = groups.map(\.section)
                map = RowMap(
                    positionBounds: groups.reduce(into: [0]) {
                        $0.append($0[$0.count - 1] + $1.items.count)
                    })
                return snapshot.replaceItems(with: groups.flatMap(\.items))
            }
        }
    }

    /// Replaces the item that has this one's identity, if there is one. The others are compared only if
    /// it has to move, or a footer may change.
    public func update(_ item: Item) {
        guard let position = snapshot.position(of: item) else { return }
        let section = map.indexPath(ofPosition: position).section
        if sections[section].key == sectionKey(item), sections[section].footer == nil,
            snapshot.keepsOrder(
                order, with: item, at: position, among: map.positions(inSection: section))
        {
            changes.update { snapshot.replaceItem(at: position, with: item) }
        } else {
            items[position] = item
        }
    }

    public var sectionCount: Int { sections.count }

    public var frozenItems: ((IndexPath) -> Item)? {
        { [items, map] in items[map.positions(inSection: $0.section).lowerBound + $0.row] }
    }

    public func title(ofSection section: Int) -> String? { sections[section].title }
    public func footer(ofSection section: Int) -> String? { sections[section].footer }
    public func identity(ofSection section: Int) -> AnyHashable? { sections[section].key }
    public func itemCount(inSection section: Int) -> Int { map.positions(inSection: section).count }

    public func item(at indexPath: IndexPath) -> Item {
        snapshot.items[map.positions(inSection: indexPath.section).lowerBound + indexPath.row]
    }

    public func indexPath(of item: Item) -> IndexPath? {
        snapshot.position(of: item).map(map.indexPath)
    }
}
