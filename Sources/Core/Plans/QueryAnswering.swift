import RowanSupport
import RowanTables

/// A table that can answer some queries by itself, as a database can with its indexes.
package protocol QueryAnswering: Sendable {
    /// Returns nil for a query that the engine should answer by scanning.
    func answer(_ query: Query, progress: WorkProgress) throws -> (any QueryResult)?
}

/// A table that can total groups of its rows more quickly than those can be read.
package protocol Pretotalling: Sendable {
    /// Rows with the texts of the keys, and then for each total its figure and how many cells went into that. The
    /// figure of a mean is the sum. One group may take several rows.
    ///
    /// Nil unless every figure is exactly what the engine would find.
    func pretotal(_ pivot: Pivot, progress: WorkProgress) throws -> [RecordBatch]?
}
