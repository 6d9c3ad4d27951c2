import RowanTables

/// Which records are shown, in what order, and which of their columns. It changes nothing in the
/// file.
package struct Query: Equatable, Sendable {
    package var search: Search?
    package var filters: [Filter] = []
    /// A further condition, for what the search and a list of filters cannot say.
    package var expression: Expression?
    /// With these, no other record is shown.
    package var records: RecordChoice?
    /// Later columns only break the ties of earlier ones.
    package var sort: [SortColumn] = []
    package var group: GroupColumn?
    /// Nil for all of them.
    package var columns: [ColumnID]?
    package var offset: Int = 0
    package var limit: Int?

    package init(search: Search? = nil, filter: Filter? = nil) {
        self.search = search
        filters = filter.map { [$0] } ?? []
    }

    package var isNarrowing: Bool {
        search != nil || !filters.isEmpty || expression != nil || records != nil
    }

    /// What a record has to meet, in the order in which it is best tested.
    package var conditions: [Expression] {
        filters.map(Expression.passes)
            + [expression, search.map(Expression.finds)].compactMap { $0 }
    }
    /// The parts of `expression` that must all hold.
    package var clauses: [Expression] {
        get {
            if case .all(let parts) = expression { parts } else { expression.map { [$0] } ?? [] }
        }
        set { expression = newValue.count > 1 ? .all(newValue) : newValue.first }
    }

    /// Lets through the rows that pass a filter as well as those that meet one of its conditions.
    package mutating func add(_ filter: Filter, asAlternativeTo condition: Expression) {
        remove(condition)
        let others = if case .any(let parts) = condition { parts } else { [condition] }
        clauses.append(.any(others + [.passes(filter)]))
    }

    package mutating func remove(_ condition: Expression) {
        filters.removeAll { .passes($0) == condition }
        clauses.removeAll { $0 == condition }
    }

    package var isOrdering: Bool { !sort.isEmpty || group != nil }
    /// Its sorting and its groups alone.
    package var ordering: Query {
        var query = Query()
        query.sort = sort
        query.group = group
        return query
    }

    /// Its conditions alone.
    package var matching: Query {
        var query = Query(search: search)
        query.filters = filters
        query.expression = expression
        return query
    }

    /// Without what has no say in which records are shown.
    package var withoutPresentation: Query {
        var query = self
        query.columns = nil
        guard offset == 0, limit == nil else { return query }
        query.sort = []
        query.group = nil
        return query
    }

    /// Whether both let the same records through, before any offset or limit.
    package func selectsSameRows(as other: Query) -> Bool {
        conditions == other.conditions && records == other.records
    }

    /// Whether it shows all the rows in the table's order.
    package var isPlain: Bool { !isNarrowing && !isOrdering && offset == 0 && limit == nil }

    /// The part of so many rows that the offset and the limit leave.
    package func slice(of count: Int) -> Range<Int> {
        (0..<count).dropFirst(offset).prefix(limit ?? count)
    }

    /// The places in the table of the columns that are shown.
    package func shownColumns(in table: any Table) -> [Int] {
        columns?.compactMap(table.place) ?? Array(table.columns.indices)
    }

    /// Returns the query for other columns. The parts whose column is mapped to nil are left out.
    package func mappingColumns(_ map: (ColumnID) -> ColumnID?) -> Query {
        var query = self
        query.search?.column = search?.column.flatMap(map)
        query.filters = filters.compactMap { filter in
            map(filter.column).map { Filter($0, filter.test) }
        }
        query.clauses = clauses.compactMap { $0.mappingColumns(map) }
        query.sort = sort.compactMap { key in
            map(key.column).map { SortColumn($0, isDescending: key.isDescending) }
        }
        query.group = group?.mappingColumn(map)
        query.columns = (columns?.compactMap(map)).flatMap { $0.isEmpty ? nil : $0 }
        return query
    }

    /// Whether it may show other records, or in another order, after an edit.
    package func isAffected(from old: any Table, to new: any Table) -> Bool {
        old.order != new.order || old.nonRecords.numbers != new.nonRecords.numbers
            || !new.hasSameCells(inColumns: orderingColumns, as: old)
            || !new.hasSameCells(inColumns: narrowingColumns, as: old)
    }

    package var orderingColumns: [ColumnID] {
        sort.map(\.column) + (group.map { [$0.column] } ?? [])
    }

    /// Sorting by the grouped column also reverses the groups.
    package var groupsDescend: Bool {
        sort.first { $0.column == group?.column }?.isDescending == true
    }

    /// Nil for all of them.
    package var narrowingColumns: [ColumnID]? { Expression.all(conditions).columns }
}

/// Some records that were picked out once, such as those that have duplicates.
package struct RecordChoice: Codable, Equatable, Sendable {
    package let title: String
    private let records: RecordSet

    package init(title: String, numbers: RangeSet<Int>) {
        self.title = title
        records = RecordSet(numbers)
    }

    package var numbers: RangeSet<Int> { records.numbers }
}

package struct Search: Codable, Equatable, Sendable {
    package var pattern: TextPattern
    /// Nil for all of them.
    package var column: ColumnID?

    package init(_ pattern: TextPattern, column: ColumnID? = nil) {
        self.pattern = pattern
        self.column = column
    }
}

package struct SortColumn: Codable, Equatable, Sendable {
    private enum CodingKeys: String, CodingKey {
        case column
        case isDescending = "descending"
    }

    package var column: ColumnID
    package var isDescending: Bool

    package init(_ column: ColumnID, isDescending: Bool = false) {
        self.column = column
        self.isDescending = isDescending
    }
}

package struct GroupColumn: Codable, Equatable, Sendable {
    package var column: ColumnID
    /// For dates. Without one, times are gathered by day.
    package var period: DatePeriod?

    /// In a pivot, the width of the bands that numbers are gathered in, spelled plainly.
    package var band: String?

    package init(_ column: ColumnID, period: DatePeriod? = nil, band: String? = nil) {
        self.column = column
        self.period = period
        self.band = band
    }

    /// Nil if its column is mapped to nil.
    package func mappingColumn(_ map: (ColumnID) -> ColumnID?) -> GroupColumn? {
        map(column).map { GroupColumn($0, period: period, band: band) }
    }
}
