import RowanSupport
import RowanTables

/// A table on a server, whose rows are fetched a page at a time. The table itself has only the records that have been fetched,
/// numbered in the order in which they first came.
///
/// The server knows nothing of unsaved edits. Every call that waits for it is stopped, there too, by cancelling the
/// current work.
package protocol RemoteTable: Sendable {
    /// What a query has found so far, if it has been asked lately.
    func fetched(for query: Query) -> FetchedRows?
    /// Goes on with a query until it has so many rows, or all.
    func fetch(_ query: Query, atLeast count: Int, progress: WorkProgress) throws -> FetchedRows
    /// The table without edits, once it has every record that a query shows. For a plain query, its extent is exact
    /// unless it also has records that the server no longer gives.
    func snapshot(holding query: Query, progress: WorkProgress) throws -> any Table
    /// Fetches the rows that meet a condition, or that have the same as another row in one of some sets of columns. Each is
    /// given with its place among all the rows, in their order.
    func fetchRows(
        meeting condition: Expression, orRepeating keys: [[ColumnID]], progress: WorkProgress
    ) throws -> (snapshot: any Table, rows: [(record: RecordID, place: Int)])
    /// Each combination of values that some columns have, once.
    func distinctValues(in columns: [ColumnID]) throws -> any RowStream
    /// Runs the user's own statement, which may only read.
    func run(_ sql: String) throws -> any RowStream
    /// Takes a row for one that has been fetched, and returns its record.
    func adopt(_ fields: [Field]) throws -> RecordID
}

/// Rows that come once, in order, for one thread at a time. Letting go of it stops the server's work.
package protocol RowStream: AnyObject, Sendable {
    var columns: [Column] { get }
    /// Nil at the end. Each batch counts its rows from 0, and has at least one.
    func next() throws -> RecordBatch?
}

extension RowStream {
    /// All that is left of a short answer.
    package func rows() throws -> [[Field]] {
        var all: [[Field]] = []
        while let batch = try next() {
            all += batch.rows.map { batch.fields(inRow: $0, count: columns.count) }
        }
        return all
    }

    /// The answer to a statement that counts.
    package func countedRows() throws -> Int { try rows().first.flatMap { Int($0[0].text) } ?? 0 }

    /// Keeps the rows in a temporary file, and stops after the batch that reaches `limit`.
    package func spooled(upTo limit: Int = .max) throws -> (table: SpooledTable, isWhole: Bool) {
        let spool = try BatchSpool()
        var batch = try next()
        while let rows = batch, spool.rowCount < limit {
            try spool.append(rows)
            batch = try next()
        }
        return (SpooledTable(spool, schema: Schema(columns)), batch == nil)
    }
}

/// The first records that a server has given for a query, in its order.
package struct FetchedRows: Sendable {
    package struct Section: Sendable {
        package let title: String
        package let start: Int
        /// On the server, whether fetched or not.
        package let rowCount: Int

        package init(title: String, start: Int, rowCount: Int) {
            self.title = title
            self.start = start
            self.rowCount = rowCount
        }
    }

    package private(set) var runs: [Range<Int>] = []
    package private(set) var count: Int = 0
    package var sections: [Section] = []
    package var isComplete: Bool = false

    package init() {}

    package mutating func append(_ number: Int) {
        runs.extend(with: number..<number + 1)
        count += 1
    }
}

extension Table {
    /// Nil unless the table is a server's.
    package var remote: (any RemoteTable)? { unedited.capability((any RemoteTable).self) }

    /// The server that answers a query. Records that were picked out by their numbers are known only here.
    package func server(for query: Query) -> (any RemoteTable)? {
        query.records == nil ? remote : nil
    }
}
