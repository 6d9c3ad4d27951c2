/// How the pointer stands to a row.
public enum HighlightState: Sendable {
    case none, hovered, pressed
}

/// Learns which item is under the pointer, whatever is selected. How that looks is up to the
/// row's renderer.
@MainActor
public protocol HighlightDelegate<Item>: AnyObject {
    associatedtype Item

    func shouldHighlight(_ item: Item) -> Bool

    /// An item is always told `.none` before another is highlighted.
    func highlightDidChange(for item: Item, to state: HighlightState)
}

extension HighlightDelegate {
    public func shouldHighlight(_ item: Item) -> Bool { true }
    public func highlightDidChange(for item: Item, to state: HighlightState) {}
}

/// A highlight delegate made of closures.
@MainActor
public final class HighlightHandler<Item>: HighlightDelegate {
    private let allows: (Item) -> Bool
    private let onChange: (Item, HighlightState) -> Void

    public init(
        allows: @escaping (Item) -> Bool = { _ in true },
        onChange: @escaping (Item, HighlightState) -> Void = { _, _ in }
    ) {
        self.allows = allows
        self.onChange = onChange
    }

    public func shouldHighlight(_ item: Item) -> Bool { allows(item) }
    public func highlightDidChange(for item: Item, to state: HighlightState) {
        onChange(item, state)
    }
}
