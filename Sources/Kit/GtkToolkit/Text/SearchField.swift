import Translation

/// A field for what to search for. Escape empties it.
@MainActor
public final class SearchField: Box {
    /// Called when the user presses Enter or Down. It usually gives a table the keyboard.
    public var onSubmit: () -> Void = {}

    private let entry: TextField
    private var onChange: (String) -> Void
    private var reported = ""

    /// `onChange` is called with the text when the user pauses in typing, and at once when it is emptied.
    public init(placeholder: String? = nil, onChange: @escaping (String) -> Void) {
        entry = TextField(searching: placeholder ?? tr("Search"))
        self.onChange = onChange
        super.init(.horizontal)
        add(entry, expands: true)
        entry.signals.on("search-changed") { [weak self] in self?.report() }
        if isHeadless { entry.onAnyChange { [weak self] in self?.report() } }
        entry.addShortcut(
            "Escape", when: { [unowned entry] in !entry.text.isEmpty },
            { [unowned entry] in entry.text = "" })
        for key in ["Return", "Down"] {
            entry.addShortcut(key) { [weak self] in
                self?.report()
                self?.onSubmit()
            }
        }
    }

    /// Setting it does not call `onChange`.
    public var text: String {
        get { entry.text }
        set {
            reported = newValue
            entry.text = newValue
        }
    }

    public override func focus() { entry.focus() }

    public override func setAccessibleName(_ name: String) { entry.setAccessibleName(name) }

    public override func didDestroy() {
        onChange = { _ in }
        onSubmit = {}
    }

    private func report() {
        guard text != reported else { return }
        reported = text
        onChange(reported)
    }
}
