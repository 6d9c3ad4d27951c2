import RowanEdits
import RowanFormatKit
import RowanPlans
import RowanSQL
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Reads one table of a server, a page at a time and only when asked.
package final class ServerReader: RecordReader {
    private struct State {
        var records: FetchedRecords
        /// Whether anybody has been told which records a query gave, and so may go by their numbers.
        var hasListedRecords = false
        /// The one that was used last is at the end.
        var cursors: [Cursor] = []
        var saved = Edits()
        var tableNames: [String]?
    }

    package static let pageSize: Int = 500
    /// Besides that of the plain query. Two tabs on one table have a query each.
    private static let keptCursorCount = 3

    package let summary: FormatSummary
    package let tracker: LoadTracker = LoadTracker(isOnDemand: true)
    package let server: any Server
    /// Nil in a database with no tables.
    package let table: SQLRelation?

    private let state: Mutex<State>

    private var records: FetchedRecords { state.withLock { $0.records } }

    /// Without `tableNames`, the server is asked for them in the background.
    package init(
        _ table: SQLRelation?, on server: any Server, summary: FormatSummary, tableNames: [String]?
    ) throws {
        var summary = summary
        summary.table = table?.name
        self.summary = summary
        self.server = server
        self.table = table
        state = Mutex(State(records: try FetchedRecords(of: table), tableNames: tableNames))
        tracker.post { status in
            status.columns = table?.columns.map(\.column) ?? []
            status.tables = tableNames ?? table.map { [$0.name] } ?? []
            if table == nil { status.phase = .complete }
        }
    }

    package var declaresTypes: Bool { true }

    package func start() throws {
        guard let table else { return }
        if !tracker.isDeferred {
            defer { postStatus() }
            try cursor(for: Query(), of: table).fetch(atLeast: Self.pageSize) { _ in }
        }
        // The first page is shown sooner without these, so they wait to be asked for. A failure is passed over.
        tracker.deferLoading()
        tracker.loadInBackground { [weak self, server, tracker] in
            let estimate = try? server.estimatedRowCount(of: table)
            tracker.post { $0.estimatedRowCount = estimate }
            _ = try? self?.tableNames()
        }
    }

    package func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let spool = records.spool
        guard spool.rowCount > 0 else { return RecordBatch(firstRow: rows.lowerBound) }
        return try spool.batch(containing: rows.lowerBound, cellLimit: columns.cellLimit)
    }

    package func count(past row: Int, progress: WorkProgress) throws {
        if row < .max {
            _ = try fetch(Query(), atLeast: row + 1, progress: progress)
        } else if try !snapshot(holding: Query(), progress: progress).extent.isExact {
            throw DataError.changedOnServer
        }
    }

    /// Call it once the server has committed these edits, with what its rows have become.
    package func didSave(
        _ edits: Edits, rows: [(record: RecordID, before: [Field]?, after: [Field]?)]
    ) throws {
        state.withLock { state in
            state.saved = edits
            state.cursors.removeAll { !$0.query.isPlain }
        }
        try records.didSave(rows)
    }

    private func writer(isShown: Bool = false) throws -> SQLWriter {
        guard let table else { throw DataError.refused(tr("The database has no tables")) }
        return SQLWriter(table, in: server, isShown: isShown)
    }

    private func cursor(for query: Query, of table: SQLRelation) -> Cursor {
        let wanted = query.withAllColumns
        return state.withLock { state in
            let found =
                state.cursors.first { $0.query == wanted }
                ?? Cursor(wanted, of: table, on: server, into: state.records)
            let others = state.cursors.filter { $0 !== found }
            state.cursors =
                others.filter(\.query.isPlain)
                + others.filter { !$0.query.isPlain }.suffix(Self.keptCursorCount - 1) + [found]
            return found
        }
    }

    private func fetchedRows(of query: Query) -> FetchedRows? {
        let wanted = query.withAllColumns
        return state.withLock { $0.cursors.first { $0.query == wanted } }?.rows
    }

    private func advance(
        _ cursor: Cursor, of table: SQLRelation, to count: Int, progress: WorkProgress
    ) throws {
        if count > Limits.fetchedRows, !cursor.rows.isComplete,
            try isTooLongToCopy(cursor.query, of: table)
        {
            throw Cursor.tooManyRows
        }
        let estimate = tracker.status.estimatedRowCount
        try cursor.fetch(atLeast: count) {
            try progress.report($0, of: max(min(count, estimate ?? count), $0))
        }
    }

    /// With no key, a row that comes again with other cells, such as the time of day, cannot be told from a new one. So a
    /// whole copy takes the place of the first page, as long as nobody goes by that.
    private func copyAfresh(_ table: SQLRelation, progress: WorkProgress) throws {
        guard table.key.isEmpty, fetchedRows(of: Query())?.isComplete != true,
            !state.withLock({ $0.hasListedRecords })
        else { return }
        let fresh = try FetchedRecords(of: table)
        let cursor = Cursor(Query(), of: table, on: server, into: fresh)
        try advance(cursor, of: table, to: .max, progress: progress)
        state.withLock { state in
            guard !state.hasListedRecords, fresh.spool.rowCount >= state.records.spool.rowCount
            else { return }
            state.records = fresh
            state.cursors = [cursor]
        }
    }

    /// Where the estimate does not settle it, the server counts as far as the limit, which spares this machine a copy.
    private func isTooLongToCopy(_ query: Query, of table: SQLRelation) throws -> Bool {
        guard query.limit ?? .max > Limits.fetchedRows else { return false }
        let estimate = try tracker.status.estimatedRowCount ?? server.estimatedRowCount(of: table)
        if let estimate, estimate <= Limits.fetchedRows || !query.isNarrowing {
            return estimate > Limits.fetchedRows
        }
        var first = query.matching
        first.limit = Limits.fetchedRows + 1
        return try count(of: first) ?? 0 > Limits.fetchedRows
    }

    /// The table is whole once the plain query has ended, unless another has met rows that it did not.
    private func postStatus() {
        let plain = fetchedRows(of: Query())
        let count = records.spool.rowCount
        let present = state.withLock { $0.saved }.rows.allNumbers.intersection(RangeSet(0..<count))
        let hasEnded = plain?.isComplete == true
        let isWhole = hasEnded && present.isSubset(of: RangeSet(plain?.runs ?? []))
        let isStale = records.hasChangedRows || hasEnded && !isWhole
        tracker.post { status in
            guard count >= status.rowCount else { return }
            status.rowCount = count
            status.phase = isWhole ? .complete : .onDemand
            status.readWarnings =
                isStale
                ? [
                    Finding(
                        .doubt,
                        tr(
                            "Some rows have changed on the server, and are shown as they were until you reload"
                        ))
                ] : []
        }
    }
}

extension ServerReader: RemoteTable {

    package func fetched(for query: Query) -> FetchedRows? {
        state.withLock { $0.hasListedRecords = true }
        return fetchedRows(of: query)
    }

    package func fetch(_ query: Query, atLeast count: Int, progress: WorkProgress) throws
        -> FetchedRows
    {
        guard let table else {
            var none = FetchedRows()
            none.isComplete = true
            return none
        }
        state.withLock { $0.hasListedRecords = true }
        let cursor = cursor(for: query, of: table)
        defer { postStatus() }
        try advance(cursor, of: table, to: count, progress: progress)
        return cursor.rows
    }

    package func snapshot(holding query: Query, progress: WorkProgress) throws -> any Table {
        if query.isPlain, let table { try copyAfresh(table, progress: progress) }
        _ = try fetch(query, atLeast: .max, progress: progress)
        return StoredTable(self, status: tracker.status)
    }

    package func fetchRows(
        meeting condition: Expression, orRepeating keys: [[ColumnID]], progress: WorkProgress
    ) throws -> (snapshot: any Table, rows: [(record: RecordID, place: Int)]) {
        var writer = try writer()
        let stream = try server.start(writer.rows(meeting: condition, orRepeating: keys))
        state.withLock { $0.hasListedRecords = true }
        defer { postStatus() }
        var rows: [(record: RecordID, place: Int)] = []
        var repeats = FetchedRecords.Repeats()
        while let batch = try stream.next() {
            try progress.checkCancellation()
            guard rows.count < Limits.fetchedRows else { throw Cursor.tooManyRows }
            rows += zip(try records.add(batch, repeats: &repeats, isFirstPass: false), batch.rows)
                .map { number, row in
                    (
                        RecordID(number: number),
                        (Int(batch.text(row: row, column: writer.table.columns.count)) ?? 0) - 1
                    )
                }
        }
        postStatus()
        return (StoredTable(self, status: tracker.status), rows)
    }

    package func distinctValues(in columns: [ColumnID]) throws -> any RowStream {
        var writer = try writer()
        let statement = try writer.distinctValues(in: columns)
        return TableStream(
            try server.start(statement), columns: columns.map { tracker.status.columns[$0.number] })
    }

    package func run(_ sql: String) throws -> any RowStream {
        guard StatementGuard.onlyReads(sql, nestsComments: server.nestsComments) else {
            throw DataError.refused(
                tr("Rowan sends a server only one query that reads, such as SELECT"))
        }
        return try server.startReadOnly(
            String(sql.dropLast(sql.reversed().prefix { $0.isWhitespace || $0 == ";" }.count)))
    }

    package func tableNames() throws -> [String]? {
        if let known = state.withLock({ $0.tableNames }) { return known }
        var names = try server.tableNames()
        if let own = table?.name, !names.contains(own) { names.insert(own, at: 0) }
        state.withLock { $0.tableNames = names }
        tracker.post { $0.tables = names }
        return names
    }

    package func adopt(_ fields: [Field]) throws -> RecordID {
        var repeats = FetchedRecords.Repeats()
        state.withLock { $0.hasListedRecords = true }
        defer { postStatus() }
        return RecordID(
            number: try records.add(RecordBatch(fields), repeats: &repeats, isFirstPass: false)[0])
    }
}

extension Query {
    /// A record is fetched whole, whatever is shown of it.
    fileprivate var withAllColumns: Query {
        var query = self
        query.columns = nil
        return query
    }
}

extension ServerReader: Executor, SQLSpeaking {
    package var ownRules: String? { server.rules }

    package func hasOwnOrder(_ column: ColumnID) -> Bool {
        column.storedPlace.flatMap { table?.columns.dropFirst($0).first }?.hasOwnOrder == true
    }

    package func lacksEdits(of table: any Table) -> Bool {
        (table as? EditedTable)?.edits.differs(from: state.withLock { $0.saved }) == true
    }

    package func rows(of query: Query, readAs columns: [Column]) throws -> (any RowStream)? {
        guard table != nil else { return nil }
        var writer = try writer()
        if !query.isNarrowing, !query.isOrdering, query.offset == 0, let start = writer.table.start,
            start.isWhole || query.limit ?? .max <= Self.pageSize
        {
            return try TableStream(
                start.batches, limit: query.limit ?? .max, columns: tracker.status.columns)
        }
        return TableStream(
            try server.start(writer.rows(of: query)), columns: tracker.status.columns)
    }

    package func count(of query: Query) throws -> Int? {
        guard table != nil else { return 0 }
        var writer = try writer()
        return try server.start(writer.count(of: query)).countedRows()
    }

    package func totals(for request: TotalsRequest) throws -> Batches? {
        var writer = try writer()
        return try server.start(
            writer.totals(request.pivot, among: request.query, limit: request.limit)
        ).next
    }

    package func figures(of column: ColumnID, among query: Query) throws -> [String]? {
        var writer = try writer()
        guard let row = try server.start(writer.figures(of: column, among: query)).rows().first,
            row.count == 6
        else {
            throw DataError.damaged(tr("The server's answer has no figures"))
        }
        return row.map(\.text)
    }

    package func shownWriter() throws -> SQLWriter { try writer(isShown: true) }
}
