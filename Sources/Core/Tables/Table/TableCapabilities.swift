// The optional protocols that `Table.capability` is asked for. Writing is in `RowanFormatKit`.

/// A table whose file has other text beside its records.
package protocol Surrounded: Sendable {
    /// The text before the records and after them, without the header. The table must have been counted.
    func surroundings() throws -> [UInt8]
}

/// A table whose rows can be searched as they are stored, which is quicker than cutting them into cells.
package protocol RawTextSearching: Sendable {
    /// The stored bytes of the rows around `row`. Returns nil unless a cell of those rows can hold `text`
    /// only if these bytes do.
    func rawText(containing row: Int, toFind text: String) throws -> (
        rows: Range<Int>, bytes: [UInt8]
    )?
    /// Whether a record's line holds `text` exactly when one of its cells does.
    func canFindInLines(_ text: String) -> Bool
    /// The rows around `row`, each of which may be one cell with all its punctuation. Nil if the table
    /// has no lines.
    func lines(containing row: Int) throws -> RecordBatch?
}

extension RawTextSearching {
    package func rawText(containing row: Int, toFind text: String) -> (
        rows: Range<Int>, bytes: [UInt8]
    )? {
        nil
    }

    package func canFindInLines(_ text: String) -> Bool { false }
    package func lines(containing row: Int) -> RecordBatch? { nil }
}

/// A table whose rows can be read by the threads that count them, so that a question takes one pass.
package protocol CountingReading: Sendable {
    /// Every core runs the result at once. Between them they visit each row once, in no fixed order. It throws
    /// if the file is not plain enough, and the count can then be finished in the usual way.
    typealias Pass = @Sendable (_ visit: (BatchCells) throws -> Void) throws -> Void

    /// With `keepsLinesWhole`, rows are as `RawTextSearching.lines` gives them. Counting in the background
    /// must have been put off.
    func countingPass(columns: ColumnSet, keepsLinesWhole: Bool) -> Pass
}

/// A table whose columns may refer to the records of other tables. It answers from what has been saved.
package protocol KeyFollowing: Sendable {
    func follow(_ key: ForeignKey, from record: Record) throws -> Record

    /// The name of the record that each value of a key leads to. Nil if there is no such record, or it has no name.
    func names(by key: ForeignKey, of values: [[Field]]) throws -> [String?]
    /// The records that a key of one column could lead to, whose name holds `text` or whose key it is.
    func choices(for key: ForeignKey, containing text: String, limit: Int) throws -> [KeyChoice]
    /// The rows of any table that refer to a record of `table`.
    func references(to record: Record, of table: String) throws -> [Reference]
}

/// A table that can describe the others in its file, as they were last saved.
package protocol TableListing: Sendable {
    func columns(of table: String) throws -> [ListedColumn]
    /// Nil if counting could take any time, as for a view.
    func rowCount(of table: String) throws -> Int?
}
