import RowanTables

/// A query's groups as a table of their own: each value, and how many of the matches have it.
struct GroupCountTable: Table {
    private static let rowsPerBatch = 1024

    let schema: Schema
    private let groups: Ordering.Groups

    /// `grouped` describes the first column.
    init(_ grouped: Column, groups: Ordering.Groups) {
        schema = Schema([grouped, Column(name: "count", declaredType: .integer)])
        self.groups = groups
    }

    var extent: Extent { .exactly(groups.counts.count) }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        var builder = RecordBatch.Builder(firstRow: rows.lowerBound, cellLimit: columns.cellLimit)
        for rank in rows.prefix(Self.rowsPerBatch).map(groups.rank) {
            groups.counts.values.withValue(rank) { builder.append($0) }
            try builder.endCell()
            try builder.addCell(String(groups.counts.rowCount(at: rank)))
            builder.endRecord()
        }
        return builder.batch
    }
}
