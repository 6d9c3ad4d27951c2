import Translation

/// The edits that input can ask of a table, in positions, whatever its item type.
@MainActor
package protocol TableEditing: AnyObject {
    func track(_ position: Int) -> TrackedItem
    func canDelete(at position: Int) -> Bool
    func canMove(at position: Int) -> Bool

    // Each returns whether the editor was asked to do anything.
    @discardableResult func deleteSelection() -> Bool
    @discardableResult func delete(at position: Int) -> Bool
    /// Inserts above the cursor, or at the top.
    @discardableResult func insertAtCursor() -> Bool
    /// Moves an item one place forward or back, together with the rest of the selection if it is selected.
    @discardableResult func step(_ position: Int, forward: Bool) -> Bool

    /// The groups of an item's context menu. Those of the `controls` that are not in it anyway come first.
    func menu(at position: Int, withControls controls: [RowAction]) -> [[RowAction]]

    /// Returns whether the source has pages to fetch again.
    @discardableResult func refreshPages() -> Bool
    /// The delegate's actions that a key can ask for.
    var keyActions: [RowAction] { get }
    /// The actions that an item's own row shows as buttons. They act on that item alone.
    func buttonActions(at position: Int) -> [RowAction]
    func cellEdit(at position: Int, column: Int) -> CellEdit?
    /// Nil if the cell cannot be edited.
    func beginEditing(at position: Int, column: Int) -> CellEditSession?

    /// Whether there is a delegate that may let items be dragged out.
    var letsItemsOut: Bool { get }
    func beginDrag(at position: Int) -> RowDrag?

    /// Where something that is let go of at a point would land.
    func spot(for drop: Drop, at point: Point) -> DropSpot?
    func perform(_ drop: Drop, at spot: DropSpot)
}

extension TableModel: TableEditing {
    package func track(_ position: Int) -> TrackedItem {
        tracker.track(item(at: position), at: position)
    }

    package func canDelete(at position: Int) -> Bool {
        source.editor?.canDelete(item(at: position)) == true
    }

    package func canMove(at position: Int) -> Bool {
        // A sorted source would put the item straight back.
        (source as? any SortableDataSource<Item>)?.order == nil
            && source.editor?.canMove(item(at: position)) == true
    }

    @discardableResult
    package func deleteSelection() -> Bool {
        guard let editor = source.editor, !state.selection.positions.isEmpty,
            state.wholeItems == state.selection.positions
        else { return false }
        return deleting { editor.delete(selection: selection) }
    }

    @discardableResult
    package func delete(at position: Int) -> Bool {
        guard let editor = source.editor, canDelete(at: position) else { return false }
        return deleting {
            editor.delete([item(at: position)])
            return true
        }
    }

    @discardableResult
    package func insertAtCursor() -> Bool {
        guard let editor = source.editor, editor.canInsert else { return false }
        let map = state.rowMap
        let indexPath =
            state.cursorPosition.map(map.indexPath)
            ?? state.selection.cursorRow.map { IndexPath(row: 0, section: map.section(ofRow: $0)) }
        state.askedInsertion = indexPath ?? IndexPath(row: 0)
        editor.insertItem(at: indexPath ?? IndexPath(row: 0))
        return true
    }

    package func menu(at position: Int, withControls controls: [RowAction] = []) -> [[RowAction]] {
        if let contextMenu { return contextMenu() }
        // The rows may change while the menu is open, so each edit follows the item.
        let tracked = track(position)
        func edit(
            _ title: String, key: String, isEnabled: Bool = true,
            _ perform: @escaping (TableModel, Int) -> Void
        ) -> RowAction {
            RowAction(title, key: key, isEnabled: isEnabled) { [weak self] in
                if let self, let position = tracked.position { perform(self, position) }
            }
        }
        var edits: [RowAction] = []
        if source.editor?.canInsert == true {
            edits.append(
                edit(tr("Insert Above"), key: "Insert") { model, position in
                    model.state.moveCursor(toPosition: position, gesture: .moveCursor)
                    model.insertAtCursor()
                })
        }
        if canMove(at: position) {
            for (title, forward) in [(tr("Move Up"), false), (tr("Move Down"), true)] {
                edits.append(
                    edit(
                        title, key: forward ? "<Alt>Down" : "<Alt>Up",
                        isEnabled: gap(beside: position, forward: forward) != nil
                    ) {
                        $0.step($1, forward: forward)
                    })
            }
        }
        if canDelete(at: position) {
            edits.append(
                edit(tr("Delete"), key: "Delete") { model, position in
                    _ =
                        model.positions(takenWith: position).valueCount > 1
                        ? model.deleteSelection() : model.delete(at: position)
                })
        }
        let actions = actions(at: position)
        let titles = Set((actions + buttonActions(at: position) + edits).map(\.title))
        return [controls.filter { !titles.contains($0.title) }, actions, edits].filter {
            !$0.isEmpty
        }
    }

    /// A key acts only on what is seen to be selected, unless nothing can be.
    package var keyActions: [RowAction] {
        guard let delegate = actionsDelegate else { return [] }
        if let cursor = state.cursorPosition,
            state.selectionMode == .none || state.selection.positions.contains(cursor)
        {
            return actions(at: cursor)
        }
        return state.selection.positions.isEmpty ? [] : delegate.actions(forSelection: selection)
    }

    /// The delegate's actions on an item, and on the selection if that holds it.
    private func actions(at position: Int) -> [RowAction] {
        guard let delegate = actionsDelegate else { return [] }
        let taken =
            state.selection.positions.contains(position)
            ? selection : view.selection(of: RangeSet(value: position))
        return delegate.actions(for: item(at: position)) + delegate.actions(forSelection: taken)
    }

    package func buttonActions(at position: Int) -> [RowAction] {
        guard let delegate = actionsDelegate else { return [] }
        let alone = view.selection(of: RangeSet(value: position))
        return (delegate.actions(for: item(at: position)) + delegate.actions(forSelection: alone))
            .filter(\.isShownOnHover)
    }

    package func cellEdit(at position: Int, column: Int) -> CellEdit? {
        cellEditDelegate?.edit(for: item(at: position), column: number(ofColumn: column))
    }

    package func beginEditing(at position: Int, column: Int) -> CellEditSession? {
        let item = item(at: position)
        let number = number(ofColumn: column)
        guard let delegate = cellEditDelegate, let edit = delegate.edit(for: item, column: number)
        else { return nil }
        return CellEditSession(edit, of: track(position), column: column) { [weak delegate] in
            delegate?.didEndEditing(item, column: number, wasCommitted: $0)
        }
    }

    /// However many changes the editor makes, the delegates hear of one. The editor may also delete later.
    private func deleting(_ delete: () -> Bool) -> Bool {
        state.deletedPosition = state.selection.positions.ranges.first?.lowerBound
        isDeleting = true
        let didAsk = delete()
        catchUp()
        if !didAsk { state.deletedPosition = nil }
        isDeleting = false
        reportSelection()
        return didAsk
    }
}
