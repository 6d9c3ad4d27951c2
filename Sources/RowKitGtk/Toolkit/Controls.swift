import CGtkBridge

/// Plain text, never markup.
@MainActor
public final class Label: Widget {
    public enum Fitting: Sendable {
        case whole
        /// One line at the start of its room, cut short if need be.
        case shortened
        /// As many centred lines as it takes.
        case wrapped
    }

    public init(_ text: String = "", fitting: Fitting = .whole) {
        super.init(gtk_label_new(text))
        switch fitting {
        case .whole:
            break
        case .shortened:
            gtk_label_set_ellipsize(object.pointer(), PANGO_ELLIPSIZE_END)
            gtk_label_set_xalign(object.pointer(), 0)
        case .wrapped:
            gtk_label_set_line_wrap(object.pointer(), 1)
            gtk_label_set_line_wrap_mode(object.pointer(), PANGO_WRAP_WORD_CHAR)
            gtk_label_set_justify(object.pointer(), GTK_JUSTIFY_CENTER)
        }
    }

    public var text: String {
        get { String(cString: gtk_label_get_text(object.pointer())) }
        set { if newValue != text { gtk_label_set_text(object.pointer(), newValue) } }
    }
}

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
