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
        gtk_container_add(object.pointer(), content.native)
    }

    /// Has it ask for the width of its content, which it cuts off with no scrollbar if it gets less.
    package func fitContentWidth() {
        gtk_scrolled_window_set_propagate_natural_width(object.pointer(), 1)
        gtk_scrolled_window_set_policy(object.pointer(), GTK_POLICY_EXTERNAL, GTK_POLICY_NEVER)
    }

    /// Has it ask for the height of its content, up to a limit.
    package func fitContent(upTo height: Int) {
        gtk_scrolled_window_set_propagate_natural_height(object.pointer(), 1)
        gtk_scrolled_window_set_max_content_height(object.pointer(), Int32(height))
    }
}
