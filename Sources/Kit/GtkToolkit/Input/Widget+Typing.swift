import CGtkBridge

extension Widget {
    /// Whether this is the widget that has the keyboard within its window.
    package var hasFocus: Bool { gtk_widget_is_focus(native) != 0 }

    /// Keeps the widget from ever taking the keyboard.
    package func refuseFocus() { gtk_widget_set_can_focus(native, 0) }

    package func onFocusLoss(_ action: @escaping () -> Void) {
        signals.onPointer("notify::is-focus") { [weak self] _ in
            if self?.hasFocus == false { action() }
        }
    }

    /// While `isWanted` holds, a key that types a character calls `begin`. If that returns a widget, the key
    /// goes on to it.
    package func onTyping(
        when isWanted: @escaping () -> Bool, begin: @escaping (Character?) -> Widget?
    ) {
        signals.onEvent("key-press-event") { raw in
            let event = raw.assumingMemoryBound(to: GdkEvent.self)
            guard isWanted(), Self.typesText(event.pointee.key) else { return false }
            let character = Unicode.Scalar(gdk_keyval_to_unicode(event.pointee.key.keyval))
            if let receiver = begin(character.map(Character.init)) {
                gtk_widget_event(receiver.native, event)
            }
            return true
        }
    }

    private static func typesText(_ event: GdkEventKey) -> Bool {
        // These are Control, Alt, and Super in its two forms.
        let commandModifiers: UInt32 = 1 << 2 | 1 << 3 | 1 << 6 | 1 << 26
        let startsSequence =
            (GDK_KEY_dead_grave...GDK_KEY_dead_greek).contains(Int32(clamping: event.keyval))
            || event.keyval == GDK_KEY_Multi_key
        return event.state & commandModifiers == 0
            && (startsSequence || g_unichar_isgraph(gdk_keyval_to_unicode(event.keyval)) != 0)
    }
}
