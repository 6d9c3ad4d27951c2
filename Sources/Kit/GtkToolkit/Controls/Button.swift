import CGtkBridge

@MainActor
public final class Button: Widget {
    public init(_ title: String, action: @escaping () -> Void) {
        super.init(gtk_button_new_with_label(title))
        gtk_widget_set_focus_on_click(native, 0)
        signals.on("clicked", action)
    }

    public func setTitle(_ title: String) {
        gtk_button_set_label(object.pointer(), title)
    }

    /// A button that shows an icon from the theme. The title is its tooltip and accessible name.
    public init(_ title: String, icon: String, action: @escaping () -> Void) {
        super.init(gtk_button_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON))
        gtk_widget_set_focus_on_click(native, 0)
        setTooltip(title)
        setAccessibleName(title)
        signals.on("clicked", action)
    }
}
