import CGtkBridge

@MainActor
public final class Button: Widget {
    package private(set) var title: String
    /// What a click does.
    package private(set) var action: () -> Void

    public init(_ title: String, action: @escaping () -> Void) {
        self.title = title
        self.action = action
        super.init { gtk_button_new_with_label(title) }
        connect()
    }

    /// A button that shows an icon from the theme. The title is its tooltip and accessible name.
    public init(_ title: String, icon: String, action: @escaping () -> Void) {
        self.title = title
        self.action = action
        super.init { gtk_button_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON) }
        setTooltip(title)
        setAccessibleName(title)
        connect()
    }

    public func setTitle(_ title: String) {
        self.title = title
        if !isHeadless { gtk_button_set_label(object.pointer(), title) }
    }

    package func alignTitleToStart() {
        gtk_widget_set_halign(gtk_bin_get_child(object.pointer()), GTK_ALIGN_START)
    }

    /// Lets the title be cut short where there is too little room.
    package func allowShortening() {
        gtk_label_set_ellipsize(
            OpaquePointer(gtk_bin_get_child(object.pointer())).map(UnsafeMutablePointer.init),
            PANGO_ELLIPSIZE_END)
    }

    public override func didDestroy() { action = {} }

    private func connect() {
        guard !isHeadless else { return }
        gtk_widget_set_focus_on_click(native, 0)
        signals.on("clicked", action)
    }
}
