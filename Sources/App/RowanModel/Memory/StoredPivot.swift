import RowanPlans
import RowanTables

// These are parts of a stored format: see `StoredView`.

struct StoredKey: Codable, Equatable, Sendable {
    private let column: Int
    private let period: String?

    init(_ key: GroupColumn) {
        column = key.column.number
        period = key.period?.rawValue
    }

    var key: GroupColumn {
        GroupColumn(ColumnID(place: column), period: period.flatMap(DatePeriod.init))
    }
}

struct StoredChart: Codable, Equatable, Sendable {
    private let kind: String?
    private let x: StoredKey?
    private let y: Int?
    private let function: String
    private let series: StoredKey?

    init(_ chart: Chart) {
        kind = chart.kind?.rawValue
        x = chart.x.map(StoredKey.init)
        y = chart.y?.number
        function = chart.function.rawValue
        series = chart.series.map(StoredKey.init)
    }

    var chart: Chart {
        Chart(
            kind: kind.flatMap(Chart.Kind.init), x: x?.key, y: y.map(ColumnID.init(place:)),
            function: Total.Function(rawValue: function) ?? .sum, series: series?.key)
    }
}

struct StoredPivot: Codable, Equatable, Sendable {
    private struct StoredTotal: Codable, Equatable {
        let function: String
        let column: Int?
    }

    private let keys: [StoredKey]
    private let across: StoredKey?
    private let totals: [StoredTotal]
    private let outline: Bool
    private let result: StoredView

    init(_ view: PivotView) {
        keys = view.pivot.keys.map(StoredKey.init)
        across = view.pivot.across.map(StoredKey.init)
        totals = view.pivot.totals.map {
            StoredTotal(function: $0.function.rawValue, column: $0.column?.number)
        }
        outline = view.showsOutline
        result = StoredView(view.result)
    }

    func view(id: Int) -> PivotView {
        let known = totals.compactMap { total in
            Total.Function(rawValue: total.function).map {
                Total($0, of: total.column.map(ColumnID.init(place:)))
            }
        }
        return PivotView(
            id: id, pivot: Pivot(keys: keys.map(\.key), across: across?.key, totals: known),
            showsOutline: outline, result: result.view)
    }
}
