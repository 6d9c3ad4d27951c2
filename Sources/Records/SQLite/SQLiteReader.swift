import Translation

/// A way of getting at one table's rows by number.
protocol TablePages: Sendable {
    /// Counts the first rows before it returns, and the rest in the background.
    func count(posting board: StatusBoard) throws
    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch
}

/// Reads one table or view of an SQLite database. Only saving changes it.
struct SQLiteReader: RecordReader {
    private static let keyless = tr(
        "Views, virtual tables and tables with no usable key are read-only")

    let format: FormatSummary
    let board = StatusBoard()
    /// Nil in a database with no tables.
    private let pages: (any TablePages)?
    private let saver: TableSaver?

    /// With no table named, it opens the first that can be read.
    init(_ location: FileLocation, options: ReadOptions) throws {
        let database = try Database(location)
        if options.rollsBack { try database.rollBack() }
        let (stamp, tables) = (FileStamp(of: location), try database.tables())
        var candidates = tables
        if let name = options.table {
            guard
                let table = tables.first(where: { $0.name == name })
                    ?? tables.first(where: { $0.name.lowercased() == name.lowercased() })
            else { throw RecordsError.noSuchTable(name, among: tables.map(\.name)) }
            candidates = [table]
        }
        var (opened, failures) = (OpenedTable?.none, [(table: String, error: RecordsError)]())
        for table in candidates where opened == nil {
            do {
                opened = try database.read {
                    try OpenedTable(table, in: database, stamp: stamp, using: $0)
                }
            } catch RecordsError.database(let message) {
                failures.append((table.name, .database(message)))
            }
        }
        if opened == nil, let failure = failures.first { throw failure.error }
        format = FormatSummary(
            kind: .sqlite,
            encoding: try database.read { try $0.texts("PRAGMA encoding")[0][0].uppercased() },
            table: opened?.name)
        pages = opened?.pages
        saver = opened?.saver
        board.post { status in
            status.columns = opened?.columns ?? []
            status.tables = tables.map(\.name)
            status.warnings = failures.map {
                Warning(
                    message: tr("The table %s cannot be read. %s", $0.table, $0.error), row: nil)
            }
        }
    }

    var abilities: EditAbilities { saver?.shape.abilities ?? .readOnly(because: Self.keyless) }

    func safeguard(_ edits: Edits) throws { try saver?.safeguard(edits) }

    func save(_ job: SaveJob) throws -> SaveReceipt {
        guard let saver else { throw RecordsError.refused(Self.keyless) }
        return try saver.save(job)
    }

    func start() throws {
        try pages?.count(posting: board) ?? board.complete()
    }

    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch {
        try pages?.batch(containing: row, cellLimit: cellLimit) ?? RecordBatch(firstRow: row)
    }
}

/// What it takes to read one table, and to write it if that can be done.
private struct OpenedTable {
    let name: String
    let columns: [Column]
    let pages: any TablePages
    let saver: TableSaver?

    init(
        _ table: Database.Table, in database: Database, stamp: FileStamp?,
        using connection: Connection
    ) throws {
        if table.isStored { connection.standInForUnknownCollations() }
        name = table.name
        columns = try Database.columns(of: table.name, using: connection)
        if table.isStored,
            let keyed = try KeyedPages(table, columns: columns, in: database, using: connection)
        {
            pages = keyed
            saver = TableSaver(
                keyed, shape: try TableShape(of: table, using: connection), stamp: stamp)
        } else {
            pages = try CopiedPages(table, columnCount: columns.count, in: database)
            saver = nil
        }
    }
}
