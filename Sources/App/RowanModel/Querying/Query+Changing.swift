import RowanPlans
import RowanTables

extension Query {
    /// What a click on a title does: ascending, then descending, then not at all.
    package mutating func cycleSort(by column: ColumnID, isExtending: Bool) {
        let old = sort.first { $0.column == column }
        if !isExtending, sort.count > 1 || old == nil {
            sort = [SortColumn(column)]
        } else if old == nil {
            sort.append(SortColumn(column))
        } else {
            sort = sort.compactMap {
                $0 != old ? $0 : $0.isDescending ? nil : SortColumn(column, isDescending: true)
            }
        }
    }

    /// A list of values, or a bar's range, takes the place of the column's earlier one.
    mutating func add(_ filter: Filter) {
        filters.removeAll { old in
            switch (old.test, filter.test) {
            case (.isAmong, .isAmong), (.isWithin, .isWithin): old.column == filter.column
            default: old == filter
            }
        }
        if case .isAmong(let values, _) = filter.test, values.isEmpty { return }
        filters.append(filter)
    }

    /// Takes away what the chips stand for, but for hidden columns.
    package mutating func clearFiltersAndOrder() {
        filters = []
        expression = nil
        records = nil
        sort = []
        offset = 0
        limit = nil
    }

    /// Without what is about a column that has gone, or a filter that no longer suits its column's type.
    func fitted(to table: any Table) -> Query {
        var query = mappingColumns { table.place(of: $0) == nil ? nil : $0 }
        query.filters.removeAll { (try? Query(filter: $0).check(against: table)) == nil }
        query.clauses.removeAll { clause in
            var alone = Query()
            alone.expression = clause
            return (try? alone.check(against: table)) == nil
        }
        return query
    }

    /// Whether a filter or the search has been taken away.
    func isLooser(than old: Query) -> Bool {
        filters.count < old.filters.count || expression != old.expression
            || search == nil && old.search != nil
            || records == nil && old.records != nil
    }
}
