import CGtkBridge
import RowKit
import RowKitGtk

/// The peer for drawing: GTK's own text renderer, on a like window of rows and cells of the same size. It is
/// handed its text ready, where Rowan's time includes reading the file.
@MainActor
final class StockTable {
    let view: Widget
    let rowCount: Int
    private let adapter = ModelAdapter()

    init(like viewport: Viewport, application: Application) {
        rowCount = viewport.visibleRows.count + 2 * RowWindow.margin
        view = Widget(gtk_tree_view_new_with_model(adapter.model))
        view.applyStyle("treeview { -GtkTreeView-vertical-separator: 0; }")
        gtk_tree_view_set_headers_visible(view.object.pointer(), 0)
        for (index, slot) in viewport.slots.enumerated() {
            let renderer = gtk_cell_renderer_text_new()
            gtk_cell_renderer_set_fixed_size(renderer, -1, Int32(viewport.rows.span(of: 0).count))
            Self.cutTextShort(in: renderer)
            let column = gtk_tree_view_column_new()
            gtk_tree_view_column_set_sizing(column, GTK_TREE_VIEW_COLUMN_FIXED)
            gtk_tree_view_column_set_fixed_width(column, Int32(slot.visible.count))
            gtk_tree_view_column_pack_start(column, renderer, 1)
            gtk_tree_view_column_add_attribute(column, renderer, "text", Int32(index))
            gtk_tree_view_append_column(view.object.pointer(), column)
        }
        gtk_tree_view_set_fixed_height_mode(view.object.pointer(), 1)
        adapter.show(0..<rowCount)

        let scroller = Widget(gtk_scrolled_window_new(nil, nil))
        gtk_container_add(scroller.object.pointer(), view.native)
        let window = Window(
            application: application, title: "Peer", width: viewport.width, height: viewport.height,
            content: scroller)
        var isPainted = false
        window.afterPaint { isPainted = true }
        window.present()
        Frames.run { isPainted }
    }

    /// As Rowan's renderers do with text that does not fit.
    private static func cutTextShort(in renderer: UnsafeMutableRawPointer?) {
        var value = GValue()
        g_value_init(&value, pango_ellipsize_mode_get_type())
        g_value_set_enum(&value, Int32(PANGO_ELLIPSIZE_END.rawValue))
        g_object_set_property(renderer?.assumingMemoryBound(to: GObject.self), "ellipsize", &value)
    }

    func show(_ page: [[String]]) {
        adapter.text = { row, slot in page.indices.contains(row) ? page[row][slot] : "" }
        adapter.contentDidChange()
    }
}
