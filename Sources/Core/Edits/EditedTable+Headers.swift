import RowanSupport
import RowanTables
import Translation

extension EditedTable {
    /// Throws unless each new column has a name of its own, for a format that stores cells under their columns' names.
    package func requireNamesForNewColumns(mindingCase: Bool = true) throws {
        for (id, new) in zip(columnIDs, columns) where id.storedPlace == nil {
            guard !new.name.isEmpty else {
                throw DataError.refused(tr("In this format a column needs a name"))
            }
            let isTaken = zip(columnIDs, columns).contains { other, column in
                other != id
                    && (column.name == new.name
                        || column.keyPath.count > 1 && column.keyPath[0] == new.name
                        || !mindingCase && column.name.lowercased() == new.name.lowercased())
            }
            guard !isTaken else {
                throw DataError.refused(tr("The name “%s” is taken", new.name.excerpt))
            }
        }
    }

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
