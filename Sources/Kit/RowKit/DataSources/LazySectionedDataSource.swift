/// Sections of any length whose items are made only when they are shown.
@MainActor
public final class LazySectionedDataSource<Item>: TableDataSource {
    public let changes: ChangeNotifier = ChangeNotifier()
    public var editor: (any ItemEditor<Item>)?
    private var itemCounts: [Int]
    private let makeTitle: (Int) -> String
    private let makeItem: (IndexPath) -> Item
    private let findItem: (Item) -> IndexPath?

    /// - Parameters:
    ///   - itemCounts: The length of each section.
    ///   - title: Makes a section's title.
    ///   - item: Makes the item at an index path.
    ///   - indexPath: Finds an item, so that the selection can follow it.
    public init(
        itemCounts: [Int], title: @escaping (_ section: Int) -> String,
        item: @escaping (IndexPath) -> Item,
        indexPath: @escaping (Item) -> IndexPath?
    ) {
        self.itemCounts = itemCounts
        makeTitle = title
        makeItem = item
        findItem = indexPath
    }

    public var isLazy: Bool { true }
    public var sectionCount: Int { itemCounts.count }

    /// Runs `change`, which rearranges the model and returns the sections' new lengths.
    public func reload(_ change: () -> [Int]) {
        changes.reload { itemCounts = change() }
    }

    public func title(ofSection section: Int) -> String? { makeTitle(section) }
    public func itemCount(inSection section: Int) -> Int { itemCounts[section] }
    public func item(at indexPath: IndexPath) -> Item { makeItem(indexPath) }
    public func indexPath(of item: Item) -> IndexPath? { findItem(item) }
}
