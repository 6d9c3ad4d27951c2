/// What a click or a key asks of the selection.
package enum SelectionGesture: Sendable {
    case replace
    case toggle
    /// From the anchor to here, and nothing else.
    case extend
    /// From the anchor to here, as well as what was selected.
    case add
    case moveCursor
}

/// The selected items, as positions, and the rows of the cursor and of the anchor of a range.
package struct SelectionState: Equatable, Sendable {
    package var positions: RangeSet<Int> = RangeSet()
    package var cursorRow: Int?
    package var anchorRow: Int?

    package init() {}

    /// Drops what lies past the end of the rows, and returns whether any of that was selected.
    mutating func limit(to map: RowMap) -> Bool {
        let rows = 0..<map.rowCount
        (cursorRow, anchorRow) =
            rows.isEmpty ? (nil, nil) : (cursorRow.map(rows.clamp), anchorRow.map(rows.clamp))
        guard let last = positions.ranges.last, last.upperBound > map.itemCount else {
            return false
        }
        positions.remove(contentsOf: map.itemCount..<last.upperBound)
        return true
    }

    package func applying(
        _ gesture: SelectionGesture, atRow row: Int, mode: SelectionMode, in map: RowMap
    )
        -> SelectionState
    {
        var next = self
        next.cursorRow = row
        let here = map.positions(inRows: row...row)
        switch (gesture, mode) {
        case (.moveCursor, _), (_, .none):
            break
        case (.extend, .multiple), (.add, .multiple):
            let anchor = anchorRow ?? cursorRow ?? row
            let range = map.positions(inRows: min(anchor, row)...max(anchor, row))
            next.positions = gesture == .add ? positions.union(range) : range
            next.anchorRow = anchor
        case _ where here.isEmpty:
            // Passing over a section's header leaves the selection alone.
            next.anchorRow = row
        case (.toggle, _):
            let kept = mode == .multiple ? positions : positions.intersection(here)
            next.positions = kept.symmetricDifference(here)
            next.anchorRow = row
        default:
            next.positions = here
            next.anchorRow = row
        }
        return next
    }
}
