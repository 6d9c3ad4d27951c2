import RowKit

/// Turns the pointer's events on the rows into highlight, selection, activation and drags.
@MainActor
final class PointerInput {
    var activatesOnSingleClick = false
    var shownAt: ContinuousClock.Instant?
    /// Gives a drag to the desktop, so that it can leave the table. Without this, it goes on in here.
    var handOver: ((RowDrag) -> Void)?

    private(set) var clickedColumn: Int?
    private let scene: TableScene
    private unowned let rows: Widget
    private let editor: InPlaceEditor
    private let drops: DropInput
    private var location: Point?
    private var held: RowPress?
    private var isOverAction = false
    /// The item whose button or check box was clicked last, which a quick second click may press again.
    private var repeatable: TrackedItem?
    private var state: TableState { scene.state }

    init(scene: TableScene, rows: Widget, editor: InPlaceEditor, drops: DropInput) {
        self.scene = scene
        self.rows = rows
        self.editor = editor
        self.drops = drops
    }

    /// Whether a click now is likely to have been meant for what was here before.
    var hasJustAppeared: Bool { shownAt.map { $0.duration(to: .now) < .milliseconds(250) } == true }

    /// The items that the pointer is carrying.
    var carried: RowDrag? { held?.carried }

    /// Call it when the rows have moved under a still pointer.
    func updateHighlight() {
        let point = location.flatMap {
            (0..<state.viewport.height).contains(Int($0.y)) && carried == nil && scene.band == nil
                ? $0 : nil
        }
        let hit = point.flatMap(state.hit)
        state.setHighlight(
            row: hit?.row, column: hit?.column,
            isPressed: held?.isOn(hit) == true && held?.control == nil)
        let target = point.flatMap(scene.target)
        var pointed =
            held == nil
                || held?.isOn(hit) == true && held?.control?.isSame(as: target?.pointed) == true
            ? target?.pointed : nil
        if held != nil { pointed?.state = .pressed }
        if case let old = scene.pointedControl, old != pointed {
            scene.pointedControl = pointed
            for row in Set([old?.row, pointed?.row].compactMap(\.self)) {
                state.display?.redraw(row: row)
            }
        }
        if isOverAction != (target != nil) {
            isOverAction.toggle()
            rows.setPointerShape(isOverAction ? "pointer" : nil)
        }
    }

    /// Keeps a press on its item when the rows change, or drops it.
    func follow(_ transition: RowTransition) {
        if held?.follow(transition) == false { dropPress() }
    }

    func press(_ event: PointerEvent) {
        scene.showsRowCursor = false
        location = event.location
        guard takeFocus(for: event) else { return }
        let hit = state.hit(at: event.location)
        let target = scene.target(at: event.location)
        let hasAction = target != nil
        if event.clickCount > 1 {
            held?.isRepeat = true
            if hasAction, let position = hit?.position, position == repeatable?.position { return }
        }
        // The second half of a double click must not act on whatever the first half brought up.
        if hit?.position != nil, hasAction || activatesOnSingleClick,
            event.clickCount > 1 || hasJustAppeared
        {
            cancelPress()
            return
        }
        switch (event.button, event.clickCount, hit) {
        case (.primary, 1, _) where hit != nil || state.rowMap.isGrid:
            let press = RowPress(
                event, on: hit, hasAction: hasAction, scene: scene, rows: rows, drops: drops)
            press.control = target?.pointed
            clickedColumn = hit?.column
            dropPress()
            held = press
            updateHighlight()
            if held === press { press.select() }
        case (.primary, 2, let hit?)
        where !hasAction && event.modifiers.isEmpty && hit.position != nil:
            doubleClick(hit)
        case (.secondary, 1, let hit?):
            showMenu(for: hit, at: event.location)
        default:
            break
        }
    }

    func release(_ event: PointerEvent) {
        guard event.button == .primary, let ended = held else { return }
        let hit = state.hit(at: event.location)
        let revision = state.revision
        cancelPress()
        if let drag = ended.carried {
            drops.drop(Drop(drag), at: event.location)
        } else if revision == state.revision, let hit, ended.isOn(hit), !ended.hasDragged {
            click(hit, with: event, after: ended)
        } else if !state.rowMap.isGrid {
            state.selection.cursorRow.map(state.reveal)
        }
    }

    func move(_ event: PointerEvent) {
        location = event.location
        held?.drag(to: event.location)
        if let drag = carried, drag.content != nil, let handOver {
            dropPress()
            location = nil
            handOver(drag)
        }
        updateHighlight()
    }

    func leave(_ event: PointerEvent) {
        // GDK can hold back the motion that left the rows until another event comes.
        guard held == nil else { return move(event) }
        location = nil
        updateHighlight()
    }

    /// Returns whether the button was held.
    @discardableResult
    func cancelPress() -> Bool {
        let wasHeld = held != nil
        dropPress()
        updateHighlight()
        return wasHeld
    }

    /// Returns whether the press can go on. Taking the keyboard commits an editor, which may be refused, or may
    /// move another item under the pointer.
    private func takeFocus(for event: PointerEvent) -> Bool {
        let hit = state.hit(at: event.location)
        let item = rows.hasFocus ? nil : hit?.position.flatMap { scene.editing?.track($0) }
        rows.focus()
        if let field = editor.field {
            field.focus()
            return false
        }
        guard let item, item.position != state.hit(at: event.location)?.position else {
            return true
        }
        if let position = item.position {
            state.moveCursor(toPosition: position, column: hit?.column)
        }
        return false
    }

    private func click(_ hit: Hit, with event: PointerEvent, after press: RowPress) {
        repeatable = nil
        guard !press.hasAction else { return act(at: event.location, on: hit, after: press) }
        guard let position = hit.position else { return state.activate(row: hit.row) }
        let revision = state.revision
        press.finishSelecting()
        guard revision == state.revision else { return }
        if state.viewport.rows.span(of: hit.row).count < state.viewport.height / 2 {
            state.reveal(row: hit.row)
        }
        guard !scene.isEditing, event.modifiers.isEmpty else { return }
        if press.wasSelectedAlone, !press.isRepeat { state.reselect(position: position) }
        guard revision == state.revision else { return }
        if scene.headings.count > 1, let column = hit.column, cellEdit(at: hit)?.isToggle == true {
            editor.begin(at: position, column: column)
        } else if activatesOnSingleClick {
            state.activate(row: hit.row, column: hit.column)
        }
    }

    /// A control acts only if the button is let go of on the very one that it was pressed on.
    private func act(at point: Point, on hit: Hit, after press: RowPress) {
        guard let target = scene.target(at: point), target.pointed?.centre == press.control?.centre
        else { return }
        if let position = hit.position, let role = target.control?.role,
            role == .button || role.isCheckBox
        {
            repeatable = scene.editing?.track(position)
        }
        scene.perform(target.action)
    }

    private func doubleClick(_ hit: Hit) {
        // A press on a row's number, just after the click that selected the row, starts to drag it.
        guard !state.selectsCells || state.reach(ofColumn: hit.column) != .row else { return }
        let edit =
            scene.headings.count > 1 || !state.cursorColumns.isEmpty ? cellEdit(at: hit) : nil
        guard let edit, let position = hit.position, let column = hit.column else {
            return state.activate(row: hit.row, column: hit.column)
        }
        // Each of the two clicks turns a toggle over by itself.
        guard !edit.isToggle else { return }
        dropPress()
        editor.begin(at: position, column: column)
    }

    private func showMenu(for hit: Hit, at point: Point) {
        guard let position = hit.position, let editing = scene.editing else { return }
        let item = editing.track(position)
        let isSelected = state.isSelected(position, column: hit.column ?? state.cursorColumn)
        state.apply(
            isSelected ? .moveCursor : .replace, atRow: hit.row, column: hit.column,
            reach: state.reach(ofColumn: hit.column))
        if let position = item.position {
            Menu.show(
                editing.menu(at: position, withControls: []), in: rows, at: scene.mirrored(point))
        }
    }

    private func cellEdit(at hit: Hit) -> CellEdit? {
        guard !state.rowMap.isGrid, let position = hit.position, let column = hit.column else {
            return nil
        }
        return scene.editing?.cellEdit(at: position, column: column)
    }

    private func dropPress() {
        held?.end()
        held = nil
    }
}
