import CGtkBridge
import Translation

/// A message in a dialog.
@MainActor
public enum Alert {
    /// Shows the dialog over the window that holds `widget`, and returns at once.
    public static func show(_ title: String, detail: String, over widget: Widget) {
        let dialog = Widget(bridge_message_dialog_new(widget.enclosingWindow, title, detail))
        gtk_dialog_add_button(dialog.object.pointer(), tr("_OK"), GTK_RESPONSE_OK.rawValue)
        dialog.signals.onInteger("response") { [unowned dialog] _ in dialog.destroy() }
        dialog.isVisible = true
    }
}

extension Widget {
    var enclosingWindow: UnsafeMutablePointer<GtkWindow>? {
        UnsafeMutableRawPointer(gtk_widget_get_ancestor(native, gtk_window_get_type()))?
            .assumingMemoryBound(to: GtkWindow.self)
    }
}
