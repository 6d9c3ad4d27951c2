/// That a change of the source has changed the selection.
struct UnreportedSelection {
    let hadCells: Bool
    /// Whether selected items were removed. One that is not found after a reload may only have been filtered out.
    let isRemoval: Bool
}

/// Following the source through its changes.
extension TableModel: SourceObserver {
    func sourceWillChange(isExact: Bool) {
        bookmark = Bookmark(
            view, state: state, seen: seen, isExact: isExact, keepsCursorInView: false)
    }

    func sourceDidChange(_ change: SourceChange) {
        let counted = SourceView(counting: source, tilesPerRow: tilesPerRow)
        seen = nil
        guard var bookmark else { return takeUpLength(of: counted.map) }
        self.bookmark = nil
        state.standingRequest = nil
        let sections = bookmark.sections(in: counted)
        var map = counted.map
        var transition = RowTransition.reload
        if case .restyled = change {
            map.setCollapsed(bookmark.map.collapsed)
        } else {
            let collapsed = sections.new.indices.filter(bookmark.map.collapsed.contains)
            map.setCollapsed(RangeSet(values: collapsed.compactMap { sections.new[$0] }))
        }
        if case .updated(let changeset) = change {
            bookmark.changeset = changeset
            transition = RowTransition(
                from: bookmark.map, to: map, changeset: changeset, sections: sections.new,
                retitled: sections.retitled)
        }
        show(map, after: transition)
        state.selection = bookmark.restore(state.selection, in: view, newSections: sections.new)
        restoreScrollPosition(from: bookmark)
        relocateItems(by: bookmark.changeset)
        noteLoss(since: bookmark.selection, isRemoval: bookmark.changeset != nil)
        noteInsertion(since: bookmark)
        if source is any DemandDrivenSource,
            bookmark.changeset?.updatedRanges.isDisjoint(state.selection.positions) == false
        {
            // A placeholder that was selected has become another item.
            unreportedSelection =
                unreportedSelection
                ?? UnreportedSelection(hadCells: state.selectsCells, isRemoval: false)
        }
        if case .updated(let changeset) = change, changeset.movesItems {
            transition.motion = motion(
                from: RowMotion.Layout(map: bookmark.map, viewport: bookmark.viewport),
                by: changeset
            ) {
                sections.new.dropFirst($0).first ?? nil
            }
        }
        state.display?.rowsDidChange(transition)
        if case .restyled = change { return }
        state.display?.itemsDidArrive()
    }

    func sourceDidSettle() {
        readItemsAgain()
        if let position = state.insertedPosition.take() { state.moveCursor(toPosition: position) }
        state.renewStandingRequest()
        if !isDeleting { reportSelection() }
        state.display?.rowsDidSettle()
        state.onCursorChange()
        highlightDidChange()
    }

    func sourceOrderDidChange() { onOrderChange() }

    func sourceContentDidChange() {
        readItemsAgain()
        invalidateHeights()
        state.display?.contentDidChange()
    }

    package func setCollapsed(_ sections: RangeSet<Int>) {
        let old = RowMotion.Layout(map: state.rowMap, viewport: state.viewport)
        var map = old.map
        map.setCollapsed(sections)
        var transition = RowTransition(collapsingFrom: old.map, to: map)
        func nearestRow(to oldRow: Int) -> Int {
            transition.newRow(oldRow) ?? map.firstRow(ofSection: old.map.section(ofRow: oldRow))
        }
        show(map, after: transition)
        state.selection.cursorRow = state.selection.cursorRow.map(nearestRow)
        state.selection.anchorRow = state.selection.anchorRow.map(nearestRow)
        if let top = old.viewport.row(atY: 0) {
            let offset =
                transition.newRow(top) == nil
                ? 0 : old.viewport.y - old.viewport.rows.start(of: top)
            state.viewport.y = state.viewport.rows.start(of: nearestRow(to: top)) + offset
        }
        measureVisibleRows()
        transition.motion = motion(from: old, by: Changeset()) { $0 }
        state.display?.rowsDidChange(transition)
        state.display?.rowsDidSettle()
        state.onCursorChange()
        highlightDidChange()
    }

    /// If the user has deleted all that was selected, the next item is selected first, so that the delegates
    /// hear of one change.
    func reportSelection() {
        guard let loss = unreportedSelection else { return }
        unreportedSelection = nil
        if let position = state.deletedPosition, loss.isRemoval, state.selection.positions.isEmpty {
            state.deletedPosition = nil
            state.selectQuietly(nearPosition: position)
        }
        selectionDidChange(ofItems: true, ofCells: loss.hadCells)
    }

    func readItemsAgain() {
        guard !isChanging else { return }
        seen = source is any SelfContainedSource ? nil : SeenItems(in: view)
        placeDidChange()
    }

    /// Finds the one item that has come because the user asked for it.
    private func noteInsertion(since bookmark: Bookmark<Item>) {
        guard let asked = state.askedInsertion, state.rowMap.itemCount == bookmark.map.itemCount + 1
        else { return }
        state.askedInsertion = nil
        state.insertedPosition =
            bookmark.changeset?.insertedRanges.ranges.first?.lowerBound
            ?? state.rowMap.position(of: asked)
    }

    private func takeUpLength(of counted: RowMap) {
        let wasEmpty = state.rowMap.itemCount == 0
        let old = state.selection
        var map = counted
        map.setCollapsed(state.rowMap.collapsed)
        source.changes.didShrink(to: map.itemCount)
        // The footer's row now holds an item, or the reverse.
        let transition = RowTransition(
            newRow: { $0 },
            isChanged: { [hasFooters = map.hasFooters || map.isGrid] _ in hasFooters })
        keepingTopRow { show(map, after: transition) }
        state.selection.limit(to: map)
        measureVisibleRows()
        relocateItems(by: Changeset())
        noteLoss(since: old, isRemoval: true)
        state.display?.rowsDidChange(transition)
        if wasEmpty { state.display?.itemsDidArrive() }
    }

    private func show(_ map: RowMap, after transition: RowTransition) {
        state.forgetHighlight()
        state.rowMap = map
        state.revision += 1
        measured.follow(transition, rowCount: map.rowCount)
        estimateRows()
    }

    private func restoreScrollPosition(from bookmark: Bookmark<Item>) {
        if let (row, offset) = bookmark.landmark(in: view) {
            if bookmark.changeset == nil { measureRows(around: row) }
            let span = state.viewport.rows.span(of: row)
            // The row may have changed its height, and has to stay in view.
            state.viewport.y =
                span.lowerBound - (1 - span.count..<max(state.viewport.height, 1)).clamp(offset)
        }
        if bookmark.revealsCursor, state.hasSize { state.selection.cursorRow.map(state.reveal) }
        measureVisibleRows()
    }

    private func relocateItems(by changeset: Changeset?) {
        let relocate = view.relocation(by: changeset)
        highlightReporter.follow(relocate)
        displayReporter.follow(relocate, updated: changeset?.updatedRanges ?? RangeSet())
        tracker.follow(relocate)
        state.prefetcher.follow(changeset)
    }

    private func noteLoss(since old: SelectionState, isRemoval: Bool) {
        guard state.selection.positions.valueCount != old.positions.valueCount else { return }
        unreportedSelection = UnreportedSelection(
            hadCells: !old.cells.isEmpty, isRemoval: isRemoval || isDeleting)
    }

    private func motion(
        from old: RowMotion.Layout, by changeset: Changeset, newSection: (Int) -> Int?
    ) -> RowMotion? {
        guard state.hasSize, state.display?.animatesChanges == true else { return nil }
        return RowMotion(
            from: old, to: RowMotion.Layout(map: state.rowMap, viewport: state.viewport),
            changeset: changeset,
            newSection: newSection)
    }
}
