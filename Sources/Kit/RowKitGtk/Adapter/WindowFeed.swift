import RowKit

/// Keeps the adapter's window on the rows in view, and its slots on the columns in view.
@MainActor
final class WindowFeed {
    let adapter = ModelAdapter()

    private let scene: TableScene
    private var shownRows = Axis()
    private var shownSelection = SelectionState()

    init(scene: TableScene) {
        self.scene = scene
        adapter.text = { scene.accessibleText(row: $0, slot: $1) }
    }

    /// Without a transition, the rows are as they were. `aroundSignals` must call its argument, which changes
    /// the adapter's lines; it is told whether their heights may change too.
    func update(
        transition: RowTransition?,
        aroundSignals: (_ heightsChange: Bool, () -> Void) -> Void = { $1() }
    ) {
        let viewport = scene.state.viewport
        let window = RowWindow.covering(
            viewport.visibleRows, of: viewport.rows.count, current: adapter.window)
        let slots = Array(viewport.slots.prefix(ModelAdapter.slotCount))
        let hasOtherColumns = slots.map(\.column) != scene.slots.map(\.column)
        let heightsChange = transition != nil || viewport.rows != shownRows
        if hasOtherColumns { adapter.generation += 1 }
        scene.slots = slots
        if heightsChange || window != adapter.window {
            aroundSignals(heightsChange) {
                adapter.show(
                    window,
                    transition: (transition ?? .still).notingHeights(
                        of: adapter.window, from: shownRows, to: viewport.rows))
                shownRows = viewport.rows
            }
        }
        if transition != nil { shownSelection = scene.state.selection }
        if hasOtherColumns { adapter.contentDidChange() }
    }

    /// GTK knows only of selected rows, so a cell or a tile says in its text whether it is selected.
    func selectionDidChange() {
        let state = scene.state
        let old = shownSelection
        let new = state.selection
        shownSelection = new
        guard scene.tellsSelectionInText else { return }
        adapter.contentDidChange { row in
            state.rowMap.positions(inRow: row).contains { position in
                old.positions.contains(position) != new.positions.contains(position)
                    || scene.slots.contains {
                        old.cells.contains(position: position, column: $0.column)
                            != new.cells.contains(position: position, column: $0.column)
                    }
            }
        }
    }
}
