import RowanEdits
import RowanPlans
import RowanSupport
import Translation

extension EditedTable {
    /// The command that replaces every match in these records, in the columns that can be edited.
    package func replacing(
        _ search: Search, with replacement: String, in records: RangeSet<Int>,
        progress: WorkProgress
    ) throws -> EditCommand {
        try search.column.map(abilities.requireEditable) ?? abilities.require(.setCells)
        let editable =
            search.column.map { [$0] } ?? columnIDs.filter { abilities.lockedColumns[$0] == nil }
        let found = try Replacements(
            of: search, with: replacement, in: self, records: records, columns: editable,
            progress: progress
        ).cellsByColumn
        let steps = found.map(Edit.patch)
        let count = found.values.reduce(0) { $0 + $1.cellCount }
        return EditCommand(
            title: tr("Replaced matches in %s", count.counting(.cells)), edits: steps)
    }
}
