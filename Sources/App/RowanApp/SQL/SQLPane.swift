import GtkToolkit
import RowKit
import RowanModel
import SourceEditing
import Translation

/// A tab's query, above its result.
@MainActor
final class SQLPane: Box {
    let editor = SourceEditor(language: "sql", name: tr("Query"))
    let message = Label(fitting: .wrapped)
    private let model: SQLModel
    private let suggestions = Box(.horizontal)
    private var suggestionButtons: [Button] = []
    private var shown: (completion: SQLCompletion, problem: SQLModel.Problem?)?
    private lazy var runButton: Button = Button(tr("Run")) { [model] in
        model.isWaiting ? model.stop() : model.run()
    }
    private lazy var historyButton: Button = Button(tr("History")) { [weak self] in
        self?.showHistory()
    }
    private lazy var tablesButton: Button = Button(tr("Tables")) { [weak self] in self?.showTables()
    }

    init(model: SQLModel) {
        self.model = model
        super.init(.vertical)
        editor.replace(nil, with: model.text)
        editor.setMinimumSize(height: 110)
        editor.onChange = { [unowned editor] in model.edit(editor.text, caret: editor.caret) }
        for key in ["<Control>Return", "<Control>KP_Enter"] { editor.addKey(key, model.run) }
        editor.addKey(
            "Tab", when: { !model.completion.names.isEmpty },
            { [weak self] in self?.complete(with: 0) })
        editor.addKey("Escape") { model.isWaiting ? model.stop() : model.dismissCompletion() }
        addShortcut("Escape", model.stop)
        add(editor, expands: true)

        message.alignTextToStart()
        message.setWidth(maximumCharacters: 1)
        message.setMargins(x: 10, y: 4)
        message.applyStyle("label { color: @error_color; }")
        add(message)

        runButton.addStyleClass("suggested-action")
        runButton.setTooltip(tr("Ctrl+Enter runs the query, and Escape stops it"))
        runButton.setMinimumSize(width: 70)
        tablesButton.setTooltip(tr("Insert the name of a table"))
        for button in [runButton, historyButton, tablesButton] { button.refuseFocusOnClick() }
        let bar = Box(.horizontal, spacing: 6, [runButton, historyButton, tablesButton])
        bar.add(ScrolledFrame(.horizontal, suggestions), expands: true)
        bar.setMargins(x: 8, y: 6)
        add(bar)
        model.changed.observe(by: self) { $0.update() }
        update()
    }

    override func focus() { editor.focus() }

    private func update() {
        guard !isDestroyed else { return }
        runButton.setTitle(model.isWaiting ? tr("Stop") : tr("Run"))
        historyButton.isEnabled = !model.history.isEmpty
        message.text = model.problem?.message.shortened(to: 500) ?? ""
        message.isVisible = model.problem != nil
        let old = shown
        shown = (model.completion, model.problem)
        if old?.problem != model.problem { editor.markError(model.problem?.place) }
        guard old?.completion.names != model.completion.names else { return }
        for button in suggestionButtons {
            button.isVisible = false
            // It may be in the middle of a click.
            Task { button.destroy() }
        }
        suggestionButtons = model.completion.names.enumerated().map { index, name in
            let button = Button(name.shortened(to: 40) + (index == 0 ? "  ⇥" : "")) { [weak self] in
                self?.complete(with: index)
            }
            button.addStyleClass("flat")
            button.setTooltip(tr("Tab accepts the first name"))
            button.refuseFocus()
            suggestions.add(button)
            return button
        }
    }

    private func complete(with index: Int) {
        model.completion.names.dropFirst(index).first.map {
            insert($0, over: model.completion.range)
        }
    }

    private func insert(_ text: String, over range: Range<Int>?) {
        editor.replace(range, with: text)
        model.dismissCompletion()
        editor.focus()
    }

    private func showHistory() {
        let entries = model.history.map { query in
            RowAction(
                query.split(whereSeparator: \.isWhitespace).joined(separator: " ").shortened(
                    to: 100)
            ) { [weak self] in self?.insert(query, over: nil) }
        }
        Menu.show([entries], under: historyButton)
    }

    private func showTables() {
        let entries = model.tables.map { reference, columns in
            RowAction(
                reference
                    + (columns.isEmpty
                        ? "" : "  (\(columns.joined(separator: ", ").shortened(to: 70)))")
            ) { [weak self] in
                if let caret = self?.editor.caret { self?.insert(reference, over: caret..<caret) }
            }
        }
        guard entries.count > ChoiceList.menuLimit else {
            return Menu.show([entries], under: tablesButton)
        }
        let list = ChoiceList(
            name: tr("Tables"), count: entries.count, title: { entries[$0].title }, chosen: nil,
            onChoose: { entries[$0].perform() })
        list.open(under: tablesButton)
    }
}
