import CGtkBridge
import RowKit

/// The control that the pointer is over.
struct PointedControl: Equatable {
    let row: Int
    /// Its middle, from the top of its row.
    let centre: Point
    var state = HighlightState.hovered

    func isSame(as other: PointedControl?) -> Bool { centre == other?.centre }
}

/// What is where in the cells: controls and tooltips.
extension TableScene {
    /// What a click at a point of the viewport would do, and the control there if it is one's doing.
    func target(at point: Point) -> (
        action: CellAction, control: CellControl?, pointed: PointedControl?
    )? {
        guard let hit = state.hit(at: point), let survey = survey(at: hit) else { return nil }
        if let control = survey.control(at: point) {
            let centre = Point(
                x: control.frame.centre.x, y: control.frame.centre.y - top(ofRow: hit.row))
            return (control.action, control, PointedControl(row: hit.row, centre: centre))
        }
        guard hit.position != nil, let column = hit.column,
            !survey.controls.contains(where: { $0.frame.contains(point) })
        else { return nil }
        let frame = state.frame(ofRow: hit.row, column: column)
        return renderer(row: hit.row, column: column)?.action(
            at: point, in: frame, typesetter: typesetter
        ).map { ($0, nil, nil) }
    }

    func tooltip(at point: Point) -> (text: String, frame: Rect)? {
        showsTooltips ? state.hit(at: point).flatMap(survey)?.tooltip(at: point) : nil
    }

    /// All the controls of a cell, even those that show only on hover.
    func controls(row: Int, column: Int) -> [CellControl] {
        survey(row: row, column: column, includesHidden: true)?.controls ?? []
    }

    /// Those that the keyboard can reach: the ones in the cursor's cell, or in its whole row.
    var controlsAtCursor: [CellControl] {
        guard let row = state.selection.cursorRow else { return [] }
        let isOneCell =
            !state.cursorColumns.isEmpty || state.rowMap.isGrid || state.cursorPosition == nil
        let columns =
            isOneCell
            ? [state.cursorPosition == nil ? 0 : state.cursorColumn]
            : Array(headings.indices.prefix(ModelAdapter.slotCount))
        return columns.flatMap { controls(row: row, column: $0) }.filter(\.isEnabled)
    }

    func perform(_ action: CellAction) {
        switch action {
        case .open(let url): links.open(url)
        case .perform(let perform): perform()
        }
    }

    /// Converts between the screen and the viewport, which are mirror images in a right-to-left table.
    func mirrored(_ rect: Rect) -> Rect {
        isRightToLeft ? rect.offset(x: Double(state.viewport.width) - rect.maxX - rect.x) : rect
    }

    func mirrored(_ point: Point) -> Point {
        isRightToLeft ? Point(x: Double(state.viewport.width) - 1 - point.x, y: point.y) : point
    }

    func mirrored(_ event: PointerEvent) -> PointerEvent {
        PointerEvent(
            at: mirrored(event.location), button: event.button, modifiers: event.modifiers,
            clickCount: event.clickCount)
    }

    private func top(ofRow row: Int) -> Double {
        if let header = state.stickyHeader, header.row == row {
            return Double(header.span.lowerBound)
        }
        return state.viewport.frame(ofRow: row, column: nil).y
    }

    private func survey(at hit: Hit) -> CellSurvey? {
        (hit.column ?? state.viewport.slots.last?.column).flatMap {
            survey(row: hit.row, column: $0, includesHidden: false)
        }
    }

    private func survey(row: Int, column: Int, includesHidden: Bool) -> CellSurvey? {
        let viewport = state.viewport
        guard (0..<min(viewport.rows.count, state.rowMap.rowCount)).contains(row),
            (0..<viewport.columns.count).contains(column)
        else { return nil }
        return CellSurvey(typesetter: typesetter, images: images, includesHidden: includesHidden) {
            drawCell(row: row, slot: viewport.slot(ofColumn: column), y: top(ofRow: row), on: $0)
        }
    }
}
