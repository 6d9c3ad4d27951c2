import Documents
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit

extension TableSource {
    /// Says on standard error that the encoding is a guess, if it is one.
    func reportEncodingGuess() {
        guard let guess = encodingGuess else { return }
        Console.complain("\(location): warning: \(guess.message)")
    }

    /// Opens a file and answers one request. If that fails, a wrong guess may be why, so that is said first.
    static func answer(
        _ request: PlanRequest, about file: FileLocation, options: ReadOptions, style: ExportStyle
    ) throws -> (source: TableSource, answer: Answer, status: SourceStatus) {
        try Failure.about(file) {
            let source = try TableSource(
                opening: file, options: options,
                defersCounting: style.writer == nil || !request.totals.isEmpty)
            do {
                let (answer, status) = try source.answer(
                    request, needsTypes: style.isTyped, wantsOnlyText: style.writer == nil)
                return (source, answer, status)
            } catch {
                source.reportEncodingGuess()
                throw error
            }
        }
    }
}
