import RowanTables
import Translation

/// Writes text in upper, lower or title case.
package struct ChangeCase: Step {
    package static let name: String = "change-case"

    package var columns: [ColumnID]
    package var letterCase: LetterCase

    package init(in columns: [ColumnID], to letterCase: LetterCase) {
        self.columns = columns
        self.letterCase = letterCase
    }

    package var isRowByRow: Bool { true }

    package func wording(in table: any Table) -> String? {
        tr("Change the case of %s", table.labels(of: columns))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.changeCells(
            in: context.areas(or: columns)
        ) {
            tr("Changed the case of %s", $0)
        } newCells: { columns, rows, progress in
            var cells = try NewCells.rewriting(
                columns, of: rows, onlyWords: true, progress: progress
            ) { _ in
                let mapper = CaseMapper(to: letterCase)
                return { cell, _ in mapper.mapped(cell) ?? cell }
            }
            cells.report(.misfit) {
                trn(
                    "%s value is not text, and was left as it is: “%s”",
                    "%s values are not text, and were left as they are, such as “%s”", count: $0,
                    $0.grouped, $1)
            }
            return cells
        }
    }
}
