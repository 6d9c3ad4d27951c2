import RowanCharts
import RowanExport
import RowanFiles
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// What a chart is saved as.
package enum ChartFormat: String, CaseIterable, Sendable {
    case png, svg

    /// Nil if the file's name asks for neither.
    package init?(of file: FileLocation) {
        guard
            let format = Self.allCases.first(where: { file.name.lowercased().hasSuffix(".\($0)") })
        else { return nil }
        self = format
    }
}

/// Keeps the chart of a tab's view up to date with its rows. It outlasts the tab's sessions.
@MainActor
package final class ChartModel {
    /// Draws a chart on the main thread, and returns the work that turns the drawing into a file's bytes.
    package typealias Painter =
        @MainActor (ChartData, ChartFormat) -> @Sendable () throws -> [UInt8]

    package let changed: Event<Void> = Event()
    package private(set) var data: ChartData?
    /// What is shown if there is no data.
    package private(set) var status: String = ""
    /// It counts up whenever `data` has changed.
    package private(set) var revision: Int = 0

    /// Of the last chart that was drawn, so that the form stays still while the next is worked out.
    private(set) var canStack = false
    unowned let tab: TabModel
    private let drawing: LiveResult<ChartData>
    private var output: Job?

    init(tab: TabModel) {
        self.tab = tab
        drawing = LiveResult(tr("Drawing"), in: tab.tasks)
        tab.window?.tabsChanged.observe(by: self) { $0.update() }
    }

    package var isShown: Bool { tab.session?.state.chart != nil }

    package var isWaiting: Bool { drawing.isWaiting || output.isRunning }

    /// The view's chart, with what that leaves open filled in.
    var chart: Chart? {
        guard let session = tab.session, var chart = session.state.chart else { return nil }
        if let pivot = tab.pivot?.result, chart.kind == nil {
            chart.kind = pivot.suggestedChartKind
        }
        return chart.completed(
            in: session.table, category: session.column(for: .group), isOfPivot: tab.pivot != nil)
    }

    /// Shows a chart that suits a column, or with nil the table.
    package func show(for column: ColumnID?) {
        guard let session = tab.session else { return }
        // A chart of numbers that only tell the rows apart says nothing.
        let column = column.flatMap { session.table.numbersItsRows(by: $0) ? nil : $0 }
        let x =
            tab.pivot == nil
            ? column.map { GroupColumn(suiting: $0, in: session.table) } : nil
        // A query's rows are often totals already, and so are rows that each have a name of their own. Counting would make them all alike.
        let isOneRowEach =
            column.flatMap(session.table.column).map {
                $0.type == .text && $0.profile.distinctCount == $0.profile.filledCount
            } == true
        // As in a pivot, a column that is named as an amount is what people want to see by any label or date.
        let hasNamedAmount =
            column.flatMap(session.table.column)?.type.isNumber == false
            && session.table.amountColumn.flatMap(session.table.column)?.isNamedAsAmount == true
        let amount =
            tab.pivot == nil && (x == nil || tab.sql != nil || isOneRowEach || hasNamedAmount)
            ? session.table.amountColumn : nil
        session.change {
            $0.chart = Chart(x: x, y: amount == x?.column ? nil : amount)
        }
    }

    package func hide() { tab.session?.change { $0.chart = nil } }

    /// Opens the records that a mark stands for.
    package func open(markAt index: Int) {
        guard !drawing.isWaiting, !tab.isWaiting, let data,
            let mark = data.marks.dropFirst(index).first
        else { return }
        guard let pivot = tab.pivot else {
            return tab.offshoots.showRecords(matching: mark.filters)
        }
        if data.isOfPivot {
            pivot.openRecords(matching: mark.filters)
        } else if let row = mark.row {
            pivot.openRecords(of: RecordID(row: row), column: nil)
        } else {
            tab.session?.changeQuery { query in for filter in mark.filters { query.add(filter) } }
        }
    }

    /// `prepare` gets a PNG on another thread, and `offer` puts what that returns on the clipboard.
    package func copy<Picture: Sendable>(
        with paint: Painter, prepare: @escaping @Sendable ([UInt8]) -> Picture?,
        offer: @escaping (Picture) -> Void
    ) {
        guard !drawing.isWaiting, !tab.isWaiting, let data else { return }
        finish(
            tr("Nothing was copied"),
            work: { [encode = paint(data, .png)] in
                guard let picture = prepare(try encode()) else {
                    throw DataError.refused(tr("The picture could not be made"))
                }
                return picture
            },
            then: { [weak tab] in
                offer($0)
                tab?.session?.remark = tr("Copied the chart")
            })
    }

    package func save(as format: ChartFormat, with paint: @escaping Painter) {
        guard !drawing.isWaiting, !tab.isWaiting, let data,
            let version = (tab.pivot?.source ?? tab).session?.document.version
        else { return }
        let name = data.title.shortened(to: 60).replacing("/", with: "-") + ".\(format)"
        let question = FileQuestion(
            purpose: .save(name: name, title: tr("Save the Chart")),
            folder: version.stamp == nil ? nil : version.location.folder)
        tab.host?.ask(question) { [weak self] files in
            guard let self, let file = files.first else { return }
            let encode = paint(data, ChartFormat(of: file) ?? format)
            finish(
                tr("The chart was not saved"),
                work: { try Export.save(encode(), to: file, sparing: version.location) },
                then: { [weak tab] in
                    tab?.session?.remark = tr("Saved the chart as “%s”", file.name)
                })
        }
    }

    /// Call it whenever the tab's session may have changed.
    func update() {
        defer { changed.send() }
        guard let session = tab.session, let chart else {
            drawing.forget()
            return show(nil, status: "")
        }
        let (rows, totalled, draw) = work(for: chart, in: session)
        let conditions = (tab.pivot?.conditions ?? []) + rows.query.conditionTexts(in: rows.table)
        drawing.follow([chart, rows, totalled], wanted: tab.isOnShow, patience: 50) {
            var data = try draw($0)
            data.describeRows(as: conditions)
            return data
        } onEnd: { [weak self] result in
            do {
                let data = try result.get()
                self?.show(data.marks.isEmpty ? nil : data, status: tr("Nothing to Draw"))
            } catch {
                self?.show(
                    nil, status: error.isCancellation ? tr("Drawing was stopped") : "\(error)")
            }
            self?.changed.send()
        }

        if drawing.isWaiting { show(nil, status: tr("Drawing…")) }
    }

    /// What a chart is made from, and the work that makes it.
    func work(for chart: Chart, in session: TableSession) -> (
        rows: ShownRows, totalled: ShownRows?, draw: @Sendable (WorkProgress) throws -> ChartData
    ) {
        let columns = [chart.x?.column, chart.y, chart.series?.column].compactMap { $0 }
        let rows = ShownRows(
            in: session, reading: columns,
            keepsOrder: tab.pivot != nil || chart.followsOrderOfRows(in: session.table))
        let totalled = totalledRows(ordering: chart, of: rows)
        return (
            rows, totalled,
            { [pivot = tab.pivot?.result] progress in
                let shown = try rows.read(progress: progress.part(0, 0.2))
                guard let pivot else {
                    return try ChartData(chart, of: shown, progress: progress.rest)
                }
                let order = try totalled.map { totalled in
                    try pivot.ordering(shown.rows) {
                        try FirstAppearances(
                            of: $1, in: $0, of: totalled.table, shownBy: totalled.query,
                            progress: progress.part(0.2, 0.8))
                    }
                }
                return try ChartData(
                    chart, of: pivot, rows: order ?? shown.rows, progress: progress.rest)
            }
        )
    }

    /// The rows behind a pivot, if its chart follows their order. It does not once the user has sorted the totals.
    private func totalledRows(ordering chart: Chart, of totals: ShownRows) -> ShownRows? {
        guard tab.pivot?.result?.followsOrderOfRows(in: chart) == true, !totals.query.isOrdering
        else { return nil }
        return tab.pivot?.source?.session.map {
            ShownRows(in: $0, reading: tab.pivot?.result?.pivot.columns, keepsOrder: true)
        }
    }

    private func show(_ next: ChartData?, status: String) {
        guard next != nil || data != nil || status != self.status else { return }
        data = next
        canStack = next?.canStack ?? canStack
        self.status = status
        revision += 1
    }

    private func finish<Value: Sendable>(
        _ failure: String, work: @escaping @Sendable () throws -> Value,
        then: @escaping (Value) -> Void
    ) {
        tab.notices.withdraw(.exporting)
        output = Job(.interactive) { _ in
            try work()
        } onEnd: { [weak tab] result in
            do { then(try result.get()) } catch {
                tab?.notices.report(error, as: .exporting, failure)
            }
        }
    }
}

extension ChartData {
    /// A chart of some of the rows says which, since it may be sent on alone.
    package mutating func describeRows(as conditions: [String]) {
        if !conditions.isEmpty { notes.insert(conditions.joined(separator: "; "), at: 0) }
    }
}
