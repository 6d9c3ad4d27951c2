import Translation

/// Which records are shown, in what order, and which of their columns. It changes nothing in the
/// file. Columns are given by number.
package struct Query: Equatable, Sendable {
    package var search: Search?
    package var filters: [Filter] = []
    /// The first counts most.
    package var sort: [SortColumn] = []
    package var group: GroupColumn?
    /// Nil for all of them.
    package var columns: [Int]?
    package var offset: Int = 0
    package var limit: Int?

    package init(search: Search? = nil, filter: Filter? = nil) {
        (self.search, filters) = (search, filter.map { [$0] } ?? [])
    }

    package var isNarrowing: Bool { search != nil || !filters.isEmpty }
    package var isOrdering: Bool { !sort.isEmpty || group != nil }
    /// Whether it shows all the rows in the table's order.
    package var isPlain: Bool { !isNarrowing && !isOrdering && offset == 0 && limit == nil }

    /// The part of so many rows that the offset and the limit leave.
    package func slice(of count: Int) -> Range<Int> {
        (0..<count).dropFirst(offset).prefix(limit ?? count)
    }

    /// The places in the table of the columns that are shown.
    package func shownColumns(in table: EditedTable) -> [Int] {
        columns?.compactMap(table.index) ?? Array(table.columns.indices)
    }

    /// Throws if a pattern or a value makes no sense. It reads no rows.
    package func check(against table: EditedTable) throws {
        _ = try Matches.tests(for: self, in: table)
    }

    /// With other numbers for its columns. What it says of one that has none is left out.
    package func mappingColumns(_ map: (Int) -> Int?) -> Query {
        var query = self
        query.search?.column = search?.column.flatMap(map)
        query.filters = filters.compactMap { filter in
            map(filter.column).map { Filter($0, filter.test) }
        }
        query.sort = sort.compactMap { key in
            map(key.column).map { SortColumn($0, isDescending: key.isDescending) }
        }
        query.group = group.flatMap { group in
            map(group.column).map { GroupColumn($0, period: group.period) }
        }
        query.columns = (columns?.compactMap(map)).flatMap { $0.isEmpty ? nil : $0 }
        return query
    }

    /// Whether it may show other records, or in another order, after an edit.
    package func isAffected(from old: EditedTable, to new: EditedTable) -> Bool {
        old.edits.rows != new.edits.rows || !new.hasSameCells(inColumns: orderingColumns, as: old)
            || !new.hasSameCells(inColumns: narrowingColumns, as: old)
    }

    var orderingColumns: [Int] { sort.map(\.column) + (group.map { [$0.column] } ?? []) }

    /// Nil for all of them.
    var narrowingColumns: [Int]? {
        guard let search else { return filters.map(\.column) }
        return search.column.map { [$0] + filters.map(\.column) }
    }
}

package struct Search: Equatable, Sendable {
    package var pattern: TextPattern
    /// Nil for all of them.
    package var column: Int?

    package init(_ pattern: TextPattern, column: Int? = nil) {
        (self.pattern, self.column) = (pattern, column)
    }
}

package struct SortColumn: Equatable, Sendable {
    package var column: Int
    package var isDescending: Bool

    package init(_ column: Int, isDescending: Bool = false) {
        (self.column, self.isDescending) = (column, isDescending)
    }
}

package struct GroupColumn: Equatable, Sendable {
    package enum Period: String, CaseIterable, Sendable {
        case day, month, year
    }

    package var column: Int
    /// For dates. Without one, times are gathered by day.
    package var period: Period?

    package init(_ column: Int, period: Period? = nil) {
        (self.column, self.period) = (column, period)
    }
}

extension EditedTable {
    /// The place of the column that has this number.
    func place(ofColumn number: Int) throws -> Int {
        guard let index = index(ofColumn: number) else {
            throw RecordsError.refused(tr("The column has been deleted"))
        }
        return index
    }

    /// Whether these columns, or without any all of them, have the same edits and the same types in both.
    func hasSameCells(inColumns numbers: [Int]?, as other: EditedTable) -> Bool {
        guard numbers != nil || columnNumbers == other.columnNumbers else { return false }
        return (numbers ?? columnNumbers).allSatisfy { number in
            edits.hasSameValues(inColumn: number, as: other.edits)
                && index(ofColumn: number).map { columns[$0] }
                    == other.index(ofColumn: number).map { other.columns[$0] }
        }
    }

    /// Queries keep rows in 32 bits.
    func requireQueryable() throws {
        guard rowCount < UInt32.max else { throw RecordsError.tooManyRowsToQuery }
    }
}
