/// What shows a table's state.
@MainActor
package protocol TableDisplay: AnyObject {
    /// Whether a transition should come with its motion.
    var animatesChanges: Bool { get }

    func viewportDidChange()
    func rowsDidChange(_ transition: RowTransition)
    /// Follows `rowsDidChange`, once it is safe to call delegates again.
    func rowsDidSettle()
    /// Follows `rowsDidChange` if the items may need more room than those before.
    func itemsDidArrive()
    func contentDidChange()
    func selectionDidChange()
    func redraw(row: Int)
}

/// What speaks for the source and the delegates, in positions rather than items.
@MainActor
protocol TableListener: AnyObject {
    func shouldSelect(_ proposed: SelectionState) -> Bool
    func selectionDidChange(ofItems: Bool, ofCells: Bool)
    func columnsDidChangeSelection(ofItems: Bool)
    /// The selection, the cursor or the rows in view are others.
    func placeDidChange()
    func didActivate(position: Int)
    func didReselect(position: Int)
    func shouldHighlight(position: Int, column: Int?) -> Bool
    func highlightDidChange()
    func setCollapsed(_ sections: RangeSet<Int>)
    func measureRows(around row: Int)
}

/// Everything about a table that depends on neither its item type nor GTK: rows, viewport,
/// selection, cursor and highlight.
@MainActor
package final class TableState {
    /// A request for the end of the rows, which stands while more arrive.
    enum StandingRequest {
        case last(SelectionGesture)
        /// Nil columns stand for whole rows.
        case all(columns: RangeSet<Int>?)
    }

    package weak var display: (any TableDisplay)?
    weak var listener: (any TableListener)?
    /// Called when the cursor or the selection may have changed.
    package var onCursorChange: () -> Void = {}
    /// Called when other rows may be in view. The rows may be in the middle of a change.
    package var onScroll: () -> Void = {}
    /// A scroll that has to wait until the table knows its size.
    package var pendingScroll: (() -> Void)?
    /// A scroll to a column, which has to wait until the columns have been measured.
    package var pendingColumn: ColumnScroll? {
        didSet { if pendingColumn != nil { display?.viewportDidChange() } }
    }
    /// Whether Select All takes in the rows that a source goes on adding, as a file does while it is counted.
    package var selectsArrivingRows: Bool = false
    package var highlightUnit: SelectionUnit = .row

    package var viewport: Viewport = Viewport() {
        didSet {
            display?.viewportDidChange()
            if viewport.y != oldValue.y { onScroll() }
        }
    }

    package var selectionMode: SelectionMode = .single {
        didSet { if selectionMode != oldValue { select(RangeSet()) } }
    }

    package var selectionUnit: SelectionUnit = .row {
        didSet { if selectionUnit != oldValue { select(RangeSet()) } }
    }

    /// The columns that the cell cursor can be in. Without any, the cursor is a whole row or a tile.
    package var cursorColumns: Range<Int> = 0..<0 {
        didSet { if cursorColumns != oldValue { fitSelectionToColumns() } }
    }

    package var hasFocus: Bool = false {
        didSet { if let row = selection.cursorRow { display?.redraw(row: row) } }
    }

    package internal(set) var rowMap: RowMap = RowMap()
    package internal(set) var selection: SelectionState = SelectionState()
    package internal(set) weak var outline: (any OutlineRows)?
    package private(set) var highlight: Highlight?
    /// How far the view has been scrolled in all, to keep it still while rows above it were measured.
    package internal(set) var scrollCorrection: Int = 0
    /// Counts changes of the rows, which a delegate may make in the middle of anything.
    package internal(set) var revision: Int = 0
    var standingRequest: StandingRequest?
    /// Where the items were that the user has asked to delete, until the selection next changes.
    var deletedPosition: Int?
    /// Where the user has asked for a new item, until that comes or the selection changes.
    var askedInsertion: IndexPath?
    /// Where that item has come, until it is selected.
    var insertedPosition: Int?
    let prefetcher = Prefetcher()

    package var hasSize: Bool { viewport.height > 1 }
    package var selectsCells: Bool { selectionUnit == .cell && !cursorColumns.isEmpty }
    package var cursorColumn: Int {
        (rowMap.isGrid ? cursorPosition.flatMap(rowMap.tile) : nil) ?? selection.cursorColumn
    }

    /// Nil if there is no cursor, or it is on a header or a footer.
    package var cursorPosition: Int? {
        selection.cursorRow.flatMap {
            rowMap.position(ofRow: $0, nearColumn: selection.cursorColumn)
        }
    }

    package func state(ofRow row: Int, column: Int = 0) -> RowState {
        let position = rowMap.position(ofRow: row, column: column)
        let isHighlighted = highlight?.row == row && highlight?.column ?? column == column
        return RowState(
            isSelected: position.map { isSelected($0, column: column) } ?? false,
            isHighlighted: isHighlighted,
            isPressed: isHighlighted && highlight?.isPressed == true,
            isFocused: hasFocus && selection.cursorRow == row
                && (!rowMap.isGrid || position == cursorPosition))
    }

    /// Where cells are selected, a column before the cursor's stands for its whole row.
    package func isSelected(_ position: Int, column: Int) -> Bool {
        guard selectsCells else { return selection.positions.contains(position) }
        return cursorColumns.contains(column)
            ? selection.cells.contains(position: position, column: column)
            : selection.cells.contains(position: position, spanning: cursorColumns)
    }

    /// The selected items, leaving out any of which only some cells are selected.
    var wholeItems: RangeSet<Int> {
        selectsCells ? selection.cells.positions(spanning: cursorColumns) : selection.positions
    }

    /// The columns that have selected cells. Nil if the user has selected rows as such, and not merely all their cells.
    package var selectedColumns: RangeSet<Int>? {
        let isOfRows =
            !selectsCells
            || selection.reach == .row && !selection.positions.isEmpty
                && wholeItems == selection.positions
        return isOfRows ? nil : selection.cells.columns
    }

    /// Whether it has items, and all their cells are selected.
    package func isWhollySelected(row: Int) -> Bool {
        let positions = rowMap.positions(inRow: row)
        return !positions.isEmpty
            && positions.allSatisfy { isSelected($0, column: cursorColumns.lowerBound - 1) }
    }

    package func setHighlight(row: Int?, column: Int? = nil, isPressed: Bool) {
        let position = row.flatMap { rowMap.position(ofRow: $0, column: column ?? 0) }
        let column = position != nil && (rowMap.isGrid || highlightUnit == .cell) ? column : nil
        var next = row.map { Highlight(row: $0, column: column, isPressed: isPressed) }
        guard next != highlight else { return }
        let revision = revision
        if let position,
            listener?.shouldHighlight(position: position, column: rowMap.isGrid ? nil : column)
                == false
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
