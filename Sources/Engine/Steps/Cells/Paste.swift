import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Lays a block of cells over the scope's. Rows that are left over are added at the end, and so are columns.
package struct Paste: Step {
    package static let name: String = "paste"

    package var block: [[String]]
    /// Row by row, which of its empty cells are nulls.
    package var nulls: [Bool]

    package init(_ block: [[String]], nulls: [Bool] = []) {
        self.block = block
        self.nulls = nulls
    }

    package var isByPlace: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        let band = try context.bands().first ?? CellBand(rows: RangeSet(), columns: [])
        let table = context.table
        let ordered = try context.ordered(band.rows)
        let records = ordered.rows.map(ordered.table.record)
        let covered = band.columns
        let width = block.map(\.count).max() ?? 0
        let newRows = RecordID.blanks(
            max(block.count - records.count, 0), generation: table.edits.nextGeneration)
        let newColumns = RecordID.blanks(
            max(width - covered.count, 0), generation: table.edits.nextGeneration)
        var steps: [Edit] = []
        if !newRows.isEmpty {
            try table.abilities.require(.addRows)
            steps.append(.insertRows([.init(position: table.placeForNewRows, numbers: newRows)]))
        }
        if !newColumns.isEmpty {
            try table.abilities.require(.addColumns)
            steps.append(
                .insertColumns([.init(position: table.columns.count, numbers: newColumns)]))
        }
        let targets = Array((covered + newColumns.map(ColumnID.init(number:))).prefix(width))
        try targets.forEach(table.abilities.requireEditable)
        let rows = zip(records.map(\.number) + newRows, block.indices).sorted { $0.0 < $1.0 }
        var runs = [[ValueRun]](repeating: [], count: width)
        var stored = StoredRecords(table.stored)
        let hasNulls = nulls.count == block.count * width
        for (done, (number, line)) in rows.enumerated() {
            try context.progress.report(done, of: rows.count)
            for (index, text) in block[line].enumerated() {
                let isNull = hasNulls && nulls[line * width + index]
                let record = RecordID(number: number)
                let column = targets[index]
                // Text cannot tell them apart, so a null or a blob that reads the same stays what it is.
                let shown =
                    try table.edits.value(of: record, column: column)
                    ?? stored.field(of: record, column: column)
                guard isNull ? shown.kind != .null : Field(shown.text) != Field(text) else {
                    continue
                }
                guard text != Field.awaiting.text else {
                    throw DataError.noResults(in: table.label(of: column))
                }
                guard
                    let run = try table.run(
                        setting: isNull ? .null : Field(text), column: column, of: record,
                        stored: &stored)
                else { continue }
                runs[index].append(run)
            }
        }
        steps += zip(targets, runs).filter { !$1.isEmpty }.map(Edit.set)
        var proposal = Proposal(setting: steps) { cells in
            let added = [(newRows.count, Noun.rows), (newColumns.count, .columns)].filter {
                $0.0 > 0
            }.map { $0.counting($1) }
            return added.isEmpty
                ? tr("The paste changed %s", cells)
                : tr(
                    "The paste changed %s, and added %s", cells,
                    added.joined(separator: " " + tr("and") + " "))
        }
        proposal.command.selection = RangeSet(rows.map { $0.0..<$0.0 + 1 })
        proposal.command.columns = targets
        return proposal
    }
}
