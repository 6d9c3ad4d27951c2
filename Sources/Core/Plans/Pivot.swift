import RowanTables

/// One figure that is worked out for each group of records.
package struct Total: Codable, Hashable, Sendable {
    /// The raw values are as `--total` spells them.
    package enum Function: String, Codable, CaseIterable, Sendable {
        case count, sum, mean, median, min, max, distinct

        /// Whether the figures of some groups add up to the figure of them all.
        package var isAdditive: Bool { self == .count || self == .sum }
    }

    package static let count: Total = Total(.count)

    package var function: Function
    /// Only a count can do without one. With one, it counts the cells that are filled.
    package var column: ColumnID?

    package init(_ function: Function, of column: ColumnID? = nil) {
        self.function = function
        self.column = column
    }

    /// Nil if its column is mapped to nil.
    package func mappingColumn(_ map: (ColumnID) -> ColumnID?) -> Total? {
        guard let column else { return self }
        return map(column).map { Total(function, of: $0) }
    }
}

/// Totals for each combination of some keys.
package struct Pivot: Codable, Equatable, Sendable {
    /// A row for each combination of these that occurs. With none, all the records make one row.
    package var keys: [GroupColumn]
    /// A column for each of its values. It takes exactly one total.
    package var across: GroupColumn?
    package var totals: [Total]

    package init(keys: [GroupColumn] = [], across: GroupColumn? = nil, totals: [Total] = [.count]) {
        self.keys = keys
        self.across = across
        self.totals = totals
    }

    /// The keys, and then the one that goes across.
    package var allKeys: [GroupColumn] { keys + (across.map { [$0] } ?? []) }

    package var columns: [ColumnID] { allKeys.map(\.column) + totals.compactMap(\.column) }

    /// The parts whose column is mapped to nil are left out. If no total is left, it counts.
    package func mappingColumns(_ map: (ColumnID) -> ColumnID?) -> Pivot {
        let kept = totals.compactMap { $0.mappingColumn(map) }
        return Pivot(
            keys: keys.compactMap { $0.mappingColumn(map) }, across: across?.mappingColumn(map),
            totals: kept.isEmpty ? [.count] : kept)
    }
}
