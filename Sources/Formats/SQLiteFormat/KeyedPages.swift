import RowanFormatKit
import RowanSupport
import RowanTables
import Synchronization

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
    /// The pages of one column that are read on one connection.
    private static let pagesPerRun = 32

    let key: TableKey
    let rowsPerPage: Int
    let snapshot: TableSnapshot
    /// From the first to the last when the table was opened. Nil if it has none.
    let rowIDs: ClosedRange<Int64>?
    private let currentDatabase: Mutex<Database>
    private let everyRow: String
    private let rowsFromKey: String
    /// Whether the key and the columns together are more than one result can have.
    private let isTooWide: Bool
    /// Each column as an expression. Nil if one cannot be named.
    private let expressions: [String]?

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
        let ends =
            try table.hasRowID
            ? ["min", "max"].compactMap {
                Int64(
                    try connection.texts(
                        "SELECT \($0)(\(key.columns)) FROM \(table.name.asIdentifier)")[0][0])
            } : []
        rowIDs = ends.count == 2 && ends[0] <= ends[1] ? ends[0]...ends[1] : nil
        let named = columns.compactMap { $0.name.asColumn(of: table.name.asIdentifier) }
        expressions = named.count == columns.count && !isTooWide ? named : nil
    }

    func count(posting tracker: LoadTracker) throws {
        guard try count(upTo: 40 * rowsPerPage, posting: tracker) else { return }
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

    func rowNumbers(inPage page: Int) -> Range<Int> {
        (page * rowsPerPage..<(page + 1) * rowsPerPage).clamped(to: 0..<index.withLock(\.rowCount))
    }

    func page(ofRowID rowID: Int64) -> Int {
        index.withLock { index in
            index.keys.isEmpty
                ? 0
                : index.keys.indices.lastValue {
                    if $0 > 0, case .integer(let first) = index.keys[$0] {
                        first <= rowID
                    } else {
                        true
                    }
                }
        }
    }

    /// Each core counts a run of pages in its turn, and then reads them while the next is counted.
    func countingPass(columns: ColumnSet, posting tracker: LoadTracker) -> CountingReading.Pass {
        let nextRow = Mutex(0)
        let runLength = Self.pagesPerRun * rowsPerPage
        return { [self] visit in
            while true {
                var rows = try nextRow.withLock { next in
                    if next == tracker.status.rowCount, tracker.status.isLoading {
                        do { _ = try count(upTo: runLength - 1, posting: tracker) } catch {
                            tracker.stop(because: error)
                        }
                    }
                    if case .stopped(let error) = tracker.status.phase { throw error }
                    let end = min(next + runLength, tracker.status.rowCount)
                    return exchange(&next, with: end)..<end
                }
                guard !rows.isEmpty else { return }
                while !rows.isEmpty {
                    let batch = try read(rows, columns: columns)
                    try batch.withCells(visit)
                    rows = rows.dropFirst(batch.rows.count)
                }
            }
        }
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let page = page(of: rows.lowerBound)
        let (selected, places) = selection(of: columns)
        var builder = RecordBatch.Builder(
            firstRow: page * rowsPerPage, firstColumn: places?.first ?? 0,
            cellLimit: columns.cellLimit)
        guard let kept = try snapshot.rows(ofPage: page) else {
            let last = min(
                self.page(of: rows.upperBound - 1),
                page + (places.map { Self.pagesPerRun / max($0.count, 1) } ?? 0) - 1)

            return try read(
                pages: page..<max(last, page) + 1, selecting: selected, into: builder,
                isFull: { $0.batch.byteCount > 8 * Self.bytesPerPage },
                add: { builder, _, cells, first in
                    try cells.addRow(from: first, at: places, to: &builder)
                }
            ).batch
        }
        builder = RecordBatch.Builder(firstRow: page * rowsPerPage, cellLimit: columns.cellLimit)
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
        return try read(pages: page..<page + 1, into: []) { rows, keys, cells, first in
            rows.append(
                .init(
                    key: key.values(at: keys), values: (first..<cells.columnCount).map(cells.value))
            )
        }
    }

    /// What to select after the key, and the places of those columns. Nil stands for all of them.
    private func selection(of columns: ColumnSet) -> (sql: String, places: [Int]?) {
        guard let expressions, let ids = columns.ids else { return (", *", nil) }
        let places = Set(ids.compactMap(\.storedPlace)).filter { $0 < expressions.count }.sorted()
        return places.count == expressions.count
            ? (", *", nil) : (places.map { ", \(expressions[$0])" }.joined(), places)
    }

    /// `add` gets a statement that starts with a row's key, and one that has its cells from a column on. It stops
    /// after any page that leaves the rows full.
    private func read<Rows>(
        pages: Range<Int>, selecting selected: String = ", *", into empty: Rows,
        isFull: (Rows) -> Bool = { _ in false },
        add: (inout Rows, _ keys: Statement, _ cells: Statement, _ firstCell: Int) throws -> Void
    ) throws -> Rows {
        let start = key(ofPage: pages.lowerBound)
        return try database.read { connection in
            try connection.prepareForScanning()
            let keys = try connection.prepare(
                "SELECT \(key.columns)\(isTooWide ? "" : selected) \(rowsFromKey)", start)
            let cells = isTooWide ? try connection.prepare("SELECT * \(rowsFromKey)", start) : keys
            let newKeys = snapshot.newKeys
            func step() throws -> Bool {
                while try keys.step(), try !isTooWide || cells.step() {
                    if newKeys.isEmpty || !newKeys.contains(key.values(at: keys)) { return true }
                }
                return false
            }
            var rows = empty
            var isAtNextPage = false
            for page in pages {
                for _ in rowNumbers(inPage: page) {
                    guard try exchange(&isAtNextPage, with: false) || step() else {
                        throw DataError.fileChanged
                    }
                    try add(&rows, keys, cells, isTooWide ? 0 : key.length)
                }
                let next = key(ofPage: page + 1)
                guard !next.isEmpty, !snapshot.holds(page: page + 1) else { break }
                // Otherwise rows were added or removed, and would be missed or shown twice.
                guard try step(), key.values(at: keys) == next else { throw DataError.fileChanged }
                isAtNextPage = true
                if isFull(rows) { break }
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
            if case .integer(let rowID)? = reached, let lastRowID = rowIDs?.upperBound,
                lastRowID > 0
            {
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
        try connection.prepareForScanning()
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

    private func key(ofPage page: Int) -> [SQLValue] {
        index.withLock { Array($0.keys.dropFirst(page * key.length).prefix(key.length)) }
    }
}
