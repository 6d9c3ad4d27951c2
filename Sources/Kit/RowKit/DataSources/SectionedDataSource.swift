/// An array of items, in a section for each value of a key. Sections are sorted by key, and items
/// keep their order within them. It is updated as ``ListDataSource`` is.
@MainActor
public final class SectionedDataSource<Item>: TableDataSource {
    private typealias Section = (title: String, items: [Item])

    public let changes: ChangeNotifier = ChangeNotifier()
    public var editor: (any ItemEditor<Item>)?
    private let makeSections: ([Item]) -> [Section]
    private var snapshot: Snapshot<Item>
    private var titles: [String] = []
    private var map = RowMap()

    /// - Parameters:
    ///   - items: What to show.
    ///   - id: What stays the same about an item when its content changes.
    ///   - sectionKey: Which section an item belongs to.
    ///   - title: A section's title.
    public init<ID: Hashable, Key: Hashable & Comparable>(
        _ items: [Item] = [], id: @escaping (Item) -> ID, sectionKey: @escaping (Item) -> Key,
        title: @escaping (Key) -> String = { "\($0)" }
    ) {
        makeSections = { items in
            Dictionary(grouping: items, by: sectionKey).sorted { $0.key < $1.key }.map {
                (title($0.key), $0.value)
            }
        }
        snapshot = Snapshot([], identity: ItemIdentity(id))
        self.items = items
    }

    public convenience init<Key: Hashable & Comparable>(
        _ items: [Item] = [], sectionKey: @escaping (Item) -> Key,
        title: @escaping (Key) -> String = { "\($0)" }
    ) where Item: Identifiable {
        self.init(items, id: { $0.id }, sectionKey: sectionKey, title: title)
    }

    /// The items in the order shown.
    public var items: [Item] {
        get { snapshot.items }
        set {
            let sections = makeSections(newValue)
            changes.update {
                titles = sections.map(\.title)
                map = RowMap(
                    positionBounds: sections.reduce(into: [0]) {
                        $0.append($0[$0.count - 1] + $1.items.count)
                    })
                return snapshot.replaceItems(with: sections.flatMap(\.items))
            }
        }
    }

    public var sectionCount: Int { titles.count }

    public func title(ofSection section: Int) -> String? { titles[section] }

    public func itemCount(inSection section: Int) -> Int { map.positions(inSection: section).count }

    public func item(at indexPath: IndexPath) -> Item {
        snapshot.items[map.positions(inSection: indexPath.section).lowerBound + indexPath.row]
    }

    public func indexPath(of item: Item) -> IndexPath? {
        snapshot.position(of: item).map(map.indexPath)
    }
}
