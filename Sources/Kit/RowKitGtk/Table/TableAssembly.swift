import RowKit

/// Wires a table's parts to its state, and keeps them up to date with it. Only `widgets` needs a display.
@MainActor
final class TableAssembly: TableDisplay {
    let scene: TableScene
    let feed: WindowFeed
    let sizer: ColumnSizer
    /// Nil in a headless table.
    let widgets: TableWidgets?
    /// What shows the rows, and has the keyboard.
    let rows: Widget
    let header: HeaderView
    let overlay: CellOverlay
    let editor: InPlaceEditor
    let drops: DropInput
    let pointer: PointerInput
    let keys: KeyInput
    /// Called when a width or the font has changed, either of which can change rows' heights.
    var onMetricsChange: () -> Void = {}
    var onItemsChange: () -> Void = {}
    /// Whether a headless table animates, which a test then steps through.
    var animatesHeadless = false
    private(set) var needsUpdate = true

    private let model: any TableViewModel
    private var isUpdating = false
    private var measuredColumns = Axis()
    private var state: TableState { scene.state }

    init(model: any TableViewModel) {
        self.model = model
        scene = TableScene(state: model.state, typesetter: Typesetter(fontName: "Sans 10"))
        feed = WindowFeed(scene: scene)
        sizer = ColumnSizer(scene: scene, reflow: model.setTilesPerRow)
        widgets = Widget.hasDisplay ? TableWidgets(scene: scene, feed: feed) : nil
        rows = widgets?.surface ?? Box(.vertical)
        header = HeaderView(scene: scene, sizer: sizer)
        overlay = CellOverlay(over: widgets?.scroller ?? rows, rows: rows, scene: scene)
        editor = InPlaceEditor(scene: scene, overlay: overlay, rows: rows)
        drops = DropInput(scene: scene, rows: rows)
        pointer = PointerInput(scene: scene, rows: rows, editor: editor, drops: drops)
        keys = KeyInput(scene: scene, rows: rows, editor: editor, pointer: pointer)
        state.display = self
        header.onPress = { [weak rows] in rows?.focus() }
        rows.onFocusChange { [weak self] in self?.focusDidChange() }
        rows.standIn?.keyHandler = { [weak keys] in keys?.handle($0) == true }
        scene.watcher.onExpiry = { [weak self] in self?.trackingDidExpire(didChange: $0) }
        widgets?.connect(to: self)
        setDirection(isRightToLeft: Widget.isDesktopRightToLeft)
    }

    func setDirection(isRightToLeft: Bool) {
        scene.isRightToLeft = isRightToLeft
        widgets?.updateDirection()
        rows.queueDraw()
        setNeedsUpdate()
    }

    var animatesChanges: Bool { widgets?.animatesChanges ?? animatesHeadless }

    /// Has the table take what is dropped on a widget that lies over its rows.
    func takeDrops(on cover: Widget) {
        guard !cover.isHeadless else { return }
        let site = DropSite(cover)
        drops.listen(to: site) { [unowned cover, unowned rows] in cover.origin(in: rows) }
        cover.onDestroy { withExtendedLifetime(site) {} }
    }

    func setNeedsUpdate() {
        guard !isUpdating else { return }
        needsUpdate = true
        widgets?.requestLayout()
    }

    /// Brings everything up to date before a frame.
    func layOut(width: Int, height: Int) {
        needsUpdate = false
        isUpdating = true
        let isNewFont = widgets?.updateLook() == true
        if isNewFont { sizer.refit(fromScratch: true) }
        let oldWidth = state.viewport.width
        state.resize(width: width, height: height)
        sizer.layOut()
        if isNewFont || oldWidth != width { noteMetrics() }
        if state.hasSize, let scroll = state.pendingScroll {
            state.pendingScroll = nil
            scroll()
        }
        sizer.fitVisibleColumns()
        if state.hasSize, let target = state.pendingColumn {
            state.pendingColumn = nil
            // The first scroll has the columns there measured, which moves them.
            for _ in 0..<2 {
                state.viewport.scroll(to: target)
                sizer.fitVisibleColumns()
            }
        }
        if state.viewport.columns != measuredColumns { noteMetrics() }
        model.measureVisibleRows()
        if case let failed = model.firstFailedPosition, failed != scene.failedPosition {
            scene.failedPosition = failed
            feed.adapter.contentDidChange()
            rows.queueDraw()
        }
        if let widgets { widgets.update() } else { feed.update(transition: nil) }
        header.update()
        overlay.update()
        isUpdating = false
        pointer.updateHighlight()
        model.reportVisibleItems()
    }

    func viewportDidChange() { setNeedsUpdate() }

    // GTK may ask about a row at any moment, so it hears of these changes at once.
    func rowsDidChange(_ transition: RowTransition) {
        pointer.follow(transition)
        scene.dropSpot = nil
        scene.pointedControl = nil
        if let widgets {
            widgets.rowsDidChange(transition)
        } else {
            scene.animation = transition.motion.map {
                RowAnimation($0, scrollOffset: state.viewport.y, lastFrame: nil)
            }
            feed.update(transition: transition)
        }
        setNeedsUpdate()
    }

    func itemsDidArrive() { sizer.refit() }

    func rowsDidSettle() {
        overlay.dismissIfOrphaned()
        editor.cancelIfOrphaned()
        pointer.updateHighlight()
        drops.refresh()
        onItemsChange()
    }

    func contentDidChange() {
        guard !rows.isDestroyed else { return }
        feed.adapter.contentDidChange()
        rows.queueDraw()
        setNeedsUpdate()
    }

    func selectionDidChange() {
        feed.selectionDidChange()
        rows.queueDraw()
        setNeedsUpdate()
    }

    func redraw(row: Int) { widgets?.surface.redraw(row: row) }

    private func noteMetrics() {
        measuredColumns = state.viewport.columns
        onMetricsChange()
    }

    private func trackingDidExpire(didChange: Bool) {
        guard !rows.isDestroyed else { return }
        model.invalidateHeights()
        if didChange { feed.adapter.contentDidChange() }
        rows.queueDraw()
        setNeedsUpdate()
    }

    private func focusDidChange() {
        state.hasFocus = rows.hasFocus
        // With nothing to select, only the cursor shows where the keyboard is.
        if state.hasFocus, state.selectionMode == .none, state.selection.cursorRow == nil,
            let row = (state.viewport.visibleRows.lowerBound..<state.rowMap.rowCount).prefix(2)
                .first(where: { state.rowMap.position(ofRow: $0) != nil })
        {
            state.apply(.moveCursor, atRow: row)
        }
    }
}

/// What laying out needs of a table's model, whatever its item type.
@MainActor
protocol TableViewModel: AnyObject {
    var state: TableState { get }

    var firstFailedPosition: Int? { get }
    func setTilesPerRow(_ count: Int?)
    func invalidateHeights()
    func measureVisibleRows()
    func reportVisibleItems()
}

extension TableModel: TableViewModel {}
