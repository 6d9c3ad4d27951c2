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
        let (table, query, status) = try Failure.about(file) {
            let source = try TableSource(opening: file, options: options)
            let status = try waitForRows(of: source)
            return (
                source.table(status: status), try request.query(among: status.columns),
                status
            )
        }
        let warnings = try status.warnings + write(query, on: table)
        for warning in warnings { Console.complain("\(file): warning: \(warning.message)") }
    }

    /// The first rows alone need no more of the file.
    private func waitForRows(of source: TableSource) throws -> SourceStatus {
        if !counts, let limit = request.limit,
            case let end = request.offset + min(limit, .max - request.offset),
            case let status = try source.waitUntilCounted(past: end),
            // A long row further on may add a column that is asked for.
            let query = try? request.query(among: status.columns), !query.isNarrowing,
            !query.isOrdering, !style.format.isTyped
        {
            return status
        }
        return try source.waitUntilCounted()
    }

    private func write(_ query: Query, on table: any Table) throws -> [Warning] {
        let shown = try Failure.about(file) {
            try counts ? table.matches(of: query) : table.result(of: query)
        }
        defer { for caveat in shown.caveats { report(caveat, in: table) } }
        guard counts else { return try write(shown, of: table) }
        guard let group = query.group else { return try write(count: shown.count) }
        var slice = Query()
        slice.offset = query.offset
        slice.limit = query.limit
        let groups = try Failure.about(file) {
            try table.countGroups(of: query, by: group, among: shown)
        }
        return try write(Arrangement(groups, query: slice), of: groups)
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
