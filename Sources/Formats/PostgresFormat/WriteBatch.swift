import RowanFormatKit
import RowanSQL
import RowanServers
import RowanSupport
import RowanTables
import Translation

/// Some rows of one table that one statement writes. It names each row by its primary key.
struct WriteBatch: Sendable {
    private static let rowLimit = 1000
    /// The protocol takes 65,535 values in a statement, and a gigabyte.
    private static let valueLimit = 60_000
    private static let byteLimit = 16 << 20

    /// The index of its table among those of the save.
    let tableIndex: Int
    let relation: Relation
    let job: SaveJob
    private(set) var writes: [RowWrite] = []

    private let shape: RowWrite.Shape
    private let server: PostgresServer

    /// The deleted rows come first, then the changed ones, and then the new.
    static func all(of job: SaveJob, tableIndex: Int, reader: PostgresReader) throws -> [WriteBatch]
    {
        guard let relation = reader.relation else { return [] }
        let valueCount = relation.table.columns.count + relation.table.key.count
        let size = min(rowLimit, valueLimit / max(valueCount, 1))
        var batches: [WriteBatch] = []
        var open: [RowWrite.Shape: (index: Int, byteCount: Int)] = [:]
        for change in try RowChange.all(in: job.table, since: job.saved) {
            let write = try RowWrite(change, of: relation, for: job)
            let shape = write.shape
            var (index, byteCount) = open[shape] ?? (batches.count, 0)
            if index == batches.count || batches[index].writes.count == size
                || byteCount > byteLimit
            {
                (index, byteCount) = (batches.count, 0)
                batches.append(
                    WriteBatch(
                        tableIndex: tableIndex, relation: relation, job: job, shape: shape,
                        server: reader.server))
            }
            batches[index].writes.append(write)
            open[shape] = (index, write.cells.values.reduce(byteCount) { $0 + $1.text.utf8.count })
        }
        return batches
    }

    private var table: SQLRelation { relation.table }

    /// The row's name if it has only one, and otherwise the table's.
    var title: String { writes.count == 1 ? writes[0].title : table.name }

    var halves: [WriteBatch] {
        [writes.prefix(writes.count / 2), writes.dropFirst(writes.count / 2)].map {
            keeping(Array($0))
        }
    }

    /// The batch with only some of its rows.
    func keeping(_ some: [RowWrite]) -> WriteBatch {
        var batch = self
        batch.writes = some
        return batch
    }

    /// Locks the rows, and throws unless they are as the user saw them.
    func lock(on connection: Connection) throws {
        if case .insert = shape { return }
        let found = try find(writes.map(\.change.before), on: connection, locks: true)
        for (index, write) in writes.enumerated() {
            try write.requireUnchanged(found[index]?.fields)
        }
    }

    /// Returns how many rows that were there it has deleted or changed.
    mutating func run(on connection: Connection) throws -> Int {
        let rows = try connection.rows(statement())
        // New rows come back in the order in which they were given.
        let stored =
            if case .insert = shape {
                rows.enumerated().map { StoredRow($1, index: $0) }
            } else {
                rows.map { StoredRow($0) }
            }
        let indices = Set(stored.map(\.index))
        // A row that is to go may have gone already, along with its parent.
        guard indices.count == rows.count,
            try rows.count == writes.count
                || shape == .delete && find(writes.map(\.change.before), on: connection).isEmpty
        else {
            throw DataError.refused(
                tr(
                    "The edit would change %s of the database, and not one",
                    rows.count.counting(.rows)))
        }
        if shape != .delete { take(stored) }
        if case .insert = shape { return 0 }
        return rows.count
    }

    /// Reads the rows again. Returns how many of them have been updated since they were last read, as by a trigger.
    @discardableResult
    mutating func readBack(on connection: Connection) throws -> Int {
        guard shape != .delete else { return 0 }
        let found = Array(try find(writes.map(\.after), on: connection).values)
        defer { take(found) }
        return found.count { $0.location != writes[$0.index].location }
    }

    /// Whether the server has any of the rows as this left it.
    func isStored(on connection: Connection) throws -> Bool {
        let found = try find(writes.map { $0.after ?? $0.change.before }, on: connection)
        return writes.indices.contains { found[$0]?.fields == writes[$0].after }
    }

    /// One row of an answer, which starts with the index of its write and its location.
    private struct StoredRow {
        let index: Int
        let location: String
        let fields: [Field]

        init(_ row: [Field], index: Int? = nil) {
            self.index = index ?? Int(row[0].text) ?? 0
            location = row[1].text
            fields = Array(row.dropFirst(2))
        }
    }

    private mutating func take(_ rows: [StoredRow]) {
        for row in rows {
            writes[row.index].after = row.fields
            writes[row.index].location = row.location
        }
    }

    /// What follows the index in a `StoredRow`.
    private var storedColumns: String {
        let location =
            relation.showsRowLocations ? "concat(stored.tableoid, stored.ctid)" : "NULL"
        return ([location] + table.columns.map { "stored." + $0.column.name.asIdentifier })
            .joined(separator: ", ")
    }

    private var keysMatch: String {
        table.key.enumerated().map {
            table.columns[$1].comparison("=", "given.value\($0)", qualifier: "stored.")
        }.joined(separator: " AND ")
    }

    /// The stored rows that have the keys of these, by the index of each.
    private func find(_ rows: [[Field]?], on connection: Connection, locks: Bool = false) throws
        -> [Int: StoredRow]
    {
        var writer = SQLWriter(table, in: server)
        let given = try list(rows.map(key), at: table.key, to: &writer)
        let found = try connection.rows(
            writer.statement(
                "SELECT given.index, \(storedColumns) FROM \(table.reference) AS stored JOIN \(given) ON \(keysMatch)"
                    + (locks ? " FOR UPDATE OF stored" : ""))
        ).map { StoredRow($0) }
        return Dictionary(found.map { ($0.index, $0) }) { first, _ in first }
    }

    private func key(of row: [Field]?) -> [Field] { table.key.map { row?[$0] ?? .null } }

    private func statement() throws -> SQLStatement {
        var writer = SQLWriter(table, in: server)
        let target = table.reference + " AS stored"
        let sql: String
        switch shape {
        case .delete:
            let given = try list(
                writes.map { key(of: $0.change.before) }, at: table.key, to: &writer)
            sql =
                "DELETE FROM \(target) USING \(given) WHERE \(keysMatch) RETURNING given.index, NULL"
        case .update(let places):
            let rows = writes.map { write in
                key(of: write.change.before) + places.map { write.cells[$0] ?? .null }
            }
            let given = try list(rows, at: table.key + places, to: &writer)
            let settings = places.enumerated().map {
                "\(writer.name(at: $1)) = given.value\(table.key.count + $0)"
            }
            sql =
                "UPDATE \(target) SET \(settings.joined(separator: ", ")) FROM \(given) WHERE \(keysMatch) RETURNING given.index, \(storedColumns)"
        case .insert(let keepsNumbers):
            let rows = try newRows(keepingNumbers: keepsNumbers, to: &writer)
            sql = "INSERT INTO \(target) \(rows) RETURNING NULL, \(storedColumns)"
        }
        return writer.statement(sql)
    }

    private func newRows(keepingNumbers: Bool, to writer: inout SQLWriter) throws -> String {
        let places = Set(writes.flatMap(\.cells.keys)).sorted()
        guard !places.isEmpty else { return "SELECT FROM generate_series(1, \(writes.count))" }
        let names = places.map(writer.name).joined(separator: ", ")
        let rows = try writes.map { write in
            try places.map { place in
                try write.cells[place].map { try writer.value($0, at: place) } ?? "DEFAULT"
            }.joined(separator: ", ")
        }
        return
            "(\(names))\(keepingNumbers ? " OVERRIDING SYSTEM VALUE" : "") VALUES (\(rows.joined(separator: "), (")))"
    }

    /// Some cells as the table `given`. Its first row matches no key, and gives each column its type.
    private func list(_ rows: [[Field]], at places: [Int], to writer: inout SQLWriter) throws
        -> String
    {
        let types = places.map { writer.null(at: $0) }
        var lines = [["NULL"] + types]
        for (index, row) in rows.enumerated() {
            lines.append(
                [String(index)] + (try zip(row, places).map { try writer.value($0, at: $1) }))
        }
        let values = lines.map { "(\($0.joined(separator: ", ")))" }.joined(separator: ", ")
        let names = places.indices.map { "value\($0)" }.joined(separator: ", ")
        return "(VALUES \(values)) AS given(index, \(names))"
    }
}

extension SQLWriter {
    fileprivate mutating func value(_ field: Field, at place: Int) throws -> String {
        try field.kind == .null ? "NULL" : value(field.text, at: place)
    }
}
