import Records

/// A document that has been opened, and how to show it. Making one reads the disk.
struct Opening: Sendable {
    var document: Document
    var state = ViewState()
    var zoom: Int?
    /// Whether the file was read as the user once chose, and not as it was detected.
    var usesStoredFormat = false
}

extension Opening {
    /// What is `given` counts for more than what is remembered.
    init(_ file: FileLocation, options given: ReadOptions, remembers: Bool) throws {
        guard remembers, FileStamp(of: file) != nil else {
            self.init(
                document: try file == .untitled
                    ? .untitled() : Document(opening: file, options: given))
            return
        }
        let memory = FileMemory.queue.sync { FileMemory.of(file) }
        let table = given.table ?? memory.table
        let stored = memory.tables[table ?? ""]?.state ?? ViewState()
        var options = given.completed(by: stored.reading)
        options.table = table
        let overrides = given.completed(by: stored.reading) != given
        // The file may have been replaced by one that the old choices do not suit.
        if options != given, let remembered = try? Document(opening: file, options: options),
            !overrides || stored.describes(remembered.status.columns)
        {
            self.init(document: remembered, usesStoredFormat: overrides)
        } else {
            self.init(document: try Document(opening: file, options: given))
        }
        zoom = memory.zoom
        if let view = memory.tables[document.format.table ?? ""] { try adopt(view.state) }
    }

    /// The command line's query takes the place of the remembered one.
    mutating func follow(_ start: StartingPoint) throws {
        state.mode = start.mode ?? state.mode
        if start.row != nil { state.cursor = nil }
        guard start.query != QueryRequest() else { return }
        let asked = try start.query.query(for: document)
        state = state.fitted(to: document.status.columns)
        let columns = asked.columns ?? state.query.columns
        (state.query, state.cursor) = (asked, nil)
        state.query.columns = columns
    }

    private mutating func adopt(_ stored: ViewState) throws {
        // JSON may have keys that are first seen far down.
        if stored.needsMore(than: document.status.columns) { _ = try? document.waitUntilCounted() }
        state = stored.fitted(to: document.status.columns)
        var options = document.options
        options.types = state.types.compactMap { TypeChoice(place: $0, text: $1) } + options.types
        if options != document.options {
            document = (try? document.reopened(with: options)) ?? document
        }
    }
}

extension ReadOptions {
    fileprivate func completed(by other: ReadOptions) -> ReadOptions {
        var options = self
        (options.delimiter, options.quote) = (delimiter ?? other.delimiter, quote ?? other.quote)
        (options.encoding, options.hasHeader) = (
            encoding ?? other.encoding, hasHeader ?? other.hasHeader
        )
        options.skippedLines = skippedLines ?? other.skippedLines
        return options
    }
}
