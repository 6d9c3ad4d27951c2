import Translation

/// The edits that input can ask of a table, in rows, whatever its item type.
@MainActor
package protocol TableEditing: AnyObject {
    func canEdit(row: Int) -> Bool
    func canMove(row: Int) -> Bool

    // Each returns whether the editor was asked to do anything.
    @discardableResult func deleteSelection() -> Bool
    @discardableResult func delete(row: Int) -> Bool
    /// Inserts above the cursor, or at the top.
    @discardableResult func insertAtCursor() -> Bool
    /// Gap `n` is the line above row `n`.
    @discardableResult func move(row: Int, toGap gap: Int) -> Bool

    /// The groups of a row's context menu.
    func menu(forRow row: Int) -> [[RowAction]]
}

extension TableModel: TableEditing {
    package func canEdit(row: Int) -> Bool {
        item(inRow: row).map { source.editor?.canEdit($0) == true } ?? false
    }

    package func canMove(row: Int) -> Bool {
        item(inRow: row).map { source.editor?.canMove($0) == true } ?? false
    }

    @discardableResult
    package func deleteSelection() -> Bool {
        guard let editor = source.editor,
            let first = state.selection.positions.ranges.first?.lowerBound
        else { return false }
        let countBefore = state.rowMap.itemCount
        guard editor.delete(selection: selection) else { return false }
        let count = state.rowMap.itemCount
        if state.selection.positions.isEmpty, (1..<max(countBefore, 1)).contains(count) {
            state.select(RangeSet(values: [min(first, count - 1)]))
        }
        return true
    }

    @discardableResult
    package func delete(row: Int) -> Bool {
        guard canEdit(row: row), let item = item(inRow: row) else { return false }
        source.editor?.delete([item])
        return true
    }

    @discardableResult
    package func insertAtCursor() -> Bool {
        guard let editor = source.editor, editor.canInsert else { return false }
        let map = state.rowMap
        let indexPath = state.selection.cursorRow.map { row in
            map.position(ofRow: row).map(map.indexPath)
                ?? IndexPath(row: 0, section: map.section(ofRow: row))
        }
        editor.insertItem(at: indexPath ?? IndexPath(row: 0))
        return true
    }

    @discardableResult
    package func move(row: Int, toGap gap: Int) -> Bool {
        let map = state.rowMap
        guard canMove(row: row), let position = map.position(ofRow: row),
            (0...map.rowCount).contains(gap)
        else { return false }
        let origin = map.indexPath(ofPosition: position)
        var destination = map.destination(atGap: gap)
        if destination.section == origin.section, destination.row > origin.row {
            destination = IndexPath(row: destination.row - 1, section: destination.section)
        }
        guard destination != origin else { return false }
        source.editor?.move(item(at: position), to: destination)
        return true
    }

    package func menu(forRow row: Int) -> [[RowAction]] {
        guard let item = item(inRow: row) else { return [] }
        // The rows may change while the menu is open, so each edit finds the item again.
        func edit(
            _ title: String, isEnabled: Bool = true, _ perform: @escaping (TableModel, Int) -> Void
        ) -> RowAction {
            RowAction(title, isEnabled: isEnabled) { [weak self] in
                guard let self, let row = position(of: item).flatMap(state.rowMap.row) else {
                    return
                }
                perform(self, row)
            }
        }
        var edits: [RowAction] = []
        if source.editor?.canInsert == true {
            edits.append(
                edit(tr("Insert Above")) { model, row in
                    model.state.apply(.moveCursor, atRow: row)
                    model.insertAtCursor()
                })
        }
        if canMove(row: row) {
            edits.append(
                edit(tr("Move Up"), isEnabled: row > (state.rowMap.hasHeaders ? 1 : 0)) {
                    $0.move(row: $1, toGap: $1 - 1)
                })
            edits.append(
                edit(tr("Move Down"), isEnabled: row < state.rowMap.rowCount - 1) {
                    $0.move(row: $1, toGap: $1 + 2)
                })
        }
        if canEdit(row: row) {
            edits.append(
                edit(tr("Delete")) { model, row in
                    _ =
                        model.state.state(ofRow: row).isSelected
                        ? model.deleteSelection() : model.delete(row: row)
                })
        }
        return [actionsDelegate?.actions(for: item) ?? [], edits].filter { !$0.isEmpty }
    }

    private func item(inRow row: Int) -> Item? { state.rowMap.position(ofRow: row).map(item) }
}

extension RowMap {
    /// Where an item dropped in a gap goes: after the item above, or first under the header above.
    func destination(atGap gap: Int) -> IndexPath {
        guard gap > 0 else { return IndexPath(row: 0) }
        guard let above = position(ofRow: gap - 1).map(indexPath) else {
            return IndexPath(row: 0, section: section(ofRow: gap - 1))
        }
        return IndexPath(row: above.row + 1, section: above.section)
    }
}
