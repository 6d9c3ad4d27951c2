import Translation

/// A way of getting at one table's rows by number.
protocol TablePages: Sendable {
    /// Counts the first rows before it returns, and the rest in the background.
    func count(posting board: StatusBoard) throws
    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch
}

/// Reads one table or view of an SQLite database. Only saving changes it.
struct SQLiteReader: RecordReader {
    private static let keyless = tr("Views, virtual tables and tables with no key are read-only")

    let format: FormatSummary
    let board = StatusBoard()
    /// Nil in a database with no tables.
    private let pages: (any TablePages)?
    private let saver: TableSaver?

    init(_ location: FileLocation, table wanted: String?) throws {
        let (stamp, database) = (FileStamp(of: location), try Database(location))
        let tables = try database.tables()
        let table =
            wanted.map { name in
                tables.first { $0.name == name }
                    ?? tables.first { $0.name.lowercased() == name.lowercased() }
            } ?? tables.first
        if let wanted, table == nil {
            throw RecordsError.noSuchTable(wanted, among: tables.map(\.name))
        }
        let connection = try database.connect()
        let columns = try table.map { try Database.columns(of: $0.name, using: connection) } ?? []
        format = FormatSummary(
            kind: .sqlite, encoding: try connection.texts("PRAGMA encoding")[0][0].uppercased(),
            table: table?.name)
        if let table, table.isStored,
            let keyed = try KeyedPages(table, columns: columns, in: database)
        {
            pages = keyed
            saver = TableSaver(
                keyed, shape: try TableShape(of: table, using: connection), stamp: stamp)
        } else {
            saver = nil
            pages = try table.map { try CopiedPages($0, columnCount: columns.count, in: database) }
        }
        board.post { ($0.columns, $0.tables) = (columns, tables.map(\.name)) }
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
