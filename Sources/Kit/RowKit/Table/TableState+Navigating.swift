package enum CursorMove: Sendable {
    case up, down, pageUp, pageDown, first, last, left, right, rowStart, rowEnd
}

extension TableState {
    /// The header that stays at the top while its section is in view, and how far the next
    /// section's header has pushed it up.
    package var stickyHeader: (row: Int, span: Range<Int>)? {
        guard rowMap.hasHeaders, let top = viewport.row(atY: 0) else { return nil }
        let section = rowMap.section(ofRow: top)
        let row = rowMap.firstRow(ofSection: section)
        let height = viewport.rows.span(of: row).count
        let sectionEnd = viewport.rows.start(of: rowMap.firstRow(ofSection: section + 1))
        let bottom = min(height, sectionEnd - viewport.y)
        return (row, bottom - height..<bottom)
    }

    /// The row that is seen at a height in the viewport.
    package func row(atY y: Int) -> Int? {
        if let header = stickyHeader, header.span.contains(y) { return header.row }
        return viewport.row(atY: y)
    }

    /// A cursor that was in view stays there when the view shrinks.
    package func resize(width: Int, height: Int) {
        let cursor = selection.cursorRow.flatMap { viewport.visibleRows.contains($0) ? $0 : nil }
        let isShrinking = height < viewport.height
        let losesColumn =
            width < viewport.width
            && viewport.slots.contains { $0.column == cursorColumn && $0.frame == $0.visible }
        viewport.width = width
        viewport.height = height
        if losesColumn, !cursorColumns.isEmpty { viewport.reveal(column: cursorColumn) }
        if isShrinking, let cursor, viewport.rows.span(of: cursor).count < height {
            reveal(row: cursor)
        }
    }

    package func scrollByUser(
        _ offset: WritableKeyPath<Viewport, Int>, to value: Int, isDraggingScrollbar: Bool = false
    ) {
        guard viewport[keyPath: offset] != value else { return }
        if isDraggingScrollbar { prefetcher.waitForRest() }
        if case .last = standingRequest { standingRequest = nil }
        viewport[keyPath: offset] = value
    }

    package func reveal(row: Int) {
        guard row < rowMap.rowCount else { return }
        listener?.measureRows(around: row)
        let header = rowMap.firstRow(ofSection: rowMap.section(ofRow: row))
        let isCovered = rowMap.hasHeaders && header != row
        viewport.reveal(row: row, topInset: isCovered ? viewport.rows.span(of: header).count : 0)
    }

    package func move(_ move: CursorMove, gesture: SelectionGesture = .replace) {
        guard rowMap.rowCount > 0 else { return }
        let last = rowMap.rowCount - 1
        // With no cursor yet, the first step lands on the first row in view.
        let cursor = selection.cursorRow
        let start = cursor ?? viewport.visibleRows.lowerBound
        let step = cursor == nil ? 0 : 1
        switch move {
        case .up: moveCursor(toRow: max(start - step, 0), gesture: gesture)
        case .down: moveCursor(toRow: min(start + step, last), gesture: gesture)
        case .pageUp: turnPage(from: start, direction: -1, gesture: gesture)
        case .pageDown: turnPage(from: start, direction: 1, gesture: gesture)
        case .first: moveCursor(toRow: 0, column: rowMap.isGrid ? 0 : nil, gesture: gesture)
        case .last:
            moveCursor(toRow: last, column: rowMap.tilesPerRow.map { $0 - 1 }, gesture: gesture)
            standingRequest = .last(gesture)
        case .left, .right: moveSideways(by: move == .left ? -1 : 1, inRow: start, gesture: gesture)
        case .rowStart where cursorColumns.isEmpty: self.move(.first, gesture: gesture)
        case .rowEnd where cursorColumns.isEmpty: self.move(.last, gesture: gesture)
        case .rowStart: moveCursor(toColumn: cursorColumns.lowerBound, row: start, gesture: gesture)
        case .rowEnd:
            moveCursor(toColumn: cursorColumns.upperBound - 1, row: start, gesture: gesture)
        }
    }

    /// Brings a cell into view, expanding its section if need be.
    package func reveal(position: Int, column: Int) {
        setSection(rowMap.indexPath(ofPosition: position).section, collapsed: false)
        guard hasSize, position < rowMap.itemCount else { return }
        reveal(row: rowMap.nearestRow(toPosition: position))
        if column < viewport.columns.count { viewport.reveal(column: column) }
    }

    /// Brings an item into view and selects it, as a key would.
    package func moveCursor(
        toPosition position: Int, column: Int? = nil, gesture: SelectionGesture = .replace
    ) {
        if let column, cursorColumns.contains(column) { viewport.reveal(column: column) }
        moveCursor(
            toRow: rowMap.nearestRow(toPosition: position),
            column: rowMap.tile(ofPosition: position) ?? column, gesture: gesture)
    }

    func moveCursor(toRow row: Int, column: Int? = nil, gesture: SelectionGesture) {
        reveal(row: row)
        apply(gesture, atRow: row, column: column)
    }

    private func moveSideways(by step: Int, inRow row: Int, gesture: SelectionGesture) {
        guard !moveInOutline(isOpening: step > 0, gesture: gesture) else { return }
        guard let position = rowMap.position(ofRow: row, nearColumn: selection.cursorColumn),
            rowMap.isGrid || !cursorColumns.isEmpty
        else {
            return setSection(rowMap.section(ofRow: row), collapsed: step < 0 && rowMap.hasHeaders)
        }
        if rowMap.isGrid {
            let distance = selection.cursorRow == nil ? 0 : step
            moveCursor(
                toPosition: (0..<rowMap.itemCount).clamp(position + distance), gesture: gesture)
        } else {
            moveCursor(toColumn: cursorColumn + step, row: row, gesture: gesture)
        }
    }

    private func moveCursor(toColumn column: Int, row: Int, gesture: SelectionGesture) {
        let column = cursorColumns.clamp(column)
        viewport.reveal(column: column)
        moveCursor(toRow: row, column: column, gesture: selectsCells ? gesture : .moveCursor)
    }

    /// The page and the cursor move together, so the cursor keeps its place on the screen.
    private func turnPage(from row: Int, direction: Int, gesture: SelectionGesture) {
        listener?.measureRows(around: row)
        let rows = viewport.rows
        let span = rows.span(of: row)
        let distance = max(viewport.height / span.count, 1) * span.count
        let position = (0..<rows.length).clamp(span.lowerBound + direction * distance)
        let target = rows.index(at: position) ?? row
        viewport.y += rows.start(of: target) - span.lowerBound
        moveCursor(toRow: target, gesture: gesture)
    }
}
