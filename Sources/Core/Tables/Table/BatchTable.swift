/// A table that is one batch in memory, whose rows count from 0.
package struct BatchTable: Table {
    package let schema: Schema
    private let batch: RecordBatch

    package init(_ batch: RecordBatch, schema: Schema) {
        self.batch = batch
        self.schema = schema
    }

    package var extent: Extent { .exactly(batch.rows.count) }

    package func read(_ rows: Range<Int>, columns: ColumnSet) -> RecordBatch { batch }
}
