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
    private let presentation: Presentation

    init(_ arguments: Arguments) throws(UsageError) {
        file = try arguments.file(for: "pivot")
        options = try arguments.readOptions()
        request = try arguments.planRequest()
        output = try TableOutput(arguments, from: file)
        presentation = try Presentation(arguments)
        let totals = request.totals
        guard !totals.isEmpty else {
            throw UsageError(message: "'pivot' takes --total, as in --total sum:amount")
        }
        guard arguments.texts(.across).count <= 1 else {
            throw UsageError(message: "--across can be given once")
        }

    }

    @MainActor
    func run() throws {
        let (source, answer, status) = try TableSource.answer(
            request, about: file, options: options, style: output.style)
        var notes: [String] = []
        if !presentation.files.isEmpty, var table = answer.table as? PivotTable {
            notes = try Failure.about(file) {
                try table.nameForeignKeys(of: source.stored)
                return try presentation.write(
                    table, as: RecipeView.Bound(), named: file.stem,
                    conditions: request.query(among: source.status.columns).conditionTexts(
                        in: source.stored), to: output)
            }
        }
        let warnings = presentation.isOnlyOutput ? [] : try output.write(answer.table)
        output.warn(answer.findings, among: status.columns)
        output.warn(notes + (status.warnings + warnings).map(\.message))
    }
}
