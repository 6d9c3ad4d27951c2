import CGtkBridge
import RowKit

/// A press, a release or a move of the pointer.
package struct PointerEvent {
    package enum Button {
        case none, primary, secondary, other
    }

    package let location: Point
    package let button: Button
    package let modifiers: Modifiers
    /// GTK sends each press with a count of 1, and then again with 2 or 3 if it was a repeat.
    package let clickCount: Int

    package init(
        at location: Point, button: Button = .none, modifiers: Modifiers = [], clickCount: Int = 1
    ) {
        self.location = location
        self.button = button
        self.modifiers = modifiers
        self.clickCount = clickCount
    }

    /// The same event, further to the right.
    package func moved(by distance: Double) -> PointerEvent {
        PointerEvent(
            at: Point(x: location.x + distance, y: location.y), button: button,
            modifiers: modifiers, clickCount: clickCount)
    }

    package init(_ raw: UnsafeMutableRawPointer) {
        let event = raw.assumingMemoryBound(to: GdkEvent.self)
        var x = 0.0
        var y = 0.0
        var number = guint(0)
        var count = guint(0)
        var state = GdkModifierType(rawValue: 0)
        gdk_event_get_coords(event, &x, &y)
        gdk_event_get_button(event, &number)
        gdk_event_get_click_count(event, &count)
        gdk_event_get_state(event, &state)
        location = Point(x: x, y: y)
        button = [0: .none, 1: .primary, 3: .secondary][number] ?? .other
        modifiers = Modifiers(rawValue: state.rawValue)
        clickCount = Int(count)
    }
}

extension Widget {
    /// Has `find` asked for the tooltip at a point, and for the area in which that holds.
    package func provideTooltips(_ find: @escaping (Point) -> (text: String, frame: Rect)?) {
        guard !isHeadless else { return }
        gtk_widget_set_has_tooltip(native, 1)
        signals.onTooltipQuery { point, tooltip in
            guard let (text, frame) = find(point) else { return false }
            var area = GdkRectangle(frame)
            gtk_tooltip_set_text(tooltip, text)
            gtk_tooltip_set_tip_area(tooltip, &area)
            return true
        }
    }

    /// Shows a CSS cursor such as `"pointer"` over the widget, or the usual one for nil.
    package func setPointerShape(_ name: String?) {
        guard !isHeadless, let window = gtk_widget_get_window(native) else { return }
        let cursor = name.flatMap { gdk_cursor_new_from_name(gtk_widget_get_display(native), $0) }
        gdk_window_set_cursor(window, cursor)
        if let cursor { g_object_unref(UnsafeMutableRawPointer(cursor)) }
    }
}
