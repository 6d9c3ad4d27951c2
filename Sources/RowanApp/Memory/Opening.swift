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
    init(
        _ file: FileLocation, options given: ReadOptions, remembers: Bool,
        remembersTable: Bool = true
    ) throws {
        guard remembers, FileStamp(of: file) != nil else {
            self.init(
                document: try file == .untitled
                    ? .untitled() : Document(opening: file, options: given))
            return
        }
        let memory = FileMemory.queue.sync { FileMemory.of(file) }
        let table = given.table ?? (remembersTable ? memory.table : nil)
        let stored = memory.tables[table ?? ""]?.state ?? ViewState()
        var options = given.completed(by: stored.reading)
        let overrides = options != given
        options.table = table
        // The file may have been replaced by one that the old choices do not suit.
        if options != given, let remembered = try? Document(opening: file, options: options),
            !overrides || stored.describes(remembered.status.columns)
        {
            self.init(document: remembered, usesStoredFormat: overrides)
        } else {
            self.init(document: try Document(opening: file, options: given))
        }
        zoom = memory.zoom
        guard var view = memory.tables[document.format.table ?? ""]?.state else { return }
        if given.encoding != nil { view.stamp = document.stamp }
        adopt(view)
    }

    /// For a document that is read again, with the format in `state`.
    init(_ document: Document, keeping state: ViewState) {
        self.init(document: document)
        adopt(state)
    }

    /// Each part of the command line's query takes the place of the remembered one.
    mutating func follow(_ start: StartingPoint) throws {
        state.mode = start.mode ?? state.mode
        if start.row != nil { state.cursor = nil }
        guard start.query != QueryRequest() else { return }
        var query = try start.query.query(for: document)
        let remembered = state.fitted(to: document.status.columns).query
        (state.cursor, state.showsNewColumns) = (nil, query.columns == nil)
        query.columns = query.columns ?? remembered.columns
        if query.filters.isEmpty { query.filters = remembered.filters }
        if query.sort.isEmpty { query.sort = remembered.sort }
        state.query = query
    }

    private mutating func adopt(_ stored: ViewState) {
        dropEncoding(chosenFor: stored.stamp)
        // JSON may have keys that are first seen far down.
        if stored.needsMore(than: document.status.columns) { _ = try? document.waitUntilCounted() }
        state = stored.fitted(to: document.status.columns)
        guard !document.status.columns.isEmpty else { return }
        var options = document.options
        options.types = state.types.compactMap { TypeChoice(place: $0, text: $1) } + options.types
        if options != document.options {
            document = (try? document.reopened(with: options)) ?? document
        }
        // The new document has counted only its first rows.
        if document.status.columns.count < state.names.count {
            _ = try? document.waitUntilCounted()
        }
    }

    /// Saving in the old encoding would garble a file that has become UTF-8 since.
    private mutating func dropEncoding(chosenFor stamp: FileStamp?) {
        var options = document.options
        options.encoding = nil
        guard options != document.options, stamp?.isSameVersion(as: document.stamp) == false,
            let detected = try? document.reopened(with: options),
            detected.format.encoding == "UTF-8"
        else { return }
        document = detected
        usesStoredFormat = usesStoredFormat && ReadOptions().completed(by: options) != ReadOptions()
    }
}

extension ReadOptions {
    /// With the format that `other` gives, wherever these leave it to be detected.
    func completed(by other: ReadOptions) -> ReadOptions {
        var options = self
        (options.delimiter, options.quote) = (delimiter ?? other.delimiter, quote ?? other.quote)
        (options.encoding, options.hasHeader) = (
            encoding ?? other.encoding, hasHeader ?? other.hasHeader
        )
        options.headerRows = headerRows ?? (hasHeader == nil ? other.headerRows : nil)
        options.skippedLines = skippedLines ?? other.skippedLines
        options.footerLines = footerLines ?? other.footerLines
        return options
    }
}

extension TypeChoice {
    init?(place: Int, text: String) {
        self.init(column: "#\(place + 1)", text: text)
    }
}
