import RowanPlans
import RowanSupport
import RowanTables

/// Puts a condition to one record at a time, as a view does while it draws. It is for one thread.
package final class RecordTest {
    /// Those whose cells it needs, in the order in which it takes them.
    package let columns: [ColumnID]
    private let expression: Expression
    private var tests: [RowTest] = []

    package init(_ expression: Expression, in table: any Table) throws {
        let columns = expression.columns.map { Set($0).sorted() } ?? table.columnIDs
        let narrow = BatchTable(
            RecordBatch(firstRow: 0),
            schema: Schema(try columns.map { table.columns[try table.requirePlace(of: $0)] }))
        self.columns = columns
        self.expression =
            expression.mappingColumns { columns.firstIndex(of: $0).map(ColumnID.init(place:)) }
            ?? .any([])
        var query = Query()
        query.expression = self.expression
        tests = try query.tests(in: narrow).map(\.test)
    }

    package func passes(_ fields: [Field]) throws -> Bool {

        var rows = [0]
        var leaf = 0
        try RecordBatch(fields).withCells { cells in
            try expression.narrow(&rows, from: &leaf) { leaf, rows in
                try tests[leaf].narrow(&rows, cells)
                _ = tests[leaf].takeDoubtfulRows()
            }
        }
        return !rows.isEmpty
    }
}
