import Foundation
import RowanFiles
import RowanFormatKit
import RowanPlans
import RowanSQL
import RowanServers
import RowanSupport
import RowanTables
import Translation

extension Format {
    package static let trino: Format = .server(
        name: "Trino", schemes: ["trino"], example: "trino://user@host:8080/catalog/schema"
    ) { try TrinoServer($0).open(with: $1) }
}

/// One catalog of a Trino cluster. Rowan only reads it.
struct TrinoServer: Server {
    private let endpoint: Endpoint
    private let schema: String?
    private let headers: [String: String]

    init(_ address: ServerAddress) throws {
        endpoint = try Endpoint(address)
        guard (1...2).contains(address.path.count) else {
            throw DataError.refused(
                tr("A Trino address needs a catalog, as in trino://user@host:8080/catalog/schema"))
        }
        schema = address.path.dropFirst().first
        headers = [
            "X-Trino-User": endpoint.user, "X-Trino-Catalog": address.path[0],
            "X-Trino-Schema": schema, "X-Trino-Source": "Rowan",
            "Content-Type": "text/plain; charset=utf-8",
            // Without this, times are rounded to milliseconds.
            "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME",
        ].compactMapValues { $0 }
        guard !headers.values.joined().utf8.contains(where: { $0 < .space }) else {
            throw DataError.refused(tr("The address has a control character in it"))
        }
    }

    var rules: String {
        tr(
            "Trino filters, searches, sorts and totals by its own types and regular expressions. Text must be equal exactly, and sorts by its characters' codes, so “Z” comes before “a”. Sums of floating-point numbers may be rounded"
        )
    }

    var nestsComments: Bool { false }

    /// With no table named, it opens the first. A query takes long to start, so one gives both the columns and the first rows.
    func open(with options: ReadOptions) throws -> ServerReader {
        let summary = FormatSummary(identifier: "trino", title: "Trino")
        guard
            let wanted = try options.table
                ?? (options.needsTable ? tableNames(inSchema: schema).first : nil)
        else {
            return try ServerReader(nil, on: self, summary: summary, tableNames: [])
        }
        let parts = wanted.lowercased().split(
            separator: ".", maxSplits: 1, omittingEmptySubsequences: false
        ).map(String.init)
        guard let schema = parts.count == 2 ? parts[0] : schema?.lowercased(), let name = parts.last
        else {
            throw DataError.noSuchTable(wanted, among: try tableNames())
        }
        let stream = try QueryStream(
            "SELECT * FROM \(schema.asIdentifier).\(name.asIdentifier) LIMIT \(ServerReader.pageSize)",
            at: endpoint, headers: headers)
        var batches: [RecordBatch] = []
        while let batch = try stream.next() { batches.append(batch) }
        var table = SQLRelation(schema: schema, name: name, columns: stream.serverColumns)
        table.start = (batches, batches.reduce(0) { $0 + $1.rows.count } < ServerReader.pageSize)
        return try ServerReader(table, on: self, summary: summary, tableNames: nil)
    }

    func start(_ statement: SQLStatement) throws -> any RowStream {
        try QueryStream(statement.text, at: endpoint, headers: headers)
    }

    /// Trino takes one statement, and none that begins with a word that reads has a part that writes.
    func startReadOnly(_ sql: String) throws -> any RowStream { try start(SQLStatement(sql)) }

    func tableNames() throws -> [String] { try tableNames(inSchema: nil) }

    func estimatedRowCount(of table: SQLRelation) throws -> Int? {
        let stream = try start(SQLStatement("SHOW STATS FOR \(table.reference)"))
        guard let place = stream.columns.firstIndex(where: { $0.name == "row_count" }) else {
            return nil
        }
        return try stream.rows().lazy.compactMap {
            Double($0[place].text).flatMap { Int(exactly: $0.rounded()) }
        }.first
    }

    /// The workers race to give the first rows. A view may work its cells out anew each time, so it counts as changing.
    func picksRowsAtRandom(from table: SQLRelation) throws -> Bool {
        let schema = String(table.name.prefix { $0 != "." })
        let name = String(table.name.dropFirst(schema.count + 1))
        return try start(
            SQLStatement(
                "SELECT count(*) FROM information_schema.views WHERE table_schema = \(schema.asStringConstant) AND table_name = \(name.asStringConstant)"
            )
        ).countedRows() == 0
    }

    /// The protocol has no values apart from the text. A string has no escape but the doubled quote.
    func placeholder(_ number: Int) -> String? { nil }

    func value(_ constant: String, spelled text: String, for column: SQLColumn) -> String {
        switch (column.column.type, column.typeName) {
        // A decimal is not always converted to the nearest of these, and holds only 38 digits.
        case (_, "real"), (_, "double"): "CAST(\(constant) AS \(column.typeName))"
        case (.integer, _) where Int(text) != nil: "BIGINT \(constant)"
        case (.integer, _), (.decimal, _): "DECIMAL \(constant)"
        case (.date, _), (.datetime, _): (text.contains(":") ? "TIMESTAMP " : "DATE ") + constant
        case (.time, _), (_, "time with time zone"): "TIME \(constant)"
        case (.toggle, _), (_, "ipaddress"): "CAST(\(constant) AS \(column.typeName))"
        case (_, "interval day to second"): "INTERVAL \(constant) DAY TO SECOND"
        case (_, "interval year to month"): "INTERVAL \(constant) YEAR TO MONTH"
        default: constant
        }
    }

    /// Each instant is shown in a zone of its own, whereas Trino would read the value in the cluster's.
    func clockComparison(of column: SQLColumn, _ kind: Filter.Comparison, _ value: String)
        -> String
    {
        guard column.hasZone else { return column.comparison(kind.rawValue, value) }
        let name = column.column.name.asIdentifier
        var tests = ["CAST(\(name) AS timestamp(12)) \(kind.rawValue) \(value)"]
        // No zone is a day away from UTC. These looser bounds on the column itself let a connector skip partitions.
        let instant = "with_timezone(CAST(\(value) AS timestamp), 'UTC')"
        if !kind.holds(-1) { tests.append("\(name) > \(instant) - INTERVAL '1' DAY") }
        if !kind.holds(1) { tests.append("\(name) < \(instant) + INTERVAL '1' DAY") }
        return tests.joined(separator: " AND ")
    }

    func holdsMore(_ text: String, than characters: [Unicode.Scalar]) -> String {
        let escapes = characters.map { String(format: "\\%04X", $0.value) }.joined()
        return "trim(\(text), U&'\(escapes)') <> ''"
    }

    func match(_ text: String, pattern: String) -> String { "regexp_like(\(text), \(pattern))" }

    func sum(of expression: String, in column: SQLColumn) -> String { "sum(\(expression))" }

    private func tableNames(inSchema only: String?) throws -> [String] {
        let condition =
            only.map { "= " + $0.lowercased().asStringConstant } ?? "<> 'information_schema'"
        return try start(
            SQLStatement(
                "SELECT table_schema || '.' || table_name FROM information_schema.tables WHERE table_schema \(condition) ORDER BY table_schema, table_name"
            )
        ).rows().map { $0[0].text }
    }
}
