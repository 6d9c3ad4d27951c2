import CGtkBridge

package struct Modifiers: OptionSet, Hashable {
    package let rawValue: UInt32

    // GDK's values. Newer GLibs stop their names from importing.
    package static let shift: Modifiers = Modifiers(rawValue: 1 << 0)
    package static let control: Modifiers = Modifiers(rawValue: 1 << 2)
    package static let alt: Modifiers = Modifiers(rawValue: 1 << 3)

    package init(rawValue: UInt32) {
        self.rawValue = rawValue & 0b1101
    }
}

/// A key and its modifiers, the same whatever the letter case or the keyboard's script.
package struct KeyPress: Hashable {
    package let key: Int32
    package let modifiers: Modifiers

    /// By the key codes that X11 and Wayland share.
    private static let usLetters: [guint16: guint] = Dictionary(
        uniqueKeysWithValues: [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")].flatMap {
            (first: guint16, letters: String) in zip(first..., letters.unicodeScalars.map(\.value))
        })

    package init(accelerator: String) {
        var keyval = guint(0)
        var mask = GdkModifierType(rawValue: 0)
        gtk_accelerator_parse(accelerator, &keyval, &mask)
        key = Int32(keyval)
        modifiers = Modifiers(rawValue: mask.rawValue)
    }

    package init(event: UnsafeMutableRawPointer) {
        let event = event.load(as: GdkEventKey.self)
        modifiers = Modifiers(rawValue: event.state)
        let isOtherScript =
            !modifiers.isDisjoint(with: [.control, .alt])
            && gdk_keyval_to_unicode(event.keyval) > 0x7F
        let keyval = isOtherScript ? Self.latinKey(of: event) ?? event.keyval : event.keyval
        key = Int32(truncatingIfNeeded: gdk_keyval_to_lower(keyval))
    }

    /// The letter on the same key in another installed layout, or with none, on a US keyboard.
    private static func latinKey(of event: GdkEventKey) -> guint? {
        var keyvals: UnsafeMutablePointer<guint>?
        var count: gint = 0
        let keymap = gdk_keymap_get_for_display(gdk_window_get_display(event.window))
        gdk_keymap_get_entries_for_keycode(
            keymap, guint(event.hardware_keycode), nil, &keyvals, &count)
        defer { g_free(keyvals) }
        return UnsafeBufferPointer(start: keyvals, count: Int(count)).first {
            (0x61...0x7A).contains($0)
        } ?? usLetters[event.hardware_keycode]
    }
}
