/// Whatever gives records a batch at a time.
package protocol RecordBatches {
    /// The records around `row`, which must have been counted. Cells are cut at `cellLimit` bytes.
    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch
}

extension RecordBatches {
    /// Visits `rows` in the order given, reading a batch only when the last does not hold the row.
    package func forEach(
        of rows: some Sequence<Int>, cellLimit: Int = .max,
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

/// What a format provides. A reader counts its rows in the background and posts them to `board`.
protocol RecordReader: RecordBatches, Sendable {
    /// It may still change until all the rows are counted, and with it the text of their cells.
    var format: FormatSummary { get }
    var board: StatusBoard { get }
    var abilities: EditAbilities { get }

    /// Counts the first rows before it returns.
    func start() throws
    /// Called once every row has been counted.
    func save(_ job: SaveJob) throws -> SaveReceipt
    /// Makes sure that edits can still be saved after another program has changed the file.
    func safeguard(_ edits: Edits) throws
    /// The text of the records around `row`, if none of their cells can hold `text` unless that does.
    func sieve(containing row: Int, for text: String) throws -> (rows: Range<Int>, bytes: [UInt8])?
    /// Whether `text` is in one of a record's cells just if it is in the record's `lines`.
    func canFindInLines(_ text: String) -> Bool
    /// The records around `row`, each perhaps as one cell with all its syntax, which is quicker.
    func lines(containing row: Int) throws -> RecordBatch
}

extension RecordReader {
    func safeguard(_ edits: Edits) {}
    func sieve(containing row: Int, for text: String) -> (rows: Range<Int>, bytes: [UInt8])? { nil }
    func canFindInLines(_ text: String) -> Bool { false }

    func lines(containing row: Int) throws -> RecordBatch {
        try batch(containing: row, cellLimit: .max)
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
    package var headerRows: Int = 1
    package var skippedLines: Int = 0
    package var footerLines: Int = 0
    /// The table that is open, in a file that has tables.
    package var table: String?
    var details = ReadOptions.Details()

    package var hasHeader: Bool { headerRows > 0 }
    package var hasBackslashEscapes: Bool { details.hasBackslashEscapes == true }
}
