import CGtkBridge

extension Widget {
    /// Whether this is the widget that has the keyboard within its window.
    package var hasFocus: Bool {
        standIn.map { $0.focused === self } ?? (gtk_widget_is_focus(native) != 0)
    }

    /// Whether the keyboard is in this widget, or in one inside it.
    package var containsFocus: Bool {
        if let standIn { return standIn.holdsFocus }
        guard let window = enclosingWindow, let focused = gtk_window_get_focus(window) else {
            return false
        }
        return focused == native || gtk_widget_is_ancestor(focused, native) != 0
    }

    /// Gives the keyboard to the first widget inside this one that takes it.
    package func focusFirstControl() { gtk_widget_child_focus(native, GTK_DIR_TAB_FORWARD) }

    /// Keeps the widget from ever taking the keyboard.
    package func refuseFocus() { gtk_widget_set_can_focus(native, 0) }

    package func refuseFocusOnClick() { gtk_widget_set_focus_on_click(native, 0) }

    package func onFocusChange(_ action: @escaping () -> Void) {
        standIn?.focusActions.append(action)
        signals.onPointer("notify::is-focus") { _ in action() }
    }

    package func onFocusLoss(_ action: @escaping () -> Void) {
        onFocusChange { [weak self] in
            if self?.hasFocus == false { action() }
        }
    }

    /// While `isWanted` holds, a key that types a character calls `begin`. If that returns a widget, the key
    /// goes on to it.
    package func onTyping(
        when isWanted: @escaping () -> Bool, begin: @escaping (Character?) -> Widget?
    ) {
        signals.onEvent("key-press-event") { event in
            guard case let key = KeyPress(event: event), key.typesText, isWanted() else {
                return false
            }
            begin(key.character)?.takeOver(key)
            return true
        }
    }

    /// Gives the widget the key that another one is in the middle of handling.
    package func takeOver(_ key: KeyPress) {
        guard standIn?.keyHandler(key) == nil, let event = gtk_get_current_event() else { return }
        gtk_widget_event(native, event)
        gdk_event_free(event)
    }
}
