import CGtkBridge
import RowKit

extension Widget {
    package enum Alignment {
        case fill, start, centre, end

        fileprivate var native: GtkAlign {
            switch self {
            case .fill: GTK_ALIGN_FILL
            case .start: GTK_ALIGN_START
            case .centre: GTK_ALIGN_CENTER
            case .end: GTK_ALIGN_END
            }
        }
    }

    /// Whether it is visible, and so is everything that it is in.
    package var isOnScreen: Bool { standIn?.isOnScreen ?? (gtk_widget_get_mapped(native) != 0) }

    package func align(horizontally: Alignment = .fill, vertically: Alignment = .fill) {
        guard !isHeadless else { return }
        gtk_widget_set_halign(native, horizontally.native)
        gtk_widget_set_valign(native, vertically.native)
    }

    /// A side of -1 is as long as the content needs.
    package func setMinimumSize(width: Int = -1, height: Int = -1) {
        if !isHeadless { gtk_widget_set_size_request(native, Int32(width), Int32(height)) }
    }

    /// Whether the desktop's language is written from right to left.
    package static var isDesktopRightToLeft: Bool {
        hasDisplay && gtk_widget_get_default_direction() == GTK_TEXT_DIR_RTL
    }

    package func setDirection(isRightToLeft: Bool) {
        if !isHeadless {
            gtk_widget_set_direction(native, isRightToLeft ? GTK_TEXT_DIR_RTL : GTK_TEXT_DIR_LTR)
        }
    }

    /// Keeps it from taking spare width for the sake of a list inside it.
    package func keepNarrow() {
        if !isHeadless { gtk_widget_set_hexpand(native, 0) }
    }

    /// Gives it a height, and no more however much room there is.
    package func keep(height: Int) {
        setMinimumSize(height: height)
        if !isHeadless { gtk_widget_set_vexpand(native, 0) }
    }

    /// Makes a button flat, and low enough for a status bar.
    package func makeCompact() {
        addStyleClass("flat")
        applyStyle("button { padding: 0 6px; min-height: 22px; margin: 2px 0; }")
    }

    /// Makes a button narrow enough for a full header bar. A click on it leaves the keyboard where it is.
    package func fitInHeaderBar() {
        applyStyle("button { padding-left: 6px; padding-right: 6px; }")
        gtk_widget_set_focus_on_click(native, 0)
    }

    package var hasParent: Bool {
        standIn.map { $0.parent != nil } ?? (gtk_widget_get_parent(native) != nil)
    }

    /// Where its top left corner is, from that of another widget in the same window.
    package func origin(in other: Widget) -> Point {
        var x = gint(0)
        var y = gint(0)
        gtk_widget_translate_coordinates(native, other.native, 0, 0, &x, &y)
        return Point(x: Double(x), y: Double(y))
    }

    /// Its own area.
    package var bounds: Rect {
        Rect(
            x: 0, y: 0, width: Double(gtk_widget_get_allocated_width(native)),
            height: Double(gtk_widget_get_allocated_height(native)))
    }
}

extension GdkRectangle {
    /// Whatever lies beyond a million pixels is cut off.
    package init(_ rect: Rect) {
        func pixels(_ value: Double) -> Int32 { Int32(min(max(-1e6, value), 1e6)) }
        self.init(
            x: pixels(rect.x), y: pixels(rect.y), width: pixels(rect.width),
            height: pixels(rect.height))
    }
}
