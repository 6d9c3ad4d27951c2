import RowanEdits
import RowanSupport
import RowanTables

extension SheetReader: FormulaKeeping {
    /// What has been worked out about the results that edits make stale.
    struct Staleness {
        var answers: [(change: SheetChange, results: [ColumnID: ValueRuns])] = []
    }

    /// Waits until the whole sheet has been read.
    func change(by edits: Edits) throws -> SheetChange {
        SheetChange(edits, of: self, facts: try facts())
    }

    func formula(of record: RecordID, column: ColumnID, after edits: Edits) -> String? {
        guard let facts = finalFacts, !facts.formulas.isEmpty, let place = column.storedPlace else {
            return nil
        }
        let old = record.storedRow.map {
            CellAddress(row: $0 + layout.firstRow, column: place + layout.firstColumn)
        }
        let asStored = record.isStored ? old.flatMap(facts.formulas.text) : nil
        guard !edits.rows.isUnchanged || !edits.columns.isUnchanged else { return asStored }
        let change = SheetChange(edits, of: self, facts: facts)
        guard let (formula, model) = change.formula(of: record, in: column),
            let new = change.address(of: record, in: column)
        else { return asStored }
        let filling =
            record.isStored && model == old
            ? facts.formulas.run(at: model)?.filling ?? .none : .copy
        let moved = try? ReferenceMover([change], sheetNames: sheetNames).formula(
            formula, inSheet: sheetIndex, from: model, to: new, filling: filling)
        return moved.map { "=" + $0.text(at: new) }
    }

    func derivedCells(after edits: Edits) -> [ColumnID: ValueRuns] {
        mergedCells.following(edits).merging(staleResults(after: edits)) { following, stale in
            var both = following
            both.add(stale)
            return both
        }
    }

    func staleResults(after edits: Edits) -> [ColumnID: ValueRuns] {
        guard let facts = finalFacts, !facts.formulas.isEmpty else { return [:] }
        return staleness.withLock { staleness in
            if let known = staleness.answers.last(where: {
                $0.change.edits.setsSameCells(as: edits)
            }) {
                return known.results
            }
            let change = SheetChange(edits, of: self, facts: facts)
            // If the other sheets cannot be read, any result may be stale.
            let stale =
                (try? graph(needsOtherSheets: facts.formulas.refersElsewhere)).map {
                    $0.staleCells(after: [change])[sheetIndex] ?? SheetCells()
                } ?? facts.formulas.cells.subtracting(change.replaced)
            let results = change.recordsAwaitingResults(among: stale).awaiting
            // One answer is for the edits as they are, and one for those that were saved.
            staleness.answers = staleness.answers.suffix(2) + [(change, results)]
            return results
        }
    }
}

extension Edits {
    /// Whether both give values to the same cells, whatever those are, of the same rows and columns.
    fileprivate func setsSameCells(as other: Edits) -> Bool {
        rows == other.rows && columns == other.columns && Set(names.keys) == Set(other.names.keys)
            && values.count == other.values.count
            && values.allSatisfy {
                $1 == other.values[$0] || $1.numbers == other.values[$0]?.numbers
            }
    }
}
