/// Where a data source sends the user's edits. It calls the model's own API; the table changes
/// only when the source then gets the model's new items.
@MainActor
public protocol ItemEditor<Item>: AnyObject {
    associatedtype Item

    /// The default is true.
    func canDelete(_ item: Item) -> Bool
    /// The default is false.
    func canMove(_ item: Item) -> Bool
    /// The default is false.
    var canInsert: Bool { get }

    /// Removes the items from the model.
    func delete(_ items: [Item])
    /// The default passes on those items that can be deleted, and so visits each. An editor of millions
    /// can go by the selection's positions instead. Returns whether there was anything to delete.
    func delete(selection: Selection<Item>) -> Bool
    /// `destination` is where the item should end up.
    func move(_ item: Item, to destination: IndexPath)
    /// Moves several items in one step, so that they end up together with the first at `destination`, and
    /// returns true. The default returns false, and the table then moves them one at a time.
    func move(selection: Selection<Item>, to destination: IndexPath) -> Bool
    /// `indexPath` is where the new item should end up.
    func insertItem(at indexPath: IndexPath)
}

extension ItemEditor {
    public func canDelete(_ item: Item) -> Bool { true }
    public func canMove(_ item: Item) -> Bool { false }
    public var canInsert: Bool { false }
    public func delete(selection: Selection<Item>) -> Bool {
        let items = selection.filter(canDelete)
        if !items.isEmpty { delete(items) }
        return !items.isEmpty
    }

    public func move(_ item: Item, to destination: IndexPath) {}
    public func move(selection: Selection<Item>, to destination: IndexPath) -> Bool { false }
    public func insertItem(at indexPath: IndexPath) {}
}
