import RowanTables

/// One figure that is worked out for each group of records.
package struct Total: Codable, Hashable, Sendable {
    /// The raw values are as `--total` spells them.
    package enum Function: String, Codable, CaseIterable, Sendable {
        case count, sum, mean, median, min, max, distinct

        /// Whether the figures of some groups add up to the figure of them all.
        package var isAdditive: Bool { self == .count || self == .sum }
    }

    /// Another way to give a figure. The raw values are as `--show` spells them.
    package enum Show: String, Codable, CaseIterable, Sendable {
        /// As a fraction of the grand total.
        case share
        /// Less the row above, and summed so far. Both start afresh for each value of the other keys.
        case change, running
    }

    package static let count: Total = Total(.count)

    package var function: Function
    /// Only a count can do without one. With one, it counts the cells that are filled.
    package var column: ColumnID?

    package var show: Show?

    package init(_ function: Function, of column: ColumnID? = nil, show: Show? = nil) {
        self.show = show
        self.function = function
        self.column = column
    }

    /// Nil if its column is mapped to nil.
    package func mappingColumn(_ map: (ColumnID) -> ColumnID?) -> Total? {
        guard let column else { return self }
        return map(column).map { Total(function, of: $0, show: show) }
    }
}

/// Totals for each combination of some keys.
package struct Pivot: Codable, Equatable, Sendable {
    /// A row for each combination of these that occurs. With none, all the records make one row.
    package var keys: [GroupColumn]
    /// Each of its values has a column for each total.
    package var across: GroupColumn?
    package var totals: [Total]

    /// Only so many rows, with the largest first total, for each value of the keys before the last.
    package var top: Int?

    package init(
        keys: [GroupColumn] = [], across: GroupColumn? = nil, totals: [Total] = [.count],
        top: Int? = nil
    ) {
        self.top = top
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
            totals: kept.isEmpty ? [.count] : kept, top: top)
    }
}
