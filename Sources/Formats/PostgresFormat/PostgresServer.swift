import FileSupport
import ServerSupport
import Synchronization
import TableCore
import Translation

/// One database. Each statement has a connection to itself, and one is kept for the next.
final class PostgresServer: Server {
    let address: ServerAddress
    private let spare = Mutex<Connection?>(nil)

    init(_ address: ServerAddress) { self.address = address }

    var rules: String {
        tr(
            "PostgreSQL filters, searches, sorts and totals by its own types, collation and regular expressions. Text must be equal exactly, spaces included, and “item 10” may come before “item 9”. It does not see unsaved changes"
        )
    }

    func start(_ statement: ServerStatement) throws -> any RowStream {
        let kept = spare.withLock { $0.take() }.flatMap { $0.isIdle ? $0 : nil }
        return try ResultStream(statement, on: kept ?? Connection.open(address)) {
            [weak self] connection in
            self?.spare.withLock { $0 = connection }
        }
    }

    /// The transaction is never committed, and the protocol takes only one statement.
    func startReadOnly(_ sql: String) throws -> any RowStream {
        let connection = try Connection.open(address)
        try connection.run("BEGIN READ ONLY")
        return try ResultStream(ServerStatement(sql), on: connection)
    }

    func texts(_ sql: String, _ values: String...) throws -> [[String]] {
        try start(ServerStatement(sql, values)).rows().map { $0.map(\.text) }
    }

    func tableNames() throws -> [String] {
        try texts(
            """
            SELECT nspname || '.' || relname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition AND nspname !~ '^(pg_|information_schema$)'
                AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')
            ORDER BY nspname IS DISTINCT FROM current_schema(), nspname, relname
            """
        ).map { $0[0] }
    }

    /// The planner's figure, which costs no scan and is there for views and partitions too.
    func estimatedRowCount(of table: ServerTable) throws -> Int? {
        try texts("EXPLAIN SELECT FROM \(table.reference)").first?[0].matches(of: /rows=(\d+)/).last
            .flatMap { Int($0.1) }
    }

    func placeholder(_ number: Int) -> String? { "$\(number)" }

    func value(_ constant: String, spelled text: String, for column: ServerColumn) -> String {
        switch PostgresType(rawValue: column.typeName) {
        case .bytes: "decode(\(constant), 'hex')"
        // A number that the column cannot hold can still be compared with it.
        case .integer where Double(text) != nil:
            "CAST(\(constant) AS \(Int(text) == nil ? "numeric" : "bigint"))"
        default: constant
        }
    }

    func text(of expression: String, in column: ServerColumn) -> String {
        switch PostgresType(rawValue: column.typeName) {
        case .text: expression
        case .bytes: "upper(encode(\(expression), 'hex'))"
        default: "CAST(\(expression) AS text)"
        }
    }

    func match(_ text: String, pattern: String) -> String { "\(text) ~ \(pattern)" }

    /// Floating-point numbers are added as they are shown, which is exact.
    func sum(of expression: String, in column: ServerColumn) -> String {
        PostgresType(rawValue: column.typeName) == .floating
            ? "sum(CAST(CAST(\(expression) AS text) AS numeric))" : "sum(\(expression))"
    }
}
