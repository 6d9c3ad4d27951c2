/// How the pointer stands to a row.
public enum HighlightState: Sendable {
    case none, hovered, pressed
}

/// Learns which item is under the pointer, whatever is selected. How that looks is up to the
/// row's renderer.
@MainActor
public protocol HighlightDelegate<Item>: AnyObject {
    associatedtype Item

    /// False keeps the item from being highlighted. The default is true.
    func shouldHighlight(_ item: Item) -> Bool

    /// An item is always told `.none` before another is highlighted.
    func highlightDidChange(for item: Item, to state: HighlightState)
    /// Asked as well, in a table that highlights cells.
    func shouldHighlightCell(of item: Item, column: Int) -> Bool
    /// Called as well, in a table that highlights cells.
    func cellHighlightDidChange(for item: Item, column: Int, to state: HighlightState)
}

extension HighlightDelegate {
    public func shouldHighlight(_ item: Item) -> Bool { true }
    public func highlightDidChange(for item: Item, to state: HighlightState) {}
    public func shouldHighlightCell(of item: Item, column: Int) -> Bool { true }
    public func cellHighlightDidChange(for item: Item, column: Int, to state: HighlightState) {}
}

/// A highlight delegate made of closures.
@MainActor
public final class HighlightHandler<Item>: HighlightDelegate {
    private let allows: (Item) -> Bool
    private let onChange: (Item, HighlightState) -> Void
    private let onCellChange: (Item, Int, HighlightState) -> Void

    /// `allows` answers ``shouldHighlight(_:)``, and the others hear of rows and of cells.
    public init(
        allows: @escaping (Item) -> Bool = { _ in true },
        onChange: @escaping (Item, HighlightState) -> Void = { _, _ in },
        onCellChange: @escaping (Item, _ column: Int, HighlightState) -> Void = { _, _, _ in }
    ) {
        self.allows = allows
        self.onChange = onChange
        self.onCellChange = onCellChange
    }

    public func shouldHighlight(_ item: Item) -> Bool { allows(item) }
    public func highlightDidChange(for item: Item, to state: HighlightState) {
        onChange(item, state)
    }

    public func cellHighlightDidChange(for item: Item, column: Int, to state: HighlightState) {
        onCellChange(item, column, state)
    }
}
