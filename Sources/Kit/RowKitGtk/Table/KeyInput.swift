import CGtkBridge
import RowKit

/// Turns keys into moves of the cursor, changes of the selection, and edits.
@MainActor
enum KeyInput {
    private static let moves: [Int32: CursorMove] = [
        GDK_KEY_Up: .up, GDK_KEY_KP_Up: .up, GDK_KEY_Down: .down, GDK_KEY_KP_Down: .down,
        GDK_KEY_Left: .left, GDK_KEY_KP_Left: .left, GDK_KEY_Right: .right,
        GDK_KEY_KP_Right: .right,
        GDK_KEY_Page_Up: .pageUp, GDK_KEY_KP_Page_Up: .pageUp,
        GDK_KEY_Page_Down: .pageDown, GDK_KEY_KP_Page_Down: .pageDown,
        GDK_KEY_Home: .rowStart, GDK_KEY_KP_Home: .rowStart, GDK_KEY_End: .rowEnd,
        GDK_KEY_KP_End: .rowEnd,
    ]
    private static let movesWithControl: [CursorMove: CursorMove] = [
        .rowStart: .first, .rowEnd: .last, .left: .rowStart, .right: .rowEnd,
    ]

    static func attach(to surface: RowSurface, scene: TableScene) {
        surface.signals.onEvent("key-press-event") { [unowned surface] event in
            // The tree view's own bindings must not run. Keys that we leave still reach its parents.
            g_signal_stop_emission_by_name(surface.native, "key-press-event")
            let showedCursor = scene.showsRowCursor
            scene.showsRowCursor = true
            let press = KeyPress(event: event)
            if act(on: press, in: scene, surface: surface) || navigate(press, state: scene.state) {
                return true
            }
            scene.showsRowCursor = showedCursor
            return false
        }
    }

    /// The keys that do something to the row under the cursor.
    private static func act(on press: KeyPress, in scene: TableScene, surface: RowSurface) -> Bool {
        guard let editing = scene.editing else { return false }
        let state = scene.state
        switch (press.key, press.modifiers, state.selection.cursorRow) {
        case (GDK_KEY_Insert, [], _):
            return editing.insertAtCursor()
        case (GDK_KEY_Delete, [], let row), (GDK_KEY_KP_Delete, [], let row):
            // Under a header, the selected items may be hidden.
            let isOnHeader = row.map { state.rowMap.position(ofRow: $0) == nil } == true
            return !isOnHeader && editing.deleteSelection()
        case (GDK_KEY_Up, .alt, let row?), (GDK_KEY_Down, .alt, let row?):
            guard editing.move(row: row, toGap: press.key == GDK_KEY_Up ? row - 1 : row + 2) else {
                return false
            }
            state.selection.cursorRow.map(state.reveal)
        case (GDK_KEY_Menu, [], let row?), (GDK_KEY_F10, .shift, let row?):
            state.reveal(row: row)
            let bottom = state.viewport.rows.span(of: row).upperBound - state.viewport.y
            let left =
                scene.slots.first { $0.column == state.cursorColumn }?.visible.lowerBound ?? 0
            ContextMenu.show(
                editing.menu(forRow: row), in: surface,
                at: Point(x: Double(left + 24), y: Double(bottom)))
        case (GDK_KEY_Return, [], let row?), (GDK_KEY_KP_Enter, [], let row?):
            guard let action = scene.renderer(row: row, column: state.cursorColumn)?.keyboardAction
            else { return false }
            scene.perform(action)
        default:
            return false
        }
        return true
    }

    private static func navigate(_ press: KeyPress, state: TableState) -> Bool {
        guard !press.modifiers.contains(.alt) else { return false }
        let control = press.modifiers.contains(.control)
        let shift = press.modifiers.contains(.shift)
        if let move = moves[press.key] {
            let further = control ? movesWithControl[move] : nil
            let keepsSelection = control && further == nil
            state.move(
                further ?? move, gesture: shift ? .extend : keepsSelection ? .moveCursor : .replace)
            return true
        }
        switch (press.key, state.selection.cursorRow) {
        case (GDK_KEY_a, _) where control:
            if shift { state.deselectAll() } else { state.selectAll() }
        case (GDK_KEY_Return, let row?), (GDK_KEY_KP_Enter, let row?):
            guard !control else { return false }
            state.activate(row: row)
        case (GDK_KEY_space, let row?)
        where state.rowMap.position(ofRow: row) == nil || state.selectionMode == .none:
            state.activate(row: row)
        case (GDK_KEY_space, let row?):
            guard control || shift || !state.state(ofRow: row).isSelected else { return false }
            state.apply(control ? .toggle : shift ? .extend : .replace, atRow: row)
        default:
            return false
        }
        return true
    }
}
