import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// Shows a draft: its text, to type in, over a picker if its type has one.
@MainActor
final class CellEditor: Box {
    let input: TextArea
    let problem = Label(fitting: .wrapped)

    init(_ draft: FieldDraft) {
        // A text of the greatest length grows when its NULs are made visible.
        input = TextArea(draft.initialText, name: draft.title, limit: 3 * FieldDraft.longestText)
        super.init(.vertical)
        applyStyle(
            "box { background: @theme_base_color; border: 2px solid @theme_selected_bg_color; border-radius: 3px; }"
        )
        add(input)
        if let picker = ValuePicker.make(
            for: draft.column, text: draft.initialText, choose: draft.choose)
        {
            add(picker)
        }

        if let completions = draft.completions { offer(completions, choose: draft.choose) }
        problem.alignTextToStart()
        problem.setWidth(maximumCharacters: 30)
        problem.applyStyle("label { color: @error_color; padding: 2px 7px; }")
        add(problem)
        input.onChange = { [unowned self] in
            draft.completions?.find(input.text)
            show(draft.problem(with: input.text))
        }
        show(draft.problem(with: draft.initialText))
        let keys: KeyValuePairs<String, FieldDraft.Exit> = [
            "Return": .enter, "Escape": .cancel, "Tab": .next,
            "<Shift>Tab": .previous,
        ]
        for (key, exit) in keys { input.view.addShortcut(key) { draft.end(exit) } }
        for key in ["<Shift>Return", "<Alt>Return", "<Control>Return"] {
            input.view.addShortcut(key) { [weak input] in input?.insertLineBreak() }
        }
        input.onLeaveLine = { draft.end($0 < 0 ? .up : .down) }
        input.view.onFocusLoss { draft.end(.away) }
        input.content.onRefusal = draft.didRefuseText
        draft.currentText = { [input] in input.text }
        draft.ended.observe(by: self) { editor in
            // GTK is still moving the focus, or delivering the click, and must find the widget there.
            Task { editor.destroy() }
        }
    }

    override func focus() { input.focus() }

    private func show(_ text: String?) {
        problem.text = text ?? ""
        problem.isVisible = text != nil
    }

    private func offer(_ completions: Completions, choose: @escaping (String) -> Void) {
        add(CompletionList(completions, choose: choose))

        completions.changed.observe(by: self) { [unowned completions] editor in
            guard !editor.isDestroyed else { return }
            editor.input.view.setAccessibleDescription(
                completions.suggestion.map { tr("Right accepts “%s”", $0) } ?? "")
        }
        input.view.addShortcut(
            "Right",
            when: { [unowned input] in completions.suggestion != nil && input.isCaretAtEnd },
            { [unowned input] in
                completions.suggestion.map(input.replaceText)
            })
        for (key, distance) in ["<Alt>Up": -1, "<Alt>Down": 1] {
            input.view.addShortcut(key) { completions.moveHighlight(by: distance) }
        }
    }
}
