/// The row under the pointer.
package struct Highlight: Equatable, Sendable {
    package let row: Int
    package let isPressed: Bool
}

/// Tells a highlight delegate of each change. It keeps the item it last named, because by the time
/// the highlight ends that row may hold another.
@MainActor
final class HighlightReporter<Item> {
    var delegate: (any HighlightDelegate<Item>)? {
        didSet { reported = nil }
    }

    private var reported: (item: Item, position: Int?, state: HighlightState)?

    /// Call it when items have moved, so that a position is not mistaken for the same item.
    func follow(_ find: (Item) -> Int?) {
        if let item = reported?.item { reported?.position = find(item) }
    }

    func report(_ next: (item: Item, position: Int, isPressed: Bool)?) {
        let previous = reported
        let state: HighlightState = next?.isPressed == true ? .pressed : .hovered
        reported = next.map { ($0.item, $0.position, state) }
        let isSameItem = next != nil && previous?.position == next?.position
        if let previous, !isSameItem { delegate?.highlightDidChange(for: previous.item, to: .none) }
        if let next, !isSameItem || previous?.state != state {
            delegate?.highlightDidChange(for: next.item, to: state)
        }
    }
}
