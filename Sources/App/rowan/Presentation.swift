import Documents
import RowanApp
import RowanCharts
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanModel
import RowanPlans
import RowanReports
import RowanSupport
import RowanTables

/// What `--chart`, `--report` and `--title` ask to have made of a command's answer.
struct Presentation {
    private let chart: (file: FileLocation, format: ChartFormat)?
    private let report: (file: FileLocation, format: ReportFormat)?
    private let title: String?
    /// Whether a report is all that was asked for, so that its rows are not printed as well.
    let isOnlyOutput: Bool

    init(_ arguments: Arguments) throws(UsageError) {
        func file<Format>(_ option: Option, endings: String, _ format: (FileLocation) -> Format?)
            throws(UsageError) -> (FileLocation, Format)?
        {
            guard let file = arguments.path(option) else { return nil }
            guard let format = format(file) else {
                throw UsageError(
                    message:
                        "\(option.spelling) takes a name that ends in \(endings), not '\(file)'")
            }
            guard file != arguments.path(.output) else {
                throw UsageError(message: "\(option.spelling) and --output name the same file")
            }
            return (file, format)
        }
        chart = try file(.chart, endings: ".png or .svg", ChartFormat.init)
        report = try file(.report, endings: ".pdf or .xlsx", ReportFormat.init)
        title = arguments.text(.title)
        isOnlyOutput = report != nil && arguments.path(.output) == nil
        guard title == nil || !files.isEmpty else {
            throw UsageError(message: "--title goes with --report or --chart")
        }
    }

    var files: [FileLocation] { [chart?.file, report?.file].compactMap { $0 } }
    var hasReport: Bool { report != nil }

    /// A pivot has a chart unless its totals cannot be drawn, and any other table only if its view has. Returns what the user should be told.
    @MainActor
    func write(
        _ table: any Table, as view: RecipeView.Bound, named name: String, conditions: [String],
        hasSubtotals: Bool = false,
        to output: TableOutput
    ) throws -> [String] {
        guard !files.isEmpty else { return [] }
        var pivot = table as? PivotTable
        var data: ChartData?
        do { data = try draw(table, as: view) } catch DataError.refused
            where chart == nil && view.chart == nil
        {}
        var notes =
            data?.notes.filter { note in pivot?.findings.contains { $0.message == note } != true }
            ?? []
        if let chart {
            guard var data else {
                throw DataError.refused(
                    "The recipe has no chart of this table. --pivot or --query chooses another")
            }
            data.title = title ?? data.title
            data.describeRows(as: conditions)
            try output.write(
                Failure.about(chart.file) { try ChartPicture.draw(data, as: chart.format)() },
                to: chart.file)
        }
        guard let (file, format) = report else { return notes }
        pivot?.showTotalsAcross()
        let usual =
            view.chart?.look?.title ?? pivot.map { $0.pivot.title(naming: $0.name) }
            ?? name.asWords.asHeading
        let progress = WorkProgress()
        let made = try Report(
            titled: title ?? view.report?.title ?? usual, of: table, pivot: pivot,
            hasSubtotals: hasSubtotals, shownBy: view.rows, conditions: conditions, chart: data,
            progress: progress)
        notes += try output.write(to: file) { write in
            guard format == .pdf else {
                return try made.writeWorkbook(progress: progress, to: write)
            }
            let pages = ReportPages(try PrintedReport(made, progress: progress))
            while true {
                guard let bytes = try pages.step(progress: progress) else { continue }
                try bytes.withUnsafeBufferPointer(write)
                return []
            }
        }.map(\.message)
        return notes
    }

    private func draw(_ table: any Table, as view: RecipeView.Bound) throws -> ChartData? {
        let pivot = table as? PivotTable
        guard var chart = view.chart ?? pivot.map({ _ in Chart() }) else { return nil }
        let rows = try Planner(table).orderedRecords(shownBy: view.rows)
        chart.kind = chart.kind ?? pivot?.suggestedChartKind
        chart = chart.completed(in: table, category: nil, isOfPivot: pivot != nil)
        return try pivot.map {
            try ChartData(chart, of: $0, rows: rows.rows, progress: WorkProgress())
        } ?? ChartData(chart, of: rows, progress: WorkProgress())
    }
}
