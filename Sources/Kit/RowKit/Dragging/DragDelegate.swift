import FoundationEssentials

/// What other programs get from a drag. Tables of this program get the items themselves as well.
public struct DragContent: Sendable {
    /// What a text field or an editor gets.
    public var text: String?
    /// What a file manager gets.
    public var files: [URL]

    /// With neither, only this program's tables can take the drag.
    public init(text: String? = nil, files: [URL] = []) {
        self.text = text
        self.files = files
    }
}

/// Lets items be dragged out of a table.
@MainActor
public protocol DragDelegate<Item>: AnyObject {
    associatedtype Item

    /// Asked when a drag begins, about the pressed item and any that are selected with it. Nil keeps them in
    /// the table.
    func content(forDragging items: Selection<Item>) -> DragContent?
}

/// A drag delegate made of a closure. With none, the items can go to other tables and not to other programs.
@MainActor
public final class DragHandler<Item>: DragDelegate {
    private let makeContent: (Selection<Item>) -> DragContent?

    /// The closure answers ``content(forDragging:)``.
    public init(_ content: @escaping (Selection<Item>) -> DragContent? = { _ in DragContent() }) {
        makeContent = content
    }

    public func content(forDragging items: Selection<Item>) -> DragContent? { makeContent(items) }
}

/// Items that are being dragged.
@MainActor
package final class RowDrag {
    /// Nil if they can only be moved within their table.
    package let content: DragContent?
    package let count: Int
    package let pressed: TrackedItem
    let selection: Any
    private(set) weak var origin: AnyObject?

    init<Item>(
        _ selection: Selection<Item>, content: DragContent?, pressed: TrackedItem,
        from origin: AnyObject
    ) {
        self.selection = selection
        self.content = content
        self.pressed = pressed
        self.origin = origin
        count = selection.count
    }
}
