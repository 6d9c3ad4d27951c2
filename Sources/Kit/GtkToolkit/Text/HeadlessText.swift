import CGtkBridge

/// The text of a headless entry. Its caret is always at the end.
@MainActor
final class HeadlessText {
    var changeActions: [() -> Void] = []
    var text = "" {
        didSet { if text != oldValue { for action in changeActions { action() } } }
    }

    private var isSelected = false

    func selectAll() { isSelected = true }

    /// Returns whether an entry would use the key.
    func take(_ key: KeyPress) -> Bool {
        let kept = isSelected ? "" : text
        if let character = key.character {
            text = kept + String(character)
        } else if key.key == GDK_KEY_BackSpace || key.key == GDK_KEY_Delete {
            text = key.key == GDK_KEY_Delete ? kept : String(kept.dropLast())
        } else if ![GDK_KEY_End, GDK_KEY_Right, GDK_KEY_Left, GDK_KEY_Home].contains(key.key),
            key != Self.selectAllKey
        {
            return false
        }
        isSelected = key == Self.selectAllKey
        return true
    }

    private static let selectAllKey = KeyPress(accelerator: "<Control>a")
}
