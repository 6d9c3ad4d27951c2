/// Decides and learns which items are selected. How a selected row looks is up to its renderer.
@MainActor
public protocol SelectionDelegate<Item>: AnyObject {
    associatedtype Item

    /// Asked before the user changes the selection. False keeps the old one; the cursor still moves.
    func shouldSelect(_ proposed: Selection<Item>) -> Bool

    func selectionDidChange(to selection: Selection<Item>)

    /// The user double-clicked an item, or pressed Enter on it.
    func didActivate(_ item: Item)
}

extension SelectionDelegate {
    public func shouldSelect(_ proposed: Selection<Item>) -> Bool { true }
    public func selectionDidChange(to selection: Selection<Item>) {}
    public func didActivate(_ item: Item) {}
}

/// A selection delegate made of closures.
@MainActor
public final class SelectionHandler<Item>: SelectionDelegate {
    private let allows: (Selection<Item>) -> Bool
    private let onChange: (Selection<Item>) -> Void
    private let onActivate: (Item) -> Void

    public init(
        allows: @escaping (Selection<Item>) -> Bool = { _ in true },
        onChange: @escaping (Selection<Item>) -> Void = { _ in },
        onActivate: @escaping (Item) -> Void = { _ in }
    ) {
        self.allows = allows
        self.onChange = onChange
        self.onActivate = onActivate
    }

    public func shouldSelect(_ proposed: Selection<Item>) -> Bool { allows(proposed) }
    public func selectionDidChange(to selection: Selection<Item>) { onChange(selection) }
    public func didActivate(_ item: Item) { onActivate(item) }
}
