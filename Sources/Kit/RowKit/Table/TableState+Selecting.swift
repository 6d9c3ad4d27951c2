extension TableState {
    /// Applies a click or a key, unless the delegate vetoes it. Where cells are selected, a range that is
    /// extended with no `reach` keeps the one that it has.
    package func apply(
        _ gesture: SelectionGesture, atRow row: Int, column: Int? = nil, reach: CellReach? = nil
    ) {
        guard (0..<rowMap.rowCount).contains(row) else { return }
        let column =
            column.flatMap { rowMap.isGrid || cursorColumns.contains($0) ? $0 : nil }
            ?? selection.cursorColumn
        guard selectsCells else {
            return propose(
                selection.applying(
                    gesture, atRow: row, column: column, mode: selectionMode, in: rowMap))
        }
        let reach = reach ?? (gesture == .extend || gesture == .add ? selection.reach : .cell)
        let proposal = selection.applying(
            gesture, atRow: row, column: column, reach: reach, among: cursorColumns,
            mode: selectionMode, in: rowMap)
        guard let next = vetted(proposal) else { return }
        let all = RangeSet(0..<rowMap.itemCount)
        let isAll = next.reach == .column && next.cells.bands.allSatisfy { $0.positions == all }
        commit(
            next, request: selectsArrivingRows && isAll ? .all(columns: next.cells.columns) : nil)
    }

    /// Widens the rectangle between the anchor and the cursor to whole rows or whole columns.
    package func widenSelection(to reach: CellReach) {
        if let row = selection.cursorRow { apply(.extend, atRow: row, reach: reach) }
    }

    /// What a click on a column's title does where cells are selected.
    package func apply(_ gesture: SelectionGesture, toColumn column: Int) {
        guard cursorColumns.contains(column) else { return selectAll() }
        apply(
            gesture, atRow: selection.cursorRow ?? viewport.visibleRows.lowerBound, column: column,
            reach: .column)
    }

    /// Without `columns`, it selects whole rows.
    package func selectAll(columns: RangeSet<Int>? = nil) {
        guard selectionMode == .multiple else { return }
        let all = RangeSet(0..<rowMap.itemCount)
        var next = selecting(all)
        next.reach = .row
        if selectsCells, let columns {
            next.setCells(CellRegion(positions: all, columns: fitted(columns)))
            next.reach = .column
        }
        guard let allowed = vetted(next) else { return }
        commit(allowed, request: selectsArrivingRows ? .all(columns: columns) : nil)
    }

    /// Whether the user has asked for all the rows, and so for those that are yet to come.
    package var isSelectingAll: Bool {
        if case .all = standingRequest { true } else { false }
    }

    /// Rows that come from now on are neither selected nor gone to.
    package func stopAwaitingRows() { standingRequest = nil }

    package func deselectAll() { propose(selecting(RangeSet())) }

    /// Proposes the items that a rubber band has caught, with the cursor on the one that it caught last.
    package func proposeBand(_ positions: RangeSet<Int>, cursor: Int?) {
        var next = selecting(positions)
        if let cursor { next.place(at: cursor, in: rowMap) }
        propose(next)
    }

    /// Sets the selection on the program's behalf, which no delegate can veto.
    package func select(_ positions: RangeSet<Int>) {
        let first = positions.ranges.first?.lowerBound
        guard !selectsCells else {
            return select(
                cells: CellRegion(positions: positions, columns: cursorColumns), keepsColumn: true)
        }
        var next = selecting(
            selectionMode == .multiple
                ? positions
                : RangeSet(values: selectionMode == .single ? [first].compactMap { $0 } : []))
        if let first { next.place(at: first, in: rowMap) }
        commit(next)
    }

    /// Where cells are selected, only those in `columns` are. If none of them is there, that is the cursor's column.
    package func select(_ positions: RangeSet<Int>, columns: RangeSet<Int>?) {
        guard selectsCells, let columns = columns.map(fitted) else { return select(positions) }
        var next = selection
        if !columns.contains(cursorColumn) { next.cursorColumn = columns.ranges[0].lowerBound }
        if let first = positions.ranges.first { next.place(at: first.lowerBound, in: rowMap) }
        next.setCells(CellRegion(positions: positions, columns: columns))
        next.reach = .cell
        commit(next)
    }

    /// The same for cells. The cursor goes to the first of them.
    package func select(cells blocks: [CellBlock]) {
        guard selectsCells else { return }
        let region = blocks.reduce(CellRegion()) {
            $0.union(
                CellRegion(
                    positions: RangeSet($1.positions.clamped(to: 0..<rowMap.itemCount)),
                    columns: $1.columns.clamped(to: cursorColumns)))
        }
        select(cells: region, keepsColumn: false)
    }

    /// Takes the cursor and the selected cells along with their columns. It tells no delegate.
    package func followColumns(_ newColumn: (Int) -> Int?) {
        guard !rowMap.isGrid else { return }
        selection.cursorColumn = newColumn(selection.cursorColumn) ?? selection.cursorColumn
        selection.anchorColumn = newColumn(selection.anchorColumn) ?? selection.cursorColumn
        if !selection.cells.isEmpty {
            selection.setCells(selection.cells.mappingColumns(newColumn))
        }
    }

    /// Tells the delegates if the selection is no longer what it was before the columns changed.
    package func reportSelection(changedFrom old: SelectionState) {
        guard !selection.selectsSame(as: old) else { return }
        listener?.columnsDidChangeSelection(ofItems: selection.positions != old.positions)
    }

    package func activate(row: Int, column: Int? = nil) {
        guard (0..<rowMap.rowCount).contains(row) else { return }
        if let position = rowMap.position(ofRow: row, nearColumn: column ?? selection.cursorColumn)
        {
            listener?.didActivate(position: position)
        } else if case .header(let section) = rowMap[row] {
            setSection(section, collapsed: !rowMap.collapsed.contains(section))
        }
    }

    /// Tells the delegates of a click on an item that was selected already.
    package func reselect(position: Int) { listener?.didReselect(position: position) }

    package func setSection(_ section: Int, collapsed: Bool) {
        let changed = RangeSet(value: section)
        let next =
            collapsed ? rowMap.collapsed.union(changed) : rowMap.collapsed.subtracting(changed)
        if next != rowMap.collapsed { listener?.setCollapsed(next) }
    }

    func renewStandingRequest() {
        switch standingRequest {
        case .all(let columns): selectAll(columns: columns)
        case .last(let gesture): move(.last, gesture: gesture)
        case nil: break
        }
    }

    /// Selects an item if the delegate allows it, and leaves telling the delegate to the caller.
    func selectQuietly(nearPosition position: Int) {
        guard rowMap.itemCount > 0, case let position = min(position, rowMap.itemCount - 1) else {
            return
        }
        var next = selection
        next.place(at: position, in: rowMap)
        let chosen = RangeSet(values: selectionMode == .none ? [] : [position])
        if selectsCells {
            next.setCells(
                CellRegion(
                    positions: chosen,
                    columns: next.reach == .row ? cursorColumns : cursorColumn..<cursorColumn + 1))
        } else {
            next.positions = chosen
        }
        guard let allowed = vetted(next) else { return }
        selection = allowed
        listener?.placeDidChange()
        display?.selectionDidChange()
        onCursorChange()
    }

    func fitSelectionToColumns() {
        if !rowMap.isGrid {
            selection.cursorColumn = cursorColumns.clamp(selection.cursorColumn)
            selection.anchorColumn = cursorColumns.clamp(selection.anchorColumn)
        }
        let positions = selection.positions
        if !selectsCells {
            selection.setCells(CellRegion())
            selection.positions = positions
        } else if selection.cells.isEmpty {
            selection.setCells(CellRegion(positions: positions, columns: cursorColumns))
        } else {
            followColumns { cursorColumns.contains($0) ? $0 : nil }
        }
    }

    private func select(cells: CellRegion, keepsColumn: Bool) {
        var next = selection
        let first = cells.positions.ranges.first?.lowerBound
        if let first {
            if !keepsColumn {
                next.cursorColumn =
                    cursorColumns.first { cells.contains(position: first, column: $0) } ?? 0
            }
            next.place(at: first, in: rowMap)
        }
        let one = CellRegion(
            positions: RangeSet(values: [first].compactMap { $0 }),
            columns: next.cursorColumn..<next.cursorColumn + 1)
        next.setCells(
            selectionMode == .multiple ? cells : selectionMode == .single ? one : CellRegion())
        next.reach = keepsColumn ? .row : .cell
        commit(next)
    }

    private func fitted(_ columns: RangeSet<Int>) -> RangeSet<Int> {
        let present = columns.intersection(RangeSet(cursorColumns))
        return present.isEmpty ? RangeSet(value: cursorColumn) : present
    }

    /// The state with some whole items selected.
    private func selecting(_ positions: RangeSet<Int>) -> SelectionState {
        var next = selection
        next.setCells(
            selectsCells ? CellRegion(positions: positions, columns: cursorColumns) : CellRegion())
        next.positions = positions
        return next
    }

    private func propose(_ proposal: SelectionState) {
        if let next = vetted(proposal) { commit(next) }
    }

    /// After a veto only the cursor moves. It is nil if the delegate has changed the rows meanwhile.
    private func vetted(_ proposal: SelectionState) -> SelectionState? {
        let revision = revision
        guard !proposal.selectsSame(as: selection), listener?.shouldSelect(proposal) == false else {
            return revision == self.revision ? proposal : nil
        }
        var next = selection
        next.cursorRow = proposal.cursorRow
        next.cursorColumn = proposal.cursorColumn
        return revision == self.revision ? next : nil
    }

    /// The request stands before anybody hears of the change, so that none takes the rows so far for all.
    private func commit(_ next: SelectionState, request: StandingRequest? = nil) {
        let old = selection
        selection = next
        standingRequest = request
        if !next.selectsSame(as: old) { (deletedPosition, askedInsertion) = (nil, nil) }
        listener?.placeDidChange()
        display?.selectionDidChange()
        onCursorChange()
        guard !next.selectsSame(as: old) else { return }
        listener?.selectionDidChange(
            ofItems: next.positions != old.positions, ofCells: next.cells != old.cells)
    }
}
