/// What shows a table's state.
@MainActor
package protocol TableDisplay: AnyObject {
    func viewportDidChange()
    func rowsDidChange(_ transition: RowTransition)
    /// Follows `rowsDidChange`, once it is safe to call delegates again.
    func rowsDidSettle()
    func contentDidChange()
    func selectionDidChange()
    func redraw(row: Int)
}

/// What speaks for the delegates, in positions rather than items.
@MainActor
protocol TableListener: AnyObject {
    func shouldSelect(_ positions: RangeSet<Int>) -> Bool
    func selectionDidChange()
    func didActivate(position: Int)
    func shouldHighlight(position: Int) -> Bool
    func highlightDidChange()
    func setCollapsed(_ sections: RangeSet<Int>)
}

/// Everything about a table that depends on neither its item type nor GTK: rows, viewport,
/// selection, cursor and highlight.
@MainActor
package final class TableState {
    /// A request for the end of the rows, which stands while more arrive.
    enum StandingRequest {
        case last(SelectionGesture)
        case all
    }

    package weak var display: (any TableDisplay)?
    weak var listener: (any TableListener)?
    /// Called when the cursor or the selection may have changed.
    package var onCursorChange: () -> Void = {}
    /// Called when other rows may be in view. The rows may be in the middle of a change.
    package var onScroll: () -> Void = {}
    /// A scroll that has to wait until the table knows its size.
    package var pendingScroll: (() -> Void)?

    package var viewport: Viewport = Viewport() {
        didSet {
            display?.viewportDidChange()
            if viewport.y != oldValue.y { onScroll() }
        }
    }
    package var selectionMode: SelectionMode = .single {
        didSet { if selectionMode != oldValue { select(RangeSet()) } }
    }
    /// The columns that the cell cursor can be in. Without any, the cursor is a whole row.
    package var cursorColumns: Range<Int> = 0..<0 {
        didSet { cursorColumn = cursorColumns.clamp(cursorColumn) }
    }
    package var hasFocus: Bool = false {
        didSet { if let row = selection.cursorRow { display?.redraw(row: row) } }
    }

    package internal(set) var rowMap: RowMap = RowMap()
    package internal(set) var selection: SelectionState = SelectionState()
    package internal(set) var cursorColumn: Int = 0
    package private(set) var highlight: Highlight?
    /// Counts changes of the rows, which a delegate may make in the middle of anything.
    var revision = 0
    var standingRequest: StandingRequest?

    package var hasSize: Bool { viewport.height > 1 }

    package func state(ofRow row: Int) -> RowState {
        RowState(
            isSelected: rowMap.position(ofRow: row).map(selection.positions.contains) ?? false,
            isHighlighted: highlight?.row == row,
            isPressed: highlight == Highlight(row: row, isPressed: true),
            isFocused: hasFocus && selection.cursorRow == row)
    }

    package func setHighlight(row: Int?, isPressed: Bool) {
        var next = row.map { Highlight(row: $0, isPressed: isPressed) }
        guard next != highlight else { return }
        let revision = revision
        if let position = row.flatMap(rowMap.position),
            listener?.shouldHighlight(position: position) == false
        {
            next = nil
        }
        guard revision == self.revision else { return }
        let previous = highlight
        highlight = next
        for changed in [previous, next] { if let changed { display?.redraw(row: changed.row) } }
        listener?.highlightDidChange()
    }

    /// Drops the highlight without a word, while rows are being replaced.
    func forgetHighlight() { highlight = nil }
}
