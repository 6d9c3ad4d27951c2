import RowKit

extension TableView {
    /// The default is `.single`.
    public var selectionMode: SelectionMode {
        get { state.selectionMode }
        set { state.selectionMode = newValue }
    }

    public var selectionDelegate: (any SelectionDelegate<Item>)? {
        get { model.selectionDelegate }
        set { model.selectionDelegate = newValue }
    }

    public var highlightDelegate: (any HighlightDelegate<Item>)? {
        get { model.highlightDelegate }
        set { model.highlightDelegate = newValue }
    }

    /// Whether one click activates a row, as in a list that leads to other screens.
    public var activatesOnSingleClick: Bool {
        get { assembly.pointer.activatesOnSingleClick }
        set { assembly.pointer.activatesOnSingleClick = newValue }
    }

    public var selection: Selection<Item> { model.selection }

    /// Selects these items and no others, and puts the cursor on the first. The delegate is told,
    /// and cannot veto.
    public func select(_ items: some Sequence<Item>) {
        state.select(RangeSet(values: items.compactMap(model.position)))
    }

    /// The same for items by their places, which count from 0 across all sections.
    public func select(positions: RangeSet<Int>) {
        state.select(positions.intersection(RangeSet(0..<state.rowMap.itemCount)))
    }

    /// Moves the cursor, and leaves the selection as it is. A column is brought into view.
    public func moveCursor(to item: Item, column: Int? = nil) {
        guard let row = model.position(of: item).map(state.rowMap.nearestRow) else { return }
        state.apply(.moveCursor, atRow: row, column: column)
        guard column != nil, let column = cursorColumn else { return }
        state.viewport.reveal(column: column)
    }

    public func selectAll() {
        state.selectAll()
    }

    /// Whether the user has asked for all the rows, and so for those that are yet to come.
    package var isSelectingAll: Bool { state.isSelectingAll }

    /// Rows that come from now on are neither selected nor gone to.
    package func stopAwaitingRows() { state.stopAwaitingRows() }

    public func clearSelection() {
        state.select(RangeSet())
    }

    /// The item that is `distance` places after another in the table's order, or before it if negative.
    public func item(_ distance: Int, after item: Item) -> Item? {
        model.position(of: item).flatMap {
            (0..<state.rowMap.itemCount).contains($0 + distance)
                ? model.item(at: $0 + distance) : nil
        }
    }

    /// The item that the keyboard is on.
    public var cursorItem: Item? {
        state.selection.cursorRow.flatMap(state.rowMap.position).map(model.item)
    }

    /// The column of the cell cursor, if the table has one.
    public var cursorColumn: Int? {
        state.cursorColumns.isEmpty ? nil : state.cursorColumn
    }

    /// Called when the cursor may have moved.
    public var onCursorChange: () -> Void {
        get { assembly.onCursorChange }
        set { assembly.onCursorChange = newValue }
    }
}
