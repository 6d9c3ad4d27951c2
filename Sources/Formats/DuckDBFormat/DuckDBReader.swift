import RowanFormatKit
import RowanSQL
import RowanSupport
import RowanTables
import Translation

/// Copies one table or view of a DuckDB database into a temporary file as it is counted. The database is then let go of, since DuckDB
/// lets no program write to one that another has open.
final class DuckDBReader: RecordReader {
    let tracker = LoadTracker()
    let declaresTypes = true
    let summary: FormatSummary
    private let tables: [String]
    private let columns: [Column]
    private let spool: BatchSpool
    /// Nil once all the rows have come.
    private let running: Locked<DuckDB?>

    /// Without a table, it reads the first.
    init(path: String, table wanted: String?) throws {
        let progress = WorkProgress.current ?? WorkProgress()
        let database = try DuckDB()
        database.useUTC()
        // A view may name any file, and must not be able to read it.
        database.confine(to: [], paths: [path, path + ".wal"])
        guard !path.contains(where: \.isNewline) else {
            throw DataError.refused(tr("DuckDB cannot open a path with a line break in it"))
        }
        try database.execute(
            "ATTACH \(SQLText.string(path)) AS stored (TYPE duckdb, READ_ONLY); USE stored",
            progress: progress)
        let listed = try database.rows(
            of:
                "SELECT table_schema, table_name FROM information_schema.tables WHERE table_catalog = 'stored' ORDER BY table_type, table_schema <> 'main', 1, 2",
            progress: progress)
        tables = listed.map { $0[0] == "main" ? $0[1] : $0.joined(separator: ".") }
        guard !tables.isEmpty else { throw DataError.refused(tr("The database has no tables")) }
        guard
            let index = wanted == nil
                ? 0
                : tables.firstIndex(of: wanted ?? "")
                    ?? tables.firstIndex(where: { $0.lowercased() == wanted?.lowercased() })
        else {
            throw DataError.noSuchTable(wanted ?? "", among: tables)
        }
        let source = (["stored"] + listed[index]).map(SQLText.identifier).joined(separator: ".")
        let found = try database.columns(of: source, progress: progress)
        guard found.count <= Limits.columns else { throw DataError.tooManyColumns }
        columns = found.map { $0.type.column(named: $0.name) }
        var summary = FormatSummary(identifier: "duckdb", title: "DuckDB")
        summary.table = tables[index]
        self.summary = summary
        spool = try BatchSpool()
        let texts = found.indices.map { found[$0].type.text(of: "#\($0 + 1)") }
        database.start(
            "SELECT \(texts.joined(separator: ", ")) FROM \(source)",
            with: ReplyParser(blobs: Set(found.indices.filter { found[$0].type.isBlob })))
        running = Locked(database)
    }

    func start() throws {
        tracker.post { status in
            status.columns = columns
            status.tables = tables
        }
        guard try copyBatch() else { return }
        tracker.loadInBackground {
            defer { self.running.withLock { $0 = nil } }
            while self.tracker.shouldKeepLoading(), try self.copyBatch() {}
        }
    }

    func tableNames() -> [String]? { tables }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try spool.batch(containing: rows.lowerBound, cellLimit: columns.cellLimit)
    }

    /// Returns false at the end.
    private func copyBatch() throws -> Bool {
        let batch = try SQLError.asDataError {
            try running.withLock {
                try $0?.nextBatch(progress: WorkProgress.current ?? WorkProgress())
            }
        }
        guard let batch else {
            running.withLock { $0 = nil }
            try tracker.complete()
            return false
        }
        try spool.append(batch)
        tracker.post { $0.rowCount = spool.rowCount }
        return true
    }
}
