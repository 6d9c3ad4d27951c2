/// An editor made of closures. An edit with no closure is not offered.
@MainActor
public final class EditHandler<Item>: ItemEditor {
    private let allowsDeleting: (Item) -> Bool
    private let allowsMove: (Item) -> Bool
    private let onInsert: ((IndexPath) -> Void)?
    private let onDelete: (([Item]) -> Void)?
    private let onMove: ((Item, IndexPath) -> Void)?

    /// `insert` and `move` get the place where the item should end up.
    public init(
        canDelete: @escaping (Item) -> Bool = { _ in true },
        canMove: @escaping (Item) -> Bool = { _ in true },
        insert: ((IndexPath) -> Void)? = nil, delete: (([Item]) -> Void)? = nil,
        move: ((Item, IndexPath) -> Void)? = nil
    ) {
        allowsDeleting = canDelete
        allowsMove = canMove
        onInsert = insert
        onDelete = delete
        onMove = move
    }

    public func canDelete(_ item: Item) -> Bool { onDelete != nil && allowsDeleting(item) }
    public func canMove(_ item: Item) -> Bool { onMove != nil && allowsMove(item) }
    public var canInsert: Bool { onInsert != nil }
    public func delete(_ items: [Item]) { onDelete?(items) }
    public func move(_ item: Item, to destination: IndexPath) { onMove?(item, destination) }
    public func insertItem(at indexPath: IndexPath) { onInsert?(indexPath) }
}
