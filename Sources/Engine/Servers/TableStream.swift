import RowanPlans
import RowanTables

/// Rows of a table under the table's own columns, whatever the server calls those of its answer.
///
/// Sendable because a stream is used by one thread at a time.
final class TableStream: RowStream, @unchecked Sendable {
    let columns: [Column]
    private let produce: () throws -> RecordBatch?

    init(_ stream: any RowStream, columns: [Column]) {
        self.columns = columns
        produce = stream.next
    }

    /// The first of some rows that are at hand.
    init(_ batches: [RecordBatch], limit: Int, columns: [Column]) throws {
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        for batch in batches {
            for row in batch.rows where builder.batch.rows.count < limit {
                try builder.copyRecord(of: batch, row: row, cellCount: columns.count)
            }
        }
        var rest = [builder.batch].filter { !$0.rows.isEmpty }
        self.columns = columns
        produce = { rest.popLast() }
    }

    func next() throws -> RecordBatch? { try produce() }
}
