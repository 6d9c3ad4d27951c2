import RowanPlans
import RowanTables

extension Filter {
    /// What to ask an index for. Nil if no range of stored values is sure to hold all that pass.
    package func soughtValues(in column: Column) -> SoughtValues? {
        guard case .compares(let comparison, let text) = test else { return nil }
        return (try? Operand(text, in: column, needsOrder: comparison != .equal))?.soughtValues(
            for: comparison, in: column)
    }

    /// Those of some rows of a batch whose cells at `place` pass. Nil if any of them deserves a finding.
    package func passing(_ rows: [Int], in batch: RecordBatch, at place: Int, readAs column: Column)
        throws -> [Int]?
    {
        let table = BatchTable(batch, schema: Schema(Array(repeating: column, count: place + 1)))
        let judge = try RowTest(Filter(ColumnID(place: place), test), in: table)
        var rows = rows
        try batch.withCells { try judge.narrow(&rows, $0) }
        return judge.takeDoubtfulRows().isEmpty ? rows : nil
    }
}

extension Table {
    /// Rows among which are all that pass the filters, if an index can tell.
    func candidateRows(for filters: [Filter]) throws -> RangeSet<Int>? {
        let versioned = self as? any VersionedTable
        guard unedited.extent.isExact, let index = executor else { return nil }
        for filter in filters {
            guard let place = filter.column.storedPlace,
                let values = column(filter.column).flatMap(filter.soughtValues),
                var numbers = try index.candidateRows(withAnyOf: values, inColumn: place)
            else { continue }
            // The index knows nothing of edits. A new record that has none in this column is empty there.
            if let edited = versioned?.editedValues(in: filter.column) {
                numbers.formUnion(edited.changes(since: ValueRuns()).numbers)
            }
            return rows(of: numbers)
        }
        return nil
    }
}
