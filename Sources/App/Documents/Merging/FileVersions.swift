import RowanEdits
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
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
        /// For each file, all its tables if they are looked at together.
        let neighbours: [[TableSource]]

        package init(
            name: String? = nil, sources: [TableSource?], neighbours: [[TableSource]]? = nil
        ) {
            self.name = name
            self.sources = sources
            self.neighbours = neighbours ?? sources.map { _ in [] }
        }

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
        package func warnings(among count: Int) -> [Finding] {
            sources.compactMap { $0 }.flatMap { source in
                var findings = source.status.readWarnings.filter { !$0.isNote }
                if count == 1, source.options.table == nil, source.status.tables.count > 1 {
                    let table = source.summary.table ?? ""
                    findings.append(
                        Finding(.doubt, tr("Only its table “%s” is used", table.excerpt)))
                }
                return findings.map { $0.reworded { "\(source.location): \($0)" } }
            }
        }
    }

    /// Is given the work of opening a file, so that it can say which one an error is about.
    package typealias Opener = (FileLocation, () throws -> TableSource) throws -> TableSource

    private let sources: [TableSource?]
    let isTableChosen: Bool
    /// Whether the base of a merge has a conflict that no record stands for.
    private(set) var hasUnmarkedDispute = false

    package init(_ files: [FileLocation], options: ReadOptions, open: Opener) throws {
        var options = options
        options.separatesTables = false
        let sources = try files.map { file in
            try Self.isMissing(file)
                ? nil : open(file) { try .opening(oneOfSeveral: file, options: options) }
        }
        try self.init(opened: sources, options: options, open: open)
    }

    /// The files are the base, ours and theirs. If the base has conflict markers, it is read as its first version, and
    /// the second is a fourth file. For a `DisputeNote`, ours and theirs are those versions, so all that they differ in is
    /// disputed.
    package init(merging files: [FileLocation], options: ReadOptions, open: Opener) throws {
        var options = options
        options.showsEmptyParents = true
        options.separatesTables = false
        var markers: ConflictMarkers?
        let hasNote = DisputeNote(in: files[0]) != nil
        let files = hasNote ? [files[1], files[1], files[2], files[2]] : files
        let earlierConflict = DataError.refused(
            tr("It has the markers of an earlier conflict. Settle that first"))
        var sources = try files.enumerated().map { index, file in
            try Self.isMissing(file)
                ? nil
                : open(file) {
                    guard DisputeNote(in: file) == nil else { throw earlierConflict }
                    let origin = try Origin(file)
                    let opened = Result {
                        try TableSource.opening(oneOfSeveral: file, options: options, from: origin)
                    }
                    guard
                        let found = try ConflictMarkers(
                            in: SourceInput(origin, at: file, options: options),
                            openedAs: try? opened.get())
                    else { return try opened.get() }
                    guard index == 0 else { throw earlierConflict }
                    markers = found
                    return try found.source(ofSide: 0, at: file, options: options)
                }
        }
        if let markers {
            sources.append(
                try open(files[0]) { try markers.source(ofSide: 1, at: files[0], options: options) }
            )
        }
        try self.init(opened: sources, options: options, open: open)
        hasUnmarkedDispute = markers?.hasEmptyConflict == true
    }

    private init(opened: [TableSource?], options: ReadOptions, open: Opener) throws {
        var sources = opened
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
        if options.headerRows == nil {
            sources = try Self.withOneHeight(ofHeaderIn: sources, open: open)
        }
        self.sources = try Self.inOneEncoding(sources, open: open)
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
        let names = lists.joined().filter { seen.insert($0).inserted }
        let known = lists.map(Set.init)
        let opened = try names.map { name in
            try zip(sources, known).map { source, list in
                try list.contains(name) ? source?.opening(table: name) : nil
            }
        }
        let neighbours = sources.indices.map { file in opened.compactMap { $0[file] } }
        return zip(names, opened).map { Tables(name: $0, sources: $1, neighbours: neighbours) }
    }

    private static func isMissing(_ file: FileLocation) -> Bool {
        file.resolved?.description == "/dev/null"
    }

    /// A row that is part of one version's header and of another's records is a record in all, or it would be merged as
    /// new names.
    private static func withOneHeight(ofHeaderIn sources: [TableSource?], open: Opener) throws
        -> [TableSource?]
    {
        let headed = sources.compactMap { $0 }.filter {
            $0.summary.hasHeader && $0.summary.isFreeForm
        }
        guard Set(headed.map(\.summary.identifier)).count == 1,
            let least = headed.map(\.summary.headerRows).min()
        else { return sources }
        return try sources.map { source in
            guard let source, source.summary.isFreeForm, source.summary.headerRows > least else {
                return source
            }
            var options = source.options
            options.headerRows = least
            return try open(source.location) { try source.reopened(with: options) }
        }
    }

    private static func inOneEncoding(_ sources: [TableSource?], open: Opener) throws
        -> [TableSource?]
    {
        let texts = try sources.compactMap { $0 }.filter { $0.format.settings.contains(.encoding) }
            .map { source in
                try open(source.location) {
                    try source.waitUntilCounted()
                    return source
                }
            }
        let encodings = try TableSource.encodings(of: texts)
        return try sources.map { source in
            guard let source, let index = texts.firstIndex(where: { $0 === source }) else {
                return source
            }
            return try open(source.location) { try source.reading(in: encodings[index]) }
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
