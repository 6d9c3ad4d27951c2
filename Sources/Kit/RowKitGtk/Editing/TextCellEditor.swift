import RowKit

/// The field in which a cell's text is typed, over the reason if that has been refused.
@MainActor
final class TextCellEditor: Box {
    /// How the user leaves it.
    enum Exit {
        case accept, cancel, next, previous
        /// The keyboard has gone elsewhere.
        case away
    }

    /// The longest text that can be pasted into it, in bytes.
    private static let limit = 1_000_000

    /// The widget that gets the keys.
    let input: Widget
    let isMultiline: Bool
    var onExit: (Exit) -> Void = { _ in }

    private let entry: TextField?
    private let area: TextArea?
    private let problemLabel = Label(fitting: .wrapped)

    init(_ text: String, name: String) {
        // An entry would cut a long text short, and show its line breaks as marks.
        isMultiline =
            Widget.hasDisplay
            && (text.unicodeScalars.count > TextField.longest / 2
                || text.contains(where: \.isNewline))
        let area =
            isMultiline ? TextArea(text, name: name, limit: max(Self.limit, text.utf8.count)) : nil
        entry = isMultiline ? nil : TextField()
        self.area = area
        input = area?.view ?? entry ?? problemLabel
        super.init(.vertical)
        applyStyle(
            "box { background: @theme_base_color; border: 2px solid @theme_selected_bg_color; border-radius: 3px; }"
        )
        entry?.text = text
        entry?.setAccessibleName(name)
        entry?.setWidth(minimumCharacters: 3, maximumCharacters: 3)
        entry?.applyStyle(
            "entry { min-height: 0; padding: 2px 8px; border: none; border-radius: 0; box-shadow: none; }"
        )
        entry?.onAnyChange { [weak self] in self?.problem = nil }
        problemLabel.setWidth(maximumCharacters: 1)
        problemLabel.applyStyle("label { background: #c01c28; color: white; padding: 3px 6px; }")
        problemLabel.isVisible = false
        add(area ?? input)
        add(problemLabel)
        let keys: KeyValuePairs<String, Exit> = [
            "Return": .accept, "Escape": .cancel, "Tab": .next, "<Shift>Tab": .previous,
        ]
        for (key, exit) in keys { input.addShortcut(key) { [weak self] in self?.onExit(exit) } }
        if let area {
            input.addShortcut("<Shift>Return") { [weak area] in area?.insertLineBreak() }
        }
        // GTK would move the keyboard to another widget.
        if !isMultiline { for key in ["Up", "Down"] { input.addShortcut(key) {} } }
        input.onFocusLoss { [weak self] in self?.onExit(.away) }
    }

    var text: String { area?.text ?? entry?.text ?? "" }

    var problem: String? {
        get { problemLabel.isVisible ? problemLabel.text : nil }
        set {
            problemLabel.text = newValue ?? ""
            problemLabel.isVisible = newValue != nil
            input.setAccessibleDescription(newValue ?? "")
        }
    }

    override func focus() { input.focus() }

    override func didDestroy() { onExit = { _ in } }
}
