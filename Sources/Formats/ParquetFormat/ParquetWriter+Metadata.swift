import RowanSQL
import RowanSupport

// What a new file takes over from the footer of the old one.
extension ParquetWriter {
    /// What the old file's footer says that is still true of the columns. Nil if there is no old file.
    func keptMetadata(in database: DuckDB, progress: WorkProgress) throws
        -> ParquetMetadata?
    {
        guard let original else { return nil }
        _ = try original.source()
        var metadata = try ParquetMetadata(
            of: original.file.sharedPath, in: database, progress: progress)
        let kept = parts.compactMap { part in
            part.leaf.flatMap {
                part.type != nil && part.column.name == $0.path.joined(separator: ".") ? $0 : nil
            }
        }
        metadata.keepColumns(Set(kept.map { $0.path[0] }))
        if kept.count != parts.count { metadata.forgetTypeOfNames() }
        // Arrow's schema may fix the length of a list.
        let hasNewLists = parts.contains {
            $0.copiesCells && (!$0.edits.isEmpty || !export.table.order.isUnchanged)
        }
        if kept.count != parts.count || kept.map(\.path) != original.leaves.map(\.path)
            || kept.contains(where: \.isRetyped) || hasNewLists
        {
            metadata.forgetSchemas()
        }
        if parts.contains(where: { $0.column.type == .text && !$0.edits.isEmpty }) {
            metadata.forgetListedTexts()
        }
        return metadata
    }

    /// Whether the rows are others than the old file's, or in another order.
    func hasMovedRows(in staged: StagedTable, with database: DuckDB, progress: WorkProgress)
        throws -> Bool
    {
        let test =
            "\(SQLText.identifier(StagedTable.positionName)) IS DISTINCT FROM \(StagedTable.storedRowName)"
        return try export.rowCount != original?.rowCount
            || !database.rows(
                of: "SELECT 1 FROM \(staged.source) WHERE \(test) LIMIT 1", progress: progress
            ).isEmpty
    }

    /// What to call the column for the labels of the rows. Pandas has its own name for those that cannot have theirs.
    func fieldName(of index: ParquetMetadata.RangeIndex) -> String {
        let taken = Set(parts.flatMap { [$0.column.name, $0.leaf?.path[0] ?? ""] })
        let names =
            [index.name].compactMap(\.self) + (0...taken.count).map { "__index_level_\($0)__" }
        return names.first { !taken.contains($0) } ?? ""
    }
}
