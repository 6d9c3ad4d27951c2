import CSQLite
import RowanTables

final class Statement {
    private let handle: OpaquePointer?
    private let connection: Connection

    init(_ handle: OpaquePointer?, of connection: Connection) {
        self.handle = handle
        self.connection = connection
    }

    deinit { sqlite3_finalize(handle) }

    var columnCount: Int { Int(sqlite3_column_count(handle)) }

    func name(ofColumn column: Int) -> String {
        sqlite3_column_name(handle, Int32(column)).map { String(cString: $0) } ?? ""
    }

    /// Empty for an expression, or a column that has none.
    func declaredType(ofColumn column: Int) -> String {
        sqlite3_column_decltype(handle, Int32(column)).map { String(cString: $0) } ?? ""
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

    /// Whether it gives any row. It is then finished with.
    func hasRow() throws -> Bool {
        defer { sqlite3_reset(handle) }
        return try step()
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

    /// Adds the row's values, from `firstColumn` on, as a record. If they have `places`, it fills the gaps between.
    func addRow(
        from firstColumn: Int = 0, at places: [Int]? = nil, to builder: inout RecordBatch.Builder
    ) throws {
        for column in firstColumn..<firstColumn + (places?.count ?? columnCount - firstColumn) {
            if let places, case let index = column - firstColumn, index > 0 {
                for _ in places[index - 1] + 1..<places[index] { try builder.endCell() }
            }
            switch sqlite3_column_type(handle, Int32(column)) {
            case SQLITE_NULL:
                try builder.endCell(kind: .null)
            case SQLITE_FLOAT:
                // SQLite's own text rounds to 15 digits.
                let value = sqlite3_column_double(handle, Int32(column))
                guard let short = ShortNumber(exactly: value) else {
                    try builder.addCell("\(value)")
                    continue
                }
                (short.places > 0 ? short : ShortNumber(units: 10 * short.units, places: 1))
                    .withText { builder.append($0) }
                try builder.endCell()
            case SQLITE_INTEGER:
                ShortNumber(units: Int(sqlite3_column_int64(handle, Int32(column))), places: 0)
                    .withText { builder.append($0) }
                try builder.endCell()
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

/// Prepares each statement of a transaction once.
final class StatementCache {
    let connection: Connection
    private var statements: [String: Statement] = [:]

    init(_ connection: Connection) {
        self.connection = connection
    }

    func statement(_ sql: String, _ values: [SQLValue]) throws -> Statement {
        let statement = try statements[sql] ?? connection.prepare(sql)
        statements[sql] = statement
        statement.restart(with: values)
        return statement
    }

    func removeAll() {
        statements = [:]
    }
}
