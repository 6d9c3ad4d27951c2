import CGtkBridge
import Translation

/// One line of editable text. The user can put up to 4,000 characters in it.
@MainActor
public final class TextField: Widget {
    /// The longest text that an entry takes, in characters. GTK lays out all of an entry's text for each key, on one line.
    package static let longest: Int = 4000

    package static var refusal: String { tr("At most 4,000 characters fit here") }

    /// Called with the text when the user changes it, and not when ``text`` is set.
    public var onChange: (String) -> Void = { _ in }
    /// Called when the user presses Enter.
    public var onSubmit: () -> Void = {}
    package var onRefusal: () -> Void = {}
    private var isBeingSet = false
    private var isRefusing = false
    private let headlessText = HeadlessText()

    /// The placeholder is shown while it is empty, and is its name for screen readers.
    public convenience init(
        _ text: String = "", placeholder: String = "",
        onChange: @escaping (String) -> Void = { _ in }
    ) {
        self.init(placeholder: placeholder, isSearch: false)
        self.text = text
        self.onChange = onChange
    }

    /// One with a magnifying glass.
    package convenience init(searching placeholder: String) {
        self.init(placeholder: placeholder, isSearch: true)
    }

    private init(placeholder: String, isSearch: Bool) {
        super.init { isSearch ? gtk_search_entry_new() : gtk_entry_new() }
        setAccessibleName(placeholder)
        onAnyChange { [weak self] in
            if let self, !isBeingSet { onChange(text) }
        }
        if let standIn {
            standIn.keyHandler = { [unowned self] key in
                if key.key == GDK_KEY_Return { onSubmit() }
                return headlessText.take(key)
            }
            onFocusChange(headlessText.selectAll)
            return
        }
        gtk_entry_set_placeholder_text(object.pointer(), placeholder)
        signals.on("activate") { [weak self] in self?.onSubmit() }
        signals.onEntryInsertion { [weak self] in self?.admits($0) ?? true }
        // GTK would make a picture of all the dragged text, which may be wider than X allows.
        signals.onPointer("drag-begin") { [native] _ in
            g_signal_stop_emission_by_name(native, "drag-begin")
        }
    }

    /// What it holds.
    public var text: String {
        get {
            isHeadless ? headlessText.text : String(cString: gtk_entry_get_text(object.pointer()))
        }
        set {
            isBeingSet = true
            defer { isBeingSet = false }
            if isHeadless {
                headlessText.text = newValue
            } else {
                gtk_entry_set_text(object.pointer(), newValue)
            }
        }
    }

    /// Where the next character goes.
    package var caret: Int {
        get { Int(gtk_editable_get_position(object.opaque)) }
        set { gtk_editable_set_position(object.opaque, Int32(clamping: newValue)) }
    }

    package func setWidth(minimumCharacters: Int, maximumCharacters: Int) {
        guard !isHeadless else { return }
        gtk_entry_set_width_chars(object.pointer(), Int32(minimumCharacters))
        gtk_entry_set_max_width_chars(object.pointer(), Int32(maximumCharacters))
    }

    /// Has Enter answer the dialog that the entry is in.
    package func activateDefaultOnEnter() {
        if !isHeadless { gtk_entry_set_activates_default(object.pointer(), 1) }
    }

    /// For a password.
    package func hideText() { gtk_entry_set_visibility(object.pointer(), 0) }

    /// Calls `action` also when the text is set.
    package func onAnyChange(_ action: @escaping () -> Void) {
        signals.on("changed", action)
        if isHeadless { headlessText.changeActions.append(action) }
    }

    public override func didDestroy() {
        headlessText.changeActions = []
        onChange = { _ in }
        onSubmit = {}
    }

    /// Whether it is marked as holding something that cannot be accepted.
    public var isWrong: Bool = false {
        didSet {
            guard !isHeadless else { return }
            (isWrong ? gtk_style_context_add_class : gtk_style_context_remove_class)(
                gtk_widget_get_style_context(native), "error")
        }
    }

    /// Too much is refused as a whole, since the start of it would be another text.
    private func admits(_ bytes: UnsafeRawBufferPointer) -> Bool {
        guard !isBeingSet else { return true }
        let length = bytes.prefix(4 * Self.longest + 4).count { $0 & 0xC0 != 0x80 }
        let fits = length + Int(gtk_entry_get_text_length(object.pointer())) <= Self.longest
        guard fits == isRefusing else { return fits }
        isRefusing = !fits
        gtk_entry_set_icon_from_icon_name(
            object.pointer(), GTK_ENTRY_ICON_SECONDARY, fits ? nil : "dialog-warning-symbolic")
        gtk_entry_set_icon_tooltip_text(
            object.pointer(), GTK_ENTRY_ICON_SECONDARY, fits ? nil : Self.refusal)
        if !fits { onRefusal() }
        return fits
    }
}
