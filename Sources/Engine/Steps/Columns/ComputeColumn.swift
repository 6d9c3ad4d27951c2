import RowanEdits
import RowanSQL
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
        let sample = computed.values.firstRecords(1000).compactMap { computed.values[$0] }
        let column = computed.column.typed(
            by: sample, choice: TypeChoice(like: computed.column), number: 1)
        let renamed = Finding(
            .doubt,
            tr("There is a column “%s” already, so the new one has a number after its name", name))
        let (ids, steps) = try table.insertion(of: [column], at: table.columns.count)
        return Proposal(
            EditCommand(
                title: tr("Computed a column"),
                edits: steps + ids.map { .patch(column: $0, computed.values) }, column: ids.first),
            summary: tr(
                "%s will be added, with %s filled", 1.counting(.columns),
                computed.filledCount.counting(.cells)),
            outcome: tr("Computed a column, with %s filled", computed.filledCount.counting(.cells)),
            findings: computed.findings
                + (table.columns.contains { $0.name == name } ? [renamed] : []),
            examples: (0..<min(records.rowCount, Proposal.exampleLimit)).map {
                .init(record: records.record(at: $0), old: computed.inputs, new: ids)
            })
    }
}
