import FileSupport
import FormatSupport
import QueryEngine
import TableCore
import TableEditing
import Translation

/// Files that are to be compared or merged, read alike. Git hands them over under temporary names, and /dev/null
/// for a side that has no file.
package struct FileVersions: Sendable {
    /// One table, in each of the files.
    package struct Tables: Sendable {
        /// Nil where a file has only one table.
        package let name: String?
        /// Nil for a file that lacks it.
        package let sources: [TableSource?]

        /// With all their rows counted. A missing one has no rows and no columns.
        package func counted(
            naming about: (FileLocation, () throws -> EditedTable) throws -> EditedTable
        ) throws -> [EditedTable] {
            try sources.map { source in
                guard let source else { return .nothing }
                return try about(source.location) {
                    try source.table(with: Edits(), status: source.waitUntilCounted())
                }
            }
        }

        /// What the readers found odd. `count` is how many tables are being looked at.
        package func warnings(among count: Int) -> [String] {
            sources.compactMap { $0 }.flatMap { source in
                let (status, table) = (source.status, source.summary.table ?? "")
                let isOneOfMany =
                    count == 1 && source.options.table == nil && status.tables.count > 1
                let choice = isOneOfMany ? [tr("Only its table “%s” is used", table.excerpt)] : []
                return (status.readWarnings.filter { !$0.isNote }.map(\.message) + choice).map {
                    "\(source.location): \($0)"
                }
            }
        }

        /// Each file's text outside the table, as words with one space between them.
        package func surroundings() throws -> [String] {
            try sources.map { source in
                let bytes =
                    try source?.stored.capability((any Surrounded).self)?.surroundings() ?? []
                var isQuoted = false
                let words = bytes.split { byte in
                    if byte == .doubleQuote || byte.isLineEnd {
                        isQuoted = byte == .doubleQuote && !isQuoted
                    }
                    return !isQuoted && (byte <= .space || byte == .comma || byte == .semicolon)
                }
                return String(decoding: Array(words.joined(separator: [.space])), as: UTF8.self)
            }
        }
    }

    private let sources: [TableSource?]
    private let isTableChosen: Bool

    /// `open` is given the work of opening each file, so that it can say which one an error is about.
    package init(
        _ files: [FileLocation], options: ReadOptions,
        open: (FileLocation, () throws -> TableSource) throws -> TableSource
    ) throws {
        var sources = try files.map { file in
            try file.resolved?.description == "/dev/null"
                ? nil : open(file) { try .opening(oneOfSeveral: file, options: options) }
        }
        if let table = options.table, sources.allSatisfy({ $0?.summary.table == nil }) {
            throw DataError.noSuchTable(table, among: [])
        }
        // A short file leaves more in doubt than a long one.
        if let model = sources.compactMap({ $0 }).max(by: {
            $0.status.rowCount < $1.status.rowCount
        }) {
            for (index, source) in sources.enumerated() {
                guard let source,
                    let options = Self.options(
                        for: source, like: model,
                        headed: sources.compactMap { $0 }.first(where: \.summary.hasHeader))
                else { continue }
                sources[index] = try open(source.location) { try source.reopened(with: options) }
            }
        }
        if options.hasHeader == nil, try Self.takesRowForHeader(sources.compactMap { $0 }) {
            sources = try sources.map { source in
                guard let source, source.format.settings.contains(.header) else { return source }
                var options = source.options
                options.hasHeader = false
                return try open(source.location) { try source.reopened(with: options) }
            }
        }
        self.sources = sources
        isTableChosen = options.table != nil
    }

    /// Every table that the files have, if all of them name theirs and none was chosen. Otherwise the ones that were
    /// opened.
    package func tables() throws -> [Tables] {
        let present = sources.compactMap { $0 }.filter {
            !$0.status.columns.isEmpty || $0.summary.table != nil
        }
        let lists =
            try isTableChosen || present.contains { $0.summary.table == nil }
            ? [] : sources.map { try $0?.summary.table == nil ? [] : $0?.tableNames() ?? [] }
        guard lists.contains(where: { $0.count > 1 }) else {
            return [Tables(name: nil, sources: sources)]
        }
        var seen = Set<String>()
        return try lists.joined().filter { seen.insert($0).inserted }.map { name in
            Tables(
                name: name,
                sources: try zip(sources, lists).map { source, list in
                    try list.contains(name) ? source?.opening(table: name) : nil
                })
        }
    }

    /// Whether one file's header is among another's first records, as when the top of a plain list has changed.
    private static func takesRowForHeader(_ sources: [TableSource]) throws -> Bool {
        let headers = sources.filter {
            $0.summary.hasHeader && $0.format.settings.contains(.header)
        }
        .map { $0.status.columns.map(\.name) }
        return try sources.contains { source in
            guard source.status.rowCount > 0, source.format.settings.contains(.header) else {
                return false
            }
            let others = headers.filter { $0 != source.status.columns.map(\.name) }
            let batch = try source.stored.batch(containing: 0)
            return batch.rows.contains { others.contains(batch.cells(inRow: $0)) }
        }
    }

    /// Nil if it is read as it should be.
    private static func options(
        for source: TableSource, like model: TableSource, headed: TableSource?
    ) -> ReadOptions? {
        var options = source.options
        let ending =
            source.location.name.lowercased().split(separator: ".").last.map(String.init) ?? ""
        if !source.format.fileExtensions.contains(ending), source.format.name == model.format.name,
            source.summary.identifier != model.summary.identifier
        {
            options.assumedExtension = model.summary.identifier
        }
        if let headed, options.hasHeader == nil, !source.summary.hasHeader,
            source.status.rowCount > 0,
            let first = try? source.stored.batch(containing: 0).cells(inRow: 0),
            case let names = Set(headed.status.columns.map(\.name)),
            first.count(where: names.contains) * 2 > first.count
        {
            options.hasHeader = true
        }
        return options == source.options ? nil : options
    }
}

extension EditedTable {
    /// Stands for a table that is not there.
    package static var nothing: EditedTable {
        EditedTable(BatchTable(RecordBatch(firstRow: 0), schema: Schema([])))
    }
}
