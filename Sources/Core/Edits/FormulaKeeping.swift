import RowanSupport
import RowanTables

/// A table in which some cells are the stored results of formulas.
package protocol FormulaKeeping: Sendable {
    /// What stands in for the results that the edits may have made stale. No edited cell is among them.
    ///
    /// It may be slow the first time that it is asked about some edits.
    func staleResults(after edits: Edits) -> [ColumnID: ValueRuns]

    /// Those, and the cells that show the value of an edited one, as the cells that a merged one covers do.
    func derivedCells(after edits: Edits) -> [ColumnID: ValueRuns]

    /// With its equals sign, as the edits leave it. Nil for a cell that has no formula.
    func formula(of record: RecordID, column: ColumnID, after edits: Edits) -> String?
}

/// By column, what is shown in place of some formulas' stored results.
package typealias FormulaResults = [ColumnID: ValueRuns]

/// A table of a file whose formulas can be worked out anew. Both members take all the file's open tables, and answer for each.
package protocol Recalculating: Sendable {
    /// The results that the edits to any of them make stale, as ones that are not known.
    func awaitedResults(in tables: [EditedTable]) throws -> [FormulaResults]
    /// The same cells with their new values, as far as those can be had. It takes seconds.
    func calculatedResults(in tables: [EditedTable], progress: WorkProgress) throws -> (
        results: [FormulaResults], findings: [Finding]
    )
}

extension EditedTable {
    /// The formulas in a record's cells that no edit has replaced, by the places of their columns.
    package func formulas(of record: RecordID) -> [Int: String] {
        guard let keeper = stored.capability((any FormulaKeeping).self) else { return [:] }
        var formulas: [Int: String] = [:]
        for (place, column) in columnIDs.enumerated()
        where edits.value(of: record, column: column) == nil {
            formulas[place] = keeper.formula(of: record, column: column, after: edits)
        }
        return formulas
    }
}
