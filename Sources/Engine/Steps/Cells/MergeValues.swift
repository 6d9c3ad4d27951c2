import RowanExecution
import RowanSupport
import RowanTables
import Translation

/// Replaces each of some values of a column with another.
package struct MergeValues: Step {
    package static let name: String = "merge-values"

    package var column: ColumnID
    /// Nil to give every group of similar values its commonest spelling.
    package var replacements: [String: String]?
    /// The values that the user has seen, and left as they are. With these, it tells of any further groups.
    package var declined: [String]?

    package init(in column: ColumnID, _ replacements: [String: String]?, declined: [String]? = nil)
    {
        self.column = column
        self.replacements = replacements
        self.declined = declined
    }

    package var isRowByRow: Bool { replacements != nil && declined == nil }

    package func wording(in table: any Table) -> String? {
        tr("Merge the similar values of %s", table.label(of: column))
    }

    package func propose(in context: StepContext) throws -> Proposal {
        let area = CellArea(columns: [column], rows: try context.rows())
        let matches =
            try isRowByRow ? [] : matches(among: area.rows, progress: context.progress.part(0, 0))
        let replacements =
            replacements ?? Dictionary(matches.map { ($0.value, $0.match) }) { first, _ in first }
        var matching = Matching(.similar)
        matching.approved = self.replacements
        var proposal = try context.changeCells(in: [area]) {
            tr("Merged the values of %s", $0)
        } newCells: {
            _, rows, progress in
            try NewCells.rewriting([column], of: rows, progress: progress) { _ in
                var old = ValueTable()
                var new = [[UInt8]]()
                for (text, replacement) in replacements
                where Array(text.utf8).withComposed({ old.number(of: $0) }) == new.count {
                    new.append(Array(replacement.utf8))
                }
                let scratch = Scratch()
                return { cell, _ in
                    cell.withComposed(old.knownNumber).map { scratch.keep(new[$0]) } ?? cell
                }
            }
        }
        if self.replacements == nil {
            proposal.settledStep = MergeValues(in: column, replacements, declined: [])
        }
        proposal.findings += matches.findings(under: matching)
        return proposal
    }

    /// The values that have no replacement, each with the spelling that its group keeps.
    private func matches(among rows: RowSubset, progress: WorkProgress) throws -> [SimilarMatch] {
        let seen = Set(declined ?? [])
        return try SimilarValues.groups(in: column, of: rows, progress: progress).flatMap { group in
            let kept =
                group.values.lazy.compactMap { replacements?[$0.text] }.first
                ?? group.values[0].text
            let isDeclined = group.values.allSatisfy { seen.contains($0.text) }
            return group.values.filter {
                $0.bytes != Array(kept.utf8) && replacements?[$0.text] == nil
            }.map {
                SimilarMatch(
                    value: $0.text, match: kept, rowCount: $0.rowCount,
                    verdict: isDeclined || seen.contains($0.text) && seen.contains(kept)
                        ? .declined : .new)
            }
        }
    }
}
