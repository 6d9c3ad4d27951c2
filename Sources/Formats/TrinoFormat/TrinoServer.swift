import FileSupport
import FormatSupport
import Foundation
import ServerSupport
import TableCore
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
        var table = ServerTable(schema: schema, name: name, columns: stream.serverColumns)
        table.start = (batches, batches.reduce(0) { $0 + $1.rows.count } < ServerReader.pageSize)
        return try ServerReader(table, on: self, summary: summary, tableNames: nil)
    }

    func start(_ statement: ServerStatement) throws -> any RowStream {
        try QueryStream(statement.text, at: endpoint, headers: headers)
    }

    /// Trino takes one statement, and none that begins with a word that reads has a part that writes.
    func startReadOnly(_ sql: String) throws -> any RowStream { try start(ServerStatement(sql)) }

    func tableNames() throws -> [String] { try tableNames(inSchema: nil) }

    func estimatedRowCount(of table: ServerTable) throws -> Int? {
        let stream = try start(ServerStatement("SHOW STATS FOR \(table.reference)"))
        guard let place = stream.columns.firstIndex(where: { $0.name == "row_count" }) else {
            return nil
        }
        return try stream.rows().lazy.compactMap {
            Double($0[place].text).flatMap { Int(exactly: $0.rounded()) }
        }.first
    }

    /// The protocol has no values apart from the text. A string has no escape but the doubled quote.
    func placeholder(_ number: Int) -> String? { nil }

    func value(_ constant: String, spelled text: String, for column: ServerColumn) -> String {
        switch column.column.type {
        case .integer where Int(text) != nil: "BIGINT \(constant)"
        case .integer, .decimal:
            text.wholeMatch(of: /-?[0-9.]+/) == nil
                ? "CAST(\(constant) AS \(column.typeName == "real" ? "real" : "double"))"
                : "DECIMAL \(constant)"
        case .date, .datetime: (text.contains(":") ? "TIMESTAMP " : "DATE ") + constant
        case .time: "TIME \(constant)"
        case .toggle: "CAST(\(constant) AS boolean)"
        default: constant
        }
    }

    func text(of expression: String, in column: ServerColumn) -> String {
        switch column.typeName {
        case "varchar": expression
        case "varbinary": "to_hex(\(expression))"
        case "array", "map", "row", "json": "json_format(CAST(\(expression) AS json))"
        // A cast would write 17.0 as 1.7E1.
        case "real", "double":
            "CASE WHEN \(expression) IS NOT NULL THEN format('%s', \(expression)) END"
        default: "CAST(\(expression) AS varchar)"
        }
    }

    func match(_ text: String, pattern: String) -> String { "regexp_like(\(text), \(pattern))" }

    func sum(of expression: String, in column: ServerColumn) -> String { "sum(\(expression))" }

    private func tableNames(inSchema only: String?) throws -> [String] {
        let condition =
            only.map { "= " + $0.lowercased().asStringConstant } ?? "<> 'information_schema'"
        return try start(
            ServerStatement(
                "SELECT table_schema || '.' || table_name FROM information_schema.tables WHERE table_schema \(condition) ORDER BY table_schema, table_name"
            )
        ).rows().map { $0[0].text }
    }
}
