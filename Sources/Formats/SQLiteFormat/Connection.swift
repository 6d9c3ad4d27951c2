import CSQLite
import Glibc
import RowanFiles
import RowanSupport
import Translation

/// A connection. It is opened for one piece of work and closed, because an open connection
/// to a database with a write-ahead log holds a lock even while it is idle.
final class Connection {
    enum Access: String {
        /// SQLite takes no locks, and makes no files beside the database.
        case immutable = "mode=ro&immutable=1"
        case readOnly = "mode=ro"
        /// Whatever is not committed when it closes is rolled back.
        case readWrite = "mode=rw"
    }

    private static let setUp: Void = sqlite_stop_counting_memory()

    let standIn = StandInCollation()
    private let lockKeeper: LockKeeper?
    private var handle: OpaquePointer?
    private var shouldStop: () -> Bool = { false }
    private var onRowChange: (_ table: String, _ rowID: Int64) -> Void = { _, _ in }

    init(_ location: FileLocation, access: Access) throws {
        Self.setUp
        lockKeeper = LockKeeper(location)
        // Two slashes at the start would introduce a host.
        let uri = "file:\(location.percentEncoded.replacing("/", with: "%2f"))?\(access.rawValue)"
        let mode = access == .readWrite ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY
        try check(sqlite3_open_v2(uri, &handle, mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nil))
        sqlite3_busy_timeout(handle, 2000)
        // A save checks for cancellation between its statements, where it can still roll back.
        if access != .readWrite { interrupt { (try? WorkProgress.checkCurrent()) == nil } }
    }

    deinit { sqlite3_close_v2(handle) }

    /// The most columns that a result can have.
    var columnLimit: Int { Int(sqlite3_limit(handle, SQLITE_LIMIT_COLUMN, -1)) }
    var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }
    /// With the rows that triggers and foreign keys changed.
    var totalChanges: Int { Int(sqlite3_total_changes64(handle)) }

    func run(_ sql: String) throws { try check(sqlite3_exec(handle, sql, nil, nil, nil)) }

    /// A scan reads each page once, so a small cache that is used again beats one that has to be allocated.
    func prepareForScanning() throws { try run("PRAGMA cache_size = 20") }

    func commit() throws {
        let code = sqlite3_exec(handle, "COMMIT", nil, nil, nil)
        // These come from removing the journal or syncing, by which time all may have been written.
        let lateFailures = [
            SQLiteCodeFsync, SQLiteCodeDirectoryFsync, SQLiteCodeDelete, SQLiteCodeDeleteMissing,
        ]
        guard code == SQLITE_OK || !lateFailures.contains(sqlite3_extended_errcode(handle)) else {
            throw DataError.unknownOutcome(
                tr(
                    "SQLite failed at the very end of the save, so the changes may be in the database or not: %s",
                    String(cString: sqlite3_errmsg(handle))))
        }
        try check(code)
    }

    /// Lets a table be read from start to end though its key has a collation of some other program's.
    /// Nothing can be looked up or ordered rightly with the stand-in.
    func standInForUnknownCollations() {
        sqlite3_collation_needed(handle, Unmanaged.passUnretained(standIn).toOpaque()) {
            standIn, handle, _, name in
            guard let standIn, let name else { return }
            Unmanaged<StandInCollation>.fromOpaque(standIn).takeUnretainedValue().name = String(
                cString: name)
            sqlite3_create_collation(handle, name, SQLITE_UTF8, standIn) {
                standIn, leftCount, left, rightCount, right in
                standIn.map { Unmanaged<StandInCollation>.fromOpaque($0) }?.takeUnretainedValue()
                    .compare(
                        .init(
                            start: left?.assumingMemoryBound(to: UInt8.self), count: Int(leftCount)),
                        .init(
                            start: right?.assumingMemoryBound(to: UInt8.self),
                            count: Int(rightCount))
                    ) ?? 0
            }
        }
    }

    /// Tells of each change to a table that has row ids, also by a trigger or a foreign key.
    func observeRows(_ onChange: @escaping (_ table: String, _ rowID: Int64) -> Void) {
        onRowChange = onChange
        sqlite3_update_hook(
            handle,
            { connection, _, _, table, rowID in
                guard let connection, let table else { return }
                Unmanaged<Connection>.fromOpaque(connection).takeUnretainedValue().onRowChange(
                    String(cString: table), rowID)
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    /// Makes this database a copy of another, page for page.
    func copy(from source: Connection, progress: WorkProgress) throws {
        guard let backup = sqlite3_backup_init(handle, "main", source.handle, "main") else {
            return try check(sqlite3_errcode(handle))
        }
        defer { sqlite3_backup_finish(backup) }
        while case let code = sqlite3_backup_step(backup, 2048), code != SQLITE_DONE {
            guard code == SQLITE_OK else {
                throw DataError.sqlite(String(cString: sqlite3_errstr(code)))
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

    func check(_ code: Int32) throws {
        guard code != SQLITE_OK else { return }
        if code == SQLITE_BUSY {
            throw DataError.refused(tr("The database is busy: another program has locked it"))
        }
        if sqlite3_extended_errcode(handle) == SQLiteCodeHotJournal {
            throw DataError.interruptedWrite(
                tr(
                    "A program stopped while it was writing to the database, and left a hot journal. That has to be rolled back first, as happens when sqlite3 or 'rowan edit' opens it"
                ))
        }
        throw code == SQLITE_INTERRUPT
            ? DataError.cancelled : .sqlite(String(cString: sqlite3_errmsg(handle)))
    }
}
