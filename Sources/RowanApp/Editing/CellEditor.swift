import CGtkBridge
import Records
import RowKit
import RowKitGtk

/// A field's text, to type in, over a picker if its type has one.
@MainActor
final class CellEditor: Box {
    enum Exit {
        case accept, cancel, next, previous, up, down
        /// The keyboard has gone elsewhere.
        case away
    }

    let input: TextArea
    let picker: Widget?
    private let original: String
    private let column: Column
    private var onEnd: ((String?, Exit) -> Void)?

    /// `onEnd` gets no text if nothing was changed.
    init(_ text: String, in column: Column, name: String, onEnd: @escaping (String?, Exit) -> Void)
    {
        (original, self.column, self.onEnd) = (text, column, onEnd)
        input = TextArea(ClipboardText.make(from: text), name: name)
        var choose: (String) -> Void = { _ in }
        picker = ValuePicker.make(for: column, text: text) { choose($0) }
        super.init(.vertical)
        choose = { [weak self] in self?.close(with: $0, by: .accept) }
        applyStyle(
            "box { background: @theme_base_color; border: 2px solid @theme_selected_bg_color; border-radius: 3px; }"
        )
        add(input)
        if let picker { add(picker) }
        let keys: KeyValuePairs<String, Exit> = [
            "Return": .accept, "KP_Enter": .accept, "Escape": .cancel, "Tab": .next,
            "<Shift>ISO_Left_Tab": .previous,
        ]
        for (key, exit) in keys { input.view.addShortcut(key) { [weak self] in self?.end(exit) } }
        for key in ["<Shift>Return", "<Alt>Return", "<Control>Return"] {
            input.view.addShortcut(key) { [weak input] in input?.insertLineBreak() }
        }
        input.onLeaveLine = { [weak self] in self?.end($0 < 0 ? .up : .down) }
        input.view.signals.onPointer("notify::is-focus") { [weak self] _ in
            guard let self, gtk_widget_is_focus(input.view.native) == 0 else { return }
            end(.away)
        }
    }

    override func focus() {
        input.focus()
    }

    func end(_ exit: Exit) {
        let typed = original.utf8.contains(0) ? input.text.replacing("␀", with: "\0") : input.text
        let isChanged =
            exit != .cancel && Field(input.text) != Field(ClipboardText.make(from: original))
        close(with: isChanged ? column.text(forTyped: typed, replacing: original) : nil, by: exit)
    }

    override func didDestroy() {
        onEnd = nil
    }

    private func close(with text: String?, by exit: Exit) {
        guard let onEnd else { return }
        self.onEnd = nil
        onEnd(text, exit)
        // GTK is still moving the focus, or delivering the click, and must find the widget there.
        Task { destroy() }
    }
}
