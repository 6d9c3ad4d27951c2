/// An open file of records. Its first rows can be read at once, and the rest as they are counted.
///
/// Every member can be used from any thread. Opening, waiting and reading may block.
package final class Document: Sendable {
    package let location: FileLocation
    private let reader: any RecordReader

    package convenience init(opening location: FileLocation) throws {
        let file = try ReadableFile(at: location)
        let layout = try LayoutDetector.layout(of: file, fileExtension: location.fileExtension)
        try self.init(location: location, reader: DelimitedReader(source: file, layout: layout))
    }

    init(location: FileLocation, reader: any RecordReader) throws {
        self.location = location
        self.reader = reader
        let inference = TypeInference(reader: reader)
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
}
