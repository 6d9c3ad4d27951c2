/// A column that is in view, in the viewport's pixels.
package struct ColumnSlot: Equatable, Sendable {
    package let column: Int
    /// The whole column, which may reach under the pinned ones or past the edge.
    package let frame: Range<Int>
    /// The part of it that shows.
    package let visible: Range<Int>
}

/// Where a view is scrolled to sideways, in terms that outlast a change of the columns' widths.
package struct ColumnScroll: Equatable, Sendable {
    package let column: Int
    /// How much of the column is scrolled away. With nil, it only has to be in view.
    package let offset: Int?

    package init(column: Int, offset: Int? = nil) {
        self.column = column
        self.offset = offset
    }
}

/// Which rows and columns are in view, and how to bring others there.
package struct Viewport: Equatable, Sendable {
    /// The widths that a column can have.
    package static let columnWidths: Range<Int> = 24..<8000

    /// Pinned columns let go rather than leave less than this for the others.
    private static let minimumScrollingWidth = 60

    package var rows: Axis = Axis()
    package var columns: Axis = Axis()
    package var pinnedColumnCount: Int = 0
    package var width: Int = 0
    package var height: Int = 0
    // Kept as asked and limited when read, so a request outlives a moment of having no size.
    private var wantedX = 0
    private var wantedY = 0

    package init() {}

    package var x: Int {
        get { max(0, min(wantedX, columns.length - width)) }
        set { wantedX = max(0, min(newValue, columns.length - width)) }
    }

    package var y: Int {
        get { max(0, min(wantedY, rows.length - height)) }
        set { wantedY = max(0, min(newValue, rows.length - height)) }
    }

    package var visibleRows: Range<Int> { rows.indices(overlapping: y..<y + max(height, 1)) }

    package var slots: [ColumnSlot] {
        let pinned = pinnedColumns
        let edge = columns.start(of: pinned.upperBound)
        let fixed = pinned.map { slot(for: $0, shift: 0, within: 0..<width) }
        guard edge < width else { return fixed }
        return fixed
            + columns.indices(overlapping: x + edge..<x + width).map {
                slot(for: $0, shift: x, within: edge..<width)
            }
    }

    /// Where a column is, even if that is out of view.
    package func slot(ofColumn column: Int) -> ColumnSlot {
        slots.first { $0.column == column } ?? slot(for: column, shift: x, within: 0..<0)
    }

    package func row(atY position: Int) -> Int? { rows.index(at: y + position) }

    package func slot(atX position: Int) -> ColumnSlot? {
        slots.first { $0.visible.contains(position) }
    }

    /// Where a cell is in the viewport, even if that is out of view. With no column, it is the whole row.
    package func frame(ofRow row: Int, column: Int?) -> Rect {
        let down = rows.span(of: row)
        let across =
            column.map {
                slot(for: $0, shift: pinnedColumns.contains($0) ? 0 : x, within: 0..<0).frame
            } ?? 0..<width
        return Rect(
            x: Double(across.lowerBound), y: Double(down.lowerBound - y),
            width: Double(across.count),
            height: Double(down.count))
    }

    /// Scrolls as little as shows the row whole, clear of `topInset`.
    package mutating func reveal(row: Int, topInset: Int = 0) {
        let span = rows.span(of: row)
        y = min(max(y, span.upperBound - height), span.lowerBound - topInset)
    }

    package mutating func centre(row: Int) {
        let span = rows.span(of: row)
        let above = max(height - span.count, 0) / 2
        // Start on a row's edge, unless that row is so tall that this would lose the middle.
        let top = rows.index(at: span.lowerBound - above).map { rows.start(of: $0 + 1) } ?? 0
        y = min(top, span.lowerBound)
    }

    package mutating func reveal(column: Int) {
        guard column < columns.count, !pinnedColumns.contains(column) else { return }
        let span = columns.span(of: column)
        let edge = columns.start(of: pinnedColumns.upperBound)
        x = min(max(x, span.upperBound - width), span.lowerBound - edge)
    }

    /// The first column in view that is not pinned.
    package var columnScroll: ColumnScroll? {
        slots.dropFirst(pinnedColumns.count).first.map {
            ColumnScroll(column: $0.column, offset: $0.visible.lowerBound - $0.frame.lowerBound)
        }
    }

    package mutating func scroll(to target: ColumnScroll) {
        guard (0..<columns.count).contains(target.column) else { return }
        guard let offset = target.offset else { return reveal(column: target.column) }
        let span = columns.span(of: target.column)
        x =
            span.lowerBound + (0..<span.count).clamp(offset)
            - columns.start(of: pinnedColumns.upperBound)
    }

    private var pinnedColumns: Range<Int> {
        let candidates = 0..<min(pinnedColumnCount, columns.count) + 1
        return
            0..<candidates.lastValue { columns.start(of: $0) <= width - Self.minimumScrollingWidth }
    }

    private func slot(for column: Int, shift: Int, within limits: Range<Int>) -> ColumnSlot {
        let span = columns.span(of: column)
        let frame = span.lowerBound - shift..<span.upperBound - shift
        return ColumnSlot(column: column, frame: frame, visible: frame.clamped(to: limits))
    }
}
