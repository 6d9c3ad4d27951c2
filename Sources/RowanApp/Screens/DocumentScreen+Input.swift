import Records
import RowKit
import RowKitGtk
import Translation

/// What keys, clicks and the context menu do in the rows.
extension DocumentScreen {
    func connectInput() {
        table.selectionDelegate = SelectionHandler(
            onChange: { [weak self] _ in
                if self?.browser.selection.selectionDidChange() == true {
                    self?.seeker.userDidSelect()
                }
            },
            onActivate: { [weak self] _ in self?.activate() })
        table.actionsDelegate = RowActionsHandler { [weak self] _ in self?.rowActions ?? [] }
        table.columnDelegate = ColumnTitles(screen: self)
        table.addShortcut("F2") { [weak self] in self?.edit() }
        table.onTyping(into: editing.cells) { [weak self] in
            if self?.browser.cursorColumn != nil {
                self?.editing.grid.begin()
            } else {
                self?.rate(with: $0)
            }
        }
        table.addShortcut("BackSpace") { [weak self] in
            self?.browser.cursorColumn.map {
                self?.editing.rows.setInSelection(Field(""), column: $0)
            }
        }
        table.addShortcut("space") { [weak self] in self?.editing.rows.toggleAtCursor() }
        table.addShortcut("<Control>v") { [weak self] in self?.editing.rows.paste() }
        view.addShortcut("<Control>c") { [weak self] in self?.copySelection() }
        view.addShortcut("Escape") { [weak self] in self?.escape() }
        for key in ["<Alt>Up", "<Alt>Down"] {
            view.addShortcut(key) { [weak self] in self?.editing.rows.explainIfUnmovable() }
        }
    }

    func copySelection() {
        exporter.copySelection(withHeader: false)
    }

    private var rowActions: [RowAction] {
        [RowAction(tr("Copy")) { [weak self] in self?.copySelection() }] + editing.rowActions + [
            RowAction(tr("Filter by This Value"), isEnabled: browser.cursorColumn != nil) {
                [weak self] in self?.querying.filterByCursorValue()
            },
            RowAction(tr("Show Record")) { [weak self] in self?.setPaneShown(true) },
            RowAction(tr("Format and Column Type…")) { [weak self] in
                self?.reporter.onChooseFormat()
            },
        ]
    }

    /// In the table it edits the cell. In a list, or where that cannot be, it leads to the record.
    private func activate() {
        if editing.grid.canEditAtCursor { return editing.grid.begin() }
        if pane.isVisible, browser.mode != .table { pane.focus() } else { setPaneShown(true) }
    }

    private func edit() {
        guard browser.cursorColumn == nil else { return editing.grid.begin() }
        setPaneShown(true)
        browser.currentColumn.map { pane.edit(column: $0, returningTo: table) }
    }

    /// In a list, a digit rates the selected records.
    private func rate(with character: Character?) {
        guard browser.mode != .table, let stars = character?.wholeNumberValue, stars <= 5,
            let index = browser.columns.firstIndex(where: { $0.type == .rating })
        else { return }
        editing.rows.setInSelection(
            Field(browser.columns[index].text(forStars: stars, replacing: "")),
            column: file.table.columnNumbers[index])
    }

    /// It takes back one thing at a time, the most recent first.
    private func escape() {
        guard !queries.cancel(), !statusBar.escape() else { return }
        if pane.holdsFocus {
            table.focus()
        } else if querying.searchBar.isVisible {
            querying.searchBar.close()
        } else if file.status.isLoading {
            file.document.stopLoading()
        }
    }
}
