import RowanEdits
import RowanSupport
import RowanTables
import Translation

// The two shapes that most steps have.
extension StepContext {
    /// A change to cells where they are. `title` is given their number in words.
    package func changeCells(
        in areas: [CellArea], title: (String) -> String,
        newCells: (_ columns: [ColumnID], _ rows: RowSubset, WorkProgress) throws -> NewCells
    ) throws -> Proposal {
        try areas.flatMap(\.columns).forEach(table.abilities.requireEditable)
        var changes: [Edit] = []
        var count = 0
        var findings: [Finding] = []
        var examples: [Proposal.Example] = []
        for (index, area) in areas.enumerated() {
            let share = progress.part(index, of: areas.count)
            let cells = try newCells(area.columns, area.rows, share)
            for (column, values) in zip(area.columns, cells.values) where !values.isEmpty {
                changes.append(.patch(column: column, values))
                examples += values.firstRecords(Proposal.exampleLimit).map {
                    .init(record: $0, old: [column], new: [column])
                }
            }
            count += cells.cellCount
            findings += cells.findings
        }
        examples.sort { table.row(of: $0.record) ?? 0 < table.row(of: $1.record) ?? 0 }
        return Proposal(
            EditCommand(
                title: title(count.counting(.cells)),
                edits: count == 0 ? [] : changes),
            summary: count == 0
                ? tr("No cell would change") : tr("%s will change", count.counting(.cells)),
            findings: findings,
            examples: Array(examples.prefix(Proposal.exampleLimit)))
    }

    /// New columns at a place, with values that come from the `sources` of some rows.
    package func addColumns(
        _ new: [Column], at place: Int, with cells: NewCells, from sources: [ColumnID],
        of rows: RowSubset, title: String
    ) throws -> Proposal {
        let (ids, edits) = try table.insertion(of: new, at: place)
        return Proposal(
            EditCommand(
                title: title, edits: edits + zip(ids, cells.values).map(Edit.patch),
                column: ids.first),
            summary: tr(
                "%s will be added, with %s filled", ids.count.counting(.columns),
                cells.cellCount.counting(.cells)),
            outcome: tr("%s, with %s filled", title, cells.cellCount.counting(.cells)),
            findings: cells.findings,
            examples: rows.rows.prefix(Proposal.exampleLimit).map {
                .init(record: rows.table.record(at: $0), old: sources, new: ids)
            })
    }
}

extension EditedTable {
    /// The edits that add empty columns. A name that is taken gets a number after it. A format that keeps its own columns has them at the end. In a table with no header the columns have no names.
    func insertion(of new: [Column], at place: Int) throws -> (
        ids: [ColumnID], edits: [Edit]
    ) {
        guard !new.isEmpty else { return ([], []) }
        guard columns.count + new.count <= Limits.columns else { throw DataError.tooManyColumns }
        let numbers = RecordID.blanks(new.count, generation: edits.nextGeneration)
        let ids = numbers.map(ColumnID.init(number:))
        var taken = Set(columns.map(\.name))
        let changes = zip(ids, new).flatMap { id, column -> [Edit] in
            guard schema.hasHeader, !column.name.isEmpty else {
                return [.type(column: id, like: column)]
            }
            let name =
                (1...).lazy.map { $0 == 1 ? column.name : "\(column.name) (\($0))" }.first {
                    !taken.contains($0)
                } ?? ""
            taken.insert(name)
            return [.name(column: id, name), .type(column: id, like: column)]
        }
        return (
            ids,
            [
                .insertColumns([
                    .init(
                        position: abilities.allows(.changeColumns) ? place : columns.count,
                        numbers: numbers)
                ])
            ] + changes
        )
    }
}

extension Column {
    /// A column of the type that its values suggest.
    init(named name: String, holding values: ValueRuns) {
        self = Column(name: name).typed(
            by: values.firstRecords(1000).compactMap { values[$0] }, number: 1)
    }
}
