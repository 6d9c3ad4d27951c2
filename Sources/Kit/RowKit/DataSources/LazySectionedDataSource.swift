/// Sections of any length whose items are made only when they are shown.
@MainActor
public final class LazySectionedDataSource<Item>: TableDataSource {
    public let changes: ChangeNotifier = ChangeNotifier()
    public var editor: (any ItemEditor<Item>)?
    private var itemCounts: [Int]
    private let makeTitle: (Int) -> String
    private let makeFooter: ((Int) -> String)?
    private let identify: ((Int) -> AnyHashable)?
    private let makeItem: (IndexPath) -> Item
    private let findItem: (Item) -> IndexPath?

    /// - Parameters:
    ///   - itemCounts: The length of each section.
    ///   - title: Makes a section's title.
    ///   - item: Makes the item at an index path.
    ///   - indexPath: Finds an item, so that the selection can follow it.
    ///   - footer: Makes the line under a section.
    ///   - sectionID: What stays the same about a section. Without it, that is its title.
    public init(
        itemCounts: [Int], title: @escaping (_ section: Int) -> String,
        item: @escaping (IndexPath) -> Item,
        indexPath: @escaping (Item) -> IndexPath?, footer: ((_ section: Int) -> String)? = nil,
        sectionID: ((_ section: Int) -> AnyHashable)? = nil
    ) {
        self.itemCounts = itemCounts
        makeTitle = title
        makeFooter = footer
        identify = sectionID
        makeItem = item
        findItem = indexPath
    }

    public var isLazy: Bool { true }
    public var sectionCount: Int { itemCounts.count }

    /// Runs `change`, which rearranges the model and returns the sections' new lengths.
    public func reload(_ change: () -> [Int]) {
        changes.reload { itemCounts = change() }
    }

    /// Runs `change`, which changes the model and returns the sections' new lengths, and which ranges of
    /// items it removed, inserted, updated or moved.
    public func update(_ change: () -> (itemCounts: [Int], changeset: Changeset)) {
        changes.update {
            let result = change()
            itemCounts = result.itemCounts
            return result.changeset
        }
    }

    public func title(ofSection section: Int) -> String? { makeTitle(section) }
    public func footer(ofSection section: Int) -> String? { makeFooter?(section) }
    public func identity(ofSection section: Int) -> AnyHashable? {
        identify?(section) ?? AnyHashable(makeTitle(section))
    }
    public func itemCount(inSection section: Int) -> Int { itemCounts[section] }
    public func item(at indexPath: IndexPath) -> Item { makeItem(indexPath) }
    public func indexPath(of item: Item) -> IndexPath? { findItem(item) }
}
