/// What a format provides. A reader counts its rows in the background and posts them to `board`.
protocol RecordReader: Sendable {
    var format: FormatSummary { get }
    var board: StatusBoard { get }

    /// Counts the first rows before it returns.
    func start() throws

    /// The records around `row`, which must have been counted. Cells are cut at `cellLimit` bytes.
    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch
}

extension RecordReader {
    /// Visits `rows` in the order given, reading a batch only when the last does not hold the row.
    func forEach(
        of rows: some Sequence<Int>, cellLimit: Int,
        _ visit: (_ row: Int, _ batch: RecordBatch) throws -> Void
    ) throws {
        var current = RecordBatch(firstRow: 0)
        for row in rows {
            if !current.rows.contains(row) {
                current = try batch(containing: row, cellLimit: cellLimit)
            }
            try visit(row, current)
        }
    }
}

/// How a file is written.
package struct FormatSummary: Equatable, Sendable {
    package enum Kind: String, Sendable {
        case csv, tsv, json, jsonl, sqlite, photos
    }

    package var kind: Kind
    package var encoding: String = "UTF-8"
    package var delimiter: Character?
    package var quote: Character?
    package var hasBackslashEscapes: Bool = false
    package var hasHeader: Bool = true
    package var skippedLines: Int = 0
    /// The table that is open, in a file that has tables.
    package var table: String?
}
