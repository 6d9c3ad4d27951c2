import CGtkBridge
import RowKitGtk

extension Widget {
    var window: UnsafeMutablePointer<GtkWindow>? {
        UnsafeMutableRawPointer(gtk_widget_get_ancestor(native, gtk_window_get_type()))?
            .assumingMemoryBound(to: GtkWindow.self)
    }

    /// For a window.
    func makeModal(over parent: Window) {
        gtk_window_set_transient_for(object.pointer(), parent.object.pointer())
        gtk_window_set_destroy_with_parent(object.pointer(), 1)
        gtk_window_set_modal(object.pointer(), 1)
        gtk_window_set_position(object.pointer(), GTK_WIN_POS_CENTER_ON_PARENT)
    }

    /// Has the desktop open an address. Returns why it could not.
    func launch(address: String) -> String? {
        var error: UnsafeMutablePointer<GError>?
        defer { g_clear_error(&error) }
        gtk_show_uri_on_window(
            window, address, gtk_get_current_event_time(), &error)
        return error.map { String(cString: $0.pointee.message) }
    }
}
