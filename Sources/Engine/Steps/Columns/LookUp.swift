import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Adds last columns from the row of another table that has the same key.
package struct LookUp: Step {
    package static let name: String = "lookup"

    package var other: TableRef
    package var keys: [KeyPair]
    /// The other table's columns, as `[Column].index(of:)` takes them.
    package var taken: [String]
    package var matching: Matching
    /// Whether a key with two different answers gets none. Otherwise the step is refused.
    package var skipsAmbiguous: Bool

    package init(
        in other: TableRef, on keys: [KeyPair], taking taken: [String],
        matching: Matching = Matching(), skipsAmbiguous: Bool = false
    ) {
        self.other = other
        self.keys = keys
        self.matching = matching
        self.taken = taken
        self.skipsAmbiguous = skipsAmbiguous
    }

    package var isRowByRow: Bool { matching.mode != .similar }

    package func wording(in table: any Table) -> String? {
        tr(
            "Look up %s in “%s” by %s", taken.listed(), other.title.excerpt,
            table.labels(of: keys.map(\.column))) + matching.wording
    }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.table.abilities.require(.addColumns)
        let rows = try context.rows()
        let table = context.table
        guard !taken.isEmpty else {
            throw DataError.refused(tr("Choose the columns to take"))
        }
        let theirs = try other.open(progress: context.progress.part(0, 0)).table.onlyRecords
        let lookup = try KeyLookup(
            pairing: KeyPairing(
                keys, of: rows, and: theirs, matching: matching,
                progress: context.progress.part(0, 0)),
            taken: taken.map(theirs.column(ofOtherTable:)))
        let found = try lookup.run(
            on: rows, keepsNulls: table.abilities.hasNulls, progress: context.progress)
        let (count, example) = found.ambiguous
        let ambiguity = trn(
            "%s row has a key with two different answers: “%s”",
            "%s rows have a key with two different answers, such as “%s”", count: count,
            count.grouped, example)
        guard count == 0 || skipsAmbiguous else { throw DataError.refused(ambiguity) }
        let added = try context.addColumns(
            lookup.taken.compactMap(theirs.column), at: table.columns.count,
            with: found.cells,
            from: keys.map(\.column), of: rows,
            title: tr("Looked up %s", lookup.taken.count.counting(.columns)))
        var proposal = Proposal(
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
                            column: keys[0].column, count: count, example: example)
                    ] : []),
            examples: added.examples)
        proposal.similarMatches = lookup.pairing.similarMatches
        return proposal
    }
}
