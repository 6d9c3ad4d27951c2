/// Self-sizing rows. Each starts at an estimate and is measured when it comes near the view.
extension TableModel {
    /// Asks for the rows' heights again, keeping the top row where it is.
    package func remeasure() {
        // In the middle of a change, the rows are about to be measured anyway.
        guard !isChanging else {
            measured = MeasuredRows()
            return
        }
        let old = state.viewport.rows
        if measure.isUniform { measured = MeasuredRows() } else { measured.invalidate() }
        keepingTopRow { estimateRows() }
        measureVisibleRows()
        if state.viewport.rows != old { state.display?.rowsDidChange(.still) }
    }

    /// Has each row measured again when it is next in view.
    package func invalidateHeights() { measured.invalidate() }

    /// Measures what has come into view. Whatever was in view before stays where it is on the screen.
    package func measureVisibleRows() {
        guard measuresRows else { return }
        // Rows that turn out short let others into view.
        while let anchor = anchorRow, !state.viewport.visibleRows.allSatisfy(measured.isCurrent) {
            let viewport = state.viewport
            let offset = viewport.rows.start(of: anchor) - viewport.y
            let margin = viewport.height / 4
            measureRows(from: anchor, up: offset + margin, down: viewport.height - offset + margin)
            for row in state.viewport.visibleRows where !measured.isCurrent(row) {
                measureRows(from: row, up: 0, down: viewport.height)
            }
        }
        measured.seen = Set(state.viewport.visibleRows)
        measureRowsToNearEnds()
    }

    /// Measures a screenful on either side of a row, so that scrolling to it is exact.
    func measureRows(around row: Int) {
        if measuresRows {
            measureRows(from: row, up: state.viewport.height, down: 2 * state.viewport.height)
        }
    }

    func estimateRows() {
        var rows = measure.estimatedAxis(for: view)
        rows.correct(measured.heights)
        state.viewport.rows = rows
    }

    func keepingTopRow(_ change: () -> Void) {
        let old = state.viewport
        change()
        guard let top = old.row(atY: 0), top < state.viewport.rows.count else { return }
        let span = state.viewport.rows.span(of: top)
        state.viewport.y = span.clamp(span.lowerBound + old.y - old.rows.start(of: top))
    }

    private var measuresRows: Bool { !measure.isUniform && state.hasSize && !isChanging }

    /// The row that must not move: the first that was in view before. A measured row above it will not do,
    /// because rows that are still estimates may lie between the two. After a leap it is the first whose
    /// height is known, or else the top one.
    private var anchorRow: Int? {
        let rows = state.viewport.visibleRows
        return rows.first(where: measured.seen.contains)
            ?? rows.first { measured.heights[$0] != nil } ?? rows.first
    }

    /// Measures the rest of the way to an end that is less than a screenful off. A view that reaches an end
    /// stays there, so an estimate that was corrected only then would make the rows jump.
    private func measureRowsToNearEnds() {
        let viewport = state.viewport
        let isNearTop = viewport.y < viewport.height
        let isNearBottom = viewport.rows.length - viewport.y < 2 * viewport.height
        guard isNearTop || isNearBottom, let anchor = anchorRow else { return }
        measureRows(from: anchor, up: isNearTop ? .max : 0, down: isNearBottom ? .max : 0)
    }

    private func measureRows(from start: Int, up: Int, down: Int) {
        guard let anchor = anchorRow else { return }
        let old = state.viewport
        let staysAtEnd =
            old.y + old.height >= old.rows.length && !measured.isCurrent(old.rows.count - 1)
        var didMeasure = false
        func cover(_ pixels: Int, with rows: some Sequence<Int>) {
            var covered = 0
            for row in rows {
                guard covered < pixels else { return }
                if !measured.isCurrent(row) {
                    measured.set(measure.height(ofRow: row, in: view), forRow: row)
                    didMeasure = true
                }
                covered += measured.heights[row] ?? 0
            }
        }
        measured.prune(around: anchor)
        cover(max(down, 1), with: start..<old.rows.count)
        cover(up, with: (0..<start).reversed())
        guard didMeasure else { return }
        var viewport = old
        viewport.rows.correct(measured.heights)
        let span = viewport.rows.span(of: anchor)
        let offset = max(old.rows.start(of: anchor) - old.y, 1 - span.count)
        viewport.y = old.y == 0 ? 0 : staysAtEnd ? viewport.rows.length : span.lowerBound - offset
        state.scrollCorrection += viewport.y - old.y
        state.viewport = viewport
    }
}
