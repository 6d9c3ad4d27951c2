import CGtkBridge
import RowKit

/// Turns the pointer's events on the rows into highlight, selection, activation and drags.
@MainActor
final class PointerInput {
    private unowned let surface: RowSurface
    private let scene: TableScene
    private var location: Point?
    private var press: RowPress?
    private var shownAt = ContinuousClock.now
    private var isOverAction = false
    var activatesOnSingleClick = false

    private var state: TableState { scene.state }

    init(surface: RowSurface, scene: TableScene) {
        self.surface = surface
        self.scene = scene
        listen(to: "button-press-event") { $0.buttonDown($1) }
        listen(to: "button-release-event") { $0.buttonUp($1) }
        listen(to: "motion-notify-event") { $0.move($1) }
        listen(to: "enter-notify-event") { $0.move($1) }
        listen(to: "leave-notify-event") { $0.leave($1) }
        listen(to: "grab-broken-event") { input, _ in input.endPress() }
        surface.signals.on("map") { [weak self] in self?.shownAt = .now }
        surface.signals.onEvent("key-press-event") { [weak self] event in
            guard let self, press != nil, KeyPress(event: event).key == GDK_KEY_Escape else {
                return false
            }
            endPress()
            return true
        }
    }

    /// Whether a click now is likely to have been meant for what was here before.
    var hasJustAppeared: Bool { shownAt.duration(to: .now) < .milliseconds(250) }

    /// Call it when the rows have moved under a still pointer.
    func updateHighlight() {
        let point = location.flatMap { (0..<state.viewport.height).contains(Int($0.y)) ? $0 : nil }
        let row = point.flatMap { state.row(atY: Int($0.y)) }
        state.setHighlight(row: row, isPressed: row != nil && row == press?.row)
        if isOverAction != (point.flatMap(scene.action) != nil) {
            isOverAction.toggle()
            surface.setPointerShape(isOverAction ? "pointer" : nil)
        }
    }

    /// Keeps a press on its item when the rows change, or drops it.
    func follow(_ transition: RowTransition) {
        if let row = press.flatMap({ transition.newRow($0.row) }) {
            press?.row = row
        } else {
            dropPress()
        }
    }

    private func listen(to signal: String, _ handle: @escaping (PointerInput, PointerEvent) -> Void)
    {
        surface.signals.onEvent(signal) { [weak self] event in
            if let self { handle(self, PointerEvent(event)) }
            return true
        }
    }

    private func buttonDown(_ event: PointerEvent) {
        surface.focus()
        scene.showsRowCursor = false
        location = event.location
        guard let row = state.row(atY: Int(event.location.y)) else { return }
        let column = state.viewport.slot(atX: Int(event.location.x))?.column
        let isItem = state.rowMap.position(ofRow: row) != nil
        let isPlain = isItem && scene.action(at: event.location) == nil
        // The second half of a double click must not act on whatever the first half brought up.
        let actsAtOnce = isItem && (!isPlain || activatesOnSingleClick)
        if actsAtOnce, event.clickCount > 1 || hasJustAppeared {
            return endPress()
        }
        switch (event.button, event.clickCount) {
        case (.primary, 1):
            press = RowPress(
                row: row, at: event.location, scene: scene, surface: surface, isPlain: isPlain,
                modifiers: event.modifiers)
            updateHighlight()
            state.apply(
                isPlain ? Self.gesture(for: event.modifiers) : .moveCursor, atRow: row,
                column: column)
        case (.primary, 2) where isPlain && event.modifiers.isEmpty:
            state.activate(row: row)
        case (.secondary, 1) where isItem:
            state.apply(
                state.state(ofRow: row).isSelected ? .moveCursor : .replace, atRow: row,
                column: column)
            ContextMenu.show(
                scene.editing?.menu(forRow: row) ?? [], in: surface, at: event.location)
        default:
            break
        }
    }

    private func buttonUp(_ event: PointerEvent) {
        guard event.button == .primary, let ended = press else { return }
        let row = ended.row
        let gap = scene.dropGap
        endPress()
        if let gap {
            scene.editing?.move(row: row, toGap: gap)
        } else if row == state.row(atY: Int(event.location.y)) {
            click(row: row, with: event, beganOnAction: !ended.isPlain)
        } else if let cursor = state.selection.cursorRow, cursor != row {
            state.reveal(row: cursor)
        }
    }

    private func click(row: Int, with event: PointerEvent, beganOnAction: Bool) {
        if beganOnAction, let action = scene.action(at: event.location) {
            scene.perform(action)
        } else if state.rowMap.position(ofRow: row) == nil {
            state.activate(row: row)
        } else if !beganOnAction {
            if state.viewport.rows.span(of: row).count < state.viewport.height / 2 {
                state.reveal(row: row)
            }
            if activatesOnSingleClick, !scene.isEditing, event.modifiers.isEmpty {
                state.activate(row: row)
            }
        }
    }

    private func move(_ event: PointerEvent) {
        location = event.location
        press?.drag(to: event.location)
        updateHighlight()
    }

    private func leave(_ event: PointerEvent) {
        // GDK can hold back the motion that left the rows until another event comes.
        guard press == nil else { return move(event) }
        location = nil
        updateHighlight()
    }

    private func endPress() {
        dropPress()
        updateHighlight()
    }

    private func dropPress() {
        press?.end()
        press = nil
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
