import CGtkBridge

/// One widget's shortcuts.
@MainActor
final class ShortcutTable {
    struct Shortcut {
        let key: KeyPress
        let applies: () -> Bool
        let action: () -> Void
    }

    /// The name under which a GTK widget holds its table.
    static let dataKey = "rowkit-shortcuts"

    private var shortcuts: [Shortcut] = []

    func add(_ shortcut: Shortcut) { shortcuts.append(shortcut) }

    func removeAll() { shortcuts = [] }

    func shortcut(for key: KeyPress) -> Shortcut? {
        shortcuts.first { $0.key == key && $0.applies() }
    }

    func perform(_ key: KeyPress) -> Bool {
        shortcut(for: key)?.action() != nil
    }
}

extension Widget {
    /// Runs `action` when a key such as `"<Control>c"` is pressed in this widget or one inside it. It comes
    /// before a table's own use of the key, and after that of a text field inside the widget.
    public func addShortcut(_ accelerator: String, _ action: @escaping () -> Void) {
        addShortcut(accelerator, when: { true }, action)
    }

    /// While `applies` is false, the key is left to other widgets.
    package func addShortcut(
        _ accelerator: String, when applies: @escaping () -> Bool, _ action: @escaping () -> Void
    ) {
        add(
            .init(
                key: KeyPress(accelerator: accelerator), applies: applies,
                action: action))
    }

    /// A widget that uses many keys itself calls this first. Returns whether one around it has taken the key.
    package func offerToShortcuts(_ key: KeyPress) -> Bool {
        let tables =
            standIn?.ancestry.compactMap(\.widget?.shortcuts)
            ?? sequence(first: native) { gtk_widget_get_parent($0) }.compactMap { widget in
                widget.withMemoryRebound(to: GObject.self, capacity: 1) {
                    g_object_get_data($0, ShortcutTable.dataKey)
                }
                .map { Unmanaged<ShortcutTable>.fromOpaque($0).takeUnretainedValue() }
            }
        return tables.contains { $0.perform(key) }
    }

    /// Returns whether a text widget's input method has taken the key, as it does with the Enter that ends a
    /// composition.
    package func offerToInputMethod(_ event: UnsafeMutableRawPointer) -> Bool {
        let key = event.assumingMemoryBound(to: GdkEventKey.self)
        if g_type_check_instance_is_a(object.pointer(), gtk_text_view_get_type()) != 0 {
            return gtk_text_view_im_context_filter_keypress(object.pointer(), key) != 0
        }
        return g_type_check_instance_is_a(object.pointer(), gtk_entry_get_type()) != 0
            && gtk_entry_im_context_filter_keypress(object.pointer(), key) != 0
    }

    private func add(_ shortcut: ShortcutTable.Shortcut) {
        if shortcuts == nil { shortcuts = makeShortcutTable() }
        shortcuts?.add(shortcut)
    }

    private func makeShortcutTable() -> ShortcutTable {
        let table = ShortcutTable()
        guard !isHeadless else { return table }
        g_object_set_data_full(
            object.pointer(), ShortcutTable.dataKey, Unmanaged.passRetained(table).toOpaque()
        ) {
            $0.map { Unmanaged<ShortcutTable>.fromOpaque($0).release() }
        }
        signals.onEvent("key-press-event") { [weak self] event in
            guard let self, let shortcut = table.shortcut(for: KeyPress(event: event)) else {
                return false
            }
            if !offerToInputMethod(event) { shortcut.action() }
            return true
        }
        return table
    }
}
