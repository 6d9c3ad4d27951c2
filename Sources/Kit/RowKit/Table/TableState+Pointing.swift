/// What is at a point of the viewport.
package struct Hit: Equatable {
    package let row: Int
    /// Nil beyond the last column.
    package let column: Int?
    /// Nil on a header or a footer.
    package let position: Int?

    package init(row: Int, column: Int?, position: Int?) {
        self.row = row
        self.column = column
        self.position = position
    }
}

extension TableState {
    /// The room around each tile of a grid, in which a press starts a rubber band.
    package static let tileMargin: Double = 4

    /// Nil where there is no row, and in a grid between the tiles.
    package func hit(at point: Point) -> Hit? {
        guard let row = row(atY: Int(point.y)) else { return nil }
        let column = viewport.slot(atX: Int(point.x))?.column
        guard rowMap.isGrid, rowMap.position(ofRow: row) != nil else {
            return Hit(row: row, column: column, position: rowMap.position(ofRow: row))
        }
        guard let column, let position = rowMap.position(ofRow: row, column: column),
            frame(ofRow: row, column: column).contains(point)
        else { return nil }
        return Hit(row: row, column: column, position: position)
    }

    /// Where cells are selected, a click before the cursor's columns selects the whole row.
    package func reach(ofColumn column: Int?) -> CellReach {
        column.map(cursorColumns.contains) == false ? .row : .cell
    }

    /// Where a renderer draws. That of a header or a footer spans all the columns.
    package func frame(ofRow row: Int, column: Int) -> Rect {
        guard rowMap.position(ofRow: row) != nil else {
            return viewport.frame(ofRow: row, column: nil)
        }
        let frame = viewport.frame(ofRow: row, column: column)
        return rowMap.isGrid ? frame.inset(x: Self.tileMargin, y: Self.tileMargin) : frame
    }

    /// Nil for an item of a collapsed section, or a column that is not there.
    package func frame(ofPosition position: Int, column: Int) -> Rect? {
        let column = rowMap.tile(ofPosition: position) ?? column
        guard (0..<viewport.columns.count).contains(column) else { return nil }
        return rowMap.row(ofPosition: position).map { frame(ofRow: $0, column: column) }
    }

    /// The tiles that a rectangle of the viewport touches.
    package func positions(touchedBy band: Rect) -> RangeSet<Int> {
        let margin = Int(Self.tileMargin)
        func touched(_ axis: Axis, from start: Double, to end: Double, offset: Int) -> Range<Int> {
            let pixels = Int(start) + offset..<Int(end) + offset + 1
            var indices = axis.indices(overlapping: pixels)
            if let first = indices.first,
                axis.span(of: first).upperBound - margin <= pixels.lowerBound
            {
                indices.removeFirst()
            }
            if let last = indices.last, axis.span(of: last).lowerBound + margin >= pixels.upperBound
            {
                indices.removeLast()
            }
            return indices
        }
        let rows = touched(viewport.rows, from: band.y, to: band.maxY, offset: viewport.y)
        let columns = touched(viewport.columns, from: band.x, to: band.maxX, offset: 0)
        guard !rows.isEmpty, !columns.isEmpty else { return RangeSet() }
        guard columns.count < viewport.columns.count else {
            return rowMap.positions(inRows: ClosedRange(rows))
        }
        return RangeSet(
            rows.map {
                rowMap.positions(inRow: $0).dropFirst(columns.lowerBound).prefix(columns.count)
            })
    }
}
