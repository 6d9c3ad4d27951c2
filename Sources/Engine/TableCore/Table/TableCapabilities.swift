import FileSupport

// The optional protocols that `Table.capability` is asked for. Writing is in `FormatSupport`.

/// A table that can answer some queries by itself, as a database can with its indexes.
package protocol QueryAnswering: Sendable {
    /// Returns nil for a query that the engine should answer by scanning.
    func answer(_ query: Query, progress: WorkProgress) throws -> (any QueryResult)?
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

/// A table whose columns may refer to the records of other tables.
package protocol KeyFollowing: Sendable {
    func follow(_ key: ForeignKey, from record: Record) throws -> Record
}
