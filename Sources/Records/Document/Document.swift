import Translation

/// An open file of records. Its first rows can be read at once, and the rest as they are counted.
///
/// Every member can be used from any thread. Opening, waiting and reading may block.
package final class Document: RecordBatches, Sendable {
    package let location: FileLocation
    package let options: ReadOptions
    /// The version of the file that was opened. Nil for what cannot be opened again.
    package let stamp: FileStamp?
    let origin: Origin?
    let reader: any RecordReader

    package convenience init(opening location: FileLocation, options: ReadOptions = ReadOptions())
        throws
    {
        // Taken first, so that a change during the opening counts as one after it.
        let stamp = FileStamp(of: location)
        try self.init(location: location, origin: Origin(location), options: options, stamp: stamp)
    }

    /// A table that has no file yet.
    package static func untitled() throws -> Document {
        var options = ReadOptions()
        options.hasHeader = true
        let text = MemorySource(bytes: Array("Column 1,Column 2,Column 3\n,,\n".utf8))
        return try Document(location: .untitled, origin: .stream(text), options: options)
    }

    private convenience init(
        location: FileLocation, origin: Origin, options: ReadOptions, stamp: FileStamp? = nil
    ) throws {
        try self.init(
            location: location, reader: origin.makeReader(named: location.name, options: options),
            options: options, origin: origin, stamp: origin.isStream ? nil : stamp)
    }

    init(
        location: FileLocation, reader: any RecordReader, options: ReadOptions = ReadOptions(),
        origin: Origin? = nil, stamp: FileStamp? = nil
    ) throws {
        self.stamp = stamp
        (self.location, self.reader, self.options, self.origin) = (
            location, reader, options, origin
        )
        if let table = options.table, reader.format.table == nil {
            throw RecordsError.noSuchTable(table, among: [])
        }
        let inference = TypeInference(reader: reader, choices: options.types)
        reader.board.beforeCompleting { status in
            let found = try inference.run(on: status, isFinal: true)
            status.columns = found.columns
            status.warnings += found.warnings
            if let total = try TotalRow.warning(for: status, reader: inference.reader) {
                status.warnings.append(total)
            }
        }
        try reader.start()
        if status.isLoading {
            let columns = try inference.run(on: status, isFinal: false).columns
            reader.board.post { $0.columns.replaceSubrange(columns.indices, with: columns) }
        }
    }

    deinit { stopLoading() }

    package var format: FormatSummary { reader.format }
    package var status: DocumentStatus { reader.board.status }
    package var abilities: EditAbilities { reader.abilities }

    /// The folder that paths in cells start from.
    package var baseFolder: FileLocation {
        if case .folder = origin { location } else { location.folder }
    }

    /// The same file, read another way.
    package func reopened(with options: ReadOptions) throws -> Document {
        guard let origin, origin.isStream else {
            return try Document(opening: location, options: options)
        }
        return try Document(location: location, origin: origin, options: options)
    }

    /// The bytes that were opened, whatever has become of their path, with a new count.
    func countedAgain() throws -> Document {
        guard let origin else { return self }
        return try Document(location: location, origin: origin, options: options, stamp: stamp)
    }

    /// Whether this is the same file as `old`, or that with more at its end, and is read in the same way. Its
    /// records then have the same numbers. It must have been counted.
    func continues(_ old: Document) -> Bool {
        var (format, oldFormat) = (format, old.format)
        (format.footerLines, oldFormat.footerLines) = (0, 0)
        let (status, oldStatus) = (status, old.status)
        guard format == oldFormat, status.phase == .complete, status.rowCount >= oldStatus.rowCount,
            status.columns.map(\.name).starts(with: oldStatus.columns.map(\.name))
        else { return false }
        if old.stamp?.isSameVersion(as: stamp) ?? (stamp == nil) { return true }
        guard format.kind != .sqlite, let file = origin?.file, let oldFile = old.origin?.file else {
            return false
        }
        return file.isSameVersion(as: oldFile) || starts(with: oldFile.fingerprint)
    }

    /// Whether the file is text that has these bytes, and more after them.
    func starts(with fingerprint: Fingerprint?) -> Bool {
        guard format.kind != .sqlite, let file = origin?.file else { return false }
        return fingerprint?.isStart(of: file) == true
    }

    /// Holds the counting, to leave the cores to something more urgent.
    package func setLoadingPaused(_ isPaused: Bool) {
        reader.board.setPaused(isPaused)
    }

    package func stopLoading() {
        reader.board.stop(because: RecordsError.cancelled)
    }

    /// Blocks until more than `row` rows are counted, or all of them.
    @discardableResult
    package func waitUntilCounted(past row: Int = .max) throws -> DocumentStatus {
        setLoadingPaused(false)
        return try reader.board.wait { $0.rowCount > row }
    }

    /// Blocks until all the rows are counted, or `progress` is cancelled.
    @discardableResult
    func waitUntilCounted(progress: WorkProgress) throws -> DocumentStatus {
        while status.isLoading {
            if case .loading(let fraction) = status.phase {
                try progress.report(Int(fraction * 100), of: 100)
            }
            try waitUntilCounted(past: status.rowCount)
        }
        if case .stopped(let error) = status.phase {
            throw error == .cancelled
                ? .refused(tr("Reading was stopped before the end of the file")) : error
        }
        return status
    }

    /// The records around `row`, which must have been counted. Cells are cut at `cellLimit` bytes.
    package func batch(containing row: Int, cellLimit: Int = .max) throws -> RecordBatch {
        try reader.batch(containing: row, cellLimit: cellLimit)
    }

    /// Makes sure, as far as it can, that edits can still be saved after another program has written
    /// into the file. For a large file, the first call takes long.
    package func safeguard(_ edits: Edits, progress: WorkProgress) throws {
        try reader.safeguard(edits)
        if format.kind != .sqlite { try origin?.file?.preserve(progress: progress) }
    }

    /// The record that a foreign key of `record` points to.
    package func follow(_ key: ForeignKey, from record: Record) throws -> Record {
        try Database(location).record(at: key, from: record)
    }
}
