import Glibc

/// An SQLite file, and what its schema says.
struct Database: Sendable {
    struct Table: Equatable, Sendable {
        let name: String
        /// False for views and virtual tables, which have no key to seek by.
        let isStored: Bool
        let hasRowID: Bool
    }

    let location: FileLocation
    private let usesLog: Bool

    init(_ location: FileLocation) throws {
        // SQLite looks for the log beside the real file.
        self.location = location.resolved ?? location
        usesLog =
            try FileSource(file: OpenFile(reading: location), knownSize: 19).bytes(in: 18..<19) == [
                2
            ]
    }

    func connect() throws -> Connection {
        // Even a reader would leave a log and its index behind, where there were none.
        let hasLog = location.addingSuffix("-wal").withCString { access($0, F_OK) == 0 }
        return try Connection(location, isImmutable: usesLog && !hasLog)
    }

    /// Stored tables first, since a view or a virtual table may need what is not here.
    func tables() throws -> [Table] {
        try connect().texts(
            """
            SELECT name, type, wr FROM pragma_table_list
            WHERE schema = 'main' AND type != 'shadow' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'
            ORDER BY type != 'table', name COLLATE NOCASE
            """
        ).map { Table(name: $0[0], isStored: $0[1] == "table", hasRowID: $0[2] == "0") }
    }

    static func columns(of table: String, using connection: Connection) throws -> [Column] {
        let statement = try connection.prepare("SELECT * FROM \(table.asIdentifier)")
        var columns = (0..<statement.columnCount).map { Column(name: statement.name(ofColumn: $0)) }
        let parts = try connection.texts(
            "SELECT id, \"table\", \"from\", \"to\" FROM pragma_foreign_key_list(?) ORDER BY id, seq",
            table)
        for (_, key) in Dictionary(grouping: parts, by: { $0[0] }).sorted(by: { $0.key < $1.key }) {
            let holders = key.compactMap { part in
                columns.firstIndex { $0.name.lowercased() == part[2].lowercased() }
            }
            guard holders.count == key.count else { continue }
            for holder in holders where columns[holder].foreignKey == nil || holders.count == 1 {
                columns[holder].foreignKey = ForeignKey(
                    table: key[0][1], columns: holders,
                    targets: key.map { $0[3] }.filter { !$0.isEmpty })
            }
        }
        return columns
    }

    func record(at key: ForeignKey, from origin: Record) throws -> Record {
        let connection = try connect()
        var columns = try Self.columns(of: key.table, using: connection)
        let targets =
            try key.targets.isEmpty
            ? connection.texts(
                "SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", key.table
            ).map { $0[0] } : key.targets
        guard targets.count == key.columns.count else {
            throw RecordsError.noSuchRecord(table: key.table)
        }
        let fields = key.columns.map { origin.fields[$0] }
        let sql =
            "SELECT * FROM \(key.table.asIdentifier) WHERE "
            + targets.map { "\($0.asIdentifier) = ?" }.joined(separator: " AND ")
        // A column with no declared type does not take the text "1" for the number.
        for asNumbers in [false, true] {
            let statement = try connection.prepare(
                sql, fields.map { Self.value(of: $0, asNumber: asNumbers) })
            guard try statement.step() else { continue }
            var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
            try statement.addRow(to: &builder)
            let found = builder.batch.fields(inRow: 0, count: columns.count)
            for index in columns.indices {
                let guess = ColumnGuess(for: columns[index], fields: [found[index]])
                // One value cannot settle a spelling.
                columns[index].type = guess.ambiguousCell == nil ? guess.type : .text
                columns[index].spelling = Spelling(
                    hasDecimalComma: guess.hasDecimalComma ?? false,
                    dateOrder: guess.dateOrder ?? .dayFirst)
            }
            return Record(columns: columns, fields: found)
        }
        throw RecordsError.noSuchRecord(table: key.table)
    }

    private static func value(of field: Field, asNumber: Bool) -> SQLValue {
        guard field.kind != .blob else { return .blob(field.blobBytes) }
        let number =
            Int64(field.text).map(SQLValue.integer) ?? Double(field.text).map(SQLValue.real)
        return (asNumber ? number : nil) ?? .text(Array(field.text.utf8))
    }
}
