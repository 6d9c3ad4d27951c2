import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Adds last columns from the row of another table that has the same key.
package struct LookUp: Step {
    package static let name: String = "lookup"

    package var key: ColumnID
    package var other: TableRef
    /// The other table's columns, as `[Column].index(of:)` takes them.
    package var otherKey: String
    package var taken: [String]
    /// Whether a key with two different answers gets none. Otherwise the step is refused.
    package var skipsAmbiguous: Bool

    package init(
        _ key: ColumnID, in other: TableRef, by otherKey: String, taking taken: [String],
        skipsAmbiguous: Bool = false
    ) {
        self.key = key
        self.other = other
        self.otherKey = otherKey
        self.taken = taken
        self.skipsAmbiguous = skipsAmbiguous
    }

    package var isRowByRow: Bool { true }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.table.abilities.require(.changeColumns)
        let rows = try context.rows()
        let table = context.table
        guard !taken.isEmpty else {
            throw DataError.refused(tr("Choose the columns to take"))
        }
        let theirs = try other.open(progress: context.progress.part(0, 0)).table
        let lookup = try KeyLookup(
            key, in: theirs, by: theirs.column(named: otherKey),
            taking: taken.map(theirs.column(named:)))
        let found = try lookup.run(
            on: rows, keepsNulls: table.abilities.hasNulls, progress: context.progress)
        let (count, example) = found.ambiguous
        let ambiguity = trn(
            "%s row has a key with two different answers: “%s”",
            "%s rows have a key with two different answers, such as “%s”", count: count,
            count.grouped, example)
        guard count == 0 || skipsAmbiguous else { throw DataError.refused(ambiguity) }
        let added = try context.addColumns(
            lookup.taken.compactMap(lookup.other.column), at: table.columns.count,
            with: found.cells,
            from: [lookup.key], of: rows,
            title: tr("Looked up %s", lookup.taken.count.counting(.columns)))
        return Proposal(
            added.command,
            summary: tr(
                "Rows with a match: %s. With none: %s. Ambiguous: %s", found.matchCount.grouped,
                found.missCount.grouped, count.grouped),
            outcome: tr(
                "%s. Rows with a match: %s. With none: %s", added.command.title,
                found.matchCount.grouped, found.missCount.grouped),
            findings: try other.findings() + added.findings
                + (count > 0
                    ? [
                        Finding(
                            .ambiguous, tr("%s. Nothing is looked up for such a key", ambiguity),
                            column: lookup.key, count: count, example: example)
                    ] : []),
            examples: added.examples)
    }
}
