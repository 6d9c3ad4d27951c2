import RowanEdits
import RowanSupport
import RowanTables

/// Where the edits to a table put the cells of its sheet. As in a spreadsheet, whole rows and whole columns move.
final class SheetMove: Sendable {
    let rows: AxisMove
    let columns: AxisMove

    init(_ edits: Edits, layout: SheetLayout, facts: SheetFacts, nonRecords: NonRecords) {
        func isTaken(_ columns: Range<Int>, from row: Int) -> Bool {
            facts.columns[columns.clamped(to: facts.columns.indices)].contains { $0.lastRow >= row }
        }
        let columns = AxisMove(
            edits.columns, of: (0..<layout.columnCount(in: facts)).shifted(by: layout.firstColumn),
            limit: CellAddress.columnLimit
        ) { added in
            !layout.region.hasNeighbours
                || !isTaken(added.lowerBound..<added.upperBound + 1, from: layout.skippedRows)
        }
        self.columns = columns
        rows = AxisMove(
            edits.rows, of: (0..<layout.rowCount(in: facts)).shifted(by: layout.firstRow),
            limit: CellAddress.rowLimit, without: nonRecords.numbers
        ) { added in
            !isTaken(columns.isInPlace ? columns.new : columns.old, from: added.lowerBound)
                && !facts.mergedRanges.contains {
                    $0.rows.overlaps(added) && $0.columns.overlaps(columns.old)
                }
        }
    }

    var isUnchanged: Bool { rows.isUnchanged && columns.isUnchanged }
    /// Whether every old cell keeps its address.
    var isInPlace: Bool { rows.isInPlace && columns.isInPlace }

    /// Nil for a cell that is deleted.
    func address(of cell: CellAddress) -> CellAddress? {
        rows.position(of: cell.row).flatMap { row in
            columns.position(of: cell.column).map { CellAddress(row: row, column: $0) }
        }
    }

    /// Nil for a cell that is added.
    func origin(of cell: CellAddress) -> CellAddress? {
        rows.origin(of: cell.row).flatMap { row in
            columns.origin(of: cell.column).map { CellAddress(row: row, column: $0) }
        }
    }

    /// Nil if all its cells are deleted. If it `stretches`, it takes in the records that are added at the edges of those that it has.
    func range(_ range: CellRange, stretches: Bool = false) -> CellRange? {
        guard
            let newRows = rows.range(
                range.rows, stretches: stretches && range.columns.overlaps(columns.old)
            ).lines,
            let newColumns = columns.range(range.columns, stretches: false).lines
        else { return nil }
        return CellRange(rows: newRows, columns: newColumns)
    }

    func breaks(_ range: CellRange) -> Bool {
        rows.range(range.rows, stretches: false).isBroken
            || columns.range(range.columns, stretches: false).isBroken
    }

    /// The cells that are to be formatted as a range was, row by row.
    func coverage(of range: CellRange) -> [CellRange] {
        let (hull, isBroken) = columns.range(range.columns, stretches: false)
        let across =
            isBroken
            ? RangeSet(columns.positions(of: range.columns)).rangeArray : hull.map { [$0] } ?? []
        let down =
            range.columns.overlaps(columns.old)
            ? rows.coverage(of: range.rows) : RangeSet(rows.positions(of: range.rows))
        return down.ranges.flatMap { rows in across.map { CellRange(rows: rows, columns: $0) } }
    }

    func cells(_ cells: SheetCells) -> SheetCells {
        guard !isInPlace else { return cells }
        var moved = SheetCells()
        for (column, own) in cells.rowsByColumn {
            guard let column = columns.position(of: column) else { continue }
            moved.insert(RangeSet(own.ranges.flatMap(rows.positions)), column: column)
        }
        return moved
    }
}
