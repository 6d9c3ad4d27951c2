import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables
import Translation

extension EditedTable {
    /// The command that puts all the records, shown or not, in the order of a query's groups and sorting.
    package func adoptingOrder(of query: Query, progress: WorkProgress) throws -> EditCommand {
        try abilities.require(.moveRows)
        guard rowCount <= Limits.reorderedRows else {
            throw DataError.refused(
                tr(
                    "Rowan reorders at most %s in a file. Export the sorted rows instead",
                    Limits.reorderedRows.counting(.rows))
            )
        }
        guard extent.isExact else {
            throw DataError.refused(tr("The file has not been read to its end"))
        }
        var runs = try recordRuns(inOrderOf: query, progress: progress)
        runs.extend(with: stored.rowCount..<RecordID.storedLimit)
        return EditCommand(
            title: tr("Reordered the rows"),
            edits: runs == edits.rows.runs ? [] : [.arrangeRows(IdentityOrder(runs))])
    }
}
