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

    package func scrollByUser(_ offset: WritableKeyPath<Viewport, Int>, to value: Int) {
        guard viewport[keyPath: offset] != value else { return }
        if case .last = standingRequest { standingRequest = nil }
        viewport[keyPath: offset] = value
    }

    package func reveal(row: Int) {
        guard row < rowMap.rowCount else { return }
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
        case .first: moveCursor(toRow: 0, gesture: gesture)
        case .last:
            moveCursor(toRow: last, gesture: gesture)
            standingRequest = .last(gesture)
        case .left, .right:
            if cursorColumns.isEmpty || rowMap.position(ofRow: start) == nil {
                setSection(
                    rowMap.section(ofRow: start), collapsed: move == .left && rowMap.hasHeaders)
            } else {
                moveCursor(toColumn: cursorColumn + (move == .left ? -1 : 1), row: start)
            }
        case .rowStart where cursorColumns.isEmpty: self.move(.first, gesture: gesture)
        case .rowEnd where cursorColumns.isEmpty: self.move(.last, gesture: gesture)
        case .rowStart: moveCursor(toColumn: cursorColumns.lowerBound, row: start)
        case .rowEnd: moveCursor(toColumn: cursorColumns.upperBound - 1, row: start)
        }
    }

    package func moveCursor(toColumn column: Int, row: Int) {
        let column = cursorColumns.clamp(column)
        viewport.reveal(column: column)
        reveal(row: row)
        apply(.moveCursor, atRow: row, column: column)
    }

    private func moveCursor(toRow row: Int, gesture: SelectionGesture) {
        reveal(row: row)
        apply(gesture, atRow: row)
    }

    /// The page and the cursor move together, so the cursor keeps its place on the screen.
    private func turnPage(from row: Int, direction: Int, gesture: SelectionGesture) {
        let rows = viewport.rows
        let span = rows.span(of: row)
        let distance = max(viewport.height / span.count, 1) * span.count
        let position = (0..<rows.length).clamp(span.lowerBound + direction * distance)
        let target = rows.index(at: position) ?? row
        viewport.y += rows.start(of: target) - span.lowerBound
        moveCursor(toRow: target, gesture: gesture)
    }
}
