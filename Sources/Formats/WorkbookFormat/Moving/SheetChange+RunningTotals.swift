import RowanEdits
import RowanSupport
import RowanTables
import Translation

/// A running total reads the row above, and so starts with a cell unlike the others. That opening belongs to the first row, whichever record is there.
extension SheetChange {
    /// The records that take or give up a column's opening formula, each with the old row whose formula it gets.
    func exchangedModels(inColumn column: Int) -> [RecordID: Int] {
        guard let usualRow = rowOfRunningTotal(inColumn: column), hasFormulaAtTop(ofColumn: column)
        else { return [:] }
        var models: [RecordID: Int] = [:]
        for record in ([0] + addedRecords.map(\.lowerBound)).map(RecordID.init(number:))
        where record.storedRow == 0 && edits.rows.position(of: record.number) ?? 0 > 0 {
            models[record] = usualRow
        }
        if let first = newFirstRecord { models[first] = layout.firstRow }
        return models
    }

    /// An opening that is a value is its record's own, and cannot be handed on. Deleting it leaves `#REF!`, as in a spreadsheet.
    func requireOpeningsInPlace() throws {
        guard newFirstRecord != nil, edits.rows.position(of: 0) != nil else { return }
        for column in move.columns.old
        where rowOfRunningTotal(inColumn: column) != nil && !hasFormulaAtTop(ofColumn: column) {
            throw DataError.refused(
                tr(
                    "The formulas below cell %s each read the row above, so its row has to stay the first",
                    CellAddress(row: layout.firstRow, column: column)))
        }
    }

    private var newFirstRecord: RecordID? {
        guard !move.rows.new.isEmpty, case let record = RecordID(number: edits.rows.number(at: 0)),
            record.storedRow != 0
        else { return nil }
        return record
    }

    /// A row with the column's usual formula, if that reads the row above and the first row has something else.
    private func rowOfRunningTotal(inColumn column: Int) -> Int? {
        guard let (formula, row) = columnFormulas[column], formula.readsRowAbove,
            facts.formulas.run(at: CellAddress(row: layout.firstRow, column: column))?.formula
                != formula
        else { return nil }
        return row
    }

    private func hasFormulaAtTop(ofColumn column: Int) -> Bool {
        facts.formulas.run(at: CellAddress(row: layout.firstRow, column: column)).map {
            $0.anchor == nil
        } == true
    }
}
