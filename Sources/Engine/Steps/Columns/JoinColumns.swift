import RowanSupport
import RowanTables
import Translation

/// Adds a column with the texts of some others, after the last of them.
package struct JoinColumns: Step {
    package static let name: String = "join-columns"

    package var columns: [ColumnID]
    package var separator: String

    package init(_ columns: [ColumnID], with separator: String) {
        self.columns = columns
        self.separator = separator
    }

    package var isRowByRow: Bool { true }

    package func wording(in table: any Table) -> String? {
        tr("Join %s", table.labels(of: columns))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.table.abilities.require(.addColumns)
        let rows = try context.rows()
        let table = context.table
        let places = try columns.map(table.requirePlace)
        guard places.count > 1, let last = places.max() else {
            throw DataError.refused(tr("Choose at least two columns to join"))
        }
        let cells = try joined(of: rows, progress: context.progress)
        let new = Column(
            named: places.map { table.columns[$0].name }.joined(separator: " "),
            holding: cells.values.first ?? ValueRuns())
        return try context.addColumns(
            [new], at: last + 1, with: cells, from: columns, of: rows,
            title: tr("Joined %s", places.count.counting(.columns)))
    }

    /// Empty cells are passed over, so they leave no stray separator.
    private func joined(of rows: RowSubset, progress: WorkProgress) throws -> NewCells {
        let places = try columns.map(rows.table.requirePlace)
        let mark = Array(separator.utf8)
        let table = rows.table
        return try NewCells(reading: columns, of: rows, progress: progress) {
            var text: [UInt8] = []
            return { rows, cells, writer in
                for place in places { try cells.requireResults(in: rows, column: place, of: table) }
                for row in rows {
                    text.removeAll(keepingCapacity: true)
                    for place in places where !cells[row, place].isBlank {
                        if !text.isEmpty { text += mark }
                        text += cells[row, place]
                    }
                    if !text.isEmpty {
                        text.withUnsafeBufferPointer { writer.set($0, row: row, column: 0) }
                    }
                }
            }
        }
    }
}
