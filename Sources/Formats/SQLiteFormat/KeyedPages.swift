import FileSupport
import FormatSupport
import Synchronization
import TableCore

/// Reads a stored table a page at a time. It keeps the key that starts each page, so any page is one
/// seek away, and no lock is held between reads.
final class KeyedPages: TablePages {
    private struct Index {
        /// The key that starts each page, one part after another.
        var keys: [SQLValue] = []
        var rowCount = 0
    }

    private static let bytesPerPage = 192 << 10
    /// Rows counted on one connection, after which a writer gets its turn.
    private static let rowsPerStep = 200_000

    let key: TableKey
    let rowsPerPage: Int
    let snapshot: TableSnapshot
    private let currentDatabase: Mutex<Database>
    private let everyRow: String
    private let rowsFromKey: String
    /// Whether the key and the columns together are more than one result can have.
    private let isTooWide: Bool
    private let lastRowID: Int64?
    private let index = Mutex(Index())

    /// Nil if the table has no key to seek by.
    init?(
        _ table: Database.Table, columns: [Column], in database: Database,
        using connection: Connection
    ) throws {
        guard let key = try TableKey(of: table, columns: columns, using: connection) else {
            return nil
        }
        self.key = key
        currentDatabase = Mutex(database)
        snapshot = TableSnapshot(keyLength: key.length, columnCount: columns.count)
        isTooWide = key.length + columns.count > connection.columnLimit
        everyRow = "FROM \(table.name.asIdentifier) \(key.order())"
        rowsFromKey = "FROM \(table.name.asIdentifier) WHERE \(key.isAtOrAfter) \(key.order())"

        let first = try connection.prepare("SELECT * \(everyRow) LIMIT 16")
        var sample = RecordBatch.Builder(firstRow: 0, cellLimit: Self.bytesPerPage)
        while try first.step() { try first.addRow(to: &sample) }
        rowsPerPage = max(
            min(Self.bytesPerPage * sample.batch.rows.count / sample.batch.byteCount, 512), 4)
        lastRowID =
            table.hasRowID
            ? Int64(
                try connection.texts("SELECT max(\(key.columns)) FROM \(table.name.asIdentifier)")[
                    0][0]) : nil
    }

    func count(posting tracker: LoadTracker) throws {
        guard try count(upTo: 2000, posting: tracker) else { return }
        tracker.loadInBackground { [self] in
            while tracker.shouldKeepLoading(), try count(upTo: Self.rowsPerStep, posting: tracker) {
            }
        }
    }

    /// After a save under another name, the copy.
    var database: Database {
        get { currentDatabase.withLock { $0 } }
        set { currentDatabase.withLock { $0 = newValue } }
    }

    func page(of row: Int) -> Int { row / rowsPerPage }

    func batch(containing row: Int, columns: ColumnSet) throws -> RecordBatch {
        let page = page(of: row)
        var builder = RecordBatch.Builder(
            firstRow: page * rowsPerPage, cellLimit: columns.cellLimit)
        guard let kept = try snapshot.rows(ofPage: page) else {
            return try read(page: page, into: builder) { builder, _, cells, first in
                try cells.addRow(from: first, columns: columns, to: &builder)
            }.batch
        }
        for row in kept {
            for field in row.values.map(\.field) {
                try builder.addCell(field.text, kind: field.kind)
            }
            builder.endRecord()
        }
        return builder.batch
    }

    func rows(ofPage page: Int) throws -> [TableSnapshot.Row] {
        if let kept = try snapshot.rows(ofPage: page) { return kept }
        return try read(page: page, into: []) { rows, keys, cells, first in
            rows.append(
                .init(
                    key: key.values(at: keys), values: (first..<cells.columnCount).map(cells.value))
            )
        }
    }

    /// `add` gets a statement that starts with a row's key, and one that has its cells from a column on.
    private func read<Rows>(
        page: Int, into empty: Rows,
        _ add: (inout Rows, _ keys: Statement, _ cells: Statement, _ firstCell: Int) throws -> Void
    ) throws -> Rows {
        let (start, next, rowCount) = index.withLock {
            (key(ofPage: page, in: $0), key(ofPage: page + 1, in: $0), $0.rowCount)
        }
        return try database.read { connection in
            let keys = try connection.prepare(
                "SELECT \(key.columns)\(isTooWide ? "" : ", *") \(rowsFromKey)", start)
            let cells = isTooWide ? try connection.prepare("SELECT * \(rowsFromKey)", start) : keys
            let newKeys = snapshot.newKeys
            func step() throws -> Bool {
                while try keys.step(), try !isTooWide || cells.step() {
                    if newKeys.isEmpty || !newKeys.contains(key.values(at: keys)) { return true }
                }
                return false
            }
            var rows = empty
            for _ in 0..<min(rowsPerPage, rowCount - page * rowsPerPage) {
                guard try step() else { throw DataError.fileChanged }
                try add(&rows, keys, cells, isTooWide ? 0 : key.length)
            }
            // Otherwise rows were added or removed, and would be missed or shown twice.
            guard
                try next.isEmpty || snapshot.holds(page: page + 1)
                    || step() && key.values(at: keys) == next
            else {
                throw DataError.fileChanged
            }
            return rows
        }
    }

    /// Counts about `limit` more rows, and returns whether any are left.
    private func count(upTo limit: Int, posting tracker: LoadTracker) throws -> Bool {
        let (more, isFinished) = try database.read {
            try countPages(limit / rowsPerPage + 1, using: $0)
        }
        let (rowCount, reached) = index.withLock { index in
            index.keys += more.keys
            index.rowCount += more.rowCount
            return (index.rowCount, index.keys.last)
        }
        tracker.post { status in
            status.rowCount = rowCount
            if case .integer(let rowID)? = reached, let lastRowID, lastRowID > 0 {
                status.phase = .loading(fraction: max(Double(rowID) / Double(lastRowID), 0))
            }
        }
        if isFinished { try tracker.complete() }
        return !isFinished
    }

    /// Returns what to add to the index.
    private func countPages(_ pageCount: Int, using connection: Connection) throws -> (
        more: Index, isFinished: Bool
    ) {
        var more = Index()
        var start = index.withLock { Array($0.keys.suffix(key.length)) }
        if start.isEmpty {
            let first = try connection.prepare("SELECT \(key.columns) \(everyRow) LIMIT 1")
            guard try first.step() else { return (more, true) }
            start = key.values(at: first)
            more.keys = start
        }
        let next = try connection.prepare(
            "SELECT \(key.columns) \(rowsFromKey) LIMIT 1 OFFSET \(rowsPerPage)")
        for _ in 0..<pageCount {
            next.restart(with: start)
            guard try next.step() else {
                let rest = try connection.prepare(
                    "SELECT count(*) FROM (SELECT 1 \(rowsFromKey) LIMIT \(rowsPerPage))", start)
                more.rowCount += try rest.step() ? Int(rest.text(0)) ?? 0 : 0
                return (more, true)
            }
            start = key.values(at: next)
            more.keys += start
            more.rowCount += rowsPerPage
        }
        return (more, false)
    }

    private func key(ofPage page: Int, in index: Index) -> [SQLValue] {
        Array(index.keys.dropFirst(page * key.length).prefix(key.length))
    }
}
