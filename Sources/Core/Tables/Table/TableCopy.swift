/// Another table's cells as they are now, with none of its identities, keys or capabilities. It reads that table,
/// and takes no memory of its own.
package struct TableCopy: Table {
    package let schema: Schema
    private let table: any Table

    package init(of table: any Table) {
        self.table = table
        let columns = table.columns.map { old in
            var column = Column(name: old.name, type: old.type)
            column.spelling = old.spelling
            return column
        }
        schema = Schema(columns, hasHeader: table.schema.hasHeader, encoding: table.schema.encoding)
    }

    package var extent: Extent { table.extent }

    package func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try table.read(
            rows,
            columns: ColumnSet(
                columns.ids?.map { table.columnIDs[$0.number] }, cellLimit: columns.cellLimit))
    }
}
