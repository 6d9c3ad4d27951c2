import Documents
import RowanApp
import RowanCharts
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanModel
import RowanPlans
import RowanSupport

/// `rowan pivot`
struct PivotCommand {
    private let file: FileLocation
    private let options: ReadOptions
    private let request: PlanRequest

    private let output: TableOutput
    private var chart: (file: FileLocation, format: ChartFormat)?

    init(_ arguments: Arguments) throws(UsageError) {
        file = try arguments.file(for: "pivot")
        options = try arguments.readOptions()
        request = try arguments.planRequest()
        output = try TableOutput(arguments, from: file)
        let totals = request.totals
        guard !totals.isEmpty else {
            throw UsageError(message: "'pivot' takes --total, as in --total sum:amount")
        }
        guard arguments.texts(.across).count <= 1 else {
            throw UsageError(message: "--across can be given once")
        }

        chart = try arguments.chartFile()
    }

    @MainActor
    func run() throws {
        let (source, answer, status) = try TableSource.answer(
            request, about: file, options: options, style: output.style)
        var notes: [String] = []
        if let chart, let table = answer.table as? PivotTable {
            var data = try Failure.about(file) {
                try ChartData(
                    Chart(), of: table, rows: .range(0..<table.rowCount), progress: WorkProgress())
            }
            notes = data.notes.filter { !table.findings.map(\.message).contains($0) }
            data.describeRows(
                as: try request.query(among: source.status.columns).conditionTexts(
                    in: source.stored))
            try output.write(
                Failure.about(chart.file) { try ChartPicture.draw(data, as: chart.format)() },
                to: chart.file)
        }
        let warnings = try output.write(answer.table)
        output.warn(answer.findings, among: status.columns)
        output.warn(notes + (status.warnings + warnings).map(\.message))
    }
}
