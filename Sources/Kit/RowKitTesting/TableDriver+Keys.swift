import RowKit
import RowKitGtk

/// The keyboard, menus and alerts. Keys go to the table, or to its editor, a dialog or a popover if one is open, unless another widget
/// is named.
extension TableDriver {
    /// Whether the rows have the keyboard.
    public var hasFocus: Bool { inside.rows.hasFocus }

    /// The titles of the enabled entries of the menu that is open, or the button of an alert or a dialog.
    public var choices: [String] {
        window.asker?.prompt?.actions.filter(\.isEnabled).map(\.title) ?? []
    }

    /// The alert or the dialog that is open, if any.
    public var alert: (title: String, detail: String)? {
        window.asker?.prompt.flatMap { $0.title.isEmpty ? nil : ($0.title, $0.detail) }
    }

    /// The text that was last copied.
    public var clipboard: String? { window.clipboard }

    /// Presses keys that are named as for `addShortcut`, such as `"Down"`, `"F2"` or `"<Control>a"`.
    public func press(_ keys: String..., in widget: Widget? = nil) {
        for name in keys {
            let key = KeyPress(accelerator: name)
            precondition(key.key != 0, "No key is called \(name)")
            send([key], to: widget)
        }
    }

    /// Types a text quickly, after a pause.
    public func type(_ text: String, in widget: Widget? = nil) {
        inside.pauseTyping()
        send(text.map(KeyPress.init(typing:)), to: widget)
    }

    /// Takes one of the ``choices``, and returns whether it was there.
    @discardableResult
    public func choose(_ title: String) -> Bool {
        guard
            let action = window.asker?.prompt?.actions.first(where: {
                $0.title == title && $0.isEnabled
            })
        else { return false }
        answer(with: action)
        return true
    }

    /// Closes the menu or the alert without a choice.
    public func dismiss() { answer(with: nil) }

    private func answer(with action: RowAction?) {
        window.answer(with: action)
        settle()
    }

    private func send(_ keys: [KeyPress], to widget: Widget?) {
        settle()
        let target = widget ?? (window.isFocusHeld ? window.focused : nil) ?? table
        if !target.containsFocus { target.focus() }
        for key in keys {
            target.standIn?.send(key)
            settle()
        }
    }
}
