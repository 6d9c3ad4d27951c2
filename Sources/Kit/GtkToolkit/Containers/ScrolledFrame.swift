import CGtkBridge

/// A frame that can be smaller than its content in one direction.
@MainActor
package final class ScrolledFrame: Widget {
    package init(_ direction: Box.Direction, _ content: Widget) {
        super.init(gtk_scrolled_window_new(nil, nil))
        let policies =
            direction == .horizontal
            ? (GTK_POLICY_AUTOMATIC, GTK_POLICY_NEVER) : (GTK_POLICY_NEVER, GTK_POLICY_AUTOMATIC)
        gtk_scrolled_window_set_policy(object.pointer(), policies.0, policies.1)
        // A scrollbar that shows only under the pointer would leave choices below the edge unnoticed.
        if direction == .vertical { gtk_scrolled_window_set_overlay_scrolling(object.pointer(), 0) }
        gtk_container_add(object.pointer(), content.native)
    }

    package func scroll(toHeight height: Double) {
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(object.pointer()), height)
    }

}
