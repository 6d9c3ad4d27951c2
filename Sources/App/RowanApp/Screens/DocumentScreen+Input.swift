import RowKit
import RowKitGtk
import RowanModel
import TableCore
import Translation

/// Which of the session's commands each key, drag and menu entry in the rows calls.
extension DocumentScreen {
    func connectInput() {
        let commands = session.rowCommands
        table.actionsDelegate = RowActionsHandler { [weak self] _ in self?.rowActions ?? [] }
        table.columnDelegate = ColumnTitles(session: session, panels: panels)
        table.onColumnResize { [session] index, width in
            if let column = session.layout.column(atViewIndex: index) {
                session.change { $0.widths[column] = width }
            }
        }
        table.onTyping { [session] in
            session.cells.draft == nil
        } begin: { [weak self, session] character in
            session.cells.type(character)
            return session.cells.draft == nil ? nil : self?.editor?.input.view
        }
        table.addShortcut("F2") { [session] in session.cells.editAtCursor() }
        table.addShortcut("BackSpace", commands.clearAtCursor)
        table.addFallbackShortcut("space", commands.toggleAtCursor)
        table.addShortcut("<Control>v", commands.paste)
        view.addShortcut("<Control>c") { [weak self] in self?.copySelection() }
        view.addShortcut("Escape") { [weak self] in self?.escape() }
        for key in ["<Alt>Up", "<Alt>Down"] {
            view.addFallbackShortcut(key, commands.explainIfUnmovable)
        }
        searchBar.onLeave = { [weak self] in self?.focusRows() }
        chips.onLoseFocus = searchBar.onLeave
    }

    func copySelection() { session.window?.exporter.copySelection(withHeader: false) }

    func fulfil(_ request: CellEditing.Request) {
        switch request {
        case .editInGrid(let draft): showEditor(for: draft)
        case .editInPane(let column): pane.edit(column, returningTo: table)
        case .focusRows: focusRows()
        case .focusPane: pane.focus()
        }
    }

    private func showEditor(for draft: FieldDraft) {
        let opened = CellEditor(draft)
        editor = opened
        table.showEditor(
            opened, over: draft.record, column: session.layout.viewIndex(of: draft.columnID) ?? 0
        ) { cell in
            Rect(x: cell.x, y: cell.y - 1, width: max(cell.width, 140), height: cell.height)
        }
        opened.focus()
    }

    private var rowActions: [RowAction] {
        [RowAction(tr("Copy")) { [weak self] in self?.copySelection() }] + session.rowCommands.menu
            + [
                RowAction(
                    tr("Filter by This Value"), isEnabled: session.cursorColumn != nil,
                    perform: session.filterByCursorValue),
                RowAction(tr("Show Record")) { [session] in session.change { $0.showsPane = true }
                },
                RowAction(tr("Format and Column Type…")) { [session] in
                    session.window?.host?.showFormatSettings()
                },
            ]
    }

    /// It takes back one thing at a time, the most recent first.
    private func escape() {
        guard !session.stopWork() else { return }
        if pane.holdsFocus {
            table.focus()
        } else if searchBar.isVisible {
            searchBar.close()
        } else {
            session.stopCounting()
        }
    }
}
