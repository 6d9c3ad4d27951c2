import RowanEdits
import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Adds the rows of other tables at the end, by the names of the columns.
package struct AppendRows: Step {
    package static let name: String = "append"

    package var others: [TableRef]
    /// Whether their columns that have no namesake are added too. A column that one of them adds takes the cells of its namesakes
    /// in the later ones.
    package var addsColumns: Bool

    /// Their columns that go into ones of other names.
    package var aliases: [ColumnAlias]

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? {
        tr("Append %s", others.map(\.title).listed())
    }

    package init(of others: [TableRef], addsColumns: Bool = false, aliases: [ColumnAlias] = []) {
        self.aliases = aliases
        self.others = others
        self.addsColumns = addsColumns
    }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.table.abilities.require(.addRows)
        let table = try context.countedTable()
        let tables = try others.map {
            (name: $0.title, table: try $0.open(progress: context.progress.part(0, 0)).table)
        }
        var proposal =
            try tables.count == 1
            ? table.appending(
                tables[0].table, addsColumns: addsColumns, aliases: aliases,
                progress: context.progress)
            : append(tables, to: table, progress: context.progress)
        proposal.findings += try others.flatMap { try $0.findings() }
        return proposal
    }

    /// Each note and each refusal says which table it is about.
    private func append(
        _ others: [(name: String, table: EditedTable)], to start: EditedTable,
        progress: WorkProgress
    ) throws -> Proposal {
        var table = start
        var parts: [Proposal] = []
        var notes: [(finding: Finding, name: String)] = []
        var cellCount = 0
        for (index, other) in others.enumerated() {

            do {
                let part = try table.appending(
                    other.table, addsColumns: addsColumns, aliases: aliases,
                    progress: progress.part(index, of: others.count))
                table = table.after(part)
                parts.append(part)
                notes += part.findings.map { ($0, other.name) }
                cellCount += part.command.cellCount
            } catch let error as DataError {
                throw error.located(in: other.name)
            }
            try Limits.requireOneStep(cells: cellCount, bytes: 0)
        }
        let added = (table.rowCount - start.rowCount).counting(.rows)
        let sources = others.map { "\($0.name) (\($0.table.recordCount.grouped))" }
        return Proposal(
            EditCommand(
                title: tr("Appended %s", added), edits: parts.flatMap(\.command.edits),
                selection: parts.first { !$0.command.isEmpty }?.command.selection),
            summary: tr("%s will be added at the end", added),

            findings: [Finding(.note, tr("In this order: %s", sources.joined(separator: ", ")))]
                + Finding.gathered(notes),
            examples: parts.flatMap(\.examples).prefix(Proposal.exampleLimit).map {
                .init(record: $0.record, old: [], new: table.columnIDs)
            })
    }
}

extension EditedTable {
    fileprivate func appending(
        _ other: any Table, addsColumns: Bool, aliases: [ColumnAlias], progress: WorkProgress
    )
        throws -> Proposal
    {
        let other = other.onlyRecords
        let appending = NameMatch(
            other, to: self, columns: columnIDs.filter { abilities.lockedColumns[$0] == nil },
            aliases: aliases)
        let extra = addsColumns ? appending.unmatched : []
        guard !appending.pairs.isEmpty || !extra.isEmpty else {
            throw DataError.refused(
                tr(
                    "No column of the other table has the name of one here. It has %s",
                    other.columns.map(\.name).listed(atMost: 100)))
        }
        if !extra.isEmpty { try abilities.require(.addColumns) }
        let numbers = RecordID.blanks(other.rowCount, generation: edits.nextGeneration)
        let cells = try AppendedCells(other, to: self, pairs: appending.pairs).cells(
            for: numbers, extra: extra, keepsNulls: abilities.hasNulls, progress: progress)
        let added = try insertion(of: extra.compactMap(other.column), at: columns.count)
        let filled = appending.pairs.map(\.own) + added.ids
        let paired = Set(filled)
        let unused = addsColumns ? [] : appending.unmatched
        let empty = columnIDs.filter { !paired.contains($0) }
        let notes = [
            unused.isEmpty
                ? nil
                : tr(
                    "Left out, since no column here has its name: %s",
                    other.labels(of: unused, atMost: 100)),
            empty.isEmpty
                ? nil
                : tr(
                    "Empty in the new rows, since the other table has no such column: %s",
                    labels(of: empty, atMost: 100)),
        ]
        let steps =
            [.insertRows([.init(position: placeForNewRows, numbers: numbers)])] + added.edits
            + zip(filled, cells.values).map(Edit.patch)
        return Proposal(
            EditCommand(
                title: tr("Appended %s", numbers.count.counting(.rows)),
                edits: numbers.isEmpty ? [] : steps, selection: RangeSet(numbers.prefix(1))),
            summary: tr("%s will be added at the end", numbers.count.counting(.rows)),

            findings: notes.compactMap { $0.map { Finding(.doubt, $0) } } + cells.findings,
            examples: numbers.prefix(Proposal.exampleLimit).map {
                .init(record: RecordID(number: $0), old: [], new: columnIDs + added.ids)
            })
    }
}
