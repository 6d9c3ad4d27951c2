import Records

extension Query {
    /// What a click on a title does: ascending, then descending, then not at all.
    mutating func cycleSort(by column: Int, isExtending: Bool) {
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
}
