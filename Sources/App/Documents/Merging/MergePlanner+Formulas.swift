import RowanEdits
import RowanSupport
import RowanTables
import Translation

extension MergePlanner {
    /// Refuses a change to a formula that no changed result gives away.
    func checkFormulas(progress: WorkProgress) throws {
        guard let base = Formulas(of: theirs.old.table), let others = Formulas(of: theirs.new.table)
        else { return }
        let own = Formulas(of: ours.new.table)
        let changed = Set(theirs.differences.compactMap(\.new))
        let columns = theirs.columns.common
        for row in 0..<theirs.new.table.rowCount {
            try progress.checkCancellation()
            guard let baseRow = theirs.pairing.oldRow(of: row) else { continue }
            for pair in columns {
                let before = base.formula(row: baseRow, place: pair.old)
                let after = others.formula(row: row, place: pair.new)
                guard before != after else { continue }
                let kept = own?.formula(
                    row: sides.ourRow(of: row), place: pair.new.flatMap { sides.ourPlaces[$0] })
                guard kept != after else { continue }
                if let after { throw DataError.newFormula(after.text) }
                // A value that they have typed over a formula is an ordinary change.
                if kept == before, changed.contains(row),
                    try !theirs.isSame(
                        pair, in: theirs.old.rows.batch(of: baseRow),
                        and: theirs.new.rows.batch(of: row))
                {
                    continue
                }
                throw DataError.refused(
                    tr(
                        "They have removed the formula %s, which Rowan cannot merge",
                        before?.text.excerpt ?? ""))
            }
        }
    }
}

/// The formulas of a table, by its rows and places.
struct Formulas {
    /// Two are equal if their texts are, or if one is the other moved to its row.
    struct Formula: Equatable {
        let text: String
        let row: Int

        static func == (left: Formula, right: Formula) -> Bool {
            left.text == right.text || left.row != right.row && left.relative == right.relative
        }

        private var relative: String {
            text.replacing(/([A-Z])([0-9]{1,7})/) { "\($0.1)[\((Int($0.2) ?? 0) - row)]" }
        }
    }

    private let table: EditedTable
    private let keeper: any FormulaKeeping

    /// Nil for a format that has none.
    init?(of table: any Table) {
        guard let edited = table as? EditedTable,
            let keeper = edited.stored.capability((any FormulaKeeping).self)
        else { return nil }
        self.table = edited
        self.keeper = keeper
    }

    /// Nil too if an edit has replaced it.
    func formula(row: Int?, place: Int?) -> Formula? {
        guard let row, let place else { return nil }
        let record = table.record(at: row)
        let column = table.columnIDs[place]
        guard table.edits.value(of: record, column: column) == nil else { return nil }
        return keeper.formula(of: record, column: column, after: Edits()).map {
            Formula(text: $0, row: row)
        }
    }

    /// Both tables have the same rows and columns.
    func areSame(as other: Formulas) -> Bool {
        (0..<table.rowCount).allSatisfy { row in
            table.columns.indices.allSatisfy {
                formula(row: row, place: $0) == other.formula(row: row, place: $0)
            }
        }
    }
}

extension DataError {
    static func newFormula(_ formula: String) -> DataError {
        .refused(
            tr(
                "The formula %s is new or has changed, and Rowan does not write formulas",
                formula.excerpt))
    }
}
