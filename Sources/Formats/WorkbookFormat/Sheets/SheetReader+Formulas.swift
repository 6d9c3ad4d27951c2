import RowanEdits
import RowanTables

extension SheetReader: FormulaKeeping {
    /// What has been worked out about the results that edits make stale.
    struct Staleness {
        var graph: FormulaGraph?
        var answers: [(edited: [SheetCells], results: [ColumnID: ValueRuns])] = []
    }

    func formula(of record: RecordID, column: ColumnID) -> String? {
        guard record.isStored, let place = column.storedPlace else { return nil }
        return finalFacts?.formulas.text(
            at: CellAddress(
                row: record.number + layout.firstRow, column: place + layout.firstColumn))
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
        let replaced = SheetCells(setBy: edits, layout: layout, facts: facts)
        let edited = [
            replaced.includingRows(shiftedBy: edits, layout: layout, facts: facts), replaced,
        ]
        return staleness.withLock { staleness in
            if let known = staleness.answers.last(where: { $0.edited == edited }) {
                return known.results
            }
            // If the other sheets cannot be read, any result may be stale.
            staleness.graph =
                staleness.graph ?? (try? graph(needsOtherSheets: facts.formulas.refersElsewhere))
            let stale =
                staleness.graph?.staleCells(
                    after: edited[0], replaced: replaced, inSheet: sheetIndex)[sheetIndex]
                ?? (staleness.graph == nil
                    ? facts.formulas.cells.subtracting(replaced) : SheetCells())
            let records = (0..<layout.rowCount(in: facts)).shifted(by: layout.firstRow)
            var results: [ColumnID: ValueRuns] = [:]
            for (column, rows) in stale.rowsByColumn
            where (0..<layout.columnCount(in: facts)).contains(column - layout.firstColumn) {
                results[ColumnID(place: column - layout.firstColumn)] = ValueRuns(
                    rows.ranges(overlapping: records).map {
                        ValueRun($0.shifted(by: -layout.firstRow), .awaiting)
                    })
            }
            // One answer is for the edits as they are, and one for those that were saved.
            staleness.answers = staleness.answers.suffix(2) + [(edited, results)]
            return results
        }
    }
}
