import RowanEdits
import RowanSQL
import RowanSupport

extension TableSource {
    /// The table as a query sees it, with these edits.
    package func sqlTable(schema: String? = nil, named name: String, edits: Edits = Edits())
        -> SQLTable
    {
        SQLTable(schema: schema, name: name) { [self] in try opened(with: edits, progress: $0) }
    }

    /// Another table of the same file, as it is saved. It is opened only if a query names it.
    package func sqlTable(schema: String?, forTable table: String) -> SQLTable {
        SQLTable(schema: schema, name: table) { [self] progress in
            try opening(table: table).opened(with: Edits(), progress: progress)
        }
    }

    private func opened(with edits: Edits, progress: WorkProgress) throws -> SQLTable.Opened {
        let whole = try table(with: edits).whenCounted(progress: progress)
        return SQLTable.Opened(
            whole.onlyRecords, hasNulls: hasNulls,
            findings: status.warnings.filter { $0.kind != .otherTables })
    }
}
