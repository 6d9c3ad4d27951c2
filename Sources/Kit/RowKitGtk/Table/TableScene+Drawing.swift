import CGtkBridge
import RowKit

extension TableScene {
    /// Draws one cell of a row whose top is at `y`. While rows are moving, they are all drawn as overlays.
    func draw(row: Int, slot: ColumnSlot, y: Double, on cairo: OpaquePointer) {
        guard animation == nil else { return }
        withCanvas(on: cairo) { drawCell(row: row, slot: slot, y: y, on: $0) }
    }

    /// Runs `draw` with a canvas on which the first column is at the left, whatever the table's direction.
    func withCanvas(on cairo: OpaquePointer, _ draw: (Canvas) -> Void) {
        var canvas = Canvas(cairo: cairo, typesetter: typesetter, images: images)
        canvas.isMirrored = isRightToLeft
        guard isRightToLeft else { return draw(canvas) }
        canvas.flip(between: 0, and: Double(state.viewport.width)) { draw(canvas) }
    }

    /// What lies over the rows: those that are moving, the current section's header, the rubber band, and
    /// where a drop would land.
    func drawOverlays(on cairo: OpaquePointer) { withCanvas(on: cairo, drawOverlays) }

    private func drawOverlays(on canvas: Canvas) {
        if let animation { draw(animation, on: canvas) }
        if let header = state.stickyHeader, let slot = slots.first {
            let y = Double(header.span.lowerBound)
            canvas.fill(
                Rect(
                    x: 0, y: y, width: Double(state.viewport.width),
                    height: Double(header.span.count)), with: theme.background)
            drawCell(row: header.row, slot: slot, y: y, on: canvas)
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
                drawCell(row: row, slot: slot, y: frame.y, on: canvas)
            }
        }
        cairo_restore(canvas.cairo)
    }

    private func draw(_ animation: RowAnimation, on canvas: Canvas) {
        let progress = animation.progress
        animation.drawVacated(in: state.viewport, on: canvas)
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

    func drawCell(row: Int, slot: ColumnSlot, y: Double, on canvas: Canvas) {
        guard let renderer = renderer(row: row, column: slot.column) else { return }
        let position = state.rowMap.position(ofRow: row, column: slot.column)
        let isCell = position != nil && !(renderer is FailureRenderer && !state.rowMap.isGrid)
        let isTile = isCell && state.rowMap.isGrid
        let whole = Rect(
            x: 0, y: y, width: Double(state.viewport.width), height: Double(height(ofRow: row) ?? 0)
        )
        let frame =
            isCell
            ? Rect(
                x: Double(slot.frame.lowerBound), y: y, width: Double(slot.frame.count),
                height: whole.height) : whole
        let margin = isTile ? TableState.tileMargin : 0
        var context = DrawingContext(
            canvas: canvas, theme: isCell && state.selectsCells ? tintedTheme : theme,
            state: state.state(ofRow: row, column: slot.column),
            frame: frame.inset(x: margin, y: margin))
        context.isTile = isTile
        context.isInGrid = isCell && !isTile && headings.count > 1
        let hasCellCursor = isCell && !state.cursorColumns.isEmpty
        context.hasCursor =
            context.state.isFocused
            && (hasCellCursor ? slot.column == state.cursorColumn : showsRowCursor)
        let fillsRow = !isTile && !state.selectsCells && state.highlightUnit == .row
        if fillsRow, slot.column == headings.count - 1 {
            context.backgroundFrame.width = max(frame.width, whole.width - frame.x)
        }
        if context.isInGrid, !hasCellCursor { context.cursorFrame = whole }
        context.isRowHighlighted =
            isTile ? context.state.isHighlighted : state.highlight?.row == row
        if let pointed = pointedControl, pointed.row == row {
            context.pointedControl = (
                Point(x: pointed.centre.x, y: pointed.centre.y + y), pointed.state
            )
        }
        renderer.drawBackground(in: context)
        renderer.draw(in: context)
        if let position {
            drawButtons(
                ofItemAt: position, over: isTile ? context.frame : whole, in: slot, context: context
            )
        }
    }

    /// Lays the buttons of an item's actions over the end of its row, or the top of its tile.
    private func drawButtons(
        ofItemAt position: Int, over area: Rect, in slot: ColumnSlot, context: DrawingContext
    ) {
        let isWantedHidden = context.canvas.survey?.includesHidden == true
        guard isWantedHidden ? context.isTile || slot == slots.last : context.isRowHighlighted,
            !isEditing,
            let actions = editing?.buttonActions(at: position), !actions.isEmpty
        else { return }
        let typesetter = context.canvas.typesetter
        let buttons = CellPart.hStack(spacing: 2) {
            actions.map {
                CellPart.button(
                    $0.title, icon: $0.icon, isEnabled: $0.isEnabled, action: $0.perform)
            }
        }
        // The scrollbar lies over the very end.
        var rest = area.inset(x: context.isTile ? 4 : 14, y: 1)
        var bar = rest.takeRight(buttons.idealWidth(typesetter) + 8)
        let height = min(buttons.height(within: bar.width, typesetter) + 4, bar.height)
        bar = context.isTile ? bar.takeTop(height).offset(y: 3) : bar.centred(height: height)
        context.canvas.survey?.cover(bar)
        var lit = context.state
        lit.isHighlighted = lit.isHighlighted || state.highlightUnit == .row
        context.canvas.fill(bar, with: context.theme.background(for: lit), cornerRadius: 6)
        buttons.draw(in: bar.inset(x: 4), context: context)
    }
}
