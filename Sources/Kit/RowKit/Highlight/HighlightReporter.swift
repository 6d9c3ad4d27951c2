/// The row under the pointer.
package struct Highlight: Equatable, Sendable {
    package let row: Int
    /// Nil if the whole row is highlighted.
    package let column: Int?
    package let isPressed: Bool
}

/// Tells a highlight delegate of each change. It keeps the item it last named, because by the time
/// the highlight ends that row may hold another.
@MainActor
final class HighlightReporter<Item> {
    struct Report {
        let item: Item
        var position: Int?
        /// Nil unless the table highlights cells.
        let column: Int?
        let state: HighlightState
    }

    var delegate: (any HighlightDelegate<Item>)? {
        didSet { reported = nil }
    }

    private var reported: Report?

    /// Call it when items have moved, so that a position is not mistaken for the same item.
    func follow(_ relocate: Relocation<Item>) {
        if let old = reported {
            reported?.position = old.position.flatMap { relocate($0, old.item) }
        }
    }

    func report(_ next: Report?) {
        let previous = reported
        reported = next
        let isSameItem = next != nil && previous?.position == next?.position
        let isSameCell = isSameItem && previous?.column == next?.column
        let isSameState = previous?.state == next?.state
        if let previous {
            if let column = previous.column, !isSameCell {
                delegate?.cellHighlightDidChange(for: previous.item, column: column, to: .none)
            }
            if !isSameItem { delegate?.highlightDidChange(for: previous.item, to: .none) }
        }
        guard let next else { return }
        if !isSameItem || !isSameState {
            delegate?.highlightDidChange(for: next.item, to: next.state)
        }
        if let column = next.column, !isSameCell || !isSameState {
            delegate?.cellHighlightDidChange(for: next.item, column: column, to: next.state)
        }
    }
}
