import RowanEdits

/// A reader that can save edits to its table.
package protocol RecordWriter: RecordReader {
    var abilities: EditAbilities { get }

    /// Called once every row has been counted. If it throws, nothing on disk may have changed.
    func save(_ job: SaveJob) throws -> SaveReceipt
    /// Keeps whatever is needed to save these edits even after another program has changed the source.
    func preserveOriginal(for edits: Edits) throws
}

extension RecordWriter {
    package func preserveOriginal(for edits: Edits) {}
}

/// The writer of a format whose sources have several tables that are saved at once.
package protocol TransactionalWriter: RecordWriter {
    /// Saves several tables of one source, all or none. Returns a receipt for each job, in order. A table
    /// without edits may be among them, so that it hears what the others have done to it.
    static func save(together jobs: [SaveJob]) throws -> [SaveReceipt]
    /// Whether edits to another table of the source can wait beside those to this one.
    func savesTogether(withTable name: String) -> Bool
}

extension TransactionalWriter {
    package func savesTogether(withTable name: String) -> Bool { true }
    package func save(_ job: SaveJob) throws -> SaveReceipt { try Self.save(together: [job])[0] }
}
