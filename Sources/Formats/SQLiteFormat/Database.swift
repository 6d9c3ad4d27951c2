import Glibc
import RowanFiles
import RowanSupport
import RowanTables

/// An SQLite file, and what its schema says.
struct Database: Sendable {
    struct Table: Equatable, Sendable {
        let name: String
        /// False for views and virtual tables, which have no key to seek by.
        let isStored: Bool
        let hasRowID: Bool
    }

    let location: FileLocation
    private let file: OpenFile

    init(_ location: FileLocation) throws {
        // SQLite looks for the log beside the real file.
        self.location = location.resolved ?? location
        file = try OpenFile(reading: location)
    }

    /// For short work, which may be run a second time.
    ///
    /// Even a reader would leave a write-ahead log and its index behind, where there were none. So an idle
    /// database is read without locks, and again with them if another program wrote meanwhile.
    func read<Value>(_ work: (Connection) throws -> Value) throws -> Value {
        let stamp = FileStamp(of: location)
        guard try isIdleInWALMode() else {
            return try work(Connection(location, access: .readOnly))
        }
        let result = Result { try work(Connection(location, access: .immutable)) }
        return try stamp == FileStamp(of: location) ? result.get() : readSnapshot(work)
    }

    /// For long work, which sees the database as it was at one moment or fails.
    func readSnapshot<Value>(_ work: (Connection) throws -> Value) throws -> Value {
        let stamp = FileStamp(of: location)
        // Only a connection that may write removes the log as it closes.
        let mayWrite = [location, location.folder].allSatisfy {
            $0.withCString { access($0, W_OK) } == 0
        }
        let mode: Connection.Access =
            try !isIdleInWALMode() ? .readOnly : mayWrite ? .readWrite : .immutable
        let connection = try Connection(location, access: mode)
        try connection.run("PRAGMA query_only = ON; BEGIN; SELECT count(*) FROM sqlite_schema")
        let result = Result { try work(connection) }
        guard mode != .immutable || stamp == FileStamp(of: location) else {
            throw DataError.fileChanged
        }
        return try result.get()
    }

    /// Has SQLite undo the transaction that a hot journal is left of.
    func rollBack() throws {
        guard location.addingSuffix("-journal").exists else { return }
        try Connection(location, access: .readWrite).run("SELECT count(*) FROM sqlite_schema")
    }

    /// Whether it is in WAL mode, with nothing in the log.
    private func isIdleInWALMode() throws -> Bool {
        try FileSource(file: file, knownSize: 19).bytes(in: 18..<19) == [2]
            && location.addingSuffix("-wal").status?.st_size ?? 0 == 0
    }

    /// Stored tables first, since a view or a virtual table may need what is not here.
    ///
    /// SQLite takes `notes_content` for part of a full-text index `notes` by its name alone. It is the user's
    /// if the index was given its content.
    func tables() throws -> [Table] {
        try read { connection in
            try connection.texts(
                """
                SELECT t.name, t.type, t.wr, (
                    SELECT sql FROM sqlite_schema AS s WHERE t.type = 'shadow' AND s.name || '_content' = t.name COLLATE NOCASE)
                FROM pragma_table_list AS t
                WHERE schema = 'main' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'
                ORDER BY type NOT IN ('table', 'shadow'), name COLLATE NOCASE
                """)
        }
        .filter { $0[1] != "shadow" || $0[3].contains(/(?i)[(,]\s*content\s*=/) }
        .map {
            Table(
                name: $0[0], isStored: $0[1] == "table" || $0[1] == "shadow", hasRowID: $0[2] == "0"
            )
        }
    }

    static func columns(of table: String, using connection: Connection) throws -> [Column] {
        let statement = try connection.prepare("SELECT * FROM \(table.asIdentifier)")
        var columns = (0..<statement.columnCount).map { index in
            var column = Column(name: statement.name(ofColumn: index))
            column.typeHint = DeclaredType(statement.declaredType(ofColumn: index)).hint
            return column
        }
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
}
