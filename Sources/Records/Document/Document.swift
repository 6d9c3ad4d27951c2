/// An open file of records. Its first rows can be read at once, and the rest as they are counted.
///
/// Every member can be used from any thread. Opening, waiting and reading may block.
package final class Document: Sendable {
    package let location: FileLocation
    package let options: ReadOptions
    private let origin: Origin?
    private let reader: any RecordReader

    package convenience init(opening location: FileLocation, options: ReadOptions = ReadOptions())
        throws
    {
        try self.init(location: location, origin: Origin(location), options: options)
    }

    private convenience init(location: FileLocation, origin: Origin, options: ReadOptions) throws {
        try self.init(
            location: location, reader: origin.makeReader(named: location.name, options: options),
            options: options, origin: origin)
    }

    init(
        location: FileLocation, reader: any RecordReader, options: ReadOptions = ReadOptions(),
        origin: Origin? = nil
    ) throws {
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

    /// The folder that paths in cells start from.
    package var baseFolder: FileLocation {
        if case .folder = origin { location } else { location.folder }
    }

    /// The same file, read another way.
    package func reopened(with options: ReadOptions) throws -> Document {
        guard let origin, case .stream = origin else {
            return try Document(opening: location, options: options)
        }
        return try Document(location: location, origin: origin, options: options)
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

    /// The records around `row`, which must have been counted. Cells are cut at `cellLimit` bytes.
    package func batch(containing row: Int, cellLimit: Int = .max) throws -> RecordBatch {
        try reader.batch(containing: row, cellLimit: cellLimit)
    }

    /// Visits `rows` in the order given.
    package func forEach(
        of rows: some Sequence<Int>, cellLimit: Int = .max,
        _ visit: (_ row: Int, _ batch: RecordBatch) throws -> Void
    ) throws {
        try reader.forEach(of: rows, cellLimit: cellLimit, visit)
    }

    /// Every field of one row, in full.
    package func record(at row: Int) throws -> Record {
        let columns = status.columns
        return Record(
            columns: columns,
            fields: try batch(containing: row).fields(inRow: row, count: columns.count))
    }

    /// The record that a foreign key of `record` points to.
    package func follow(_ key: ForeignKey, from record: Record) throws -> Record {
        try Database(location).record(at: key, from: record)
    }
}
