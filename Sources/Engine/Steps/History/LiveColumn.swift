import RowanEdits
import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// A computed column that follows the cells that it is made from, for as long as its step is in the history.
struct LiveColumn: Sendable {
    /// After a change to more rows than this, the whole column is computed again.
    private static let mostRowsAlone = 2000

    let id: ColumnID
    private let step: ScopedStep
    /// The columns that it reads, with the names that its expression knows them by.
    private let inputs: [ColumnID: String]

    /// Nil unless the step computes such a column. `table` is as it was before.
    init?(madeBy step: ScopedStep?, as command: EditCommand, in table: any Table) {
        guard let step, let computing = step.step as? ComputeColumn, computing.isLive == true,
            let id = command.column
        else { return nil }
        self.id = id
        self.step = ScopedStep(computing, in: Scope(step.scope.query.matching))
        let read =
            computing.namedColumns(in: table)
            + (step.scope.query.narrowingColumns ?? table.columnIDs)
        inputs = Dictionary(read.map { ($0, table.column($0)?.name ?? "") }) { first, _ in first }
    }

    /// Once it or a column that it reads has been deleted, its values are left as they are.
    func isLive(in table: any Table) -> Bool {
        ([id] + inputs.keys).allSatisfy { table.place(of: $0) != nil }
    }

    /// The edits that bring it up to date.
    func edits(from old: EditedTable, to new: EditedTable, progress: WorkProgress) throws -> [Edit]
    {
        let rows = OrderDifference(from: old.order, to: new.order)
        var changed = rows.added
        for column in [id] + inputs.keys {
            changed.formUnion(new.edits.changedRecords(inColumn: column, since: old.edits))
        }
        changed.subtract(rows.removed)
        let isRowByRow = step.step.isRowByRow
        guard !changed.isEmpty || !isRowByRow && old.order != new.order else { return [] }

        let renaming = inputs.filter { new.column($0.key)?.name != $0.value }.map {
            Edit.name(column: $0.key, $0.value)
        }
        let table = EditedTable(
            new.stored, edits: new.edits, abilities: EditAbilities(hasNulls: new.abilities.hasNulls)
        ).after(Proposal("", renaming))
        if isRowByRow, changed.numberCount <= Self.mostRowsAlone {
            // How many places a result has may depend on the other rows. If some of those stay as they are, so do the rest.
            let others = table.order.numbers(
                at: RangeSet((0..<table.rowCount).prefix(Self.mostRowsAlone)))
            let few = try changes(
                in: table.excerpt(
                    of: changed.union(others).ranges.joined().map(RecordID.init(number:))),
                progress: progress)
            if few.numbers.isSubset(of: changed) { return [.patch(column: id, few)] }
        }
        return [.patch(column: id, try changes(in: table, progress: progress))]
    }

    /// The values that computing a table's rows again makes different.
    private func changes(in table: EditedTable, progress: WorkProgress) throws -> ValueRuns {
        let (proposal, base) = try step.propose(in: table, progress: progress)
        var cleared = ValueRuns()
        for range in base.order.numbers(at: RangeSet(0..<base.rowCount)).ranges {
            cleared.append(range, nil)
        }
        let patches = proposal.command.edits.compactMap {
            if case .patch(_, let values) = $0 { Edit.patch(column: id, values) } else { nil }
        }
        return table.after(Proposal("", [.patch(column: id, cleared)] + patches)).edits.values(
            in: id
        ).changes(since: table.edits.values(in: id))
    }
}

extension EditHistory {
    /// The computed columns of a table that follow its edits.
    package func liveColumns(in table: any Table) -> [ColumnID] {
        liveColumns.filter { $0.isLive(in: table) }.map(\.id)
    }

    /// The edits that have to follow a command, so that the computed columns stay true. Typing into one is refused.
    package func edits(
        following command: EditCommand, in table: EditedTable, progress: WorkProgress
    ) throws -> [Edit] {
        guard !liveColumns.isEmpty else { return [] }
        var new = table.after(Proposal(command))
        let live = liveColumns.filter { $0.isLive(in: new) }
        let edited = new.edits.editedColumns(since: table.edits).filter {
            !new.edits.changedRecords(inColumn: $0, since: table.edits).isEmpty
        }
        if table.order == new.order, let first = edited.first,
            edited.allSatisfy(live.map(\.id).contains)
        {
            throw DataError.refused(
                tr(
                    "%s is computed. To type into it, change its step so that it is not kept up to date",
                    table.label(of: first)))
        }
        return try live.flatMap { column in
            let edits = try column.edits(from: table, to: new, progress: progress)
            new = new.after(Proposal("", edits))
            return edits
        }
    }
}
