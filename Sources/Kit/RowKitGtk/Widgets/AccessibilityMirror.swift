import CGtkBridge
import RowKit

/// Copies the selection and the cursor to GTK, which draws neither but tells screen readers of both.
@MainActor
struct AccessibilityMirror {
    private var cursor: (row: Int, line: Int, slot: Int?)?
    private var summary = ""

    mutating func update(_ surface: RowSurface, from scene: TableScene) {
        let state = scene.state
        let window = surface.adapter.window
        let selection = gtk_tree_view_get_selection(surface.object.pointer())
        gtk_tree_selection_set_mode(
            selection, state.selectionMode == .none ? GTK_SELECTION_NONE : GTK_SELECTION_MULTIPLE)
        if let row = state.selection.cursorRow, state.viewport.visibleRows.contains(row) {
            let slot = scene.slots.firstIndex { $0.column == state.cursorColumn }
            let next = (row, row - window.lowerBound, slot)
            if cursor.map({ $0 != next }) ?? true {
                cursor = next
                withPath(line: next.1) {
                    gtk_tree_view_set_cursor(
                        surface.object.pointer(), $0, slot.map(surface.viewColumn), 0)
                }
            }
        }
        if summary != scene.selectionSummary {
            summary = scene.selectionSummary
            surface.setAccessibleDescription(summary)
        }
        guard state.selectionMode != .none else { return }
        for (line, row) in window.enumerated() {
            let isSelected = state.isWhollySelected(row: row)
            withPath(line: line) { path in
                guard (gtk_tree_selection_path_is_selected(selection, path) != 0) != isSelected
                else { return }
                (isSelected ? gtk_tree_selection_select_path : gtk_tree_selection_unselect_path)(
                    selection, path)
            }
        }
    }

    private func withPath(line: Int, _ body: (OpaquePointer) -> Void) {
        let path = bridge_path_new(Int32(line))
        body(path)
        gtk_tree_path_free(path)
    }
}
