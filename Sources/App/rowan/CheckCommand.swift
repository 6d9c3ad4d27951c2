import Documents
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport

/// `rowan check`
struct CheckCommand {
    private let file: FileLocation
    private let schemaFile: FileLocation
    private let options: ReadOptions
    private let output: TableOutput

    init(_ arguments: Arguments) throws(UsageError) {
        guard arguments.words.count == 3 else {
            throw UsageError(message: "'check' takes a file and a Table Schema")
        }
        file = arguments.words[1]
        schemaFile = arguments.words[2]
        options = try arguments.readOptions()
        output = try TableOutput(arguments, from: file)
        guard output.destination?.isSameFile(as: schemaFile) != true else {
            throw UsageError(message: "--output names the schema")
        }
    }

    /// Returns whether every row meets the rules.
    func run() throws -> Bool {
        let schema = try Failure.about(schemaFile) { try TableSchema(readFrom: schemaFile) }
        let source = try Failure.about(file) { try TableSource(opening: file, options: options) }
        let check = try Failure.about(file) {
            try source.check(
                source.table(), by: schema, beside: [schemaFile.folder, file.folder],
                progress: WorkProgress())
        }
        let warnings = try output.write(check.failureTable)
        output.warn((source.status.warnings + check.rules.findings + warnings).map(\.message))
        if check.count > 0 { Console.complain("\(file): \(check.summary)") }
        return check.count == 0
    }
}
