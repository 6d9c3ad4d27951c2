import CGtkBridge

/// Keys as they are named for shortcuts, such as `"<Control>o"`.
package enum Accelerator {
    /// As the desktop writes it, such as "Ctrl+O". It needs a display.
    package static func label(for name: String) -> String {
        let (key, modifiers) = parse(name)
        guard let label = gtk_accelerator_get_label(key, modifiers) else { return "" }
        defer { g_free(label) }
        return String(cString: label)
    }

    static func parse(_ name: String) -> (key: guint, modifiers: GdkModifierType) {
        var key = guint(0)
        var modifiers = GdkModifierType(rawValue: 0)
        gtk_accelerator_parse(name, &key, &modifiers)
        return (key, modifiers)
    }
}
