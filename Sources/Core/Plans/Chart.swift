import RowanTables

/// What to draw of a table. Whatever is nil is chosen to suit the table.
package struct Chart: Codable, Equatable, Sendable {
    package enum Kind: String, Codable, CaseIterable, Sendable {
        case bar, line, scatter, histogram
    }

    package var kind: Kind?
    package var x: GroupColumn?
    /// For bars and lines, the records are counted if there is none.
    package var y: ColumnID?
    /// What a bar or a line shows of the records that share an `x`.
    package var function: Total.Function
    /// Its values each get a colour, in bars and lines.
    package var series: GroupColumn?

    package init(
        kind: Kind? = nil, x: GroupColumn? = nil, y: ColumnID? = nil,
        function: Total.Function = .sum, series: GroupColumn? = nil
    ) {
        self.kind = kind
        self.x = x
        self.y = y
        self.function = function
        self.series = series
    }

    package var total: Total { y == nil ? .count : Total(function, of: y) }

    package func mappingColumns(_ map: (ColumnID) -> ColumnID?) -> Chart {
        Chart(
            kind: kind, x: x?.mappingColumn(map), y: y.flatMap(map), function: function,
            series: series?.mappingColumn(map))
    }
}
