import FoundationEssentials

/// What is being dragged over a table, or has been dropped on it.
///
/// Another program hands over its text and files only on the drop. Until then, go by ``hasText`` and ``hasFiles``.
@MainActor
public struct Drop {
    /// Whether a text comes with it.
    public let hasText: Bool
    /// Whether files come with it.
    public let hasFiles: Bool
    /// Nil until another program has handed it over.
    public let text: String?
    /// Local files only.
    public let files: [URL]
    let drag: RowDrag?

    package init(_ drag: RowDrag) {
        self.init(drag.content ?? DragContent(), drag: drag)
    }

    package init(_ content: DragContent, drag: RowDrag? = nil) {
        hasText = content.text != nil
        hasFiles = !content.files.isEmpty
        text = content.text
        files = content.files
        self.drag = drag
    }

    /// What another program promises.
    package init(hasText: Bool, hasFiles: Bool) {
        self.hasText = hasText
        self.hasFiles = hasFiles
        text = nil
        files = []
        drag = nil
    }

    /// The dragged items, if they come from a table of this program that has items of this type.
    public func items<Item>(of type: Item.Type) -> Selection<Item>? {
        drag?.selection as? Selection<Item>
    }
}

/// Where in a table something would be dropped.
public enum DropTarget<Item> {
    case on(Item)
    /// In front of the item that is now at this index path, or at the end of its section.
    case before(IndexPath)
    /// On the table as a whole.
    case table
}

/// Takes what is dropped on a table. Moving the table's own items is left to its source's editor.
@MainActor
public protocol DropDelegate<Item>: AnyObject {
    associatedtype Item

    /// Asked as the pointer moves, about the likeliest target first. The first to be accepted is marked.
    func canDrop(_ drop: Drop, at target: DropTarget<Item>) -> Bool
    /// Takes the drop. Any change to the source is up to it.
    func perform(_ drop: Drop, at target: DropTarget<Item>)
}

/// A drop delegate made of closures.
@MainActor
public final class DropHandler<Item>: DropDelegate {
    private let allows: (Drop, DropTarget<Item>) -> Bool
    private let onDrop: (Drop, DropTarget<Item>) -> Void

    /// `allows` answers ``canDrop(_:at:)``.
    public init(
        allows: @escaping (Drop, DropTarget<Item>) -> Bool,
        perform: @escaping (Drop, DropTarget<Item>) -> Void
    ) {
        self.allows = allows
        onDrop = perform
    }

    public func canDrop(_ drop: Drop, at target: DropTarget<Item>) -> Bool { allows(drop, target) }
    public func perform(_ drop: Drop, at target: DropTarget<Item>) { onDrop(drop, target) }
}
