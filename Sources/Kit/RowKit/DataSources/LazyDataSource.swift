/// A list of any length whose items are made only when they are shown.
@MainActor
public final class LazyDataSource<Item>: TableDataSource {
    public let changes: ChangeNotifier = ChangeNotifier()
    public var editor: (any ItemEditor<Item>)?
    /// How many items there are.
    public private(set) var count: Int
    private let makeItem: (Int) -> Item
    private let findRow: (Item) -> Int?
    public fileprivate(set) var frozenItems: ((IndexPath) -> Item)?

    /// - Parameters:
    ///   - count: How many items there are.
    ///   - item: Makes the item in a row.
    ///   - row: Finds an item's row, so that the selection can follow it.
    public init(count: Int, item: @escaping (Int) -> Item, row: @escaping (Item) -> Int?) {
        self.count = count
        makeItem = item
        findRow = row
    }

    public var isLazy: Bool { true }

    /// Changes the length. The items that remain keep their rows.
    public func setCount(_ newCount: Int) {
        count = newCount
        changes.didChangeLength()
    }

    /// Runs `change`, which changes the model and says which ranges it removed, inserted, updated or moved.
    /// The count follows from that.
    public func update(_ change: () -> Changeset) {
        changes.update {
            let changeset = change()
            count = max(count + changeset.growth, 0)
            return changeset
        }
    }

    public func itemCount(inSection section: Int) -> Int { count }

    public func item(at indexPath: IndexPath) -> Item { makeItem(indexPath.row) }

    public func indexPath(of item: Item) -> IndexPath? {
        findRow(item).flatMap { (0..<count).contains($0) ? IndexPath(row: $0) : nil }
    }
}

extension LazyDataSource where Item == Int {
    /// A source whose items are the row numbers.
    public convenience init(count: Int) {
        self.init(count: count, item: { $0 }, row: { $0 })
        frozenItems = { $0.row }
    }
}
