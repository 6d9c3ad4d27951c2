import CGtkBridge
import RowKit

/// Turns the pointer's events on the rows into highlight, selection and activation.
@MainActor
final class PointerInput {
    private unowned let surface: RowSurface
    private let scene: TableScene
    private var location: Point?
    private var pressedRow: Int?
    /// Scrolls while a drag is held above or below the rows.
    private var autoscroll: RepeatingTimer?
    var activatesOnSingleClick = false

    private var state: TableState { scene.state }

    init(surface: RowSurface, scene: TableScene) {
        self.surface = surface
        self.scene = scene
        listen(to: "button-press-event") { $0.press($1) }
        listen(to: "button-release-event") { $0.release($1) }
        listen(to: "motion-notify-event") { $0.move($1) }
        listen(to: "enter-notify-event") { $0.move($1) }
        listen(to: "leave-notify-event") { input, _ in input.leave() }
        listen(to: "grab-broken-event") { input, _ in input.endPress() }
    }

    /// Call it when the rows have moved under a still pointer.
    func updateHighlight() {
        let row = location.flatMap { point in
            (0..<state.viewport.height).contains(Int(point.y)) ? state.row(atY: Int(point.y)) : nil
        }
        state.setHighlight(row: row, isPressed: row != nil && row == pressedRow)
    }

    private func listen(to signal: String, _ handle: @escaping (PointerInput, PointerEvent) -> Void)
    {
        surface.signals.onEvent(signal) { [weak self] event in
            if let self { handle(self, PointerEvent(event)) }
            return true
        }
    }

    private func press(_ event: PointerEvent) {
        surface.focus()
        scene.showsRowCursor = false
        location = event.location
        guard event.button == .primary, let row = state.row(atY: Int(event.location.y)) else {
            return
        }
        let isHeader = state.rowMap.position(ofRow: row) == nil
        guard event.clickCount == 1 else {
            if event.clickCount == 2, !isHeader, !activatesOnSingleClick, event.modifiers.isEmpty {
                state.activate(row: row)
            }
            return
        }
        pressedRow = row
        updateHighlight()
        let gesture = isHeader ? .moveCursor : Self.gesture(for: event.modifiers)
        state.apply(
            gesture, atRow: row, column: state.viewport.slot(atX: Int(event.location.x))?.column)
    }

    private func release(_ event: PointerEvent) {
        guard event.button == .primary else { return }
        let clicked = pressedRow.flatMap { $0 == state.row(atY: Int(event.location.y)) ? $0 : nil }
        endPress()
        guard let clicked, clicked < state.rowMap.rowCount else { return }
        if state.rowMap.position(ofRow: clicked) == nil {
            state.activate(row: clicked)
        } else {
            state.reveal(row: clicked)
            if activatesOnSingleClick, event.modifiers.isEmpty { state.activate(row: clicked) }
        }
    }

    private func move(_ event: PointerEvent) {
        location = event.location
        if pressedRow != nil { drag() }
        updateHighlight()
    }

    private func leave() {
        guard pressedRow == nil else { return }
        location = nil
        updateHighlight()
    }

    private func endPress() {
        pressedRow = nil
        autoscroll = nil
        updateHighlight()
    }

    /// Extends the selection to the row under the pointer, or the nearest in view.
    private func drag() {
        guard state.selectionMode == .multiple, let location,
            pressedRow.flatMap(state.rowMap.position) != nil
        else { return }
        let y = (0..<state.viewport.height).clamp(Int(location.y))
        if y == Int(location.y) {
            autoscroll = nil
        } else if autoscroll == nil {
            autoscroll = RepeatingTimer(every: 30) { [weak self] in self?.scrollTowardsPointer() }
        }
        let row = state.viewport.row(atY: y) ?? state.rowMap.rowCount - 1
        if row != state.selection.cursorRow { state.apply(.extend, atRow: row) }
    }

    private func scrollTowardsPointer() {
        guard let location else { return }
        state.viewport.y += Int(location.y) - (0..<state.viewport.height).clamp(Int(location.y))
        drag()
    }

    private static func gesture(for modifiers: Modifiers) -> SelectionGesture {
        switch (modifiers.contains(.control), modifiers.contains(.shift)) {
        case (false, false): .replace
        case (true, false): .toggle
        case (false, true): .extend
        case (true, true): .add
        }
    }
}
