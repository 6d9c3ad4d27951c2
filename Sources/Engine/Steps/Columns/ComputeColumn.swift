import RowanEdits
import RowanSQL
import RowanSupport
import RowanTables
import Translation

/// Adds a last column with the values that one SQL expression gives.
package struct ComputeColumn: Step {
    package static let name: String = "compute"

    package var name: String
    package var expression: String

    package init(named name: String, as expression: String) {
        self.name = name
        self.expression = expression
    }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.table.abilities.require(.changeColumns)
        let table = try context.countedTable()
        let records = table.onlyRecords
        let computed = try ComputedColumn(
            named: name, as: expression, in: records, hasNulls: table.abilities.hasNulls,
            progress: context.progress)
        let (values, filledCount) = try cells(
            of: computed, for: records.order, keepsNulls: table.abilities.hasNulls,
            progress: context.progress.part(0.9, 1))
        let sample = values.firstRecords(1000).compactMap { values[$0] }
        let column = computed.column.typed(
            by: sample, choice: TypeChoice(like: computed.column), number: 1)
        let renamed = Finding(
            .doubt,
            tr("There is a column “%s” already, so the new one has a number after its name", name))
        let (ids, steps) = try table.insertion(of: [column], at: table.columns.count)
        return Proposal(
            EditCommand(
                title: tr("Computed a column"),
                edits: steps + ids.map { .patch(column: $0, values) }, column: ids.first),
            summary: tr(
                "%s will be added, with %s filled", 1.counting(.columns),
                filledCount.counting(.cells)),
            outcome: tr("Computed a column, with %s filled", filledCount.counting(.cells)),
            findings: computed.findings
                + (table.columns.contains { $0.name == name } ? [renamed] : []),
            examples: (0..<min(records.rowCount, Proposal.exampleLimit)).map {
                .init(record: records.record(at: $0), old: computed.inputs, new: ids)
            })
    }

    /// The results as cells of the records in `order`, and how many of them are not NULL or empty.
    private func cells(
        of computed: ComputedColumn, for order: IdentityOrder, keepsNulls: Bool,
        progress: WorkProgress
    ) throws -> (ValueRuns, filledCount: Int) {
        let hasDecimalComma = computed.column.spelling.hasDecimalComma
        let cells = try NewCells(
            reading: computed.results.columnIDs, of: computed.results.allRecords, for: order,
            progress: progress
        ) {
            let scratch = Scratch()
            return { rows, cells, writer in
                for row in rows where keepsNulls || !cells[row, 1].isEmpty {
                    var cell = cells[row, 1]
                    if hasDecimalComma, NumberParser.parse(cell, hasDecimalComma: false) != nil {
                        cell = scratch.keep(cell.lazy.map { $0 == .period ? .comma : $0 })
                    }
                    writer.set(
                        cell, kind: keepsNulls ? cells.kind(row: row, column: 1) : .text, row: row,
                        column: 0)
                    if !cell.isEmpty { writer.count(cell, as: .note, row: row) }
                }
            }
        }
        return (cells.values.first ?? ValueRuns(), cells[.note].count)
    }
}
