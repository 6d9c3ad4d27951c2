import RowKit

extension TableView {
    /// The default is `.single`.
    public var selectionMode: SelectionMode {
        get { state.selectionMode }
        set { state.selectionMode = newValue }
    }

    /// Whether rows or cells are selected. The default is `.row`. With `.cell` and the mode `.multiple`, the user
    /// selects rectangles, whole rows and whole columns.
    public var selectionUnit: SelectionUnit {
        get { state.selectionUnit }
        set {
            state.selectionUnit = newValue
            updateCursorColumns()
        }
    }

    /// Whether the pointer highlights a row or a cell. The default is `.row`.
    public var highlightUnit: SelectionUnit {
        get { state.highlightUnit }
        set { state.highlightUnit = newValue }
    }

    /// Decides and learns what is selected.
    public var selectionDelegate: (any SelectionDelegate<Item>)? {
        get { model.selectionDelegate }
        set { model.selectionDelegate = newValue }
    }

    /// Learns what is under the pointer.
    public var highlightDelegate: (any HighlightDelegate<Item>)? {
        get { model.highlightDelegate }
        set { model.highlightDelegate = newValue }
    }

    /// Whether one click activates a row, as in a list that leads to other screens.
    public var activatesOnSingleClick: Bool {
        get { assembly.pointer.activatesOnSingleClick }
        set { assembly.pointer.activatesOnSingleClick = newValue }
    }

    /// Where cells are selected, these are the items that have any.
    public var selection: Selection<Item> { model.selection }

    /// It is empty unless the ``selectionUnit`` is `.cell`.
    public var cellSelection: CellSelection<Item> { model.cellSelection }

    /// Selects these cells and no others, if the ``selectionUnit`` is `.cell`. The delegate is told, and cannot veto.
    public func select(cells: [CellBlock]) {
        guard let numbers = model.columnNumbers else { return state.select(cells: cells) }
        state.select(
            cells: cells.flatMap { block in
                numbers.indices.filter { block.columns.contains(numbers[$0]) }.map {
                    CellBlock(positions: block.positions, columns: $0..<$0 + 1)
                }
            })
    }

    /// Selects these items and no others, and puts the cursor on the first. The delegate is told,
    /// and cannot veto.
    public func select(_ items: some Sequence<Item>) { model.select(items) }

    /// The same for items by their places, which count from 0 across all sections.
    public func select(positions: RangeSet<Int>) { model.select(positions: positions) }

    /// Moves the cursor, and leaves the selection as it is. A column is brought into view.
    public func moveCursor(to item: Item, column: Int? = nil) {
        model.moveCursor(to: item, column: column.flatMap(place(ofColumn:)))
    }

    /// Selects the items that are there now, and not any that come later.
    public func selectAll() {
        state.selectAll()
    }

    /// Selects nothing. The delegate is told, and cannot veto.
    public func clearSelection() { model.clearSelection() }

    /// The item that is `distance` places after another in the table's order, or before it if negative.
    public func item(_ distance: Int, after item: Item) -> Item? {
        model.item(distance, after: item)
    }

    /// The item that the keyboard is on.
    public var cursorItem: Item? { model.cursorItem }

    /// The column of the cell cursor, if the table has one.
    public var cursorColumn: Int? { model.cursorColumn.map(model.number(ofColumn:)) }

    /// Called when the cursor may have moved.
    public var onCursorChange: () -> Void {
        get { state.onCursorChange }
        set { state.onCursorChange = newValue }
    }
}
