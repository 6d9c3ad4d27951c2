/// What a click or a key asks of the selection.
package enum SelectionGesture: Sendable {
    case replace
    case toggle
    /// From the anchor to here, and nothing else.
    case extend
    /// From the anchor to here, as well as what was selected.
    case add
    case moveCursor
}

/// How far a gesture on one cell reaches.
package enum CellReach: Sendable {
    case cell, row, column
}

/// What is selected, and where the cursor and the anchor of a range are.
package struct SelectionState: Equatable, Sendable {
    package var positions: RangeSet<Int> = RangeSet()
    /// Empty unless the table selects cells. `positions` are then the items that have any.
    package private(set) var cells: CellRegion = CellRegion()
    package var cursorRow: Int?
    /// In a grid it may lie past the end of a short row, so that moving on to a full row returns to it.
    package var cursorColumn: Int = 0
    package var anchorRow: Int?
    var anchorColumn = 0
    /// That of the last gesture, which a range that is extended by keys keeps.
    package var reach: CellReach = .cell
    /// The cells apart from the rectangle that starts at the anchor.
    private var otherCells = CellRegion()

    package init() {}

    func selectsSame(as other: SelectionState) -> Bool {
        positions == other.positions && cells == other.cells
    }

    mutating func setCells(_ region: CellRegion) {
        cells = region
        otherCells = region
        positions = region.positions
    }

    /// Puts the cursor and the anchor on an item.
    mutating func place(at position: Int, in map: RowMap) {
        cursorRow = map.nearestRow(toPosition: position)
        cursorColumn = map.tile(ofPosition: position) ?? cursorColumn
        anchorRow = cursorRow
        anchorColumn = cursorColumn
    }

    /// Drops what lies past the end of the rows.
    mutating func limit(to map: RowMap) {
        let rows = 0..<map.rowCount
        cursorRow = rows.isEmpty ? nil : cursorRow.map(rows.clamp)
        anchorRow = rows.isEmpty ? nil : anchorRow.map(rows.clamp)
        guard let last = positions.ranges.last, last.upperBound > map.itemCount else { return }
        let gone = RangeSet(map.itemCount..<last.upperBound)
        if !cells.isEmpty { setCells(cells.mappingPositions { $0.subtracting(gone) }) }
        positions.subtract(gone)
    }

    /// The state after a gesture on an item, in a table that selects whole items.
    func applying(
        _ gesture: SelectionGesture, atRow row: Int, column: Int, mode: SelectionMode,
        in map: RowMap
    )
        -> SelectionState
    {
        var next = self
        next.cursorRow = row
        next.cursorColumn = column
        let here = Self.span(ofRow: row, column: column, in: map)
        switch (gesture, mode) {
        case (.moveCursor, _), (_, .none):
            return next
        case (.extend, .multiple), (.add, .multiple):
            let anchor = anchor ?? (row, column)
            let there = Self.span(ofRow: anchor.row, column: anchor.column, in: map)
            let range = map.shown(
                among: min(
                    here.lowerBound, there.lowerBound)..<max(here.upperBound, there.upperBound))
            next.positions = gesture == .add ? positions.union(range) : range
            next.anchorRow = anchor.row
            next.anchorColumn = anchor.column
            return next
        case _ where here.isEmpty:
            // Passing over a section's header leaves the selection alone.
            break
        case (.toggle, _):
            let kept = mode == .multiple ? positions : positions.intersection(RangeSet(here))
            next.positions = kept.symmetricDifference(RangeSet(here))
        default:
            next.positions = RangeSet(here)
        }
        next.anchorRow = row
        next.anchorColumn = column
        return next
    }

    /// The same in a table that selects cells among `columns`.
    func applying(
        _ gesture: SelectionGesture, atRow row: Int, column: Int, reach: CellReach,
        among columns: Range<Int>,
        mode: SelectionMode, in map: RowMap
    ) -> SelectionState {
        var next = self
        next.cursorRow = row
        next.cursorColumn = column
        guard gesture != .moveCursor, mode != .none else { return next }
        let isExtending = mode == .multiple && (gesture == .extend || gesture == .add)
        let anchor = (isExtending ? anchor : nil) ?? (row, column)
        next.anchorRow = anchor.row
        next.anchorColumn = anchor.column
        next.reach = mode == .multiple ? reach : .cell
        let block = CellRegion(
            positions: next.reach == .column
                ? RangeSet(0..<map.itemCount)
                : map.positions(inRows: min(anchor.row, row)...max(anchor.row, row)),
            columns: next.reach == .row
                ? columns : min(anchor.column, column)..<max(anchor.column, column) + 1)
        guard !block.isEmpty else { return next }
        if gesture == .toggle, block.subtracting(cells).isEmpty {
            next.setCells(cells.subtracting(block))
        } else {
            let others =
                mode == .single
                ? CellRegion()
                : gesture == .toggle ? cells : gesture == .add ? otherCells : CellRegion()
            next.setCells(others.union(block))
            next.otherCells = others
        }
        return next
    }

    private var anchor: (row: Int, column: Int)? {
        anchorRow.map { ($0, anchorColumn) } ?? cursorRow.map { ($0, cursorColumn) }
    }

    /// The item at a place, or for a header or footer the empty range where it stands.
    private static func span(ofRow row: Int, column: Int, in map: RowMap) -> Range<Int> {
        guard let position = map.position(ofRow: row, nearColumn: column) else {
            return map.itemCount(beforeRow: row)..<map.itemCount(beforeRow: row)
        }
        return position..<position + 1
    }
}
