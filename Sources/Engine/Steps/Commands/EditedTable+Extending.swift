import RowanEdits
import RowanSQL
import RowanSupport
import RowanTables
import Translation

// The commands that add columns or rows with values in them.
extension EditedTable {
    /// The column stays, and its pieces follow it.
    package func splitting(
        _ column: ColumnID, of rows: RowSubset, at separator: String, progress: WorkProgress
    ) throws -> Proposal {
        try abilities.require(.changeColumns)
        let place = try requirePlace(of: column)
        let cells = try NewCells.splitting(column, of: rows, at: separator, progress: progress)
        let new = cells.values.enumerated().map {
            Self.column(named: "\(columns[place].name) \($0 + 1)", holding: $1)
        }
        return try adding(
            new, at: place + 1, with: cells, from: [column], of: rows,
            title: tr("Split a column into %s", new.count.grouped))
    }

    /// The columns stay, and the new one follows the last of them.
    package func joining(_ area: CellArea, with separator: String, progress: WorkProgress) throws
        -> Proposal
    {
        try abilities.require(.changeColumns)
        let places = try area.columns.map(requirePlace)
        guard places.count > 1, let last = places.max() else {
            throw DataError.refused(tr("Choose at least two columns to join"))
        }
        let cells = try NewCells.joining(
            area.columns, of: area.rows, with: separator, progress: progress)
        let new = Self.column(
            named: places.map { columns[$0].name }.joined(separator: " "),
            holding: cells.values.first ?? ValueRuns())
        return try adding(
            [new], at: last + 1, with: cells, from: area.columns, of: area.rows,
            title: tr("Joined %s", places.count.counting(.columns)))
    }

    /// The new columns go at the end. A key with two different answers is refused, unless it `skipsAmbiguous` ones.
    package func lookingUp(
        _ lookup: Lookup, for rows: RowSubset, skipsAmbiguous: Bool = false, progress: WorkProgress
    ) throws -> Proposal {
        try abilities.require(.changeColumns)
        guard !lookup.taken.isEmpty else {
            throw DataError.refused(tr("Choose the columns to take"))
        }
        let found = try lookup.run(on: rows, keepsNulls: abilities.hasNulls, progress: progress)
        let (count, key) = found.ambiguous
        let ambiguity = trn(
            "%s row has a key with two different answers: “%s”",
            "%s rows have a key with two different answers, such as “%s”", count: count,
            count.grouped, key)
        guard count == 0 || skipsAmbiguous else { throw DataError.refused(ambiguity) }
        let added = try adding(
            lookup.taken.compactMap(lookup.other.column), at: columns.count, with: found.cells,
            from: [lookup.key], of: rows,
            title: tr("Looked up %s", lookup.taken.count.counting(.columns)))
        return Proposal(
            command: added.command,
            summary: tr(
                "Rows with a match: %s. With none: %s. Ambiguous: %s", found.matchCount.grouped,
                found.missCount.grouped, count.grouped),
            outcome: tr(
                "%s. Rows with a match: %s. With none: %s", added.command.title,
                found.matchCount.grouped, found.missCount.grouped),
            findings: added.findings
                + (count > 0
                    ? [
                        Finding(
                            .ambiguous, tr("%s. Nothing is looked up for such a key", ambiguity),
                            column: lookup.key, count: count, example: key)
                    ] : []),
            examples: added.examples)
    }

    /// The new column goes at the end, and holds values. The table has been counted.
    package func computing(_ name: String, as expression: String, progress: WorkProgress) throws
        -> Proposal
    {
        try abilities.require(.changeColumns)
        let records = onlyRecords
        let computed = try ComputedColumn(
            named: name, as: expression, in: records, hasNulls: abilities.hasNulls,
            progress: progress)
        let sample = computed.values.firstRecords(1000).compactMap { computed.values[$0] }
        let column = computed.column.typed(
            by: sample, choice: TypeChoice(column: name, text: computed.column.typeText), number: 1)
        let (ids, steps) = try steps(adding: [column], at: columns.count)
        return Proposal(
            command: EditCommand(
                title: tr("Computed a column"),
                edits: steps + ids.map { .patch(column: $0, computed.values) }, column: ids.first),
            summary: tr(
                "%s will be added, with %s filled", 1.counting(.columns),
                computed.filledCount.counting(.cells)),
            outcome: tr("Computed a column, with %s filled", computed.filledCount.counting(.cells)),
            findings: computed.findings,
            examples: (0..<min(records.rowCount, Proposal.exampleLimit)).map {
                .init(record: records.record(at: $0), old: computed.inputs, new: ids)
            })
    }

    /// Both tables have been counted. The other's columns that have no namesake here are named, and are left out
    /// unless it `addsColumns`.
    package func appending(_ other: any Table, addsColumns: Bool = false, progress: WorkProgress)
        throws -> Proposal
    {
        try abilities.require(.addRows)
        let other = other.onlyRecords
        let appending = NameMatch(
            other, to: self, columns: columnIDs.filter { abilities.lockedColumns[$0] == nil })
        let extra = addsColumns ? appending.unmatched : []
        guard !appending.pairs.isEmpty || !extra.isEmpty else {
            throw DataError.refused(
                tr(
                    "No column of the other table has the name of one here. It has %s",
                    other.labels(of: other.columnIDs)))
        }
        if !extra.isEmpty { try abilities.require(.changeColumns) }
        let numbers = RecordID.blanks(other.rowCount, generation: edits.nextGeneration)
        let cells = try Appending(other, to: self, pairs: appending.pairs).cells(
            for: numbers, extra: extra, keepsNulls: abilities.hasNulls, progress: progress)
        let added = try steps(adding: extra.compactMap(other.column), at: columns.count)
        let filled = appending.pairs.map(\.own) + added.ids
        let (paired, unused) = (Set(filled), addsColumns ? [] : appending.unmatched)
        let empty = columnIDs.filter { !paired.contains($0) }
        let notes = [
            unused.isEmpty
                ? nil
                : tr("Left out, since no column here has its name: %s", other.labels(of: unused)),
            empty.isEmpty
                ? nil
                : tr(
                    "Empty in the new rows, since the other table has no such column: %s",
                    labels(of: empty)),
        ]
        let steps =
            [.insertRows([.init(position: rowCount, numbers: numbers)])] + added.edits
            + zip(filled, cells.values).map(Edit.patch)
        return Proposal(
            command: EditCommand(
                title: tr("Appended %s", numbers.count.counting(.rows)),
                edits: numbers.isEmpty ? [] : steps, selection: RangeSet(numbers.prefix(1))),
            summary: tr("%s will be added at the end", numbers.count.counting(.rows)),
            outcome: tr("Appended %s", numbers.count.counting(.rows)),
            findings: notes.compactMap { $0.map { Finding(.doubt, $0) } } + cells.findings,
            examples: numbers.prefix(Proposal.exampleLimit).map {
                .init(record: RecordID(number: $0), old: [], new: columnIDs + added.ids)
            })
    }

    private static func column(named name: String, holding values: ValueRuns) -> Column {
        Column(name: name).typed(by: values.firstRecords(1000).compactMap { values[$0] }, number: 1)
    }

    private func adding(
        _ new: [Column], at place: Int, with cells: NewCells, from sources: [ColumnID],
        of rows: RowSubset, title: String
    ) throws -> Proposal {
        let (ids, edits) = try steps(adding: new, at: place)
        return Proposal(
            command: EditCommand(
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

    /// A name that is taken gets a number after it. In a table with no header the columns have no names.
    private func steps(adding new: [Column], at place: Int) throws -> (
        ids: [ColumnID], edits: [Edit]
    ) {
        guard !new.isEmpty else { return ([], []) }
        guard columns.count + new.count <= Limits.columns else { throw DataError.tooManyColumns }
        let numbers = RecordID.blanks(new.count, generation: edits.nextGeneration)
        let ids = numbers.map(ColumnID.init(number:))
        var taken = Set(columns.map(\.name))
        let steps = zip(ids, new).flatMap { id, column -> [Edit] in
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
        return (ids, [.insertColumns([.init(position: place, numbers: numbers)])] + steps)
    }
}

extension Table {
    fileprivate func labels(of columns: [ColumnID]) -> String {
        let shown = columns.prefix(100).map(label).joined(separator: ", ")
        return columns.count > 100
            ? tr("%s and %s more", shown, (columns.count - 100).grouped) : shown
    }
}
