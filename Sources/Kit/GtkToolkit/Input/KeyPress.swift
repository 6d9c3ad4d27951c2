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

/// A key and its modifiers, the same whatever the letter case or the keyboard's script, and on the keypad.
package struct KeyPress: Equatable {
    package let key: Int32
    package let modifiers: Modifiers
    /// What the key types, unless it is a command or only starts a sequence.
    package private(set) var character: Character?
    /// Whether it types a character other than a space, or is a dead key or Compose.
    package private(set) var typesText: Bool = false

    private static let twins: [Int32: Int32] = [
        GDK_KEY_KP_Up: GDK_KEY_Up, GDK_KEY_KP_Down: GDK_KEY_Down, GDK_KEY_KP_Left: GDK_KEY_Left,
        GDK_KEY_KP_Right: GDK_KEY_Right, GDK_KEY_KP_Page_Up: GDK_KEY_Page_Up,
        GDK_KEY_KP_Page_Down: GDK_KEY_Page_Down,
        GDK_KEY_KP_Home: GDK_KEY_Home, GDK_KEY_KP_End: GDK_KEY_End,
        GDK_KEY_KP_Enter: GDK_KEY_Return,
        GDK_KEY_KP_Delete: GDK_KEY_Delete, GDK_KEY_ISO_Left_Tab: GDK_KEY_Tab,
    ]

    /// By the key codes that X11 and Wayland share.
    private static let usLetters: [guint16: guint] = Dictionary(
        uniqueKeysWithValues: [(24, "qwertyuiop"), (38, "asdfghjkl"), (52, "zxcvbnm")].flatMap {
            (first: guint16, letters: String) in zip(first..., letters.unicodeScalars.map(\.value))
        })

    package init(accelerator: String) {
        let (keyval, mask) = Accelerator.parse(accelerator)
        self.init(keyval: keyval, state: mask.rawValue)
    }

    package init(typing character: Character) {
        self.init(
            keyval: gdk_unicode_to_keyval(character.unicodeScalars.first?.value ?? 0), state: 0)
        self.character = character
    }

    package init(event: UnsafeMutableRawPointer) {
        let event = event.load(as: GdkEventKey.self)
        let isOtherScript =
            !Modifiers(rawValue: event.state).isDisjoint(with: [.control, .alt])
            && gdk_keyval_to_unicode(event.keyval) > 0x7F
        self.init(
            keyval: isOtherScript ? Self.latinKey(of: event) ?? event.keyval : event.keyval,
            state: event.state)
    }

    private init(keyval: guint, state: UInt32) {
        let lower = Int32(truncatingIfNeeded: gdk_keyval_to_lower(keyval))
        key = Self.twins[lower] ?? lower
        modifiers = Modifiers(rawValue: state)
        // These are Control, Alt, and Super in its two forms.
        let commandModifiers: UInt32 = 1 << 2 | 1 << 3 | 1 << 6 | 1 << 26
        guard state & commandModifiers == 0 else { return }
        let scalar = gdk_keyval_to_unicode(keyval)
        character =
            g_unichar_isprint(scalar) == 0 ? nil : Unicode.Scalar(scalar).map(Character.init)
        typesText =
            g_unichar_isgraph(scalar) != 0
            || (GDK_KEY_dead_grave...GDK_KEY_dead_greek).contains(key) || key == GDK_KEY_Multi_key
    }

    package static func == (left: KeyPress, right: KeyPress) -> Bool {
        left.key == right.key && left.modifiers == right.modifiers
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
