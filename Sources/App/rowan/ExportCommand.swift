import Documents
import RowanExecution
import RowanFiles
import RowanFormatKit

/// `rowan export`
struct ExportCommand {
    private let file: FileLocation
    private let options: ReadOptions
    private let request: QueryRequest
    private let counts: Bool
    private let output: TableOutput

    init(_ arguments: Arguments) throws(UsageError) {
        try arguments.allow(
            Option.reading.union(Option.query).union(Option.writing).union([.count]),
            for: "'export'")
        file = try arguments.file(for: "export")
        options = try arguments.readOptions()
        request = try arguments.queryRequest()
        output = try TableOutput(arguments, from: file)
        counts = arguments.has(.count)
        if counts, request.group == nil, output.destination != nil, output.style.writer != nil {
            throw UsageError(
                message:
                    "--count gives one number, which cannot be written as \(output.style.identifier)"
            )
        }
    }

    func run() throws {
        let (source, answer) = try Failure.about(file) {
            let source = try TableSource(
                opening: file, options: options, defersCounting: output.style.writer == nil)
            return (
                source,
                try source.reportingGuessOnFailure {
                    try source.answer(request, isCounting: counts, needsTypes: output.style.isTyped)
                }
            )
        }
        var warnings = answer.warnings
        if counts, request.group == nil {
            try output.write(Array("\(answer.rows.count)\n".utf8), to: output.destination)
        } else {
            warnings += try output.write(
                answer.rows, of: answer.table, from: source, stream: answer.stream)
        }
        output.warn(answer.findings, among: answer.source.columns)
        output.warn(warnings.map(\.message))
    }
}
