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
    weak var editing: (any TableEditing)?
    var isEditing = false
    /// The gap between rows into which a dragged one would go.
    var dropGap: Int?
    var headings: [ColumnHeading] = []
    var sortMarks: [SortMark] = []
    var theme = Theme()
    var images = ImageCache()
    let links = LinkOpener()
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
        case .item(let position):
            let renderer = cells?.renderer(position: position, column: column)
            return isEditing
                ? renderer.map { withEditingControls($0, row: row, column: column) } : renderer
        }
    }

    /// What a click at a point of the viewport would do.
    func action(at point: Point) -> CellAction? {
        guard let row = state.row(atY: Int(point.y)),
            let slot = state.viewport.slot(atX: Int(point.x))
        else { return nil }
        let y = Double(state.viewport.rows.start(of: row) - state.viewport.y)
        return renderer(row: row, column: slot.column)?.action(
            at: point, in: frame(row: row, slot: slot, y: y), typesetter: typesetter)
    }

    func perform(_ action: CellAction) {
        switch action {
        case .open(let url): links.open(url)
        case .perform(let perform): perform()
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
            canvas: Canvas(cairo: cairo, typesetter: typesetter, images: images), theme: theme,
            state: rowState,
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

    /// What lies over the rows: the current section's header, and where a dragged row would go.
    func drawOverlays(on cairo: OpaquePointer) {
        let canvas = Canvas(cairo: cairo, typesetter: typesetter)
        if let header = state.stickyHeader, let slot = slots.first {
            let y = Double(header.span.lowerBound)
            canvas.fill(frame(row: header.row, slot: slot, y: y), with: theme.background)
            draw(row: header.row, slot: slot, y: y, on: cairo)
        }
        if let dropGap {
            let y = Double(state.viewport.rows.start(of: dropGap) - state.viewport.y)
            canvas.fill(
                Rect(x: 0, y: y - 2, width: Double(state.viewport.width), height: 4),
                with: theme.text)
        }
    }

    private func withEditingControls(_ content: any RowRenderer, row: Int, column: Int)
        -> any RowRenderer
    {
        let canDelete = column == 0 && editing?.canEdit(row: row) == true
        return AccessoryRenderer(
            content,
            leading: column > 0
                ? nil
                : canDelete ? .delete { [weak editing] in editing?.delete(row: row) } : .blank,
            trailing: column < headings.count - 1
                ? nil : editing?.canMove(row: row) == true ? .grip : .blank)
    }
}
