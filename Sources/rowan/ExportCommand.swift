import Records

/// `rowan export`
struct ExportCommand {
    private enum Format: String, CaseIterable {
        case csv
    }

    private let file: FileLocation
    private let options: ReadOptions
    private let export: Export

    init(_ arguments: Arguments) throws(UsageError) {
        try arguments.allow(
            Option.reading.union([.to, .columns, .offset, .limit]), for: "'export'")
        file = try arguments.file(for: "export")
        options = try arguments.readOptions()
        let _: Format? = try arguments.choice(.to)
        export = Export(
            columns: arguments.text(.columns),
            offset: try arguments.number(.offset, atLeast: 0) ?? 0,
            limit: try arguments.number(.limit, atLeast: 0))
    }

    func run() throws {
        let warnings = try Failure.about(file) {
            try export.run(on: Document(opening: file, options: options), write: Console.print)
        }
        for warning in warnings { Console.complain("\(file): warning: \(warning.message)") }
    }
}
