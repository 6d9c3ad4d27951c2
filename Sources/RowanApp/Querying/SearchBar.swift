import CGtkBridge
import Records
import RowKitGtk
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
        let caret: Int32?
    }

    /// Called as the user types. Nil is no search.
    var onChange: (Search?) -> Void = { _ in }
    /// Called with 1 or -1, for the next match or the one before.
    var onStep: (Int) -> Void = { _ in }
    var onReplace: (_ text: String, _ isEverywhere: Bool) -> Void = { _, _ in }
    var onClose: () -> Void = {}

    let entry = Entry(placeholder: tr("Find"), isSearch: true)
    let count = Label(fitting: .shortened)
    private let matchCase = ToggleButton("Aa")
    private let regular = ToggleButton(".*")
    private let scope = DropDown(name: tr("Columns to search"))
    private let replacement = Entry(placeholder: tr("Replace with"))
    private let replaceToggle = ToggleButton(
        tr("Replace (Ctrl+H)"), icon: "edit-find-replace-symbolic")
    private let replaceRow = Box(.horizontal, spacing: 6)
    private var column: Int?

    init(canReplace: Bool) {
        super.init(.vertical, spacing: 6)
        applyStyle("box { padding: 6px 8px; border-bottom: 1px solid @borders; }")
        for (button, name, key) in [
            (matchCase, tr("Match Case"), "c"), (regular, tr("Regular Expression"), "r"),
        ] {
            button.setTooltip(tr("%s (Alt+%s)", name, key.uppercased()))
            button.setAccessibleName(name)
            button.onClick = { [weak self] in self?.didChange() }
            addShortcut("<Alt>\(key)") { [weak self] in
                button.isOn.toggle()
                self?.didChange()
            }
        }
        let options = Box(.horizontal, [matchCase, regular])
        options.addStyleClass("linked")
        let close = Button(tr("Close (Escape)"), icon: "window-close-symbolic") { [weak self] in
            self?.close()
        }
        close.addStyleClass("flat")
        let findRow = Box(.horizontal, spacing: 6, [entry, options, scope, replaceToggle])
        findRow.add(count, expands: true)
        gtk_label_set_width_chars(count.object.pointer(), 12)
        findRow.add(close)
        count.setMargins(x: 6, y: 0)
        add(findRow)
        add(makeReplaceRow())
        for field in [entry, replacement] {
            gtk_entry_set_width_chars(field.object.pointer(), 14)
            gtk_entry_set_max_width_chars(field.object.pointer(), 32)
        }
        replaceToggle.isVisible = canReplace
        replaceToggle.onClick = { [unowned self] in replaceRow.isVisible = replaceToggle.isOn }
        entry.onChange { [weak self] in self?.didChange() }
        for field in [entry, replacement] {
            field.onRefusal = { [weak count] in count?.text = Entry.refusal }
        }
        entry.onEnter { [weak self] in self?.onStep(1) }
        entry.addShortcut("<Shift>Return") { [weak self] in self?.onStep(-1) }
        for field in [entry, replacement, self] {
            field.addShortcut("Escape") { [weak self] in self?.close() }
        }
        isVisible = false
    }

    var search: Search? {
        guard isVisible, !entry.text.isEmpty else { return nil }
        return Search(
            TextPattern(entry.text, isRegular: regular.isOn, matchesCase: matchCase.isOn),
            column: column)
    }

    /// Nil while the bar is closed.
    var typing: Typing? {
        guard isVisible else { return nil }
        let field = gtk_widget_is_focus(replacement.native) != 0 ? replacement : entry
        return Typing(
            text: entry.text, replacement: replacement.text, isReplacing: replaceRow.isVisible,
            isInReplacement: field === replacement,
            caret: holdsFocus ? gtk_editable_get_position(field.object.opaque) : nil)
    }

    /// `columns` are those that the search can be limited to.
    func open(replacing: Bool, columns: [(number: Int, title: String)]) {
        let wasVisible = isVisible
        isVisible = true
        replaceToggle.isOn =
            replaceToggle.isVisible && (replacing || wasVisible && replaceToggle.isOn)
        replaceRow.isVisible = replaceToggle.isOn
        let chosen = columns.firstIndex { $0.number == column }
        if chosen == nil { column = nil }
        scope.show([tr("All Columns")] + columns.map(\.title), chosen: chosen.map { $0 + 1 } ?? 0) {
            [weak self] in
            self?.column = $0 == 0 ? nil : columns[$0 - 1].number
            self?.didChange()
        }
        didChange()
    }

    /// Takes up a search that was not typed here. The bar must then be opened.
    func adopt(_ search: Search) {
        (matchCase.isOn, regular.isOn, column) = (
            search.pattern.matchesCase, search.pattern.isRegular, search.column
        )
        entry.text = search.pattern.text
    }

    /// Goes on where the user was in the bar of a screen that has been replaced.
    func resume(_ typing: Typing) {
        (replaceToggle.isOn, replaceRow.isVisible, replacement.text) = (
            typing.isReplacing, typing.isReplacing, typing.replacement
        )
        if entry.text != typing.text { entry.text = typing.text }
        guard let caret = typing.caret else { return }
        let field = typing.isInReplacement ? replacement : entry
        field.focus()
        gtk_editable_set_position(field.object.opaque, caret)
    }

    func close() {
        isVisible = false
        onChange(nil)
        onClose()
    }

    override func focus() {
        entry.focus()
    }

    override func didDestroy() {
        (onChange, onStep, onReplace, onClose) = ({ _ in }, { _ in }, { _, _ in }, {})
    }

    private func didChange() {
        if isVisible { onChange(search) }
    }

    private func makeReplaceRow() -> Widget {
        let one = Button(tr("Replace")) { [unowned self] in onReplace(replacement.text, false) }
        one.setTooltip(tr("Replace in the Selected Rows (Enter)"))
        let all = Button(tr("Replace All")) { [unowned self] in onReplace(replacement.text, true) }
        all.setTooltip(tr("Replace in All Rows That Are Shown (Ctrl+Enter)"))
        replacement.onEnter { [unowned self] in onReplace(replacement.text, false) }
        for field in [entry, replacement] {
            field.addShortcut("<Control>Return") { [unowned self] in
                if replaceRow.isVisible { onReplace(replacement.text, true) }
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
