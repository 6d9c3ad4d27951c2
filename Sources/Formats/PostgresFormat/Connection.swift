import CPostgres
import Foundation
import RowanFiles
import RowanSQL
import RowanSupport
import RowanTables
import Translation

let libpq: Libpq = load_libpq()

/// One connection to a server. Every wait ends when the current work is cancelled.
///
/// Sendable because it is used by one thread at a time.
final class Connection: @unchecked Sendable {
    private static let pollMilliseconds: Int32 = 50
    /// Values must come as they are stored, and a scan must start at the top, whatever the server's own settings.
    private static let settings = [
        ("DateStyle", "ISO"), ("extra_float_digits", "3"), ("bytea_output", "hex"),
        ("standard_conforming_strings", "on"), ("synchronize_seqscans", "off"),
    ]
    /// With this, a command that is killed leaves no query running. Not every server has it.
    private static let clientCheck = ("client_connection_check_interval", "1000")

    let handle: OpaquePointer?
    /// The SQLSTATE of the last error.
    private(set) var lastState = ""
    /// When to give up waiting.
    var deadline: ContinuousClock.Instant?
    private var isBusy = false
    private var hasClientCheck = true

    private init(_ address: ServerAddress) {
        // The address comes after these, and so overrides them. They notice a dead network within half a minute.
        var parameters = [
            ("fallback_application_name", "Rowan"), ("keepalives_idle", "15"),
            ("keepalives_interval", "5"), ("keepalives_count", "3"),
            ("tcp_user_timeout", "30000"),
        ]
        if getenv("PGCONNECT_TIMEOUT") == nil { parameters.append(("connect_timeout", "10")) }
        parameters +=
            [("dbname", address.text), ("client_encoding", "UTF8")]
            + address.secrets.map { ($0, $1) }
        handle = Self.withCStrings(parameters.map(\.0)) { keys in
            Self.withCStrings(parameters.map(\.1)) { libpq.PQconnectdbParams(keys, $0, 1) }
        }
    }

    deinit {
        guard isBusy, let request = libpq.PQgetCancel(handle).map(Int.init(bitPattern:)) else {
            libpq.PQfinish(handle)
            return
        }
        // A server finds out that its client has gone only when it next writes to it. A pooler passes the request on only
        // while the client is there.
        let connection = Int(bitPattern: handle)
        WorkPool.submit(.loading, progress: nil) {
            var message = [CChar](repeating: 0, count: 256)
            _ = libpq.PQcancel(OpaquePointer(bitPattern: request), &message, 256)
            libpq.PQfreeCancel(OpaquePointer(bitPattern: request))
            libpq.PQfinish(OpaquePointer(bitPattern: connection))
        }
    }

    static func open(_ address: ServerAddress, deadline: ContinuousClock.Instant? = nil) throws
        -> Connection
    {
        guard libpq.PQconnectdbParams != nil else {
            throw DataError.refused(tr("PostgreSQL needs libpq. Install the package libpq5"))
        }
        // Only libpq's blocking call keeps to its timeout and tries each host, and nothing can interrupt that.
        let (made, isMade) = (Locked<Connection?>(nil), DispatchSemaphore(value: 0))
        WorkPool.submit(.loading, progress: nil) {
            let connection = Connection(address)
            made.withLock { $0 = connection }
            isMade.signal()
        }
        while isMade.wait(timeout: .now() + .milliseconds(Int(pollMilliseconds))) == .timedOut {
            try WorkProgress.checkCurrent()
        }
        guard let connection = made.value else { throw DataError.system(code: ENOMEM) }
        try connection.requireLogin()
        _ = libpq.PQsetNoticeProcessor(connection.handle, { _, _ in }, nil)
        _ = libpq.PQsetnonblocking(connection.handle, 1)
        connection.deadline = deadline
        return connection
    }

    /// Starts a transaction. Its settings end with it, since a pooler may then hand the session to another client.
    ///
    /// One that is not read-only is as the server's default says, so an administrator's `default_transaction_read_only` holds.
    func begin(isReadOnly: Bool) throws {
        let calls = (Self.settings + (hasClientCheck ? [Self.clientCheck] : [])).map {
            "set_config('\($0)', '\($1)', true)"
        }
        do {
            try run(
                "BEGIN\(isReadOnly ? " READ ONLY" : ""); SELECT " + calls.joined(separator: ", "))
        } catch DataError.rejected where hasClientCheck {
            hasClientCheck = false
            try run("ROLLBACK")
            try begin(isReadOnly: isReadOnly)
        }
    }

    /// Ends a transaction that has only read, or has failed. Returns false if the connection is of no more use; closing it
    /// then ends the transaction as well.
    @discardableResult
    func rollBack() -> Bool { !isBusy && (try? run("ROLLBACK")) != nil }

    /// False once the server has closed it, as a restart does.
    var isIdle: Bool {
        var wanted = pollfd(fd: libpq.PQsocket(handle), events: Int16(POLLIN), revents: 0)
        return !isBusy && libpq.PQstatus(handle) == CONNECTION_OK && poll(&wanted, 1, 0) == 0
    }

    /// Runs statements that have no values and no result.
    func run(_ sql: String) throws {
        guard libpq.PQsendQuery(handle, sql) == 1 else { throw lostConnection }
        isBusy = true
        while let result = try nextResult() { libpq.PQclear(result) }
    }

    /// Sends one statement, whose rows then come one at a time.
    func send(_ statement: SQLStatement) throws {
        let isSent = Self.withCStrings(statement.values) {
            libpq.PQsendQueryParams(
                handle, statement.text, Int32(statement.values.count), nil, $0, nil, nil, 0) == 1
        }
        guard isSent else { throw lostConnection }
        _ = libpq.PQsetSingleRowMode(handle)
        isBusy = true
    }

    func rows(_ statement: SQLStatement) throws -> [[Field]] {
        try ResultStream(statement, on: self).rows()
    }

    func texts(_ sql: String, _ values: String...) throws -> [[String]] {
        try rows(SQLStatement(sql, values)).map { $0.map(\.text) }
    }

    /// Nil once the statement has ended. The caller clears it.
    func nextResult() throws -> OpaquePointer? {
        guard let result = try waitForResult() else { return nil }
        guard
            [PGRES_SINGLE_TUPLE, PGRES_TUPLES_OK, PGRES_COMMAND_OK].contains(
                libpq.PQresultStatus(result))
        else {
            defer { libpq.PQclear(result) }
            throw try error(in: result)
        }
        return result
    }

    private func waitForResult() throws -> OpaquePointer? {
        while libpq.PQisBusy(handle) == 1 {
            try WorkProgress.checkCurrent()
            if let deadline, deadline < .now {
                throw DataError.connection(tr("The server did not answer in time"))
            }
            let events = libpq.PQflush(handle) == 1 ? POLLIN | POLLOUT : POLLIN
            var wanted = pollfd(fd: libpq.PQsocket(handle), events: Int16(events), revents: 0)
            poll(&wanted, 1, Self.pollMilliseconds)
            guard libpq.PQconsumeInput(handle) == 1 else { throw lostConnection }
        }
        let result = libpq.PQgetResult(handle)
        isBusy = result != nil
        return result
    }

    private func error(in result: OpaquePointer) throws -> DataError {
        func field(_ code: Unicode.Scalar) -> String? {
            libpq.PQresultErrorField(result, Int32(code.value)).map { String(cString: $0) }
        }
        lastState = field("C") ?? ""
        let message = Self.oneLine(
            [field("M"), field("D")].compactMap { $0 }.joined(separator: ". "))
        // These classes are failures of the connection, and what an operator or a timeout has done.
        guard !lastState.isEmpty, !lastState.hasPrefix("08"), !lastState.hasPrefix("57") else {
            return lastState.isEmpty
                ? lostConnection : .connection(tr("%s says: %s", "PostgreSQL", message))
        }
        while let rest = try waitForResult() { libpq.PQclear(rest) }
        return .rejected(by: "PostgreSQL", message: message)
    }

    private var lastMessage: String {
        Self.oneLine(libpq.PQerrorMessage(handle).map { String(cString: $0) } ?? "")
    }

    private var lostConnection: DataError {
        .connection(tr("The connection to the server was lost: %s", lastMessage))
    }

    private func requireLogin() throws {
        guard libpq.PQstatus(handle) != CONNECTION_OK else { return }
        if libpq.PQconnectionNeedsPassword(handle) == 1 { throw DataError.noPassword }
        guard libpq.PQconnectionUsedPassword(handle) == 0 || !lastMessage.contains("password")
        else { throw DataError.wrongPassword }
        throw DataError.connection(tr("No connection could be made: %s", lastMessage))
    }

    private static func oneLine(_ message: String) -> String {
        message.split(whereSeparator: \.isWhitespace).joined(separator: " ").trimmingCharacters(
            in: ["."]).excerpt(limit: 600)
    }

    private static func withCStrings<Result>(
        _ texts: [String?], _ body: ([UnsafePointer<CChar>?]) -> Result
    ) -> Result {
        let copies = texts.map { $0.flatMap { strdup($0) } }
        defer { for copy in copies { free(copy) } }
        return body(copies.map { UnsafePointer($0) } + [nil])
    }
}
