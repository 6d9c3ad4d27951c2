import RowanExecution
import RowanTables
import Translation

/// Replaces each of some values of a column with another.
package struct MergeValues: Step {
    package static let name: String = "merge-values"

    package var column: ColumnID
    package var replacements: [[UInt8]: [UInt8]]

    package init(in column: ColumnID, _ replacements: [[UInt8]: [UInt8]]) {
        self.column = column
        self.replacements = replacements
    }

    package var isRowByRow: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        let area = CellArea(columns: [column], rows: try context.rows())
        return try context.changeCells(in: [area]) {
            tr("Merged the values of %s", $0)
        } newCells: {
            _, rows, progress in
            try NewCells.rewriting([column], of: rows, progress: progress) { _ in
                var (old, new) = (ValueTable(), [[UInt8]]())
                for (text, replacement) in replacements
                where text.withComposed({ old.number(of: $0) }) == new.count {
                    new.append(replacement)
                }
                let scratch = Scratch()
                return { cell, _ in
                    cell.withComposed(old.knownNumber).map { scratch.keep(new[$0]) } ?? cell
                }
            }
        }
    }
}
