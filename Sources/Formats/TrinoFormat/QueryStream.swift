import Foundation
import RowanPlans
import RowanSQL
import RowanSupport
import RowanTables
import Translation

/// One query, by Trino's client protocol: a POST starts it, and each answer links to the next until one does not.
///
/// Sendable because a stream is used by one thread at a time.
final class QueryStream: RowStream, @unchecked Sendable {
    private static let batchRows = 500
    /// How long a gateway may go on saying that it is busy.
    private static let patience = Duration.seconds(20)

    private(set) var serverColumns: [SQLColumn] = []
    private let client: HTTPClient
    private let endpoint: Endpoint
    private let headers: [String: String]
    private var nextPath: String?
    private var rows: ArraySlice<NestedValue> = []

    /// Waits until the columns are known.
    init(_ sql: String, at endpoint: Endpoint, headers: [String: String]) throws {
        client = try HTTPClient(endpoint)
        self.endpoint = endpoint
        self.headers = headers
        try take(request("POST", "/v1/statement", content: sql))
        while serverColumns.isEmpty, let nextPath { try take(request("GET", nextPath)) }
    }

    deinit {
        guard let nextPath else { return }
        WorkPool.submit(.loading, progress: nil) { [client, headers] in
            _ = try? client.request("DELETE", nextPath, headers: headers)
        }
    }

    var columns: [Column] { serverColumns.map(\.column) }

    func next() throws -> RecordBatch? {
        try WorkProgress.checkCurrent()
        // A page with no rows only means that there are none yet.
        while rows.isEmpty, let nextPath { try take(request("GET", nextPath)) }
        guard !rows.isEmpty else { return nil }
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        for row in rows.prefix(Self.batchRows) {
            let cells = row.members
            guard cells.count == serverColumns.count else { throw Self.strangeAnswer }
            for (cell, column) in zip(cells, serverColumns) {
                let field = try Self.field(cell, of: column)
                try builder.addCell(field.text, kind: field.kind)
            }
            builder.endRecord()
        }
        rows = rows.dropFirst(Self.batchRows)
        return builder.batch
    }

    private static var strangeAnswer: DataError {
        .connection(tr("The server's answer is not one of Trino's"))
    }

    /// Numbers keep the digits that the server wrote.
    private static func field(_ cell: NestedValue, of column: SQLColumn) throws -> Field {
        let text = cell.text
        if cell.kind == .word, text == "null" { return .null }
        guard column.typeName == "varbinary" else { return Field(text) }
        guard let bytes = Data(base64Encoded: text) else { throw strangeAnswer }
        return Field(String(decoding: bytes.hexadecimal, as: UTF8.self), kind: .blob)
    }

    private func request(_ method: String, _ path: String, content: String? = nil) throws -> [UInt8]
    {
        let deadline = ContinuousClock.now + Self.patience
        while true {
            let reply = try client.request(method, path, headers: headers, content: content)
            switch reply.status {
            case 200 where !reply.body.isEmpty: return reply.body
            case 200, 429, 502, 503, 504:
                let resumption =
                    ContinuousClock.now + max(.seconds(reply.retryAfter), .milliseconds(100))
                guard resumption < deadline else {
                    throw DataError.connection(
                        tr("The server is too busy to answer (HTTP %s)", reply.status))
                }
                while .now < resumption {
                    try WorkProgress.checkCurrent()
                    usleep(20_000)
                }
            case 401 where endpoint.isSecure:
                throw endpoint.password == nil ? DataError.noPassword : .wrongPassword
            case 401:
                throw DataError.connection(
                    tr(
                        "The server wants a password, and Rowan sends none over plain HTTP. Add ?ssl=true to the address"
                    ))
            case 404 where method == "GET", 410:
                throw DataError.connection(
                    tr(
                        "The server no longer has the query. It may have been restarted, or left waiting too long"
                    ))
            default:
                let text = String(decoding: reply.body.prefix(300), as: UTF8.self)
                throw DataError.connection(
                    tr("The server refused the request (HTTP %s)", reply.status)
                        + (text.isEmpty || text.contains("<")
                            ? "" : ": " + text.excerpt(limit: 200)))
            }
        }
    }

    private func take(_ body: [UInt8]) throws {
        guard
            let page = NestedValue(
                document: Array(
                    body.withUnsafeBufferPointer {
                        $0.dropLast($0.reversed().prefix { $0 <= .space }.count)
                    }))?.members,
            page["id"] != nil
        else { throw Self.strangeAnswer }
        // Only the link's path is used, so that no other server is contacted, or given the password.
        nextPath = try page["nextUri"].map {
            let parts = $0.text.split(separator: "/", maxSplits: 2)
            guard parts.count == 3 else { throw Self.strangeAnswer }
            return "/" + parts[2]
        }
        if let error = page["error"]?.members {
            let message =
                (error["message"] ?? error["errorName"])?.text.excerpt(limit: 600)
                .trimmingCharacters(in: ["."]) ?? ""
            throw DataError.rejected(by: "Trino", message: message)
        }
        if serverColumns.isEmpty {
            serverColumns =
                page["columns"]?.members.map(\.members).map {
                    SQLColumn(name: $0["name"]?.text ?? "", of: TrinoType($0["typeSignature"]))
                } ?? []
        }
        guard page["data"]?.kind ?? .array == .array else { throw Self.strangeAnswer }
        rows = (page["data"]?.members ?? [])[...]
    }
}

extension [NestedValue] {
    /// The member of an object, unless that is null.
    subscript(key: String) -> NestedValue? {
        first { $0.key == key && $0.kind != .word }
    }
}
