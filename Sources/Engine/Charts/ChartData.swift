import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Everything that a chart shows, before it has a size.
package struct ChartData: Sendable {
    package enum Axis: Sendable {
        /// A mark's `x` is an index of these.
        case categories([String])
        case scale(Scale)
    }

    /// A bar, a point of a line, or a dot.
    package struct Mark: Sendable {
        package let series: Int
        package let x: Double
        package let y: Double
        /// Where a histogram's bar ends.
        package var xEnd: Double?
        /// The least and the greatest of the values that a point of a line stands for.
        package var spread: ClosedRange<Double>?
        /// How many rows a dot stands for.
        package var weight: Int = 1
        /// What it is of, and its value.
        package let lines: [String]
        /// They find its records: in a pivot's source if it `isOfPivot`, and otherwise in the table.
        package let filters: [Filter]
        /// The row of the table, if it stands for just one.
        package var row: Int?
    }

    package let kind: Chart.Kind
    package var title: String
    package var xTitle: String
    package var yTitle: String
    package var x: Axis
    package var y: Scale
    /// The names in the legend. One series needs none.
    package var series: [String] = []
    /// Whether the series follow one another, as years do.
    package var hasOrderedSeries: Bool = false
    /// Whether the last series stands for all those that have no colour of their own.
    package var hasOtherSeries: Bool = false
    package var isStacked: Bool = false
    package var isOfPivot: Bool = false
    /// Whether its bars could be stacked.
    package var canStack: Bool = false
    /// Whether its bars lie down, so that `x` runs from the top to the bottom.
    package var isHorizontal: Bool = false
    package var showsValues: Bool = false
    /// Whether `x` has weeks, months or the like, which its marks name.
    package var hasPeriods: Bool = false
    /// Those of one series are together, from left to right.
    package var marks: [Mark] = []
    /// A histogram's steps that have no rows. They are not drawn, but a sheet's chart puts its bars one after another, and needs them.
    package var emptySteps: [Mark] = []
    /// What it leaves out.
    package var notes: [String] = []
}

extension ChartData {
    /// Draws some rows of a table. The chart's kind and its `x` have been chosen.
    package init(_ chart: Chart, of rows: RowSubset, progress: WorkProgress) throws {
        guard let x = chart.x, let kind = chart.kind else {
            throw DataError.refused(tr("The table has no column to draw"))
        }
        let type = rows.table.columns[try rows.table.requirePlace(of: x.column)].type
        let isContinuous =
            kind == .line && chart.function == .mean && chart.y != nil && chart.series == nil
            && x.period == nil && type.isMeasured
        if kind == .scatter || kind == .histogram || isContinuous {
            try self.init(
                binning: rows, as: kind, x: x.column, y: kind == .histogram ? nil : chart.y,
                series: kind == .scatter ? chart.series?.column : nil, progress: progress)
        } else {
            let followsRows = chart.followsOrderOfRows(in: rows.table)
            let pivot = try Planner.pivot(
                Pivot(keys: [x], across: chart.series, totals: [chart.total]), of: rows,
                progress: progress.part(0, followsRows ? 0.6 : 1))
            var order = RowList.range(0..<pivot.rowCount)
            if followsRows {
                order = try pivot.ordering(order) { column, _ in
                    try FirstAppearances(in: column, of: rows, progress: progress.part(0.6, 1))
                }
            }
            try self.init(
                kind, of: pivot, rows: order, only: nil, ranksCategories: kind == .bar,
                look: chart.look ?? Chart.Look())
            notes = pivot.findings.map(\.message) + notes
            isOfPivot = false
        }
        adopt(chart.look)
    }

    /// Draws some rows of a pivot, in their order.
    package init(_ chart: Chart, of pivot: PivotTable, rows: RowList, progress: WorkProgress) throws
    {
        let kind = chart.kind ?? pivot.suggestedChartKind
        let first = pivot.columnIDs.dropFirst(pivot.pivot.keys.count).first
        if kind == .scatter || kind == .histogram {
            try self.init(chart, of: RowSubset(pivot, rows: rows), progress: progress)
        } else if kind == .line, rows.count > PivotChart.mostPoints, pivot.columns.count == 2,
            pivot.columns[0].type.isMeasured
        {
            try self.init(
                binning: RowSubset(pivot, rows: rows), as: .line, x: pivot.columnIDs[0], y: first,
                progress: progress)
        } else {
            try self.init(
                kind, of: pivot, rows: rows, only: chart.y.flatMap(pivot.place),
                ranksCategories: false, look: chart.look ?? Chart.Look())
        }
        notes = pivot.findings.map(\.message) + notes
        adopt(chart.look)
    }

    private mutating func adopt(_ look: Chart.Look?) {
        guard let look else { return }
        title = look.title ?? title
        xTitle = look.xTitle ?? xTitle
        yTitle = look.yTitle ?? yTitle
        isHorizontal = kind == .bar && look.isHorizontal == true
        showsValues = kind != .scatter && look.showsValues == true
    }
}

extension Chart {
    /// Whether it is a line along labels, such as the names of months. They have no order of their own, so they
    /// keep that of the rows.
    package func followsOrderOfRows(in table: any Table) -> Bool {
        guard kind == .line, let x, x.period == nil else { return false }
        return table.column(x.column)?.type.isMeasured == false
    }
}

extension PivotTable {
    /// Whether a chart of it is a line along labels, which keep the order of the rows that were totalled.
    package func followsOrderOfRows(in chart: Chart) -> Bool {
        let drawn = PivotChart(of: self, only: chart.y.flatMap(place))
        return chart.kind == .line && !(0..<drawn.depth).allSatisfy(drawn.isOrdered)
    }

    /// Some of its rows, with the labels of each key in the order in which they first come in what was totalled.
    package func ordering(
        _ rows: RowList,
        by find: (_ column: ColumnID, _ labels: Set<String>) throws -> FirstAppearances
    ) throws -> RowList {
        guard groups.values[0].count <= PivotChart.mostPoints || rows.count <= PivotChart.mostPoints
        else { throw ChartData.tooManyPoints }
        let chart = PivotChart(of: self, only: nil)
        let positions = try pivot.keys.indices.map { key in
            let ranks = 0..<groups.values[key].count
            guard !chart.isOrdered(key: key) else { return Array(ranks) }
            let labels = ranks.map(groups.values[key].text)
            let found = try find(pivot.keys[key].column, Set(labels))
            let positions = labels.map(found.position)
            // Months may start anywhere, as a financial year does. If they are otherwise out of turn, a row only lacked one.
            let isInTurn =
                zip(positions, positions.dropFirst() + positions.prefix(1)).count { $0 > $1 } <= 1
            return groups.values[key].areMonths && found.isUnsorted && !isInTurn
                ? Array(ranks) : positions
        }
        let places = rows.map { row in
            positions.indices.map { positions[$0][groups.rank(ofKey: $0, inRow: row)] } + [row]
        }
        return .list(
            places.sorted { $0.lexicographicallyPrecedes($1) }.map { UInt32($0[positions.count]) })
    }

    /// A line where the rows are steps in time or many numbers, and otherwise bars.
    package var suggestedChartKind: Chart.Kind {
        let chart = PivotChart(of: self, only: nil)
        guard chart.depth == 1, case let key = groups.plan.keys[0],
            case let count = groups.values[0].count
        else { return .bar }
        return (key.period != nil || key.part.column.type.isDate) && count > 3
            || key.part.column.type.isMeasured && key.part.column.foreignKey == nil && count > 40
            ? .line : .bar
    }
}

extension Total.Function {
    package var title: String {
        switch self {
        case .count: tr("Count")
        case .sum: tr("Sum")
        case .mean: tr("Mean")
        case .median: tr("Median")
        case .min: tr("Minimum")
        case .max: tr("Maximum")
        case .distinct: tr("Distinct")
        }
    }

    /// Such as "Sum of amount".
    package func title(of name: String?) -> String {
        guard let name else { return title }
        return self == .distinct ? tr("Distinct values of %s", name) : tr("%s of %s", title, name)
    }
}
