import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

extension ChartData {
    private typealias Entry = PivotChart.Entry

    /// More colours than these cannot be told apart, unless they are steps of one ramp.
    static let mostSeries = (unordered: 7, ordered: 30)
    private static let mostBars = (unordered: 60, ordered: 400)

    /// Bars or lines. If it `ranksCategories`, those that have no order of their own go from the largest down.
    init(
        _ kind: Chart.Kind, of table: PivotTable, rows: RowList, only place: Int?,
        ranksCategories: Bool, look: Chart.Look = Chart.Look()
    ) throws {
        let chart = PivotChart(of: table, only: place)
        let categories = table.groups.lines(depth: chart.depth, of: rows)
        var (entries, otherCount) = try chart.entries(in: categories)
        guard !entries.isEmpty || otherCount == 0 else {
            throw DataError.refused(tr("A chart needs totals that are numbers"))
        }

        self.init(
            kind: kind,
            title: chart.title,
            xTitle: chart.categoryTitle, yTitle: chart.figureTitle,
            x: .categories([]),
            y: Scale(chart.unit, range: 0...1, look: chart.look),
            isStacked: kind == .bar && chart.isAdditive && chart.depth > 0 && look.bars != .beside,
            isOfPivot: true)
        if otherCount > 0 {
            notes.append(
                trn(
                    "%s total is not a number, and is left out",
                    "%s totals are not numbers, and are left out", count: otherCount,
                    otherCount.grouped))
        }
        let places = try arrange(
            categories, of: chart, entries: entries, ranked: ranksCategories,
            order: kind == .bar ? look.order : nil)
        entries.removeAll { places[$0.category] == nil }
        let gathered = chooseSeries(of: chart, entries: &entries)
        guard entries.count <= 5 * PivotChart.mostPoints else { throw Self.tooManyPoints }
        let cells = Dictionary(grouping: entries) { [$0.category, gathered[$0.series] ?? 0] }
        marks = cells.map { key, parts in
            var sum = ExactSum()
            for part in parts { sum.add(part.amount) }
            let row = categories.firstRows[key[0]]
            let subject =
                [chart.name(ofCategoryIn: row)] + (chart.seriesKey == nil ? [] : [series[key[1]]])
            return Mark(
                series: key[1], x: places[key[0]] ?? 0, y: parts.reduce(0) { $0 + $1.value },
                lines: subject + [
                    (chart.seriesKey == nil ? series[key[1]] : yTitle) + ": "
                        + chart.label(
                            for: sum.sum ?? "",
                            ofTotal: chart.seriesKey == nil ? parts[0].series : chart.totals[0])
                ],
                filters: chart.filters(forCategoryIn: row, series: parts.map(\.series)))
        }.sorted { ($0.series, $0.x) < ($1.series, $1.x) }
        if chart.seriesKey == nil, series.count == 1 { series = [] }
        // The legend names several totals, and their names together would not fit along the axis.
        if chart.totals.count > 1 { yTitle = "" }
        y.range = rangeOfValues
        hasPeriods = chart.depth > 0 && ![nil, .day].contains(table.groups.plan.keys[0].period)
        canStack = kind == .bar && chart.isAdditive && chart.depth > 0
    }

    static var tooManyPoints: DataError {
        .refused(
            tr(
                "The line has too many points. Choose a longer period, or draw the mean with no colours"
            ))
    }

    /// It takes in zero, unless a line keeps far from that.
    private var rangeOfValues: ClosedRange<Double> {
        let stacks =
            isStacked
            ? Dictionary(grouping: marks) { [$0.x, $0.y < 0 ? -1 : 1] }.values.map {
                $0.reduce(0) { $0 + $1.y }
            } : marks.map(\.y)
        guard let least = stacks.min(), let greatest = stacks.max() else { return 0...1 }
        return kind == .line && least > 0.6 * greatest
            ? least...greatest : min(least, 0)...max(greatest, 0)
    }

    /// Sets the axis, and returns where each category is on it. Nil for one that is left out.
    private mutating func arrange(
        _ categories: PivotLines, of chart: PivotChart, entries: [Entry], ranked: Bool,
        order wanted: Chart.Look.Order?
    ) throws -> [Double?] {
        if kind == .line, chart.depth == 1, chart.isOrdered(key: 0) {
            guard categories.count <= 5 * PivotChart.mostPoints else { throw Self.tooManyPoints }
            if let (unit, positions) = chart.positions(of: categories),
                case let known = positions.compactMap({ $0 }), let least = known.min(),
                let greatest = known.max()
            {
                x = .scale(Scale(unit, range: least...greatest))
                if let stray = positions.firstIndex(of: nil),
                    case let count = positions.count - known.count
                {
                    notes.append(
                        trn(
                            "%s value has no place on the axis: “%s”",
                            "%s values have no place on the axis, such as “%s”", count: count,
                            count.grouped,
                            chart.name(ofCategoryIn: categories.firstRows[stray]).excerpt))
                }
                return positions
            }
        }
        let isOrdered = chart.depth > 0 && chart.isOrdered(key: 0)
        let largest = Self.largest(entries, by: \.category, including: 0..<categories.count)
        // A line that left out its small values would show another course than they take.
        guard kind != .line || categories.count <= PivotChart.mostPoints else {
            throw Self.tooManyPoints
        }
        let mostBars = isOrdered ? Self.mostBars.ordered : Self.mostBars.unordered
        let kept = largest.prefix(kind == .line ? categories.count : mostBars)
        if kept.count < largest.count {
            notes.append(
                tr(
                    "Only the largest %s of %s values are shown", kept.count.grouped,
                    largest.count.grouped))
        }
        let areMonths = chart.depth > 0 && chart.table.groups.values[0].areMonths
        var sums = [Double](repeating: 0, count: categories.count)
        for entry in entries { sums[entry.category] += entry.value }
        let order =
            switch wanted {
            case nil: ranked && !isOrdered && !areMonths ? Array(kept) : kept.sorted()
            case .largest: kept.sorted { sums[$0] > sums[$1] }
            case .smallest: kept.sorted { sums[$0] < sums[$1] }
            case .labels: kept.sorted { categories.firstRows[$0] < categories.firstRows[$1] }
            }
        x = .categories(order.map { chart.name(ofCategoryIn: categories.firstRows[$0]) })
        var places = [Double?](repeating: nil, count: categories.count)
        for (place, category) in order.enumerated() { places[category] = Double(place) }
        return places
    }

    /// Sets the legend, and returns the index in it of each of the pivot's series that is drawn.
    private mutating func chooseSeries(of chart: PivotChart, entries: inout [Entry]) -> [Int: Int] {
        let largest = Self.largest(entries, by: \.series, including: 0..<0)
        let isOrdered = chart.seriesKey.map(chart.isOrdered) == true
        hasOrderedSeries = isOrdered && largest.count > Self.mostSeries.unordered
        let kept = largest.prefix(isOrdered ? Self.mostSeries.ordered : Self.mostSeries.unordered)
            .sorted()
        series = kept.map(chart.name(ofSeries:))
        var indices = Dictionary(uniqueKeysWithValues: zip(kept, 0...))
        guard kept.count < largest.count else { return indices }
        if chart.canGatherSeries {
            hasOtherSeries = true
            series.append(
                trn(
                    "%s other", "%s others", count: largest.count - kept.count,
                    (largest.count - kept.count).grouped))
            for other in largest.dropFirst(kept.count) { indices[other] = kept.count }
        } else {
            notes.append(
                tr(
                    "Only the largest %s of %s series are shown", kept.count.grouped,
                    largest.count.grouped))
            entries.removeAll { indices[$0.series] == nil }
        }
        return indices
    }

    /// The categories or the series, by the size of their figures from the largest down.
    private static func largest(
        _ entries: [Entry], by part: (Entry) -> Int, including all: Range<Int>
    ) -> [Int] {
        var sizes = Dictionary(uniqueKeysWithValues: all.map { ($0, 0.0) })
        for entry in entries { sizes[part(entry), default: 0] += abs(entry.value) }
        return sizes.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
    }
}
