import Documents
import FileSupport
import FormatSupport
import QueryEngine
import TableCore

/// `rowan export`
struct ExportCommand {
    private let file: FileLocation
    private let options: ReadOptions
    private let request: QueryRequest
    private let style: ExportStyle
    private let counts: Bool
    private let output: FileLocation?

    init(_ arguments: Arguments) throws(UsageError) {
        try arguments.allow(
            Option.reading.union(Option.query).union([.to, .count, .protectFormulas, .output]),
            for: "'export'")
        file = try arguments.file(for: "export")
        options = try arguments.readOptions()
        request = try arguments.queryRequest()
        style = ExportStyle(
            try arguments.choice(.to) ?? .csv, protectsFormulas: arguments.has(.protectFormulas))
        counts = arguments.has(.count)
        output = arguments.path(.output)
    }

    func run() throws {
        let answer = try Failure.about(file) {
            try TableSource(opening: file, options: options, defersCounting: true)
                .answer(request, isCounting: counts, needsTypes: style.format.isTyped)
        }
        let warnings =
            try counts && request.group == nil
            ? write(count: answer.rows.count) : write(answer.rows, of: answer.table)
        for caveat in answer.caveats { report(caveat, in: answer.source) }
        for warning in answer.warnings + warnings {
            Console.complain("\(file): warning: \(warning.message)")
        }
    }

    private func report(_ caveat: Caveat, in table: any Table) {
        guard let place = table.place(of: caveat.column) else { return }
        let name = table.columns[place].name
        let isPlain =
            (try? table.columns.index(of: name)) == place && !name.isEmpty
            && !name.contains("'")
        let option = "--type '\(isPlain ? name : "#\(place + 1)")=\(caveat.suggestedType)'"
        let effect =
            caveat.suggestedType == .text
            ? "compares every cell as text" : "compares by value those that fit"
        Console.complain("\(file): warning: \(caveat.message). \(option) \(effect)")
    }

    private func write(count: Int) throws -> [Warning] {
        let line = Array("\(count)\n".utf8)
        guard let output else {
            try Console.print(line)
            return []
        }
        return try Failure.about(output) {
            try Export.save(to: output, sparing: file) { write in
                try line.withUnsafeBufferPointer(write)
                return []
            }
        }
    }

    private func write(_ shown: any QueryResult, of table: any Table) throws -> [Warning] {
        let export = Export(shown, of: table, style: style)
        guard let output else {
            return try Failure.about(file) { try export.run { try Console.print(Array($0)) } }
        }
        return try Failure.about(output) {
            try Export.save(to: output, sparing: file) { try export.run(write: $0) }
        }
    }
}
