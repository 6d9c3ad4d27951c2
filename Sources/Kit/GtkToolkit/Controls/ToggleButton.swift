import CGtkBridge

/// A button that stays down.
@MainActor
package final class ToggleButton: Widget {
    /// Called when the user clicks, and not when `isOn` is set.
    package var onClick: () -> Void = {}
    private var isBeingSet = false

    /// With an icon, the title is the tooltip and the accessible name.
    package convenience init(_ title: String, icon: String? = nil) {
        self.init(
            native: icon == nil ? gtk_toggle_button_new_with_label(title) : gtk_toggle_button_new())
        if let icon { showIcon(icon, title: title) }
    }

    private init(native: UnsafeMutablePointer<GtkWidget>) {
        super.init(native)
        gtk_widget_set_focus_on_click(native, 0)
        signals.on("toggled") { [weak self] in
            if self?.isBeingSet == false { self?.onClick() }
        }
    }

    package func setTitle(_ title: String) {
        if title != gtk_button_get_label(object.pointer()).map(String.init(cString:)) {
            gtk_button_set_label(object.pointer(), title)
        }
    }

    package var isOn: Bool {
        get { gtk_toggle_button_get_active(object.pointer()) != 0 }
        set {
            isBeingSet = true
            gtk_toggle_button_set_active(object.pointer(), newValue ? 1 : 0)
            isBeingSet = false
        }
    }
}

extension Widget {
    /// Shows an icon in this widget, which must be a kind of GtkButton.
    func showIcon(_ icon: String, title: String) {
        gtk_button_set_image(
            object.pointer(), gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON))
        setTooltip(title)
        setAccessibleName(title)
    }
}
