import CGtkBridge
import RowKit

/// The GtkTreeView. It is given a window of rows and the columns in view, and held at the pixel that
/// the viewport asks for; it decides nothing by itself.
@MainActor
final class RowSurface: Widget {
    /// What a renderer's C callbacks hold. GTK may keep a renderer after the surface has gone.
    private final class Link {
        weak var surface: RowSurface?

        init(_ surface: RowSurface) { self.surface = surface }

        static func surface(behind context: UnsafeMutableRawPointer) -> RowSurface? {
            Unmanaged<Link>.fromOpaque(context).takeUnretainedValue().surface
        }
    }

    /// Takes away GTK's own spacing, selection colour and focus ring, which are the renderers' to draw.
    private static let style = """
        treeview.view, treeview.view:selected, treeview.view:hover {
            -GtkTreeView-horizontal-separator: 0;
            -GtkTreeView-vertical-separator: 0;
            -GtkTreeView-expander-size: 0;
            background: @theme_base_color;
            border-width: 0;
            outline-width: 0;
            transition: none;
        }
        """

    let scene: TableScene
    private let feed: WindowFeed
    private let offset = ObjectReference(adopting: gtk_adjustment_new(0, 0, 0, 0, 0, 0))
    private var wantedOffset = 0.0
    private var viewColumns: [UnsafeMutablePointer<GtkTreeViewColumn>] = []

    private var measuredCellCount = 0

    init(scene: TableScene, feed: WindowFeed) {
        self.scene = scene
        self.feed = feed
        super.init(gtk_tree_view_new_with_model(feed.adapter.model))
        gtk_tree_view_set_headers_visible(object.pointer(), 0)
        gtk_tree_view_set_show_expanders(object.pointer(), 0)
        gtk_tree_view_set_enable_search(object.pointer(), 0)

        // In its default mode, GTK selects the first row when it gets the keyboard.
        gtk_tree_selection_set_mode(
            gtk_tree_view_get_selection(object.pointer()), GTK_SELECTION_MULTIPLE)
        applyStyle(Self.style)
        // GTK measures rows through their cells, so one column is there even when none is in view.
        addViewColumn()

        offset.signals.on("value-changed", after: true) { [weak self] in self?.holdOffset() }
        signals.onPointer("size-allocate") { [weak self] _ in self?.holdOffset() }
        signals.onEvent("draw") { [native] cairo in
            scene.watcher.track {
                bridge_draw_as_class(native, OpaquePointer(cairo))
                scene.drawOverlays(on: OpaquePointer(cairo))
            }
            return true
        }
    }

    var adapter: ModelAdapter { feed.adapter }

    /// The cell on a line and in a slot of the tree view, if there is one.
    func cell(line: Int, slot: Int) -> (row: Int, column: Int)? {
        guard let row = adapter.row(onLine: line), scene.slots.indices.contains(slot) else {
            return nil
        }
        return (row, scene.slots[slot].column)
    }

    func slot(of column: UnsafeMutableRawPointer) -> Int? {
        viewColumns.firstIndex { UnsafeMutableRawPointer($0) == column }
    }

    /// Call it once the surface is in a scrolled window, whose adjustments then span all the rows.
    func useOwnAdjustments() {
        gtk_scrollable_set_vadjustment(object.opaque, offset.pointer())
        gtk_scrollable_set_hadjustment(object.opaque, nil)
    }

    func viewColumn(inSlot slot: Int) -> UnsafeMutablePointer<GtkTreeViewColumn> {
        viewColumns[slot]
    }

    /// Brings GTK up to date with the viewport. Without a transition, the rows are as they were.
    func update(transition: RowTransition? = nil) {
        guard !isDestroyed else { return }
        let viewport = scene.state.viewport
        showColumns(Array(viewport.slots.prefix(ModelAdapter.slotCount)))
        feed.update(transition: transition) { heightsChange, sendSignals in
            // Leaving fixed-height mode is the only way to make GTK forget the height.
            if heightsChange { gtk_tree_view_set_fixed_height_mode(object.pointer(), 0) }
            sendSignals()
            measureLines(areUniform: viewport.rows.isUniform)
            queueDraw()
        }
        let window = adapter.window
        let top = viewport.rows.start(of: window.lowerBound)
        wantedOffset = Double(viewport.y - top)
        gtk_adjustment_set_upper(
            offset.pointer(),
            Double(max(viewport.rows.start(of: window.upperBound) - top, viewport.height)))
        holdOffset()
    }

    func redraw(row: Int) {
        guard !isDestroyed, let lines = gtk_tree_view_get_bin_window(object.pointer()),
            let height = scene.height(ofRow: row),
            adapter.window.contains(row) || scene.state.rowMap.hasHeaders
        else { return }
        guard scene.state.stickyHeader?.row != row, scene.animation == nil,
            adapter.window.contains(row)
        else {
            return gtk_widget_queue_draw(native)
        }
        let y =
            scene.state.viewport.rows.start(of: row)
            - scene.state.viewport.rows.start(of: adapter.window.lowerBound)
        // Unlike queuing a draw, this leaves the rest of GTK's pixel cache valid.
        var area = GdkRectangle(
            x: 0, y: Int32(y) - Int32(wantedOffset), width: gdk_window_get_width(lines),
            height: Int32(height))
        gdk_window_invalidate_rect(lines, &area, 1)
    }

    /// A new Cairo surface with the rows as they were last painted.
    func copyOfScreen() -> OpaquePointer? {
        guard let window = gtk_widget_get_window(native) else { return nil }
        let copy = gdk_window_create_similar_surface(
            window, CAIRO_CONTENT_COLOR, gdk_window_get_width(window), gdk_window_get_height(window)
        )
        let cairo = cairo_create(copy)
        gdk_cairo_set_source_window(cairo, window, 0, 0)
        cairo_paint(cairo)
        cairo_destroy(cairo)
        return copy
    }

    private func showColumns(_ slots: [ColumnSlot]) {
        let titles = slots.map { DisplayText.line(scene.title(ofColumn: $0.column)) }
        while viewColumns.count < slots.count { addViewColumn() }
        takeCursor(outOf: viewColumns.dropFirst(max(slots.count, 1)))
        for (slot, column) in viewColumns.enumerated() {
            gtk_tree_view_column_set_visible(column, slot < max(slots.count, 1) ? 1 : 0)
            guard slot < slots.count else { continue }
            gtk_tree_view_column_set_fixed_width(column, Int32(slots[slot].visible.count))
            if String(cString: gtk_tree_view_column_get_title(column)) != titles[slot] {
                gtk_tree_view_column_set_title(column, titles[slot])
            }
        }
        if slots != scene.slots { queueDraw() }
    }

    /// GTK would go on to tell a screen reader of a cell in a hidden column, and fail.
    private func takeCursor(outOf leaving: ArraySlice<UnsafeMutablePointer<GtkTreeViewColumn>>) {
        var path = OpaquePointer?.none
        var column = UnsafeMutablePointer<GtkTreeViewColumn>?.none
        gtk_tree_view_get_cursor(object.pointer(), &path, &column)
        defer { gtk_tree_path_free(path) }
        guard let column, leaving.contains(column), !adapter.window.isEmpty else { return }
        path = path ?? bridge_path_new(0)
        gtk_tree_view_set_cursor(object.pointer(), path, viewColumns[0], 0)
    }

    private func addViewColumn() {
        let callbacks = BridgeRendererCallbacks(
            height: { context, line in Link.surface(behind: context)?.height(ofLine: Int(line)) ?? 1
            },
            draw: { context, cairo, line, slot, area in
                Link.surface(behind: context)?.draw(
                    line: Int(line), slot: Int(slot), area: area.pointee, on: cairo)
            },
            describe_part: { context, line, slot, index, part in
                Link.surface(behind: context)?.describePart(
                    Int(index), line: Int(line), slot: Int(slot), in: &part.pointee) ?? 0
            },
            press_part: { context, line, slot, index in
                Link.surface(behind: context)?.pressPart(
                    Int(index), line: Int(line), slot: Int(slot)) == true ? 1 : 0
            },
            release: { Unmanaged<Link>.fromOpaque($0).release() })
        let column = bridge_view_column_new(
            Int32(viewColumns.count), callbacks, Unmanaged.passRetained(Link(self)).toOpaque())
        gtk_tree_view_append_column(object.pointer(), column)
        viewColumns.append(column)
    }

    /// GTK measures lines a few at a time when idle, and until then its idea of where they are is
    /// not ours. Asking for its size makes it measure some, so ask until it needs no more.
    private func measureLines(areUniform: Bool) {
        gtk_tree_view_set_fixed_height_mode(object.pointer(), areUniform ? 1 : 0)
        var size = GtkRequisition()
        var before: Int
        repeat {
            before = measuredCellCount
            gtk_widget_queue_resize(native)
            gtk_widget_get_preferred_size(native, &size, nil)
        } while measuredCellCount != before
    }

    private func holdOffset() {
        guard gtk_adjustment_get_value(offset.pointer()) != wantedOffset else { return }
        gtk_adjustment_set_value(offset.pointer(), wantedOffset)
    }

    private func height(ofLine line: Int) -> Int32 {
        measuredCellCount += 1
        return Int32(adapter.row(onLine: line).flatMap(scene.height) ?? 1)
    }

    private func draw(line: Int, slot: Int, area: GdkRectangle, on cairo: OpaquePointer) {
        guard let row = adapter.row(onLine: line), slot < scene.slots.count else {
            return
        }
        scene.draw(row: row, slot: scene.slots[slot], y: Double(area.y), on: cairo)
    }
}
