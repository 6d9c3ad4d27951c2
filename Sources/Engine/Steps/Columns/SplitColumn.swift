import RowanSupport
import RowanTables
import Translation

/// Adds a column for each piece of the cells, after the one that is split.
package struct SplitColumn: Step {
    package static let name: String = "split"

    package var column: ColumnID
    package var cut: Cut

    package init(_ column: ColumnID, at separator: String) {
        self.init(column, by: .separator(text: separator))
    }

    package init(_ column: ColumnID, by cut: Cut) {
        self.column = column
        self.cut = cut
    }

    package func wording(in table: any Table) -> String? {
        tr("Split %s at %s", table.label(of: column), cut.wording)
    }

    package var isRowByRow: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.table.abilities.require(.addColumns)
        let rows = try context.rows()
        let table = context.table
        let place = try table.requirePlace(of: column)
        let cells = try pieces(of: rows, progress: context.progress)
        let new = cells.values.enumerated().map {
            Column(named: "\(table.columns[place].name) \($0 + 1)", holding: $1)
        }
        return try context.addColumns(
            new, at: place + 1, with: cells, from: [column], of: rows,
            title: tr("Split a column into %s", new.count.grouped))
    }

    /// The values are the first pieces, the second pieces and so on.
    private func pieces(of rows: RowSubset, progress: WorkProgress) throws -> NewCells {
        let place = try rows.table.requirePlace(of: column)
        let table = rows.table
        let cells = try NewCells(reading: [column], of: rows, progress: progress) {
            let cutter = try Cutter(cut)
            return { rows, cells, writer in
                try cells.requireResults(in: rows, column: place, of: table)
                for row in rows where cells.kind(row: row, column: place) == .text {
                    let cell = cells[row, place]
                    var count = 0
                    try cutter.forEachPiece(of: cell) { piece in
                        guard count < Limits.splitColumns else {
                            throw DataError.refused(
                                tr(
                                    "Splitting makes at most %s, and “%s” has more pieces",
                                    Limits.splitColumns.counting(.columns),
                                    String(decoding: cell.prefix(400), as: UTF8.self).excerpt))
                        }
                        if !piece.isEmpty { writer.set(piece, row: row, column: count) }
                        if count == 1 { writer.count(cell, as: .note, row: row) }

                        count += 1
                    }
                }
            }
        }
        guard cells[.note].count > 0, !cells.values.isEmpty else {
            throw DataError.refused(
                tr(
                    "No cell of %s can be split at %s", rows.table.label(of: column), cut.wording))
        }
        return cells
    }
}
