import RowanTables

/// What to draw of a table. Whatever is nil is chosen to suit the table.
package struct Chart: Codable, Equatable, Sendable {
    package enum Kind: String, Codable, CaseIterable, Sendable {
        case bar, line, scatter, histogram
    }

    /// How it is to look, whatever it is of.
    package struct Look: Codable, Equatable, Sendable {
        package enum Order: String, Codable, CaseIterable, Sendable {
            case largest, smallest, labels
        }
        package enum Bars: String, Codable, CaseIterable, Sendable { case stacked, beside }

        package var title: String?
        package var xTitle: String?
        package var yTitle: String?
        /// Of the bars.
        package var order: Order?
        /// Only figures that add up are ever stacked.
        package var bars: Bars?
        package var isHorizontal: Bool?
        package var showsValues: Bool?

        package init() {}
    }

    package var kind: Kind?
    package var x: GroupColumn?
    /// For bars and lines, the records are counted if there is none.
    package var y: ColumnID?
    /// What a bar or a line shows of the records that share an `x`.
    package var function: Total.Function
    /// Its values each get a colour, in all but a histogram.
    package var series: GroupColumn?
    package var look: Look?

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
        var chart = self
        chart.x = x?.mappingColumn(map)
        chart.y = y.flatMap(map)
        chart.series = series?.mappingColumn(map)
        return chart
    }
}
