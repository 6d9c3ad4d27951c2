import Documents
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSQL
import RowanSupport
import RowanTables

/// `rowan sql`
struct SQLCommand {
    private let text: String
    private var files: [(name: String, location: FileLocation)] = []
    /// Whether any file was given a name, which only DuckDB would know it by.
    private var isNamed = false
    private let options: ReadOptions
    private let output: TableOutput

    init(_ arguments: Arguments) throws(UsageError) {
        guard arguments.words.count >= 2,
            let query = arguments.words[1].withCString(String.init(validatingCString:))
        else {
            throw UsageError(message: "'sql' takes a query in UTF-8, and the files that it reads")
        }
        text = query
        options = try arguments.readOptions()
        for word in arguments.words.dropFirst(2) {
            let file = Self.named(word)
            guard !files.contains(where: { $0.name.lowercased() == file.name.lowercased() }) else {
                throw UsageError(
                    message:
                        "Two files would be the table '\(file.name)'. Name one of them, as in other=\(file.location)"
                )
            }
            files.append(file)
            isNamed = isNamed || file.location != word
        }
        output = try TableOutput(
            arguments,
            from: files.first { arguments.path(.output)?.isSameFile(as: $0.location) == true }?
                .location ?? FileLocation("sql"))
    }

    func run() throws {
        if files.count == 1, let file = files.first, file.location.address != nil, !isNamed {
            var options = ReadOptions()
            options.needsTable = false
            return try Failure.about(file.location) {
                try run(on: TableSource(opening: file.location, options: options))
            }
        }
        // It starts while the files are being opened.
        let database = try DuckDB()
        let sources = try files.map { file in
            try Failure.about(file.location) { try open(file.location) }
        }
        try chooseTypes(in: sources)
        if let table = options.table, sources.allSatisfy({ $0.summary.table == nil }) {
            throw DataError.noSuchTable(table, among: [])
        }
        let answer: SQLQuery.Answer
        do {
            answer = try SQLQuery(text, over: tables(of: sources)).run(
                in: database, progress: WorkProgress())
        } catch let error as SQLError {
            for source in sources { source.reportEncodingGuess() }
            throw Failure(
                description: error.description
                    + (error.place.map { " (\(place(at: $0.lowerBound)))" } ?? ""))
        }
        let warnings = try output.write(answer.table)
        for note in answer.findings.map(\.message) + warnings.map(\.message) {
            Console.complain("warning: \(note)")
        }
    }

    private func run(on source: TableSource) throws {
        guard let stream = try source.remote?.run(text) else { return }
        let columns = BatchTable(RecordBatch(firstRow: 0), schema: Schema(stream.columns))
        output.warn(
            try output.write(columns, stream: stream).map(\.message))
    }

    /// A file whose own name has an equals sign is taken whole.
    private static func named(_ word: FileLocation) -> (name: String, location: FileLocation) {
        let name = word.description.prefix { $0 != "=" }
        guard !word.exists, !name.isEmpty, name.count < word.description.count, !name.contains("/")
        else {
            return (word.isStandardInput ? "stdin" : word.stem, word)
        }
        return (
            String(name),
            word.withCString { FileLocation(cString: $0 + name.utf8.count + 1) }.hidingSecrets
        )
    }

    private func open(_ file: FileLocation) throws -> TableSource {
        var options = options
        options.types = []
        return try .opening(oneOfSeveral: file, options: options, defersCounting: true)
    }

    /// Each `--type` is for the files that have its column.
    private func chooseTypes(in sources: [TableSource]) throws {
        var unused = options.types
        for source in sources where !options.types.isEmpty {
            let columns = try Failure.about(source.location) {
                try source.waitUntilCounted().columns
            }
            let own = options.types.filter { (try? columns.index(of: $0.column)) != nil }
            try source.chooseTypes(own)
            unused.removeAll(where: own.contains)
        }
        if let stray = unused.first { throw DataError.noSuchColumn(stray.column) }
    }

    /// The tables of a file that has several go by their own names too, with or without the file's before them.
    private func tables(of sources: [TableSource]) throws -> [SQLTable] {
        var whole = [SQLTable]()
        var inner = [SQLTable]()
        for (file, source) in zip(files, sources) {
            let names =
                source.summary.table == nil
                ? [] : try Failure.about(file.location) { try source.tableNames() }
            if options.table != nil
                || !names.contains(where: { $0.lowercased() == file.name.lowercased() })
            {
                var table = SQLTable(name: file.name, ref: TableRef(file.name, source: source))
                if options.table == nil, names.count > 1, let shown = source.summary.table {
                    table.note =
                        "This is the table “\(shown)”. The file also has \(names.filter { $0 != shown }.prefix(20).joined(separator: ", "))"
                }
                whole.append(table)
            }
            for name in names {
                let ref = TableRef(name, table: name, beside: source)
                inner += [nil, file.name].map { SQLTable(schema: $0, name: name, ref: ref) }
            }
        }
        return whole + inner.withoutAmbiguousNames
    }

    private func place(at offset: Int) -> String {
        let lines = String(decoding: text.utf8.prefix(offset), as: UTF8.self).split(
            omittingEmptySubsequences: false, whereSeparator: \.isNewline)
        return "line \(lines.count), character \((lines.last?.count ?? 0) + 1)"
    }
}
