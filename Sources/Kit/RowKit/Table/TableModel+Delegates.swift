extension TableModel: TableListener {
    func shouldSelect(_ positions: RangeSet<Int>) -> Bool {
        selectionDelegate?.shouldSelect(selection(of: positions)) ?? true
    }

    func selectionDidChange() {
        selectionDelegate?.selectionDidChange(to: selection)
    }

    func didActivate(position: Int) {
        selectionDelegate?.didActivate(item(at: position))
    }

    func shouldHighlight(position: Int) -> Bool {
        highlightDelegate?.shouldHighlight(item(at: position)) ?? true
    }

    func highlightDidChange() {
        guard let highlight = state.highlight,
            let position = state.rowMap.position(ofRow: highlight.row)
        else { return highlightReporter.report(nil) }
        highlightReporter.report((item(at: position), position, highlight.isPressed))
    }

    package func setCollapsed(_ sections: RangeSet<Int>) {
        let old = state.rowMap
        let oldViewport = state.viewport
        var map = old
        map.setCollapsed(sections)
        func nearestRow(to oldRow: Int) -> Int {
            old.position(ofRow: oldRow).map(map.nearestRow)
                ?? map.firstRow(ofSection: old.section(ofRow: oldRow))
        }
        let transition = RowTransition(collapsingFrom: old, to: map)

        show(map)
        state.selection.cursorRow = state.selection.cursorRow.map(nearestRow)
        state.selection.anchorRow = state.selection.anchorRow.map(nearestRow)
        if let top = oldViewport.row(atY: 0) {
            let offset =
                transition.newRow(top) == nil ? 0 : oldViewport.y - oldViewport.rows.start(of: top)
            state.viewport.y = state.viewport.rows.start(of: nearestRow(to: top)) + offset
        }
        state.display?.rowsDidChange(transition)
        state.display?.rowsDidSettle()
        state.onCursorChange()
        highlightDidChange()
    }
}
