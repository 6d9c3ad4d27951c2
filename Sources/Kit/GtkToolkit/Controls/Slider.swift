import CGtkBridge

/// A choice within a range, with no number shown.
@MainActor
package final class Slider: Widget {
    private var isBeingSet = false

    /// `onChange` is called when the user moves it, and not when `value` is set.
    package init(
        _ name: String, range: ClosedRange<Int>, step: Int, onChange: @escaping (Int) -> Void
    ) {
        super.init(
            gtk_scale_new_with_range(
                GTK_ORIENTATION_HORIZONTAL, Double(range.lowerBound), Double(range.upperBound),
                Double(step)))
        gtk_scale_set_draw_value(object.pointer(), 0)
        gtk_widget_set_focus_on_click(native, 0)
        setTooltip(name)
        setAccessibleName(name)
        signals.on("value-changed") { [unowned self] in
            if !isBeingSet { onChange(value) }
        }
    }

    package var value: Int {
        get { Int(gtk_range_get_value(object.pointer())) }
        set {
            isBeingSet = true
            if newValue != value { gtk_range_set_value(object.pointer(), Double(newValue)) }
            isBeingSet = false
        }
    }
}
