import CGtkBridge
import RowKit

/// Turns keys into moves of the cursor and changes of the selection.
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
        let native = surface.native
        surface.signals.onEvent("key-press-event") { event in
            // The tree view's own bindings must not run. Keys that we leave still reach its parents.
            g_signal_stop_emission_by_name(native, "key-press-event")
            let showedCursor = scene.showsRowCursor
            scene.showsRowCursor = true
            if handle(KeyPress(event: event), state: scene.state) { return true }
            scene.showsRowCursor = showedCursor
            return false
        }
    }

    private static func handle(_ press: KeyPress, state: TableState) -> Bool {
        guard !press.modifiers.contains(.alt) else { return false }
        let (control, shift) = (
            press.modifiers.contains(.control), press.modifiers.contains(.shift)
        )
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
        case (GDK_KEY_space, let row?) where state.rowMap.position(ofRow: row) == nil:
            state.activate(row: row)
        case (GDK_KEY_space, let row?):
            state.apply(control ? .toggle : shift ? .extend : .replace, atRow: row)
        default:
            return false
        }
        return true
    }
}
