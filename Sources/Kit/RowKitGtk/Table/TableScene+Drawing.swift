import CGtkBridge
import RowKit

extension TableScene {
    /// Draws one cell of a row whose top is at `y`. While rows are moving, they are all drawn as overlays.
    func draw(row: Int, slot: ColumnSlot, y: Double, on cairo: OpaquePointer) {
        if animation == nil { drawCell(row: row, slot: slot, y: y, on: cairo) }
    }

    /// What lies over the rows: those that are moving, the current section's header, the rubber band, and
    /// where a drop would land.
    func drawOverlays(on cairo: OpaquePointer) {
        let canvas = Canvas(cairo: cairo, typesetter: typesetter)
        if let animation { draw(animation, on: canvas) }
        if let header = state.stickyHeader, let slot = slots.first {
            let y = Double(header.span.lowerBound)
            canvas.fill(
                Rect(
                    x: 0, y: y, width: Double(state.viewport.width),
                    height: Double(header.span.count)), with: theme.background)
            drawCell(row: header.row, slot: slot, y: y, on: cairo)
        }
        if let band = band?.offset(y: -Double(state.viewport.y)) {
            // Cairo cannot draw to coordinates of millions.
            let top = max(band.y, -2)
            let shown = Rect(
                x: band.x, y: top, width: band.width,
                height: min(band.maxY, Double(state.viewport.height + 2)) - top)
            canvas.fill(shown, with: theme.selectedBackground.opacity(0.2))
            canvas.stroke(shown, with: theme.selectedBackground)
        }
        guard let dropSpot, case let frame = state.frame(of: dropSpot) else { return }
        if case .gap = dropSpot {
            canvas.fill(frame.inset(x: -2, y: -2), with: theme.text)
        } else {
            canvas.fill(frame, with: theme.selectedBackground.opacity(0.15), cornerRadius: 4)
            canvas.stroke(frame, with: theme.selectedBackground, width: 2, cornerRadius: 4)
        }
    }

    /// Draws a whole row, or one tile of it, moved by `offset` from its place.
    func draw(row: Int, tile: Int? = nil, offset: Point = Point(x: 0, y: 0), on canvas: Canvas) {
        let frame = state.viewport.frame(ofRow: row, column: nil).offset(y: offset.y)
        cairo_save(canvas.cairo)
        cairo_translate(canvas.cairo, offset.x, 0)
        for slot in slots where slot.column == tile ?? slot.column {
            let left = Double(slot.visible.lowerBound)
            let right = slot == slots.last ? frame.width : Double(slot.visible.upperBound)
            canvas.clip(to: Rect(x: left, y: frame.y, width: right - left, height: frame.height)) {
                drawCell(row: row, slot: slot, y: frame.y, on: canvas.cairo)
            }
        }
        cairo_restore(canvas.cairo)
    }

    private func draw(_ animation: RowAnimation, on canvas: Canvas) {
        let progress = animation.progress
        animation.drawVacated(scrolledTo: state.viewport.y, on: canvas)
        // What has come is uncovered as the others make room for it.
        for sprite in animation.motion.sprites.sorted(by: { $0.isNew && !$1.isNew }) {
            let moved = sprite.offset(at: progress)
            let offset = Point(x: moved.x.rounded(), y: moved.y.rounded())
            let frame = state.viewport.frame(ofRow: sprite.row, column: sprite.tile).offset(
                x: offset.x, y: offset.y)
            guard frame.maxY > 0, frame.y < Double(state.viewport.height) else { continue }
            if !sprite.isNew { canvas.fill(frame, with: theme.background) }
            draw(row: sprite.row, tile: sprite.tile, offset: offset, on: canvas)
            if sprite.isNew { canvas.fill(frame, with: theme.background.opacity(1 - progress)) }
        }
    }

    private func drawCell(row: Int, slot: ColumnSlot, y: Double, on cairo: OpaquePointer) {
        guard let renderer = renderer(row: row, column: slot.column) else { return }
        let isItem = state.rowMap.position(ofRow: row) != nil
        let isTile = isItem && state.rowMap.isGrid
        let across = isItem ? slot.frame : 0..<state.viewport.width
        let frame = Rect(
            x: Double(across.lowerBound), y: y, width: Double(across.count),
            height: Double(height(ofRow: row) ?? 0))
        let margin = isTile ? TableState.tileMargin : 0
        var context = DrawingContext(
            canvas: Canvas(cairo: cairo, typesetter: typesetter, images: images),
            theme: isItem && state.selectsCells ? tintedTheme : theme,
            state: state.state(ofRow: row, column: slot.column),
            frame: frame.inset(x: margin, y: margin))
        context.isTile = isTile
        context.isInGrid = isItem && !isTile && headings.count > 1
        let hasCellCursor = isItem && !state.cursorColumns.isEmpty
        context.hasCursor =
            context.state.isFocused
            && (hasCellCursor ? slot.column == state.cursorColumn : showsRowCursor)
        if slot.column == headings.count - 1, !isTile, !state.selectsCells,
            state.highlightUnit == .row
        {
            context.backgroundFrame.width = max(frame.width, Double(state.viewport.width) - frame.x)
        }
        renderer.drawBackground(in: context)
        renderer.draw(in: context)
    }
}
