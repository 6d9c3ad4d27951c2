import CGtkBridge

/// Two widgets side by side, with a divider to drag.
@MainActor
open class SplitView: Widget {
    public enum Side: Sendable {
        case start, end
    }

    /// The widget on the `sidebar` side starts `sidebarWidth` wide, and keeps its width as the
    /// window is resized.
    public init(start: Widget, end: Widget, sidebar: Side, sidebarWidth: Int) {
        super.init(gtk_paned_new(GTK_ORIENTATION_HORIZONTAL))
        gtk_paned_pack1(object.pointer(), start.native, sidebar == .start ? 0 : 1, 0)
        gtk_paned_pack2(object.pointer(), end.native, sidebar == .end ? 0 : 1, 0)
        // GtkPaned starts a side at its least width, so that is raised until the divider is moved.
        let side = sidebar == .start ? start : end
        gtk_widget_set_size_request(side.native, Int32(sidebarWidth), -1)
        signals.onPointer("notify::position-set") { [weak side] _ in
            if let side { gtk_widget_set_size_request(side.native, Int32(sidebarWidth / 2), -1) }
        }
    }
}
