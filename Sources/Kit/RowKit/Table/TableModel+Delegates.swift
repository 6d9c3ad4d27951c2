extension TableModel: TableListener {
    func shouldSelect(_ proposed: SelectionState) -> Bool {
        guard let delegate = selectionDelegate else { return true }
        let revision = state.revision
        return
            (proposed.positions == state.selection.positions
            || delegate.shouldSelect(view.selection(of: proposed.positions)))
            && revision == state.revision
            && (!state.selectsCells || delegate.shouldSelectCells(cellSelection(in: proposed)))
    }

    func selectionDidChange(ofItems: Bool, ofCells: Bool) {
        for delegate in selectionListeners {
            if ofItems { delegate.selectionDidChange(to: selection) }
            if ofCells { delegate.cellSelectionDidChange(to: cellSelection) }
        }
    }

    func columnsDidChangeSelection(ofItems: Bool) {
        // No delegate may be called in the middle of a change of the rows.
        guard !isChanging else {
            unreportedSelection = UnreportedSelection(hadCells: true, isRemoval: false)
            return
        }
        selectionDidChange(ofItems: ofItems, ofCells: true)
    }

    func placeDidChange() {
        guard var noted = seen, !isChanging else { return }
        noted.note(state, in: view)
        seen = noted
    }

    func didReselect(position: Int) { selectionDelegate?.didReselect(item(at: position)) }

    func didActivate(position: Int) {
        let item = item(at: position)
        for delegate in selectionListeners { delegate.didActivate(item) }
    }

    func shouldHighlight(position: Int, column: Int?) -> Bool {
        guard let delegate = highlightDelegate else { return true }
        let item = item(at: position)
        return delegate.shouldHighlight(item)
            && column.map { delegate.shouldHighlightCell(of: item, column: number(ofColumn: $0)) }
                != false
    }

    func highlightDidChange() {
        guard let highlight = state.highlight,
            let position = state.rowMap.position(
                ofRow: highlight.row, column: highlight.column ?? 0)
        else { return highlightReporter.report(nil) }
        highlightReporter.report(
            HighlightReporter.Report(
                item: item(at: position), position: position,
                column: state.rowMap.isGrid ? nil : highlight.column.map(number(ofColumn:)),
                state: highlight.isPressed ? .pressed : .hovered))
    }

    private var selectionListeners: [any SelectionDelegate<Item>] {
        [selectionDelegate, selectionObserver].compactMap { $0 }
    }
}
