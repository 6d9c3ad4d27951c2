import CGtkBridge

/// Two widgets side by side, with a divider to drag.
@MainActor
open class SplitView: Widget {
    /// One of the two halves.
    public enum Side: Sendable {
        case start, end
    }

    /// The widget on the `sidebar` side starts `sidebarWidth` wide, and keeps its width as the
    /// window is resized.
    public init(start: Widget, end: Widget, sidebar: Side, sidebarWidth: Int) {
        super.init { gtk_paned_new(GTK_ORIENTATION_HORIZONTAL) }
        if let standIn {
            for side in [start, end] { standIn.add(side) }
            return
        }
        gtk_paned_pack1(object.pointer(), start.native, sidebar == .start ? 0 : 1, 0)
        gtk_paned_pack2(object.pointer(), end.native, sidebar == .end ? 0 : 1, 0)
        // GtkPaned starts a side at its least width, so that is raised until the divider is placed.
        let side = sidebar == .start ? start : end
        gtk_widget_set_size_request(side.native, Int32(sidebarWidth), -1)
        var isPlaced = false
        side.signals.onPointer("size-allocate") { [weak self, weak side] _ in
            guard !isPlaced else { return }
            isPlaced = true
            MainLoop.later { [weak self, weak side] in
                guard let self, let side, !isDestroyed else { return }
                gtk_paned_set_position(object.pointer(), gtk_paned_get_position(object.pointer()))
                gtk_widget_set_size_request(side.native, Int32(sidebarWidth / 2), -1)
            }
        }
    }
}
