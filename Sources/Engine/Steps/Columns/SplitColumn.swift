import RowanSupport
import RowanTables
import Translation

/// Adds a column for each piece of the cells, after the one that is split.
package struct SplitColumn: Step {
    package static let name: String = "split"

    package var column: ColumnID
    package var separator: String

    package init(_ column: ColumnID, at separator: String) {
        self.column = column
        self.separator = separator
    }

    package var isRowByRow: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.table.abilities.require(.changeColumns)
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
        guard !separator.isEmpty else {
            throw DataError.refused(tr("Splitting needs the text to split at"))
        }
        let (place, mark) = (try rows.table.requirePlace(of: column), Array(separator.utf8))
        let table = rows.table
        let cells = try NewCells(reading: [column], of: rows, progress: progress) {
            { rows, cells, writer in
                try cells.requireResults(in: rows, column: place, of: table)
                for row in rows where cells.kind(row: row, column: place) == .text {
                    let cell = cells[row, place]
                    var (start, count) = (0, 0)
                    while start <= cell.count {
                        guard count < Limits.splitColumns else {
                            throw DataError.refused(
                                tr(
                                    "Splitting makes at most %s, and “%s” has more pieces",
                                    Limits.splitColumns.counting(.columns),
                                    String(decoding: cell.prefix(400), as: UTF8.self).excerpt))
                        }
                        let end = mark.withUnsafeBufferPointer { cell.firstIndex(of: $0, from: start) }
                        if end > start {
                            writer.set(.init(rebasing: cell[start..<end]), row: row, column: count)
                        }
                        if count == 1 { writer.count(cell, as: .note, row: row) }
                        start = end + mark.count
                        count += 1
                    }
                }
            }
        }
        guard cells[.note].count > 0, !cells.values.isEmpty else {
            throw DataError.refused(
                tr(
                    "No cell of %s has “%s” to split at", rows.table.label(of: column),
                    separator.excerpt))
        }
        return cells
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// The end, if the mark is not there.
    @inline(__always)
    fileprivate func firstIndex(of mark: Self, from start: Int) -> Int {
        let first = mark[0]
        var index = start
        while index &+ mark.count <= count {
            if self[index] == first, mark.indices.allSatisfy({ self[index &+ $0] == mark[$0] }) { return index }
            index &+= 1
        }
        return count
    }
}
