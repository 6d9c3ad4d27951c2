import RowKit
import RowKitGtk
import RowanModel

/// Which of the session's commands each key, drag and menu entry in the rows calls.
extension DocumentScreen {
    func connectInput(to dispatcher: ActionDispatcher) {
        session.rows.contextMenu = { dispatcher.menu(WindowAction.contextMenu) }
        table.columnDelegate = ColumnTitles(session: session, dispatcher: dispatcher)
        table.onColumnResize { [session] index, width in
            if let column = session.layout.column(atViewIndex: index) {
                session.change { $0.widths[column] = width }
            }
        }
        table.onTyping { [session] in
            session.cells.draft == nil
        } begin: { [drafts, session] character in
            session.cells.type(character)
            return drafts.input
        }
        dispatcher.addRowKeys(to: table, of: session)
        addKey("Delete", in: ViewMode.allCases, session.cellCommands.delete)
        addKey("space", in: [.gallery], session.gallery.togglePreview)
        // Left to the table, Space would press only the box under the cursor, and not tick all the selected cells.
        table.addShortcut(
            "space",
            when: { [unowned session] in
                session.mode == .table && session.cells.draft == nil
                    && session.cursorColumn.flatMap(session.table.column)?.type == .toggle
            }, session.cellCommands.toggleAtCursor)
        addCellKeys()
        for part in [view, panes] {
            part.addShortcut("<Control>c") { dispatcher.perform(.copy) }
            part.addShortcut("Escape") { [weak self] in self?.escape() }
        }
        searchBar.onLeave = { [weak self] in self?.focusRows() }
        chips.onLoseFocus = searchBar.onLeave
    }

    func fulfil(_ request: CellEditing.Request) {
        switch request {
        case .editInGrid(let draft):
            drafts.show(
                draft, over: draft.record,
                column: session.layout.viewIndex(of: draft.columnID) ?? 0, in: table
            ) { cell in
                Rect(x: cell.x, y: cell.y - 1, width: max(cell.width, 140), height: cell.height)
            }
        case .editInPane(let column): pane.detail.edit(column, returningTo: table)
        case .focusRows: focusRows()
        case .focusPane: pane.focus()
        }
    }

    private func addCellKeys() {
        for (key, distance) in ["Tab": 1, "<Shift>Tab": -1] {
            addKey(key, in: [.table]) { [session] in session.cells.step(distance) }
        }
        for (key, direction) in [
            "Up": CursorMove.up, "Down": .down, "Left": .left, "Right": .right,
        ] {
            addKey("<Control>" + key, in: [.table]) { [session] in
                session.navigator.jump(direction, isExtending: false)
            }
            addKey("<Control><Shift>" + key, in: [.table]) { [session] in
                session.navigator.jump(direction, isExtending: true)
            }
        }
    }

    /// The key is left to the table view in other modes, on a section's header, and while a cell is being edited.
    private func addKey(_ key: String, in modes: [ViewMode], _ action: @escaping () -> Void) {
        let applies = { [session] in
            modes.contains(session.mode) && session.cells.draft == nil
                && session.rows.cursorItem != nil
        }
        table.addShortcut(key, when: applies, action)
    }

    /// It takes back one thing at a time, the most recent first.
    private func escape() {
        guard !session.showsPreview else { return session.gallery.togglePreview() }
        if let proposal = session.proposal { return proposal.close() }
        guard !session.viewing.stopWork() else { return }
        if panes.holdsFocus {
            table.focus()
        } else if searchBar.isVisible {
            searchBar.close()
        } else {
            session.viewing.stopCounting()
        }
    }
}
