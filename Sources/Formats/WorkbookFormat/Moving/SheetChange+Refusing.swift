import RowanSupport
import RowanTables
import Translation

extension SheetChange {
    /// Throws if the sheet's own cells cannot follow the edits without harm.
    func requireMovable() throws {
        let rows = move.rows
        let columns = move.columns
        let growth = (
            rows: rows.new.count - rows.old.count, columns: columns.new.count - columns.old.count
        )
        guard
            growth.rows <= 0
                || (rows.isInPlace ? rows.old.upperBound : facts.rowCount) + growth.rows
                    <= CellAddress.rowLimit,
            (columns.isInPlace ? columns.old.upperBound : facts.columnCount) + growth.columns
                <= CellAddress.columnLimit
        else { throw DataError.beyondSheet }
        guard edits.names.isEmpty || layout.header.rowCount == 1 else {
            throw DataError.refused(
                tr("A sheet's columns can be named only if its header is one row"))
        }
        guard !move.isInPlace else { return }
        try requireNothingAround()
        try requireOpeningsInPlace()
        for range in facts.formulas.arrays {
            guard let new = move.range(range),
                move.breaks(range) || new.rows.count != range.rows.count
                    || new.columns.count != range.columns.count
            else { continue }
            throw DataError.refused(
                tr("The cells %s hold one array formula, and cannot be parted", range))
        }
        for range in facts.mergedRanges {
            guard let new = move.range(range) else { continue }
            let isParted =
                range.rows.overlaps(rows.old) && new.rows.contains { rows.origin(of: $0) == nil }
            guard move.breaks(range) || isParted || move.address(of: range.first) != new.first
            else { continue }
            throw DataError.refused(
                tr(
                    "This would take apart the merged cells %s. Unmerge them in a spreadsheet first",
                    range))
        }
    }

    /// Whole rows and columns go, so they must have nothing but the table's cells.
    private func requireNothingAround() throws {
        let moved = OrderDifference.moved(to: edits.rows).ranges.map {
            $0.shifted(by: layout.firstRow)
        }
        let leaving = RangeSet(move.rows.removed.ranges + moved)
        let own = layout.skippedRows..<move.rows.old.upperBound
        for (column, filled) in facts.columns.enumerated() where filled.lastRow >= 0 {
            if !move.columns.old.contains(column), let row = filled.firstRow(among: leaving) {
                throw DataError.refused(
                    tr(
                        "The cell %s is beside the table, and would be deleted or moved with its row",
                        CellAddress(row: row, column: column)))
            }
            if move.columns.removed.contains(column),
                let row = [filled.firstRow, filled.lastRow].first(where: { !own.contains($0) })
            {
                throw DataError.refused(
                    tr(
                        "The cell %s is outside the table, and would be deleted with its column",
                        CellAddress(row: row, column: column)))
            }
        }
    }
}
