extension TableState {
    /// Applies a click or a key, unless the delegate vetoes it.
    package func apply(_ gesture: SelectionGesture, atRow row: Int, column: Int? = nil) {
        guard row < rowMap.rowCount else { return }
        if let column, cursorColumns.contains(column) { cursorColumn = column }
        propose(selection.applying(gesture, atRow: row, mode: selectionMode, in: rowMap))
    }

    package func selectAll() {
        guard selectionMode == .multiple else { return }
        var next = selection
        next.positions = RangeSet(0..<rowMap.itemCount)
        propose(next)
        standingRequest = .all
    }

    /// Whether the user has asked for all the rows, and so for those that are yet to come.
    package var isSelectingAll: Bool {
        if case .all = standingRequest { true } else { false }
    }

    /// Rows that come from now on are neither selected nor gone to.
    package func stopAwaitingRows() { standingRequest = nil }

    package func deselectAll() {
        var next = selection
        next.positions = RangeSet()
        propose(next)
    }

    /// Sets the selection on the program's behalf, which no delegate can veto.
    package func select(_ positions: RangeSet<Int>) {
        var next = selection
        let first = positions.ranges.first?.lowerBound
        switch selectionMode {
        case .none: next.positions = RangeSet()
        case .single: next.positions = first.map { RangeSet($0..<$0 + 1) } ?? RangeSet()
        case .multiple: next.positions = positions
        }
        if let first {
            next.cursorRow = rowMap.nearestRow(toPosition: first)
            next.anchorRow = next.cursorRow
        }
        commit(next)
    }

    package func activate(row: Int) {
        guard row < rowMap.rowCount else { return }
        switch rowMap[row] {
        case .item(let position): listener?.didActivate(position: position)
        case .header(let section):
            setSection(section, collapsed: !rowMap.collapsed.contains(section))
        }
    }

    package func setSection(_ section: Int, collapsed: Bool) {
        let changed = RangeSet(section..<section + 1)
        let next =
            collapsed ? rowMap.collapsed.union(changed) : rowMap.collapsed.subtracting(changed)
        if next != rowMap.collapsed { listener?.setCollapsed(next) }
    }

    func renewStandingRequest() {
        switch standingRequest {
        case .all: selectAll()
        case .last(let gesture): move(.last, gesture: gesture)
        case nil: break
        }
    }

    private func propose(_ proposal: SelectionState) {
        var next = proposal
        let revision = revision
        if next.positions != selection.positions, listener?.shouldSelect(next.positions) == false {
            next.positions = selection.positions
            next.anchorRow = selection.anchorRow
        }
        if revision == self.revision { commit(next) }
    }

    private func commit(_ next: SelectionState) {
        let itemsChanged = next.positions != selection.positions
        selection = next
        standingRequest = nil
        display?.selectionDidChange()
        onCursorChange()
        if itemsChanged { listener?.selectionDidChange() }
    }
}
