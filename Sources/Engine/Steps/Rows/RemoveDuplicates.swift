import RowanEdits
import RowanTables
import Translation

/// Removes all but the first of the records that have the same texts in some columns.
package struct RemoveDuplicates: Step {
    package static let name: String = "dedupe"

    package var columns: [ColumnID]

    package var matching: Matching

    package init(by columns: [ColumnID], matching: Matching = Matching()) {
        self.columns = columns
        self.matching = matching
    }

    package func wording(in table: any Table) -> String? {
        tr("Remove duplicates by %s", table.labels(of: columns)) + matching.wording
    }

    package func propose(in context: StepContext) throws -> Proposal {
        try context.table.abilities.require(.addRows)
        let rows = try context.rows()
        let table = context.table
        let found = try Duplicates(
            by: columns, among: rows, of: table, matching: matching, progress: context.progress)
        let count = found.repeatCount
        let empty = found.emptyRepeatCount
        let note = trn(
            "%s of the rows that are removed is empty in the columns that were compared",
            "%s of the rows that are removed are empty in the columns that were compared",
            count: empty, empty.grouped)
        let title = trn(
            "Removed %s duplicate", "Removed %s duplicates", count: count, count.grouped)
        let isPartly = empty > 0 && columns.count < table.columns.count
        var proposal = Proposal(
            EditCommand(
                title: title,
                edits: count == 0 ? [] : [.removeRows(found.repeats)]),
            summary: count == 0
                ? tr("No row is a duplicate")
                : tr("%s will be removed. The first of each kind stays", count.counting(.rows)),

            findings: found.findings + (isPartly ? [Finding(.doubt, note, count: empty)] : []),
            examples: found.repeats.ranges.joined().prefix(Proposal.exampleLimit).map {
                .init(record: RecordID(number: $0), old: columns, new: [])
            })
        proposal.similarMatches = found.similarMatches
        return proposal
    }
}
