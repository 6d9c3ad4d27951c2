import CPostgres
import RowanPlans
import RowanSQL
import RowanSupport
import RowanTables

/// The rows of one statement. While nobody reads them, the server waits and holds its locks, so a stream is
/// never kept for later.
///
/// Sendable because a stream is used by one thread at a time.
final class ResultStream: RowStream, @unchecked Sendable {
    private static let batchRows = 500
    private static let batchBytes = 1 << 20

    private(set) var columns: [Column] = []
    private var types: [PostgresType] = []
    /// Nil at the end.
    private var connection: Connection?
    private var result: OpaquePointer?
    private let release: (Connection) -> Void

    /// Waits for the first row. `release` gets the connection once the statement has ended or failed.
    init(
        _ statement: SQLStatement, on connection: Connection,
        release: @escaping (Connection) -> Void = { _ in }
    ) throws {
        self.connection = connection
        self.release = release
        try connection.send(statement)
        try advance()
        for place in 0..<libpq.PQnfields(result) {
            types.append(PostgresType(oid: libpq.PQftype(result, place)))
            columns.append(
                Column(
                    name: libpq.PQfname(result, place).map { String(cString: $0) } ?? "",
                    declaredType: types[Int(place)].columnType))
        }
    }

    deinit { libpq.PQclear(result) }

    func next() throws -> RecordBatch? {
        try WorkProgress.checkCurrent()
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        while let row = result, builder.batch.rows.count < Self.batchRows,
            builder.batch.byteCount < Self.batchBytes
        {
            if libpq.PQntuples(row) > 0 { try add(row, to: &builder) }
            libpq.PQclear(result.take())
            try advance()
        }
        return builder.batch.rows.isEmpty ? nil : builder.batch
    }

    private func advance() throws {
        defer { if result == nil { connection.take().map(release) } }
        result = try connection?.nextResult()
    }

    private func add(_ row: OpaquePointer, to builder: inout RecordBatch.Builder) throws {
        for (type, place) in zip(types, Int32(0)...) {
            let text = UnsafeBufferPointer(
                start: UnsafeRawPointer(libpq.PQgetvalue(row, 0, place))?.assumingMemoryBound(
                    to: UInt8.self), count: Int(libpq.PQgetlength(row, 0, place)))
            if text.isEmpty, libpq.PQgetisnull(row, 0, place) == 1 {
                try builder.endCell(kind: .null)
            } else if type == .bytes {
                // It comes as \x and hexadecimal digits, and a cell has those in upper case.
                text.dropFirst(2).map { $0.isLetter ? $0 & ~0x20 : $0 }.withUnsafeBufferPointer {
                    builder.append($0)
                }
                try builder.endCell(kind: .blob)
            } else if type == .boolean {
                try builder.addCell(String(text.first == UInt8(ascii: "t")))
            } else {
                builder.append(text)
                try builder.endCell()
            }
        }
        builder.endRecord()
    }
}
