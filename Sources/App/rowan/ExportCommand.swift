import Documents
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanSupport

/// `rowan export`
struct ExportCommand {
    private let file: FileLocation
    private let options: ReadOptions
    private let request: PlanRequest

    private let output: TableOutput
    private let presentation: Presentation

    init(_ arguments: Arguments) throws(UsageError) {
        file = try arguments.file(for: "export")
        options = try arguments.readOptions()
        request = try arguments.planRequest()
        output = try TableOutput(arguments, from: file)
        presentation = try Presentation(arguments)
        guard !presentation.hasReport || !request.isCounting else {
            throw UsageError(message: "--report does not go with --count. 'pivot' reports counts")
        }
        if request.isCounting, request.group == nil, output.destination != nil,
            output.style.writer != nil
        {
            throw UsageError(
                message:
                    "--count gives one number, which cannot be written as \(output.style.identifier)"
            )
        }
    }

    @MainActor
    func run() throws {
        let (source, answer, status) = try TableSource.answer(
            request, about: file, options: options, style: output.style)
        var warnings = status.warnings
        var notes: [String] = []
        if presentation.hasReport {
            notes = try Failure.about(file) {
                var view = RecipeView.Bound()
                view.rows = try request.query(for: source.stored, progress: WorkProgress())
                return try presentation.write(
                    source.stored, as: view, named: file.stem,
                    conditions: view.rows.conditionTexts(in: source.stored), to: output)
            }
        }
        if request.isCounting, request.group == nil {
            try output.write(Array("\(answer.rows.count)\n".utf8), to: output.destination)
        } else if !presentation.isOnlyOutput {
            warnings += try output.write(source.described(Export(answer, style: output.style)))
        }
        output.warn(answer.findings, among: status.columns)
        output.warn(notes + warnings.map(\.message))
    }
}
