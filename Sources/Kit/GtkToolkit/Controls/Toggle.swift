import CGtkBridge

/// A control that is on or off: a ``Switch`` or a ``CheckBox``.
@MainActor
public class Toggle: Widget {
    /// Called with the new state when the user changes it, and not when ``isOn`` is set.
    public var onChange: (Bool) -> Void
    /// Its state.
    public var isOn: Bool {
        didSet { if isOn != oldValue { showState() } }
    }

    fileprivate init(
        _ title: String, isOn: Bool, onChange: @escaping (Bool) -> Void,
        making native: () -> UnsafeMutablePointer<GtkWidget>
    ) {
        self.isOn = isOn
        self.onChange = onChange
        super.init(making: native)
        standIn?.name = title
        standIn?.keyHandler = { [unowned self] key in
            if key.key == GDK_KEY_space { userDidTurn(to: !self.isOn) }
            return key.key == GDK_KEY_space
        }
    }

    public override func didDestroy() { onChange = { _ in } }

    package func userDidTurn(to state: Bool) {
        guard state != isOn else { return }
        isOn = state
        onChange(state)
    }

    fileprivate func showState() {}
}

/// A switch after its title, for a setting that takes effect at once.
@MainActor
public final class Switch: Toggle {
    private var lever: Widget?

    /// `onChange` gets the state that the user has set.
    public init(_ title: String, isOn: Bool = false, onChange: @escaping (Bool) -> Void = { _ in })
    {
        super.init(title, isOn: isOn, onChange: onChange) {
            gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8)
        }
        guard !isHeadless else { return }
        let lever = Widget(gtk_switch_new())
        self.lever = lever
        lever.setAccessibleName(title)
        lever.align(vertically: .centre)
        let label = Label(title)
        label.alignTextToStart()
        withExtendedLifetime(label) { gtk_box_pack_start(object.pointer(), label.native, 1, 1, 0) }
        gtk_box_pack_start(object.pointer(), lever.native, 0, 0, 0)
        showState()
        lever.signals.onPointer("notify::active") { [weak self, unowned lever] _ in
            self?.userDidTurn(to: gtk_switch_get_active(lever.object.pointer()) != 0)
        }
    }

    public override func focus() { lever?.focus() ?? super.focus() }

    fileprivate override func showState() {
        if let lever { gtk_switch_set_active(lever.object.pointer(), isOn ? 1 : 0) }
    }
}

/// A box to tick, before its title.
@MainActor
public final class CheckBox: Toggle {
    /// `onChange` gets the state that the user has set.
    public init(_ title: String, isOn: Bool = false, onChange: @escaping (Bool) -> Void = { _ in })
    {
        super.init(title, isOn: isOn, onChange: onChange) { gtk_check_button_new_with_label(title) }
        guard !isHeadless else { return }
        refuseFocusOnClick()
        showState()
        signals.on("toggled") { [weak self] in
            if let self { userDidTurn(to: gtk_toggle_button_get_active(object.pointer()) != 0) }
        }
    }

    fileprivate override func showState() {
        if !isHeadless { gtk_toggle_button_set_active(object.pointer(), isOn ? 1 : 0) }
    }
}
