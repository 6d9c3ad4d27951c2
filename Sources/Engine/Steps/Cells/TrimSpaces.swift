import RowanTables
import Translation

/// Takes spaces of any kind, and line breaks, from both ends of each cell.
package struct TrimSpaces: Step {
    package static let name: String = "trim"

    package var columns: [ColumnID]

    package init(in columns: [ColumnID]) { self.columns = columns }

    package var isRowByRow: Bool { true }

    package func wording(in table: any Table) -> String? {
        tr("Trim %s", table.labels(of: columns))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.changeCells(in: context.areas(or: columns)) {
            tr("Trimmed %s", $0)
        } newCells: {
            columns, rows, progress in
            try NewCells.rewriting(columns, of: rows, progress: progress) { _ in
                { cell, _ in cell.withoutSpacesAround }
            }
        }
    }
}
