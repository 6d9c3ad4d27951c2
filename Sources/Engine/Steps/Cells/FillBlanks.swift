import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Gives each empty cell the last filled one before it, in the scope's order.
package struct FillBlanks: Step {
    package static let name: String = "fill-down"

    package var columns: [ColumnID]

    package init(in columns: [ColumnID]) { self.columns = columns }

    package func wording(in table: any Table) -> String? {
        tr("Fill the empty cells of %s down", table.labels(of: columns))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let areas = try context.areas(or: columns).flatMap { area in
            area.columns.map { CellArea(columns: [$0], rows: area.rows) }
        }
        return try context.changeCells(in: areas) {
            tr("Filled %s", $0)
        } newCells: {
            try Self.fill($0[0], of: $1, progress: $2)
        }
    }

    private static func fill(_ column: ColumnID, of rows: RowSubset, progress: WorkProgress) throws
        -> NewCells
    {
        let ascending = rows.ascendingRows
        let dictionary: ColumnDictionary
        do {
            dictionary = try ColumnDictionary(
                of: column, in: rows.table, rows: ascending, for: .caching(budget: .max),
                progress: progress.part(0, 0.7))
        } catch is OverBudget {
            throw DataError.refused(
                tr("%s has binary data, which cannot be filled down", rows.table.label(of: column)))
        }
        guard let codes = dictionary.codes?.values else { return NewCells([]) }
        // Each row's code becomes that of its new value, or `unchanged`.
        let unchanged = UInt32.max
        let isInOrder = rows.rows.isAscending
        var last = unchanged
        for position in rows.rows.indices {
            if position.isMultiple(of: 1 << 16) { try progress.checkCancellation() }
            let index = isInOrder ? position : ascending.count(before: rows.rows[position])
            if dictionary.values.withValue(Int(codes[index]), \.isBlank) {
                codes[index] = last
            } else {
                last = exchange(&codes[index], with: unchanged)
            }
        }
        var writer = CellWriter(order: rows.table.order)
        for index in ascending.indices where codes[index] != unchanged {
            try dictionary.values.withValue(Int(codes[index])) {
                guard !$0.isUnavailable else {
                    throw DataError.noResults(in: rows.table.label(of: column))
                }
                writer.set($0, row: ascending[index], column: 0)
            }
            try Limits.requireOneStep(cells: writer.written.cells, bytes: writer.written.bytes)
            if writer.written.cells.isMultiple(of: 4096) {
                try progress.part(0.7, 1).report(index, of: ascending.count)
            }
        }
        return withExtendedLifetime(dictionary) { NewCells([writer]) }
    }
}
