import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Decides which of a pivot's keys and totals go along a chart's axis, and which get colours.
struct PivotChart {
    /// One figure of the pivot.
    struct Entry {
        let category: Int
        var series: Int
        /// For a duration, its seconds.
        let amount: NumberParser.Number

        var value: Double { amount.value.approximately }
    }

    static let mostPoints = 20_000

    let table: PivotTable
    /// How many of the keys make a category.
    let depth: Int
    /// The key whose values are the series. Without one, those are the totals.
    let seriesKey: Int?
    /// The totals that are drawn.
    let totals: [Int]

    /// With `place`, that column's total is the only one.
    init(of table: PivotTable, only place: Int?) {
        let pivot = table.pivot
        self.table = table
        let chosen = place.map { $0 - pivot.keys.count }.flatMap {
            $0 >= 0 && (pivot.across != nil || $0 < pivot.totals.count)
                ? $0 % pivot.totals.count : nil
        }
        totals = chosen.map { [$0] } ?? (pivot.across == nil ? Array(pivot.totals.indices) : [0])
        seriesKey =
            pivot.across != nil
            ? pivot.keys.count
            : pivot.keys.count > 1 && totals.count == 1 ? pivot.keys.count - 1 : nil
        depth = seriesKey ?? pivot.keys.count
    }

    private var plan: BoundPivot { table.groups.plan }

    var isAdditive: Bool { seriesKey != nil && plan.figures[totals[0]].function.isAdditive }

    /// One axis cannot hold durations beside numbers, so they are drawn only if there are none of those.
    var unit: Scale.Unit {
        let columns = totals.map { plan.figures[$0].resultColumn }
        if columns.allSatisfy({ $0.type == .integer }) { return .integer }
        return columns.contains(where: \.type.isNumber) || !columns.contains(where: \.addsUp)
            ? .decimal : .duration
    }

    /// A plain number for the user.
    func label(for amount: String, ofTotal total: Int) -> String {
        unit == .duration
            ? plan.figures[total].resultColumn.spelling.duration(seconds: amount)
            : table.looks[total].text(for: amount)
    }

    /// Totals in different units have none in common.
    var look: NumberLook {
        totals.allSatisfy { table.looks[$0] == table.looks[totals[0]] }
            ? table.looks[totals[0]] : NumberLook(places: nil)
    }

    var title: String {
        var drawn = table.pivot
        drawn.totals = totals.map { table.pivot.totals[$0] }
        return drawn.title(naming: table.name)
    }

    var figureTitle: String {
        totals.map { table.pivot.totals[$0].words(naming: table.name) }.inWords.asHeading
    }
    var categoryTitle: String {
        table.pivot.allKeys.prefix(depth).map { $0.words(naming: table.name) }.inWords.asHeading
    }

    func isOrdered(key: Int) -> Bool {
        plan.keys[key].period != nil || plan.keys[key].band != nil
            || plan.keys[key].part.column.type.isMeasured && !table.isNamed(key: key)
    }

    func name(ofSeries series: Int) -> String {
        seriesKey.map { table.title(ofKey: $0, rank: series) } ?? title(ofTotal: series)
    }

    func name(ofCategoryIn row: Int) -> String {
        depth == 0
            ? tr("All rows")
            : (0..<depth).map { table.title(ofKey: $0, inRow: row) }.joined(
                separator: ", ")
    }

    /// The figures that are numbers, and how many others there are.
    func entries(in categories: PivotLines) throws -> (entries: [Entry], otherCount: Int) {
        var found = (entries: [Entry](), otherCount: 0)

        let readers = plan.figures.map(\.resultColumn).map {
            $0.type.isNumber || unit == .duration ? CellReader($0) : nil
        }
        for column in totals {
            try table.figures.visitAll(ofTotal: column) { row, rank, text in
                guard categories.lineOfRow[row] >= 0, !text.isEmpty else { return }
                if row.isMultiple(of: 4096) { try WorkProgress.checkCurrent() }
                guard
                    let amount = readers[column].flatMap({ text.withBytes($0.amount) }),
                    abs(amount.value.approximately) < 1e300
                else {
                    found.otherCount += 1
                    return
                }
                let series =
                    rank ?? seriesKey.map { table.groups.rank(ofKey: $0, inRow: row) } ?? column
                found.entries.append(
                    Entry(
                        category: Int(categories.lineOfRow[row]), series: series, amount: amount))
            }
        }
        return found
    }

    /// Where the categories lie on a scale, if they are dates or numbers. One that is neither has no place.
    func positions(of categories: PivotLines) -> (unit: Scale.Unit, values: [Double?])? {
        guard depth == 1, case let key = plan.keys[0],
            let reader = ScaleReader(key.band == nil ? key.part.column : key.resultColumn)
        else { return nil }
        let values = categories.firstRows.map { table.text(ofKey: 0, inRow: $0) }.map { text in
            key.period == nil
                ? text.withBytes(reader.value)
                : key.date(startingPeriod: text).map { Scale.value(of: $0, in: .day) }
        }
        return (key.period == nil ? reader.unit : .day, values)
    }

    /// Several series are the values of one key, which are found by their text.
    func filters(forCategoryIn row: Int, series: [Int]) -> [Filter] {
        let own = table.filters(forRow: row, depth: depth, place: nil)
        guard let seriesKey else { return own }
        guard series.count > 1 else {
            return own + table.filters(forKey: seriesKey, rank: series[0])
        }
        let texts = series.map { table.groups.values[seriesKey].withValue($0, Array.init) }
        return own + [Filter(plan.keys[seriesKey].part.id, .isAmong(Set(texts), isInverted: false))]
    }

    /// Whether series can be added up into one, and its records be found.
    var canGatherSeries: Bool {
        isAdditive
            && seriesKey.map { plan.keys[$0].period == nil && plan.keys[$0].band == nil } == true
    }

    private func title(ofTotal total: Int) -> String {
        table.pivot.totals[total].words(naming: table.name).asHeading
    }

}
