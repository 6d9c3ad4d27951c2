import RowanTables

extension EditedTable {
    /// A table of only some of its records, with their identities and edits. It is complete even while this one is being counted,
    /// and shares no cache with it.
    package func excerpt(of records: [RecordID]) -> EditedTable {
        let runs = records.filter { row(of: $0) != nil }.map { $0.number..<$0.number + 1 }
        return EditedTable(
            CountedRows(table: stored),
            edits: edits.withRows(IdentityOrder(runs + [stored.rowCount..<RecordID.storedLimit])),
            abilities: abilities)
    }

    /// The same without its stale results, which take long to work out after each of many edits.
    package var ignoringFormulas: EditedTable {
        EditedTable(CountedRows(table: stored), edits: edits, abilities: abilities)
    }
}

/// A table as if it ended with the rows that have been counted, and with no capabilities.
private struct CountedRows: Table {
    let table: any Table

    var schema: Schema { table.schema }
    var nonRecords: NonRecords { table.nonRecords }
    var extent: Extent { .exactly(table.rowCount) }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        // Only a few rows are wanted, and a source that is asked for many may take long to read them.
        try table.read(rows.prefix(64), columns: columns)
    }
}
