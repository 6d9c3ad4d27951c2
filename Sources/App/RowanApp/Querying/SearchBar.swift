import GtkToolkit
import RowKitGtk
import RowanModel
import RowanPlans
import RowanTables
import Translation

/// The text to find, its options, the count of matches, and what to replace them with.
@MainActor
final class SearchBar: Box {
    struct Typing {
        let text: String
        let replacement: String
        let isReplacing: Bool
        let isInReplacement: Bool
        /// Nil if the keyboard is elsewhere.
        let caret: Int?
    }

    /// Called when the keyboard should go back to the rows.
    var onLeave: () -> Void = {}
    let entry = TextField(searching: tr("Find"))
    let count = Label(fitting: .shortened)

    private let session: TableSession
    private let matchCase = ToggleButton("Aa")
    private let regex = ToggleButton(".*")
    private let scope = DropDown(name: tr("Columns to search"))
    private let replacement = TextField(placeholder: tr("Replace with"))
    private let replaceToggle = ToggleButton(
        tr("Replace (Ctrl+H)"), icon: "edit-find-replace-symbolic")
    private let replaceRow = Box(.horizontal, spacing: 6)
    private var column: ColumnID?

    init(session: TableSession) {
        self.session = session
        super.init(.vertical, spacing: 6)
        applyStyle("box { padding: 6px 8px; border-bottom: 1px solid @borders; }")
        scope.allowsShortening = true
        add(makeFindRow())
        add(makeReplaceRow())
        for field in [entry, replacement] {
            field.setWidth(minimumCharacters: 10, maximumCharacters: 32)
            field.onRefusal = { [weak count] in count?.text = TextField.refusal }
        }
        for field in [entry, replacement, self] {
            field.addShortcut("Escape") { [weak self] in self?.close() }
        }
        isVisible = false
    }

    /// Nil while the bar is closed.
    var typing: Typing? {
        guard isVisible else { return nil }
        return Typing(
            text: entry.text, replacement: replacement.text, isReplacing: replaceRow.isVisible,
            isInReplacement: replacement.hasFocus,
            caret: holdsFocus ? (replacement.hasFocus ? replacement : entry).caret : nil)
    }

    /// It leaves the keyboard where it is.
    func open(replacing: Bool = false) {
        replaceToggle.isOn =
            replaceToggle.isVisible && (replacing || isVisible && replaceToggle.isOn)
        replaceRow.isVisible = replaceToggle.isOn
        isVisible = true
        let table = session.table
        let place = column.flatMap(table.place)
        if place == nil { column = nil }
        scope.show(
            count: table.columns.count + 1,
            title: { $0 == 0 ? tr("All Columns") : table.columns.title(at: $0 - 1) },
            chosen: place.map { $0 + 1 } ?? 0,
            onChoose: { [weak self] in
                self?.column = $0 == 0 ? nil : table.columnIDs[$0 - 1]
                self?.didChange()
            })
        didChange()
    }

    /// Opens with a search that was not typed here.
    func adopt(_ search: Search) {
        matchCase.isOn = search.pattern.matchesCase
        regex.isOn = search.pattern.isRegex
        column = search.column
        entry.text = search.pattern.text
        open()
    }

    /// Goes on where the user was interrupted, here or in the bar of a screen that has been replaced.
    func resume(_ typing: Typing) {
        if entry.text != typing.text { entry.text = typing.text }
        replacement.text = typing.replacement
        open(replacing: typing.isReplacing)
        guard let caret = typing.caret else { return }
        let field = typing.isInReplacement ? replacement : entry
        field.focus()
        field.caret = caret
    }

    func close() {
        isVisible = false
        session.search.find(nil)
        onLeave()
    }

    func update() {
        entry.isWrong = session.search.problem != nil
        count.text = session.search.status
        count.setTooltip(session.search.problem)
    }

    override func focus() { entry.focus() }

    private func didChange() {
        guard isVisible else { return }
        let pattern = TextPattern(entry.text, isRegex: regex.isOn, matchesCase: matchCase.isOn)
        session.search.find(entry.text.isEmpty ? nil : Search(pattern, column: column))
    }

    private func makeFindRow() -> Widget {
        for (button, name, key) in [
            (matchCase, tr("Match Case"), "c"), (regex, tr("Regular Expression"), "r"),
        ] {
            button.setTooltip(tr("%s (Alt+%s)", name, key.uppercased()))
            button.setAccessibleName(name)
            button.onClick = { [weak self] in self?.didChange() }
            addShortcut("<Alt>\(key)") { [weak self] in
                button.isOn.toggle()
                self?.didChange()
            }
        }
        let options = Box(.horizontal, [matchCase, regex])
        options.addStyleClass("linked")
        let close = Button(tr("Close (Escape)"), icon: "window-close-symbolic") { [weak self] in
            self?.close()
        }
        close.addStyleClass("flat")
        count.setWidth(minimumCharacters: 12)
        count.setMargins(x: 6, y: 0)
        replaceToggle.isVisible = session.openTable.abilities.allows(.setCells)
        replaceToggle.onClick = { [unowned self] in replaceRow.isVisible = replaceToggle.isOn }
        entry.onAnyChange { [weak self] in self?.didChange() }
        entry.onSubmit = { [session] in session.search.step(1) }
        entry.addShortcut("<Shift>Return") { [session] in session.search.step(-1) }
        entry.addShortcut("Down") { [weak self] in self?.onLeave() }
        let row = Box(.horizontal, spacing: 6, [entry, options, scope, replaceToggle])
        row.add(count, expands: true)
        row.add(close)
        return row
    }

    private func makeReplaceRow() -> Widget {
        let replace = { [unowned self] (everywhere: Bool) in
            session.search.replace(with: replacement.text, everywhere: everywhere)
        }
        let one = Button(tr("Replace")) { replace(false) }
        one.setTooltip(tr("Replace in the Selected Rows (Enter)"))
        let all = Button(tr("Replace All")) { replace(true) }
        all.setTooltip(tr("Replace in All Rows That Are Shown (Ctrl+Enter)"))
        replacement.onSubmit = { replace(false) }
        for field in [entry, replacement] {
            field.addShortcut("<Control>Return") { [unowned self] in
                if replaceRow.isVisible { replace(true) }
            }
        }
        replacement.setTooltip(tr("With a regular expression, $1 stands for its first group"))
        entry.addShortcut("Tab") { [unowned self] in
            replaceRow.isVisible ? replacement.focus() : matchCase.focus()
        }
        for part in [replacement, one, all] { replaceRow.add(part) }
        return replaceRow
    }
}
