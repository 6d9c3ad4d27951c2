import CGtkBridge
import RowKit

/// Wires a table's widgets to its state, and keeps them up to date with it.
@MainActor
final class TableAssembly: TableDisplay {
    let scene: TableScene
    let surface = RowSurface()
    let scroller: Scroller
    let overlay: CellOverlay
    let header: HeaderView
    let sizer: ColumnSizer
    let pointer: PointerInput

    /// Called when the width or the font has changed, either of which can change rows' heights.
    var onMetricsChange: (_ isNewFont: Bool) -> Void = { _ in }
    var onItemsChange: () -> Void = {}

    private var mirror = AccessibilityMirror()
    private var layoutPass: LayoutPass?
    private var needsUpdate = true
    private var isUpdating = false
    private var fontGeneration: UInt32?

    private var state: TableState { scene.state }

    init(state: TableState) {
        scene = TableScene(state: state, typesetter: Typesetter(for: surface))
        sizer = ColumnSizer(scene: scene)
        scroller = Scroller(surface: surface, state: state)
        overlay = CellOverlay(over: scroller)
        header = HeaderView(scene: scene, sizer: sizer)
        pointer = PointerInput(surface: surface, scene: scene)
        surface.scene = scene
        state.display = self
        KeyInput.attach(to: surface, scene: scene)
        header.onPress = { [weak surface] in surface?.focus() }
        layoutPass = LayoutPass(for: surface) { [weak self] in self?.layOut() }
        surface.signals.on("style-updated") { [weak self] in self?.setNeedsUpdate() }
        surface.signals.onPointer("notify::is-focus") { [weak self] _ in self?.focusDidChange() }
    }

    func setNeedsUpdate() {
        guard !isUpdating else { return }
        needsUpdate = true
        layoutPass?.request()
    }

    func viewportDidChange() { setNeedsUpdate() }

    // GTK may ask about a row at any moment, so it hears of these changes at once.
    func rowsDidChange(_ transition: RowTransition) {
        pointer.follow(transition)
        surface.update(transition: transition)
        setNeedsUpdate()
    }

    func rowsDidSettle() {
        pointer.updateHighlight()
        onItemsChange()
    }

    func contentDidChange() {
        guard !surface.isDestroyed else { return }
        surface.adapter.contentDidChange()
        gtk_widget_queue_draw(surface.native)
    }

    func selectionDidChange() {
        gtk_widget_queue_draw(surface.native)
        setNeedsUpdate()
    }

    func redraw(row: Int) {
        if !surface.isDestroyed { surface.redraw(row: row) }
    }

    private var allocatedSize: (width: Int, height: Int) {
        (
            Int(gtk_widget_get_allocated_width(surface.native)),
            Int(gtk_widget_get_allocated_height(surface.native))
        )
    }

    private func focusDidChange() {
        state.hasFocus = gtk_widget_is_focus(surface.native) != 0
        // With nothing to select, only the cursor shows where the keyboard is.
        if state.hasFocus, state.selectionMode == .none, state.selection.cursorRow == nil,
            let row = (state.viewport.visibleRows.lowerBound..<state.rowMap.rowCount).prefix(2)
                .first(where: { state.rowMap.position(ofRow: $0) != nil })
        {
            state.apply(.moveCursor, atRow: row)
        }
    }

    private func layOut() {
        // Only now is the size final: a scrolled window tries out several while it places its scrollbars.
        let isResized = allocatedSize != (state.viewport.width, state.viewport.height)
        guard needsUpdate || isResized, gtk_widget_get_mapped(surface.native) != 0 else { return }
        needsUpdate = false
        isUpdating = true
        updateMetrics()
        if state.hasSize, let scroll = state.pendingScroll {
            state.pendingScroll = nil
            scroll()
        }
        sizer.fitVisibleColumns()
        surface.update()
        scroller.update()
        header.update()
        overlay.update()
        mirror.update(surface, from: scene)
        isUpdating = false
        pointer.updateHighlight()
    }

    private func updateMetrics() {
        let theme = Theme(of: surface)
        if theme != scene.theme {
            scene.theme = theme
            gtk_widget_queue_draw(surface.native)
        }
        let isNewFont = fontGeneration != scene.typesetter.generation
        if isNewFont {
            scene.typesetter = Typesetter(for: surface)
            fontGeneration = scene.typesetter.generation
            sizer.refit(fromScratch: true)
        }
        let oldWidth = state.viewport.width
        state.resize(width: allocatedSize.width, height: allocatedSize.height)
        sizer.layOut()
        if isNewFont || oldWidth != state.viewport.width { onMetricsChange(isNewFont) }
    }
}
