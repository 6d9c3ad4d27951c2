import Translation

extension EditedTable {
    /// The command that puts all the records, shown or not, in the order of a query's groups and sorting.
    package func adoptingOrder(of query: Query, progress: WorkProgress) throws -> EditCommand {
        try document.abilities.require(.moveRows)
        guard rowCount <= Limits.reorderedRows else {
            throw RecordsError.refused(
                tr(
                    "Rowan reorders at most %s in a file. Export the sorted rows instead",
                    Limits.reorderedRows.counting(.rows))
            )
        }
        guard stored.phase == .complete else {
            throw RecordsError.refused(tr("The file has not been read to its end"))
        }
        let all = Excerpt(self, rows: .range(0..<rowCount))
        let ordering = try Ordering(
            for: query, in: all.table, ascending: .range(0..<rowCount), start: all.rows,
            progress: progress)
        var runs: [Range<Int>] = []
        for position in 0..<rowCount {
            let number = all.table.record(at: ordering.row(at: position)).number
            runs.extend(with: number..<number + 1)
        }
        runs.extend(with: stored.rowCount..<RecordID.storedLimit)
        return EditCommand(
            title: tr("Reordered the rows"),
            edits: runs == edits.rows.runs ? [] : [.arrangeRows(IdentityOrder(runs))])
    }
}
