import Foundation
import RowanFiles
import RowanPlans
import RowanSQL
import RowanServers
import RowanTables
import Synchronization
import Translation

/// One database. Each read has a read-only transaction and a connection to itself. One connection is kept for the next
/// read, outside any transaction.
final class PostgresServer: Server {
    let address: ServerAddress
    private let spare = Mutex<Connection?>(nil)

    init(_ address: ServerAddress) { self.address = address }

    var rules: String {
        tr(
            "PostgreSQL filters, searches, sorts and totals by its own types, collation and regular expressions. Text must be equal exactly, spaces included, and “item 10” may come before “item 9”. It does not see unsaved changes"
        )
    }

    var nestsComments: Bool { true }

    func start(_ statement: SQLStatement) throws -> any RowStream {
        try ResultStream(statement, on: beginReading()) { [weak self] in self?.endReading(on: $0) }
    }

    /// The protocol takes only one statement. Its connection is not used again, as it may have taken an advisory lock.
    func startReadOnly(_ sql: String) throws -> any RowStream {
        try ResultStream(SQLStatement(sql), on: beginReading()) { $0.rollBack() }
    }

    /// Runs several statements in one read-only transaction.
    func reading<Result>(_ body: (Connection) throws -> Result) throws -> Result {
        let connection = try beginReading()
        defer { endReading(on: connection) }
        return try body(connection)
    }

    func texts(_ sql: String, _ values: String...) throws -> [[String]] {
        try start(SQLStatement(sql, values)).rows().map { $0.map(\.text) }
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
    func estimatedRowCount(of table: SQLRelation) throws -> Int? {
        try texts("EXPLAIN SELECT FROM \(table.reference)").first?[0].matches(of: /rows=(\d+)/).last
            .flatMap { Int($0.1) }
    }

    func picksRowsAtRandom(from table: SQLRelation) throws -> Bool { false }

    func placeholder(_ number: Int) -> String? { "$\(number)" }

    func value(_ constant: String, spelled text: String, for column: SQLColumn) -> String {
        switch PostgresType(rawValue: column.typeName) {
        case .bytes: "decode(\(constant), 'hex')"
        // A number that the column cannot hold can still be compared with it.
        case .integer where Double(text) != nil:
            "CAST(\(constant) AS \(Int(text) == nil ? "numeric" : "bigint"))"
        default: constant
        }
    }

    /// An instant is shown in the session's zone, which is also the one that the value is read in.
    func clockComparison(of column: SQLColumn, _ kind: Filter.Comparison, _ value: String)
        -> String
    {
        column.comparison(kind.rawValue, value)
    }

    /// The database's encoding may lack some of the characters, so they are looked for in the text's UTF-8. Most texts are
    /// settled before that, by a visible character of ASCII.
    func holdsMore(_ text: String, than characters: [Unicode.Scalar]) -> String {
        let codes = characters.map { $0.utf8.map { String(format: "%02x", $0) }.joined() }
        return
            "(\(text) ~ '[!-~]' OR encode(convert_to(\(text), 'UTF8'), 'hex') !~ '^(\(codes.joined(separator: "|")))*$')"
    }

    func match(_ text: String, pattern: String) -> String { "\(text) ~ \(pattern)" }

    /// Floating-point numbers are added as they are shown, which is exact.
    func sum(of expression: String, in column: SQLColumn) -> String {
        PostgresType(rawValue: column.typeName) == .floating
            ? "sum(CAST(CAST(\(expression) AS text) AS numeric))" : "sum(\(expression))"
    }

    private func beginReading() throws -> Connection {
        let kept = spare.withLock { $0.take() }.flatMap { $0.isIdle ? $0 : nil }
        let connection = try kept ?? Connection.open(address)
        try connection.begin(isReadOnly: true)
        return connection
    }

    private func endReading(on connection: Connection) {
        if connection.rollBack() { spare.withLock { $0 = connection } }
    }
}
