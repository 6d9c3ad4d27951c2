import RowanTables

extension EditedTable {
    /// The table with its new names also in the first row of each header that comes again. Left as they were, those rows
    /// would be read as records, or as the start of another table, once it is saved.
    package var withNamesInRepeatedHeaders: EditedTable {
        let firstRows = nonRecords[.repeatedHeader].ranges.map { $0.prefix(1) }
        guard !firstRows.isEmpty, !edits.names.isEmpty else { return self }
        var named = edits
        named.apply(
            edits.names.map { column, name in
                .set(column: column, firstRows.map { ValueRun($0, Field(name)) })
            })
        return withEdits(named)
    }

}
