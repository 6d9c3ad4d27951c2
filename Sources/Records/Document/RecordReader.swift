/// What a format provides. A reader counts its rows in the background and posts them to `board`.
protocol RecordReader: Sendable {
    var format: FormatSummary { get }
    var board: StatusBoard { get }

    /// The records around `row`, which must have been counted. Cells are cut at `cellLimit` bytes.
    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch
}

/// How a file is written.
package struct FormatSummary: Equatable, Sendable {
    package var name: String
    package var encoding: String
    package var delimiter: Character?
    package var quote: Character?
    package var hasHeader: Bool
}
