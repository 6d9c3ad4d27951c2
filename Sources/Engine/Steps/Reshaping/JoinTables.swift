import RowanExecution
import RowanTables
import Translation

/// Gives a row for each pair of rows of two tables that have the same key, in this table's order. It adds the other's columns but its keys.
package struct JoinTables: Step {
    /// Which rows are kept. The raw values are as `--keep` spells them.
    package enum Kind: String, Codable, CaseIterable, Sendable {
        case matched
        /// Also our rows that have no match.
        case ours
        /// Also theirs that have none, at the end.
        case all
        /// Only our rows that have no match, with no further columns.
        case unmatched
    }

    package static let name: String = "join"
    package var other: TableRef
    package var keys: [KeyPair]
    package var keep: Kind
    package var matching: Matching

    package init(
        with other: TableRef, on keys: [KeyPair], keep: Kind, matching: Matching = Matching()
    ) {
        self.other = other
        self.keys = keys
        self.keep = keep
        self.matching = matching
    }

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? {
        let name = other.title.excerpt
        let columns = table.labels(of: keys.map(\.column))
        return
            (keep == .unmatched
            ? tr("Keep the rows that are not in “%s”, by %s", name, columns)
            : tr("Join with “%s” by %s", name, columns)) + matching.wording
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = try context.countedTable().onlyRecords
        let progress = context.progress
        let theirs = try other.open(progress: progress.part(0, 0)).table.onlyRecords
        let pairing = try KeyPairing(
            keys, of: RowSubset(table, scanning: .range(0..<table.rowCount)), and: theirs,
            matching: matching, progress: progress.part(0, 0.2))
        let join = try JoinedRows(
            pairing, keep: keep, missing: context.table.abilities.hasNulls ? .null : .text,
            progress: progress.part(0.2, 0.9))
        let misses = join.misses
        var proposal = Proposal(
            reshaping: table, into: join.table, title: tr("Joined with “%s”", other.title.excerpt))
        let matchCount = table.rowCount - misses.own.count
        let counts = tr(
            "Rows with a match: %s. With none: %s. Rows of the other table with none: %s",
            matchCount.grouped,
            misses.own.count.grouped, misses.other.count.grouped)
        // The findings give the misses, unless those are the result.
        proposal.summary +=
            ". " + (keep == .unmatched ? counts : tr("Rows with a match: %s", matchCount.grouped))
        proposal.outcome += ". " + counts
        proposal.similarMatches = pairing.similarMatches
        proposal.findings = try other.findings() + pairing.findings
        if !misses.own.isEmpty, keep != .unmatched {
            let count = misses.own.count
            let examples = try Self.examples(of: misses.own, in: pairing.own)
            proposal.findings.append(
                Finding(
                    .unmatched,
                    trn(
                        "%s row has no match: %s", "%s rows have no match, such as %s",
                        count: count, count.grouped, examples), count: count))
        }
        proposal.findings += try pairing.looseFindings(
            forMisses: misses.own, progress: progress.part(0.9, 1))
        if !misses.other.isEmpty, keep != .unmatched {
            let count = misses.other.count
            let examples = try Self.examples(of: misses.other, in: pairing.other)
            proposal.findings.append(
                Finding(
                    .note,
                    trn(
                        "%s row of the other table has no match: %s",
                        "%s rows of the other table have no match, such as %s", count: count,
                        count.grouped, examples), count: count))
        }
        // Where nearly all rows pair off, as with a bank's and a ledger's, the few that share a match may be there twice by mistake.
        if case let count = join.sharingCount, count > 0, count * 10 <= matchCount {
            let message = trn(
                "%s row has the same match as an earlier one. To pair rows one to one, compare the tables",
                "%s rows have the same match as earlier ones. To pair rows one to one, compare the tables",
                count: count, count.grouped)
            proposal.findings.append(Finding(.note, message, count: count))
        }
        if case let count = join.repeatedCount, count > 0 {
            proposal.findings.append(
                Finding(
                    .doubt,
                    trn(
                        "%s row has several matches, and comes once for each",
                        "%s rows have several matches, and come once for each", count: count,
                        count.grouped), count: count))
        }
        return proposal
    }

    /// The first few different keys of some rows.
    private static func examples(of rows: RowList, in side: KeyPairing.Side) throws -> String {
        var texts: [String] = []
        try side.table.forEach(of: rows.prefix(30)) { row, batch in
            let text = batch.withCells { side.text(ofRow: row, in: $0) }.nonEmpty ?? tr("(Empty)")
            if texts.count < 6, !texts.contains(text) { texts.append(text) }
        }
        return texts.listed(atMost: 6)
    }
}
