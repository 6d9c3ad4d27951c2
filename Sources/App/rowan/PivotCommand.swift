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
    private let request: QueryRequest
    private let pivot: PivotRequest
    private let output: TableOutput
    private var chart: (file: FileLocation, format: ChartFormat)?

    init(_ arguments: Arguments) throws(UsageError) {
        try arguments.allow(
            Option.reading.union(Option.writing).union([
                .search, .where, .by, .across, .total, .chart,
            ]), for: "'pivot'")
        file = try arguments.file(for: "pivot")
        options = try arguments.readOptions()
        request = try arguments.queryRequest()
        output = try TableOutput(arguments, from: file)
        let totals = try arguments.texts(.total).map { text throws(UsageError) in
            guard let total = PivotRequest.NamedTotal(text) else {
                let functions = Total.Function.allCases.map(\.rawValue).joined(separator: ", ")
                throw UsageError(
                    message:
                        "--total takes count, or FUNC:COL with one of \(functions), not '\(text)'")
            }
            return total
        }
        guard !totals.isEmpty else {
            throw UsageError(message: "'pivot' takes --total, as in --total sum:amount")
        }
        guard !arguments.has(.across) || totals.count == 1 && arguments.texts(.across).count == 1
        else {
            throw UsageError(message: "--across can be given once, and goes with one --total")
        }
        pivot = PivotRequest(
            keys: arguments.texts(.by), across: arguments.text(.across), totals: totals)
        guard let picture = arguments.path(.chart) else { return }
        guard let format = ChartFormat(of: picture) else {
            throw UsageError(
                message: "--chart takes a name that ends in .png or .svg, not '\(picture)'")
        }
        guard picture != output.destination else {
            throw UsageError(message: "--chart and --output name the same file")
        }
        chart = (picture, format)
    }

    @MainActor
    func run() throws {
        let (source, table) = try Failure.about(file) {
            let source = try TableSource(opening: file, options: options, defersCounting: true)
            return (
                source,
                try source.reportingGuessOnFailure { try source.pivot(pivot, matching: request) }
            )
        }
        var notes: [String] = []
        if let chart {
            var data = try Failure.about(file) {
                try ChartData(
                    Chart(), of: table, rows: .range(0..<table.rowCount), progress: WorkProgress())
            }
            notes = data.notes.filter { !table.findings.map(\.message).contains($0) }
            data.describeRows(
                as: try request.query(among: source.status.columns).conditions(in: source.stored))
            try output.write(
                Failure.about(chart.file) { try ChartPicture.draw(data, as: chart.format)() },
                to: chart.file)
        }
        let warnings = try output.write(Arrangement(table), of: table)
        output.warn(table.findings, among: source.status.columns)
        output.warn(notes + (source.status.warnings + warnings).map(\.message))
    }
}
