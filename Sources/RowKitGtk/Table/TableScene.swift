import RowKit

/// A table's cells with the item type erased, so that generics stop at `TableView`.
@MainActor
protocol CellSource: AnyObject {
    func renderer(position: Int, column: Int) -> any RowRenderer
    func headerRenderer(section: Int) -> any RowRenderer
}

/// What the parts of a table view share: its state, its cells and its look.
@MainActor
final class TableScene {
    let state: TableState
    weak var cells: (any CellSource)?
    var headings: [ColumnHeading] = []
    var theme = Theme()
    var typesetter: Typesetter
    /// The columns in view, as GTK was last told of them.
    var slots: [ColumnSlot] = []
    /// Whether to draw a row cursor. As elsewhere in GTK, it shows once the keyboard is used.
    var showsRowCursor = false

    init(state: TableState, typesetter: Typesetter) {
        self.state = state
        self.typesetter = typesetter
    }

    /// A header's renderer spans all the columns.
    func renderer(row: Int, column: Int) -> (any RowRenderer)? {
        guard (0..<state.rowMap.rowCount).contains(row), headings.indices.contains(column) else {
            return nil
        }
        switch state.rowMap[row] {
        case .header(let section): return cells?.headerRenderer(section: section)
        case .item(let position): return cells?.renderer(position: position, column: column)
        }
    }

    func accessibleText(row: Int, slot: Int) -> String {
        guard slots.indices.contains(slot), slot == 0 || state.rowMap.position(ofRow: row) != nil
        else { return "" }
        return renderer(row: row, column: slots[slot].column)?.accessibleText ?? ""
    }

    func height(ofRow row: Int) -> Int? {
        row < state.viewport.rows.count ? state.viewport.rows.span(of: row).count : nil
    }

    /// A renderer's area in the viewport, for a row whose top is at `y`.
    func frame(row: Int, slot: ColumnSlot, y: Double) -> Rect {
        let span = state.rowMap.position(ofRow: row) == nil ? 0..<state.viewport.width : slot.frame
        return Rect(
            x: Double(span.lowerBound), y: y, width: Double(span.count),
            height: Double(height(ofRow: row) ?? 0))
    }

    func draw(row: Int, slot: ColumnSlot, y: Double, on cairo: OpaquePointer) {
        guard let renderer = renderer(row: row, column: slot.column) else { return }
        let rowState = state.state(ofRow: row)
        var context = DrawingContext(
            canvas: Canvas(cairo: cairo, typesetter: typesetter), theme: theme, state: rowState,
            frame: frame(row: row, slot: slot, y: y))
        let isItem = state.rowMap.position(ofRow: row) != nil
        context.isInGrid = isItem && headings.count > 1
        let hasCellCursor = isItem && !state.cursorColumns.isEmpty
        context.hasCursor =
            rowState.isFocused
            && (hasCellCursor ? slot.column == state.cursorColumn : showsRowCursor)
        if slot.column == headings.count - 1 {
            context.backgroundFrame.width = max(
                context.frame.width, Double(state.viewport.width) - context.frame.x)
        }
        renderer.drawBackground(in: context)
        renderer.draw(in: context)
    }
}
