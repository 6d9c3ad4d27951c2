import RowanPlans
import RowanTables

extension Filter {
    /// What to ask an index for. Nil if no range of stored values is sure to hold all that pass.
    package func soughtValues(in column: Column) -> SoughtValues? {
        guard case .compares(let comparison, let text) = test else { return nil }
        return (try? Operand(text, in: column, needsOrder: comparison != .equal))?.soughtValues(
            for: comparison, in: column)
    }
}

extension Table {
    /// Rows among which are all that pass the filters, if an index can tell.
    func rowsInQuestion(for filters: [Filter]) throws -> RangeSet<Int>? {
        let versioned = self as? any VersionedTable
        let stored = versioned?.stored ?? self
        guard stored.extent.isExact, let index = stored.capability((any IndexSeeking).self) else {
            return nil
        }
        for filter in filters {
            guard let place = filter.column.storedPlace,
                let values = column(filter.column).flatMap(filter.soughtValues),
                var numbers = try index.rows(withAnyOf: values, inColumn: place)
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
