import CGtkBridge

extension Widget {
    package var enclosingWindow: UnsafeMutablePointer<GtkWindow>? {
        UnsafeMutableRawPointer(gtk_widget_get_ancestor(native, gtk_window_get_type()))?
            .assumingMemoryBound(to: GtkWindow.self)
    }

    /// Whether a dialog, a popover or a menu has the keyboard and the pointer.
    package var isUnderGrab: Bool { grab != nil }

    package var isBehindDialog: Bool { grab != nil && grabbingPopover == nil }

    /// Closes the popovers of this widget's window, but for any that it is in. Call it before showing another:
    /// a popover gives the keyboard back to whatever had it before, which must not be gone by then.
    func closeOtherPopovers() {
        while let popover = grabbingPopover, gtk_widget_get_visible(popover) != 0,
            gtk_widget_is_ancestor(native, popover) == 0
        {
            gtk_widget_hide(popover)
        }
    }

    /// Whether a button of the pointer is down, as in a drag.
    package var isPointerHeld: Bool {
        guard let surface = gtk_widget_get_window(gtk_widget_get_toplevel(native)) else {
            return false
        }
        let pointer = gdk_seat_get_pointer(
            gdk_display_get_default_seat(gtk_widget_get_display(native)))
        var state = GdkModifierType(rawValue: 0)
        gdk_window_get_device_position(surface, pointer, nil, nil, &state)
        let firstThreeButtons: UInt32 = 0b111 << 8
        return state.rawValue & firstThreeButtons != 0
    }

    private var grab: UnsafeMutablePointer<GtkWidget>? {
        gtk_window_group_get_current_grab(gtk_window_get_group(enclosingWindow))
    }

    private var grabbingPopover: UnsafeMutablePointer<GtkWidget>? {
        guard let grab else { return nil }
        let instance = UnsafeMutableRawPointer(grab).assumingMemoryBound(to: GTypeInstance.self)
        return g_type_check_instance_is_a(instance, gtk_popover_get_type()) != 0 ? grab : nil
    }

    /// Makes this widget, which must be a window, modal over `parent`.
    package func makeModal(over parent: Window) {
        gtk_window_set_transient_for(object.pointer(), parent.object.pointer())
        gtk_window_set_destroy_with_parent(object.pointer(), 1)
        gtk_window_set_modal(object.pointer(), 1)
        gtk_window_set_position(object.pointer(), GTK_WIN_POS_CENTER_ON_PARENT)
    }

    /// Has the desktop open an address. Returns why it could not.
    package func launch(address: String) -> String? {
        guard !isHeadless else { return nil }
        var error: UnsafeMutablePointer<GError>?
        defer { g_clear_error(&error) }
        gtk_show_uri_on_window(
            enclosingWindow, address, gtk_get_current_event_time(), &error)
        return error.map { String(cString: $0.pointee.message) }
    }
}
