import RowanPlans
import RowanTables
import Translation

/// The controls that change a chart.
extension ChartModel {
    package var lines: [FormLine] {
        guard let table = tab.session?.table, let chart, let kind = chart.kind else { return [] }
        let kinds: [(String, Chart.Kind)] = [
            (tr("Bars"), .bar), (tr("Line"), .line), (tr("Scatter"), .scatter),
            (tr("Histogram"), .histogram),
        ]
        let first = FormLine(
            "",
            [
                .choice(tr("Kind of Chart"), among: kinds, chosen: kind) { [weak self] kind in
                    self?.choose(kind)
                }
            ])
        guard kind == .bar || kind == .line else {
            return [first] + axisLines(of: chart, in: table)
        }
        guard let pivot = tab.pivot?.result?.pivot else {
            return [first] + totalLines(of: chart, in: table)
        }
        guard pivot.totals.count > 1 else { return [first] }
        let totals = table.columnIDs.suffix(pivot.totals.count).map {
            (table.shortTitle(of: $0), Optional($0))
        }
        return [
            first,
            FormLine(
                tr("of"),
                [
                    .choice(tr("Total"), among: [(tr("All Totals"), nil)] + totals, chosen: chart.y)
                    { [weak self] y in self?.change { $0.y = y } }
                ]),
        ]
    }

    /// The controls for how it looks.
    package var lookLines: [FormLine] {
        guard let chart else { return [] }
        let look = chart.look ?? Chart.Look()
        func set(_ update: @escaping (inout Chart.Look) -> Void) {
            change { chart in
                var look = chart.look ?? Chart.Look()
                update(&look)
                chart.look = look
            }
        }
        func field(_ name: String, _ part: WritableKeyPath<Chart.Look, String?>) -> FormLine {
            FormLine(
                name,
                [
                    .text(name: name, value: look[keyPath: part] ?? "", hint: tr("Automatic")) {
                        text in set { $0[keyPath: part] = text.nonEmpty }
                    }
                ])
        }
        func tick(_ name: String, _ part: WritableKeyPath<Chart.Look, Bool?>) -> FormLine {
            FormLine(
                "",
                [
                    .checkBox(name: name, isOn: look[keyPath: part] == true) { isOn in
                        set { $0[keyPath: part] = isOn ? true : nil }
                    }
                ])
        }
        let orders: [(String, Chart.Look.Order?)] = [
            (tr("Automatic"), nil), (tr("Largest First"), .largest),
            (tr("Smallest First"), .smallest), (tr("By Label"), .labels),
        ]
        let stacking: [(String, Chart.Look.Bars?)] = [
            (tr("Stacked"), nil), (tr("Side by Side"), .beside),
        ]
        let bars: [FormLine] =
            chart.kind != .bar
            ? []
            : [
                FormLine(
                    canStack ? tr("Order and stacking") : tr("Order"),
                    [
                        .choice(tr("Order"), among: orders, chosen: look.order) { order in
                            set { $0.order = order }
                        },
                        canStack
                            ? .choice(tr("Stacking"), among: stacking, chosen: look.bars) { bars in
                                set { $0.bars = bars }
                            } : nil,
                    ]),
                tick(tr("Lying down"), \.isHorizontal),
            ]
        return [
            field(tr("Title"), \.title), field(tr("Name of the labels' axis"), \.xTitle),
            field(tr("Name of the values' axis"), \.yTitle),
        ]
            + bars + (chart.kind == .scatter ? [] : [tick(tr("Show the values"), \.showsValues)])
    }

    private func axisLines(of chart: Chart, in table: any Table) -> [FormLine] {
        let x = FormControl.column(
            tr("X Axis"), of: table, chosen: chart.x?.column, where: \.type.isMeasured
        ) { [weak self] column in
            self?.change { $0.x = column.map { GroupColumn($0) } }
        }
        let y = FormControl.column(
            tr("Y Axis"), of: table, chosen: chart.y, where: \.type.isMeasured
        ) { [weak self] column in self?.change { $0.y = column } }
        let series = FormControl.column(
            tr("Colours"), of: table, chosen: chart.series?.column, none: tr("None")
        ) { [weak self] column in
            self?.change { $0.series = column.map { GroupColumn($0) } }
        }
        return chart.kind == .histogram
            ? [FormLine(tr("of"), [x])]
            : [FormLine(tr("of"), [y]), FormLine(tr("by"), [x]), FormLine(tr("colours"), [series])]
    }

    private func totalLines(of chart: Chart, in table: any Table) -> [FormLine] {
        let y = FormControl.column(
            tr("Y Axis"), of: table, chosen: chart.y, none: tr("Count of Rows"),
            where: \.addsUp
        ) { [weak self] column in
            self?.change { $0.y = column }
        }
        let function = FormControl.function(chosen: chart.function) { [weak self] function in
            self?.change { $0.function = function }
        }
        var x = FormControl.key(tr("X Axis"), of: table, chosen: chart.x) { [weak self] key in
            self?.change { $0.x = key }
        }
        if chart.kind == .line, let key = chart.x, table.column(key.column)?.type == .datetime,
            chart.y != nil
        {
            let periods: [(String, DatePeriod?)] =
                [(tr("by time"), nil)] + DatePeriod.allCases.map { ($0.title, $0) }
            x[1] = .choice(tr("Period"), among: periods, chosen: key.period) { [weak self] period in
                self?.change { chart in
                    chart.x?.period = period
                    if period == nil {
                        chart = Chart(kind: .line, x: chart.x, y: chart.y, function: .mean)
                    }
                }
            }
        }
        let series = FormControl.key(
            tr("Colours"), of: table, chosen: chart.series, none: tr("None")
        ) { [weak self] key in self?.change { $0.series = key } }
        return [
            FormLine(tr("of"), [chart.y == nil ? nil : function, y]), FormLine(tr("by"), x),
            FormLine(tr("colours"), series),
        ]
    }

    private func choose(_ kind: Chart.Kind) {
        guard let session = tab.session else { return }
        change { chart in
            let isTotalled = kind == .bar || kind == .line
            // The column of a histogram is the one to add up in the other kinds.
            if chart.kind == .histogram, kind != .histogram,
                chart.x.flatMap({ session.table.column($0.column) })?.type.isNumber == true
            {
                chart = Chart(y: chart.x?.column)
            } else if kind == .histogram, let y = chart.y {
                chart = Chart(x: GroupColumn(y))
            }
            if tab.pivot != nil, isTotalled { chart = Chart() }
            chart.kind = kind
            // A line through many numbers is drawn by steps, for which only a mean makes sense.
            if kind == .line, chart.x.flatMap({ session.table.column($0.column) })?.type == .decimal
            {
                chart.function = .mean
            }
        }
    }

    private func change(_ change: (inout Chart) -> Void) {
        guard var next = chart else { return }
        let look = next.look
        change(&next)
        next.look = next.look ?? look
        tab.session?.change { $0.chart = next }
    }
}

extension Chart {
    /// With a kind, and with columns that suit it. Bars and lines of a pivot need none.
    package func completed(in table: any Table, category: ColumnID?, isOfPivot: Bool) -> Chart {
        var chart = mappingColumns { table.place(of: $0) == nil ? nil : $0 }
        func type(_ column: ColumnID?) -> ColumnType { column.flatMap(table.column)?.type ?? .text }
        let date = table.columnIDs.prefix(200).first { type($0).isDate }
        let measured = table.columnIDs.prefix(200).filter { type($0).isMeasured }
        let first = type(chart.x?.column)
        chart.kind =
            kind
            ?? (first.isDate ? .line : first.isMeasured && first != .rating ? .histogram : .bar)
        if chart.kind == .bar || chart.kind == .line {
            let x = (chart.kind == .line ? date : nil) ?? category ?? table.columnIDs.first
            if !isOfPivot, chart.x == nil {
                chart.x = x.map { GroupColumn(suiting: $0, in: table) }
            }
            return chart
        }
        let amount = (isOfPivot ? nil : table.amountColumn) ?? measured.last
        if chart.kind == .scatter, !type(chart.y).isMeasured { chart.y = amount }
        if !first.isMeasured {
            let other = chart.kind == .scatter ? measured.last { $0 != chart.y } : amount
            chart.x = (other ?? amount ?? table.columnIDs.first).map { GroupColumn($0) }
        }
        return chart
    }
}
