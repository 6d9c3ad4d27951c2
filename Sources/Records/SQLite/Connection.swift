import CSQLite
import Glibc
import Translation

/// A connection. It is opened for one piece of work and closed, because an open connection
/// to a database with a write-ahead log holds a lock even while it is idle.
final class Connection {
    private static let setUp: Void = sqlite_stop_counting_memory()

    private var handle: OpaquePointer?
    private var shouldStop: () -> Bool = { false }

    /// With `isImmutable`, SQLite takes no locks and makes no files beside the database.
    init(_ location: FileLocation, isImmutable: Bool) throws {
        Self.setUp
        let uri = "file:\(location.percentEncoded)?mode=ro" + (isImmutable ? "&immutable=1" : "")
        try check(
            sqlite3_open_v2(
                uri, &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil))
        sqlite3_busy_timeout(handle, 2000)

    }

    /// Whatever is not committed when it closes is rolled back.
    init(writing location: FileLocation) throws {
        let uri = "file:\(location.percentEncoded)?mode=rw"
        try check(
            sqlite3_open_v2(
                uri, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil))
        sqlite3_busy_timeout(handle, 2000)
    }

    deinit { sqlite3_close_v2(handle) }

    var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }
    /// With the rows that triggers and foreign keys changed.
    var totalChanges: Int { Int(sqlite3_total_changes64(handle)) }

    func run(_ sql: String) throws { try check(sqlite3_exec(handle, sql, nil, nil, nil)) }

    /// Makes this database a copy of another, page for page.
    func copy(from source: Connection, progress: WorkProgress) throws {
        guard let backup = sqlite3_backup_init(handle, "main", source.handle, "main") else {
            return try check(sqlite3_errcode(handle))
        }
        defer { sqlite3_backup_finish(backup) }
        while case let code = sqlite3_backup_step(backup, 2048), code != SQLITE_DONE {
            guard code == SQLITE_OK else {
                throw RecordsError.database(String(cString: sqlite3_errstr(code)))
            }
            let total = Int(sqlite3_backup_pagecount(backup))
            try progress.report(total - Int(sqlite3_backup_remaining(backup)), of: total)
        }
    }

    /// Has a long statement give up once `shouldStop` holds.
    func interrupt(when shouldStop: @escaping () -> Bool) {
        self.shouldStop = shouldStop
        sqlite3_progress_handler(
            handle, 100_000,
            {
                $0.map { Unmanaged<Connection>.fromOpaque($0).takeUnretainedValue().shouldStop() }
                    == true ? 1 : 0
            },
            Unmanaged.passUnretained(self).toOpaque())
    }

    func prepare(_ sql: String, _ values: [SQLValue] = []) throws -> Statement {
        var statement: OpaquePointer?
        try check(sqlite3_prepare_v2(handle, sql, -1, &statement, nil))
        let prepared = Statement(statement, of: self)
        prepared.restart(with: values)
        return prepared
    }

    /// Every row of a small result, as text.
    func texts(_ sql: String, _ arguments: String...) throws -> [[String]] {
        let statement = try prepare(sql, arguments.map { .text(Array($0.utf8)) })
        var rows: [[String]] = []
        while try statement.step() { rows.append((0..<statement.columnCount).map(statement.text)) }
        return rows
    }

    fileprivate func check(_ code: Int32) throws {
        guard code != SQLITE_OK else { return }
        if code == SQLITE_BUSY {
            throw RecordsError.refused(tr("The database is busy: another program has locked it"))
        }
        throw code == SQLITE_INTERRUPT
            ? RecordsError.cancelled : .database(String(cString: sqlite3_errmsg(handle)))
    }
}

final class Statement {
    private let handle: OpaquePointer?
    private let connection: Connection

    fileprivate init(_ handle: OpaquePointer?, of connection: Connection) {
        (self.handle, self.connection) = (handle, connection)
    }

    deinit { sqlite3_finalize(handle) }

    var columnCount: Int { Int(sqlite3_column_count(handle)) }

    func name(ofColumn column: Int) -> String {
        sqlite3_column_name(handle, Int32(column)).map { String(cString: $0) } ?? ""
    }

    func restart(with values: [SQLValue]) {
        sqlite3_reset(handle)
        let copying = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        for (value, place) in zip(values, Int32(1)...) {
            // The added zero keeps the pointer from being nil, which would bind NULL.
            switch value {
            case .null: sqlite3_bind_null(handle, place)
            case .integer(let number): sqlite3_bind_int64(handle, place, number)
            case .real(let number): sqlite3_bind_double(handle, place, number)
            case .text(let bytes):
                sqlite3_bind_text(
                    handle, place, bytes.map { CChar(bitPattern: $0) } + [0], Int32(bytes.count),
                    copying)
            case .blob(let bytes):
                sqlite3_bind_blob(handle, place, bytes + [0], Int32(bytes.count), copying)
            }
        }
    }

    /// Returns whether there is a row.
    func step() throws -> Bool {
        let code = sqlite3_step(handle)
        if code != SQLITE_ROW, code != SQLITE_DONE { try connection.check(code) }
        return code == SQLITE_ROW
    }

    func text(_ column: Int) -> String {
        String(decoding: bytes(column, asText: true), as: UTF8.self)
    }

    func value(_ column: Int) -> SQLValue {
        switch sqlite3_column_type(handle, Int32(column)) {
        case SQLITE_INTEGER: .integer(sqlite3_column_int64(handle, Int32(column)))
        case SQLITE_FLOAT: .real(sqlite3_column_double(handle, Int32(column)))
        case SQLITE_TEXT: .text(Array(bytes(column, asText: true)))
        case SQLITE_BLOB: .blob(Array(bytes(column, asText: false)))
        default: .null
        }
    }

    /// Adds the row's values, from `firstColumn` on, as a record.
    func addRow(from firstColumn: Int = 0, to builder: inout RecordBatch.Builder) throws {
        for column in firstColumn..<columnCount {
            switch sqlite3_column_type(handle, Int32(column)) {
            case SQLITE_NULL:
                try builder.endCell(kind: .null)
            case SQLITE_FLOAT:
                // SQLite's own text rounds to 15 digits.
                try builder.addCell("\(sqlite3_column_double(handle, Int32(column)))")
            case SQLITE_BLOB:
                Self.appendHexadecimal(bytes(column, asText: false), to: &builder)
                try builder.endCell(kind: .blob)
            default:
                builder.append(bytes(column, asText: true))
                try builder.endCell()
            }
        }
        builder.endRecord()
    }

    private func bytes(_ column: Int, asText: Bool) -> UnsafeBufferPointer<UInt8> {
        let start =
            asText
            ? sqlite3_column_text(handle, Int32(column))
            : sqlite3_column_blob(handle, Int32(column))?.assumingMemoryBound(to: UInt8.self)
        return UnsafeBufferPointer(
            start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(handle, Int32(column)))
        )
    }

    private static func appendHexadecimal(
        _ blob: UnsafeBufferPointer<UInt8>, to builder: inout RecordBatch.Builder
    ) {

        for start in stride(from: 0, to: blob.count, by: 1024) where !builder.isCellFull {
            blob[start...].prefix(1024).hexadecimal.withUnsafeBufferPointer { builder.append($0) }
        }
    }
}

extension String {
    /// The name as an SQL identifier, whatever it holds.
    var asIdentifier: String {
        "\"" + String(unicodeScalars.flatMap { $0 == "\"" ? [$0, $0] : [$0] }.map(Character.init))
            + "\""
    }
}
