import CGtkBridge

/// A frame that can be narrower than its content.
@MainActor
package final class HorizontalScroller: Widget {
    package init(_ content: Widget) {
        super.init(gtk_scrolled_window_new(nil, nil))
        gtk_scrolled_window_set_policy(object.pointer(), GTK_POLICY_AUTOMATIC, GTK_POLICY_NEVER)
        gtk_container_add(object.pointer(), content.native)
    }
}
