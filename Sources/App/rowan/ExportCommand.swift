import Documents
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit

/// `rowan export`
struct ExportCommand {
    private let file: FileLocation
    private let options: ReadOptions
    private let request: PlanRequest

    private let output: TableOutput

    init(_ arguments: Arguments) throws(UsageError) {
        file = try arguments.file(for: "export")
        options = try arguments.readOptions()
        request = try arguments.planRequest()
        output = try TableOutput(arguments, from: file)
        if request.isCounting, request.group == nil, output.destination != nil,
            output.style.writer != nil
        {
            throw UsageError(
                message:
                    "--count gives one number, which cannot be written as \(output.style.identifier)"
            )
        }
    }

    func run() throws {
        let (source, answer, status) = try TableSource.answer(
            request, about: file, options: options, style: output.style)
        var warnings = status.warnings
        if request.isCounting, request.group == nil {
            try output.write(Array("\(answer.rows.count)\n".utf8), to: output.destination)
        } else {
            warnings += try output.write(source.described(Export(answer, style: output.style)))
        }
        output.warn(answer.findings, among: status.columns)
        output.warn(warnings.map(\.message))
    }
}
