import CGtkBridge
import RowKitGtk

extension Widget {
    /// The widget in a frame that can be narrower than it is.
    func scrollingSideways() -> Widget {
        let frame = Widget(gtk_scrolled_window_new(nil, nil))
        gtk_scrolled_window_set_policy(
            frame.object.pointer(), GTK_POLICY_AUTOMATIC, GTK_POLICY_NEVER)
        gtk_container_add(frame.object.pointer(), native)
        return frame
    }
}
