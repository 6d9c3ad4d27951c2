import RowanTables

/// What answers part of a plan where the rows are stored, so that the engine need not read them: a database's indexes,
/// DuckDB over its own file, or a server. It knows nothing of edits.
///
/// Each member returns nil for what it leaves to the engine, and does so by default.
package protocol Executor: Sendable {
    /// Gives one batch after another, and then nil.
    typealias Batches = () throws -> RecordBatch?

    /// How its answers differ from the engine's, for the user. An executor that has such rules answers every query by
    /// them. Any other answers only where it finds exactly what the engine would.
    var ownRules: String? { get }

    /// Whether a column is text to Rowan, but has another order under those rules.
    func hasOwnOrder(_ column: ColumnID) -> Bool
    /// Whether a snapshot has edits that its answers leave out.
    func lacksEdits(of table: any Table) -> Bool

    /// A query's rows, which are not kept. The cells of columns that it does not show are null.
    func rows(of query: Query, readAs columns: [Column]) throws -> (any RowStream)?
    /// Rows with the number of each stored row that a query's conditions let through, in any order.
    func matchingRows(of query: Query, readAs columns: [Column]) throws -> Batches?

    func count(of query: Query) throws -> Int?
    /// Partial totals: rows with the texts of the keys, and then for each total its figure and how many cells went into that.
    ///
    /// A group may take several rows. A period is given by one of its days, a mean by its sum, and a median or a count of
    /// distinct values by a row for each value.
    func totals(for request: TotalsRequest) throws -> Batches?
    /// The numbers of rows, of filled cells and of distinct values, then the minimum, the maximum and the sum.
    func figures(of column: ColumnID, among query: Query) throws -> [String]?

    /// Rows among which are all that have such a value. The table must have been counted.
    func candidateRows(withAnyOf values: SoughtValues, inColumn place: Int) throws -> RangeSet<Int>?
    /// The cells of such rows in the table's order, but numbered from 0. The table need not have been counted.
    func candidateRecords(withAnyOf values: SoughtValues, inColumn place: Int) throws
        -> RecordBatch?
    /// Stretches of rows from the first to the last, which are the same whether or not the table has been counted.
    func sample(stretchCount: Int, length: Int, cellLimit: Int) throws -> RecordBatch?
}

extension Executor {
    package var ownRules: String? { nil }
    package func hasOwnOrder(_ column: ColumnID) -> Bool { false }
    package func lacksEdits(of table: any Table) -> Bool { false }
    package func rows(of query: Query, readAs columns: [Column]) -> (any RowStream)? { nil }
    package func matchingRows(of query: Query, readAs columns: [Column]) -> Batches? { nil }
    package func count(of query: Query) -> Int? { nil }
    package func totals(for request: TotalsRequest) -> Batches? { nil }
    package func figures(of column: ColumnID, among query: Query) -> [String]? { nil }
    package func candidateRows(withAnyOf: SoughtValues, inColumn: Int) -> RangeSet<Int>? { nil }
    package func candidateRecords(withAnyOf: SoughtValues, inColumn: Int) -> RecordBatch? { nil }
    package func sample(stretchCount: Int, length: Int, cellLimit: Int) -> RecordBatch? { nil }
}

/// What an executor is asked to total.
package struct TotalsRequest: Sendable {
    /// It has no key across.
    package let pivot: Pivot
    package let query: Query
    /// The most rows that the answer may have.
    package let limit: Int
    /// How the stored columns are read.
    package let columns: [Column]
    /// The stored rows to leave out, since edits have changed or deleted them.
    package var skippedRows: RangeSet<Int> = RangeSet()
    /// Whether the figures need not add up. A count of distinct values is then given as that figure, and a median by its two middle
    /// values, in two rows for each group. Either all the totals are medians, or none.
    package var isFinal: Bool = false

    package init(_ pivot: Pivot, among query: Query, limit: Int, columns: [Column]) {
        self.pivot = pivot
        self.query = query
        self.limit = limit
        self.columns = columns
    }
}

/// Stored values among which are all that pass a filter, and all that it cannot judge.
package enum SoughtValues: Sendable {
    /// These numbers, infinite ones, and whatever is neither a number nor null.
    case numbers(ClosedRange<Double>)
    /// This ASCII text with any blanks around it, and whatever is neither text nor null.
    case text([UInt8])
}

extension Table {
    /// The table without any edits.
    package var unedited: any Table { (self as? any VersionedTable)?.stored ?? self }

    package var executor: (any Executor)? { unedited.capability((any Executor).self) }

    /// Whether its queries go by its executor's own types and rules, and not by the engine's.
    package var hasOwnRules: Bool { executor?.ownRules != nil }

    /// Records that were picked out by their numbers are known only to the engine.
    package func executor(for query: Query) -> (any Executor)? {
        query.records == nil ? executor : nil
    }
}
