/// Where a data source sends the user's edits. It calls the model's own API; the table changes
/// only when the source then gets the model's new items.
@MainActor
public protocol ItemEditor<Item>: AnyObject {
    associatedtype Item

    /// Whether an item can be deleted. The default is true.
    func canEdit(_ item: Item) -> Bool
    /// The default is false.
    func canMove(_ item: Item) -> Bool
    /// The default is false.
    var canInsert: Bool { get }

    func delete(_ items: [Item])
    /// The default passes on those items that can be edited, and so visits each. An editor of millions
    /// can go by the selection's positions instead. Returns whether there was anything to delete.
    func delete(selection: Selection<Item>) -> Bool
    /// `destination` is where the item should end up.
    func move(_ item: Item, to destination: IndexPath)
    /// `indexPath` is where the new item should end up.
    func insertItem(at indexPath: IndexPath)
}

extension ItemEditor {
    public func canEdit(_ item: Item) -> Bool { true }
    public func canMove(_ item: Item) -> Bool { false }
    public var canInsert: Bool { false }
    public func delete(selection: Selection<Item>) -> Bool {
        let items = selection.filter(canEdit)
        if !items.isEmpty { delete(items) }
        return !items.isEmpty
    }

    public func move(_ item: Item, to destination: IndexPath) {}
    public func insertItem(at indexPath: IndexPath) {}
}

/// An editor made of closures. An edit with no closure is not offered.
@MainActor
public final class EditHandler<Item>: ItemEditor {
    private let allowsEdit: (Item) -> Bool
    private let allowsMove: (Item) -> Bool
    private let onInsert: ((IndexPath) -> Void)?
    private let onDelete: (([Item]) -> Void)?
    private let onMove: ((Item, IndexPath) -> Void)?

    public init(
        canEdit: @escaping (Item) -> Bool = { _ in true },
        canMove: @escaping (Item) -> Bool = { _ in true },
        insert: ((IndexPath) -> Void)? = nil, delete: (([Item]) -> Void)? = nil,
        move: ((Item, IndexPath) -> Void)? = nil
    ) {
        allowsEdit = canEdit
        allowsMove = canMove
        onInsert = insert
        onDelete = delete
        onMove = move
    }

    public func canEdit(_ item: Item) -> Bool { onDelete != nil && allowsEdit(item) }
    public func canMove(_ item: Item) -> Bool { onMove != nil && allowsMove(item) }
    public var canInsert: Bool { onInsert != nil }
    public func delete(_ items: [Item]) { onDelete?(items) }
    public func move(_ item: Item, to destination: IndexPath) { onMove?(item, destination) }
    public func insertItem(at indexPath: IndexPath) { onInsert?(indexPath) }
}
