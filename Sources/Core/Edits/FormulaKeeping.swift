import RowanTables

/// A table in which some cells are the stored results of formulas.
package protocol FormulaKeeping: Sendable {
    /// What stands in for the results that the edits may have made stale. No edited cell is among them.
    ///
    /// It may be slow the first time that it is asked about some edits.
    func staleResults(after edits: Edits) -> [ColumnID: ValueRuns]

    /// Those, and the cells that show the value of an edited one, as the cells that a merged one covers do.
    func derivedCells(after edits: Edits) -> [ColumnID: ValueRuns]

    /// With its equals sign. Nil for a cell that the file has no formula in.
    func formula(of record: RecordID, column: ColumnID) -> String?
}

extension EditedTable {
    /// The formulas in a record's cells that no edit has replaced, by the places of their columns.
    package func formulas(of record: RecordID) -> [Int: String] {
        guard let keeper = stored.capability((any FormulaKeeping).self) else { return [:] }
        var formulas: [Int: String] = [:]
        for (place, column) in columnIDs.enumerated()
        where edits.value(of: record, column: column) == nil {
            formulas[place] = keeper.formula(of: record, column: column)
        }
        return formulas
    }
}
