import CGtkBridge

/// One widget above another, with a divider to drag. Until then they share the room as their least heights do.
@MainActor
package final class StackedSplit: Widget {
    package init(top: Widget, bottom: Widget, growsTop: Bool = true) {
        super.init(gtk_paned_new(GTK_ORIENTATION_VERTICAL))
        gtk_paned_pack1(object.pointer(), top.native, growsTop ? 1 : 0, 0)
        gtk_paned_pack2(object.pointer(), bottom.native, 1, 0)
    }
}
