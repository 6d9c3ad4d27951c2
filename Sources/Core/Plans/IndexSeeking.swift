import RowanTables

/// Stored values among which are all that pass a filter, and all that it cannot judge.
package enum SoughtValues: Sendable {
    /// These numbers, infinite ones, and whatever is neither a number nor null.
    case numbers(ClosedRange<Double>)
    /// This ASCII text with any blanks around it, and whatever is neither text nor null.
    case text([UInt8])
}

/// A table that has indexes. They only narrow down the rows, which the engine then judges as it does any others.
///
/// The lookups return nil if the column has no index, or so many rows come into question that a scan is better.
package protocol IndexSeeking: Sendable {
    /// Rows among which are all that have such a value. The table must have been counted.
    func rows(withAnyOf values: SoughtValues, inColumn place: Int) throws -> RangeSet<Int>?

    /// The cells of such rows in the table's order, but numbered from 0. The table need not have been counted.
    func records(withAnyOf values: SoughtValues, inColumn place: Int) throws -> RecordBatch?

    /// Stretches of rows from the first to the last, which are the same whether or not the table has been
    /// counted. Nil if only counting can find them.
    func sample(stretchCount: Int, length: Int, cellLimit: Int) throws -> RecordBatch?
}
