import RowanPlans
import RowanTables
import Translation

/// A part of a query, in words, and how to take it away.
package struct QueryChip {
    package enum Kind: Equatable {
        case narrowing, hiddenColumns
        case order(by: ColumnID)
    }

    package let title: String
    package var kind: Kind = .narrowing
    package let remove: (inout Query) -> Void
}

extension Query {
    /// What narrows the rows, in words.
    package func conditionTexts(in table: any Table) -> [String] {
        var narrowing = self
        narrowing.sort = []
        narrowing.columns = nil
        return (search.map { [tr("Rows with “%s”", $0.pattern.text.shortened(to: 40))] } ?? [])
            + narrowing.chips(in: table, showingAll: nil).map(\.title)
    }

    /// All but the search and the sections, which show themselves. `allColumns` is what
    /// `columns` becomes when none is hidden.
    func chips(in table: any Table, showingAll allColumns: [ColumnID]?, isSorted: Bool = true)
        -> [QueryChip]
    {
        var chips = filters.map { filter in
            QueryChip(title: "\(table.shortTitle(of: filter.column)) \(filter.test.wording)") {
                $0.filters.removeAll { $0 == filter }
            }
        }
        chips += clauses.map { clause in
            QueryChip(title: clause.wording(naming: table.shortTitle).shortened(to: 120)) {
                $0.clauses.removeAll { $0 == clause }
            }
        }
        if let records { chips.append(QueryChip(title: records.title) { $0.records = nil }) }
        chips += sort.enumerated().map { place, key in
            let title = table.shortTitle(of: key.column) + (key.isDescending ? " ▼" : " ▲")
            let first = isSorted ? tr("Sorted by %s", title) : tr("Sorting by %s", title)
            return QueryChip(
                title: place == 0 ? first : tr("then %s", title), kind: .order(by: key.column)
            ) {
                $0.sort.removeAll { $0 == key }
            }
        }
        if case let hidden = table.columns.count - shownColumns(in: table).count, hidden > 0 {
            chips.append(
                QueryChip(title: tr("%s hidden", hidden.counting(.columns)), kind: .hiddenColumns) {
                    $0.columns = allColumns
                })
        }
        if offset > 0 {
            chips.append(
                QueryChip(title: tr("Without the first %s", offset.grouped)) { $0.offset = 0 })
        }
        if let limit {
            chips.append(
                QueryChip(title: tr("At most %s", limit.counting(.rows))) { $0.limit = nil })
        }
        return chips
    }
}

extension Filter.Test {
    /// The one value that it lets through, or else its wording.
    var value: String {
        if case .compares(.equal, let value) = self { return value.shortened(to: 30) }
        guard case .isAmong(let values, false) = self, values.count == 1, let only = values.first
        else { return wording }
        return only.isEmpty
            ? tr("(Empty)") : String(decoding: only, as: UTF8.self).shortened(to: 30)
    }
}
