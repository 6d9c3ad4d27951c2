import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// A way of getting at one table's rows by number.
protocol TablePages: Sendable {
    /// Counts the first rows before it returns, and the rest in the background.
    func count(posting tracker: LoadTracker) throws
    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch
}

/// Reads one table or view of an SQLite database. Only saving changes it.
struct SQLiteReader: TransactionalWriter {
    private static let keyless = tr(
        "Views, virtual tables and tables with no usable key are read-only")

    let summary: FormatSummary
    let tracker = LoadTracker()
    private let location: FileLocation
    /// Nil in a database with no tables.
    private let pages: (any TablePages)?
    private let saver: TableSaver?
    private let indexed: IndexedTable?

    /// With no table named, it opens the first that can be read.
    init(_ location: FileLocation, options: ReadOptions) throws {
        let database = try Database(location)
        if options.rollsBack { try database.rollBack() }
        let stamp = FileStamp(of: location)
        let tables = try database.tables()
        var candidates = tables
        if let name = options.table {
            guard
                let table = tables.first(where: { $0.name == name })
                    ?? tables.first(where: { $0.name.lowercased() == name.lowercased() })
            else { throw DataError.noSuchTable(name, among: tables.map(\.name)) }
            candidates = [table]
        }
        var opened = OpenedTable?.none
        var failures = [(table: String, error: DataError)]()
        for table in candidates where opened == nil {
            do {
                opened = try database.read {
                    try OpenedTable(table, in: database, stamp: stamp, using: $0)
                }
            } catch DataError.rejected(_, let message) {
                failures.append((table.name, .sqlite(message)))
            }
        }
        if opened == nil, let failure = failures.first { throw failure.error }
        var summary = FormatSummary(identifier: "sqlite", title: tr("SQLite database"))
        summary.encoding = try database.read { try $0.texts("PRAGMA encoding")[0][0].uppercased() }
        summary.table = opened?.name
        self.summary = summary
        self.location = location
        pages = opened?.pages
        saver = opened?.saver
        indexed = opened?.indexed
        tracker.post { status in
            status.columns = opened?.columns ?? []
            status.tables = tables.map(\.name)
            status.readWarnings = failures.map {
                Finding(.doubt, tr("The table %s cannot be read. %s", $0.table, $0.error))
            }
        }
    }

    var abilities: EditAbilities { saver?.shape.abilities ?? .readOnly(because: Self.keyless) }

    func preserveOriginal(for edits: Edits) throws {
        try saver?.preservePages(touchedBy: edits)
    }

    static func save(together jobs: [SaveJob]) throws -> [SaveReceipt] {
        let savers = jobs.map { ($0.reader as? SQLiteReader)?.saver }
        let tables = zip(savers, jobs).compactMap { saver, job in saver.map { ($0, job) } }
        guard !tables.isEmpty else { throw DataError.refused(Self.keyless) }
        var receipts = try DatabaseSave(tables).run()[...]
        // A view is read from a copy of its rows, which any save may have made stale.
        var stale = SaveReceipt(stamp: receipts.first?.stamp)
        stale.needsReopening = true
        return savers.map { $0 == nil ? stale : receipts.removeFirst() }
    }

    func start() throws {
        try pages?.count(posting: tracker) ?? tracker.complete()
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        try pages?.read(rows, columns: columns)
            ?? RecordBatch(firstRow: rows.lowerBound)
    }

    func capability<Capability>(_ type: Capability.Type) -> Capability? {
        if type == (any Executor).self { return indexed.flatMap { $0 as? Capability } }
        return self as? Capability
    }
}

extension SQLiteReader: CountingReading {
    func countingPass(columns: ColumnSet, keepsLinesWhole: Bool) -> Pass {
        guard let pages = saver?.pages else { return { _ in throw DataError.cancelled } }
        return pages.countingPass(columns: columns, posting: tracker)
    }
}

extension SQLiteReader: ViewDefining {
    func viewDefinition() throws -> String? {
        guard saver == nil, let name = summary.table else { return nil }
        return try database.read {
            try $0.texts("SELECT sql FROM sqlite_schema WHERE type = 'view' AND name = ?", name)
                .first?.first
        }
    }
}

extension SQLiteReader: StorageTelling {
    /// A table that cannot be written has no notations.
    func readWithNotations(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        guard let pages = saver?.pages else { return try read(rows, columns: columns) }
        let page = pages.page(of: rows.lowerBound)
        var builder = RecordBatch.Builder(
            firstRow: page * pages.rowsPerPage, cellLimit: columns.cellLimit)
        for row in try pages.rows(ofPage: page) {
            for value in row.values {
                if case .text(let bytes) = value {
                    bytes.withUnsafeBufferPointer { builder.append($0) }
                    try builder.endCell(notation: .string)
                } else {
                    let field = value.field
                    field.text.withBytes { builder.append($0) }
                    try builder.endCell(kind: field.kind, notation: .bare)
                }
            }
            builder.endRecord()
        }
        return builder.batch
    }
}

extension SQLiteReader: KeyFollowing, TableListing {
    private var database: Database {
        get throws { try saver?.pages.database ?? Database(location) }
    }

    func follow(_ key: ForeignKey, from record: Record) throws -> Record {
        try database.record(at: key, from: record)
    }

    func names(by key: ForeignKey, of values: [[Field]]) throws -> [String?] {
        try database.names(by: key, of: values)
    }

    func choices(for key: ForeignKey, containing text: String, limit: Int) throws -> [KeyChoice] {
        try database.choices(for: key, containing: text, limit: limit)
    }

    func references(to record: Record, of table: String) throws -> [Reference] {
        try database.references(to: record, of: table)
    }

    func columns(of table: String) throws -> [ListedColumn] {
        try database.read { try Database.listedColumns(of: table, using: $0) }
    }

    func rowCount(of table: String) throws -> Int? {
        try database.read { connection in
            guard
                try connection.texts("SELECT type FROM pragma_table_list(?)", table).first == [
                    "table"
                ]
            else { return nil }
            // Without a condition, SQLite counts in one step that a save could not interrupt.
            return try Int(
                connection.texts("SELECT count(*) FROM \(table.asIdentifier) WHERE 1")[0][0])
        }
    }
}

/// What it takes to read one table, and to write it if that can be done.
private struct OpenedTable {
    let name: String
    let columns: [Column]
    let pages: any TablePages
    let saver: TableSaver?
    let indexed: IndexedTable?

    init(
        _ table: Database.Table, in database: Database, stamp: FileStamp?,
        using connection: Connection
    ) throws {
        connection.standInForUnknownCollations()
        name = table.name
        columns = try Database.columns(of: table.name, using: connection)
        if table.isStored,
            let keyed = try KeyedPages(table, columns: columns, in: database, using: connection)
        {
            pages = keyed
            let shape = try TableShape(of: table, using: connection)
            saver = TableSaver(keyed, shape: shape, stamp: stamp)
            indexed = try IndexedTable(keyed, shape: shape, using: connection)
        } else {
            pages = try CopiedPages(table, in: database)
            saver = nil
            indexed = nil
        }
    }
}
