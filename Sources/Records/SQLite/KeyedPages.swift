import Synchronization

/// Reads a stored table a page at a time. It keeps the key that starts each page, so any page is one
/// seek away, and no lock is held between reads.
final class KeyedPages: TablePages {
    private struct KeyPart {
        let expression: String
        var isDescending = false
    }

    private struct Index {
        /// The key that starts each page, one part after another.
        var keys: [SQLValue] = []
        var rowCount = 0
    }

    private static let bytesPerPage = 48 << 10
    /// Rows counted on one connection, after which a writer gets its turn.
    private static let rowsPerStep = 200_000

    private let database: Database
    private let keyLength: Int
    private let keyColumns: String
    private let everyRow: String
    private let rowsFromKey: String
    private let rowsPerPage: Int
    private let lastRowID: Int64?
    private let index = Mutex(Index())

    /// Nil if the table's columns hide every name of its row id.
    init?(_ table: Database.Table, columns: [Column], in database: Database) throws {
        let connection = try database.connect()
        guard let key = try Self.key(of: table, columns: columns, using: connection) else {
            return nil
        }
        (self.database, keyLength, keyColumns) = (
            database, key.count, key.map(\.expression).joined(separator: ", ")
        )
        let order =
            " ORDER BY "
            + key.map { $0.expression + ($0.isDescending ? " DESC" : "") }.joined(separator: ", ")
        everyRow = "FROM \(table.name.asIdentifier)" + order
        rowsFromKey =
            "FROM \(table.name.asIdentifier) WHERE \(Self.condition(atOrAfter: key))" + order

        let first = try connection.prepare("SELECT * \(everyRow) LIMIT 16")
        var sample = RecordBatch.Builder(firstRow: 0, cellLimit: Self.bytesPerPage)
        while try first.step() { try first.addRow(to: &sample) }
        rowsPerPage = max(
            min(Self.bytesPerPage * sample.batch.rows.count / sample.batch.byteCount, 512), 4)
        lastRowID =
            table.hasRowID
            ? Int64(
                try connection.texts("SELECT max(\(keyColumns)) FROM \(table.name.asIdentifier)")[
                    0][0]) : nil
    }

    func count(posting board: StatusBoard) throws {
        guard try count(upTo: 2000, posting: board) else { return }
        board.loadInBackground { [self] in
            while board.shouldKeepLoading(), try count(upTo: Self.rowsPerStep, posting: board) {}
        }
    }

    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch {
        let page = row / rowsPerPage
        let (start, next, rowCount) = index.withLock {
            (key(ofPage: page, in: $0), key(ofPage: page + 1, in: $0), $0.rowCount)
        }
        let statement = try database.connect().prepare(
            "SELECT \(keyColumns), * \(rowsFromKey)", start)
        var builder = RecordBatch.Builder(firstRow: page * rowsPerPage, cellLimit: cellLimit)
        for _ in 0..<min(rowsPerPage, rowCount - page * rowsPerPage) {
            guard try statement.step() else { throw RecordsError.fileChanged }
            try statement.addRow(from: keyLength, to: &builder)
        }
        // Otherwise rows were added or removed, and would be missed or shown twice.
        guard try next.isEmpty || statement.step() && key(at: statement) == next else {
            throw RecordsError.fileChanged
        }
        return builder.batch
    }

    /// Counts about `limit` more rows, and returns whether any are left.
    private func count(upTo limit: Int, posting board: StatusBoard) throws -> Bool {
        let isFinished = try countPages(max(limit / rowsPerPage, 1))
        let (rowCount, reached) = index.withLock { ($0.rowCount, $0.keys.last) }
        board.post { status in
            status.rowCount = rowCount
            if case .integer(let rowID)? = reached, let lastRowID, lastRowID > 0 {
                status.phase = .loading(fraction: max(Double(rowID) / Double(lastRowID), 0))
            }
        }
        if isFinished { try board.complete() }
        return !isFinished
    }

    private func countPages(_ pageCount: Int) throws -> Bool {
        let connection = try database.connect()
        var start = index.withLock { Array($0.keys.suffix(keyLength)) }
        if start.isEmpty {
            let first = try connection.prepare("SELECT \(keyColumns) \(everyRow) LIMIT 1")
            guard try first.step() else { return true }
            start = key(at: first)
            index.withLock { [start] in $0.keys = start }
        }
        let next = try connection.prepare(
            "SELECT \(keyColumns) \(rowsFromKey) LIMIT 1 OFFSET \(rowsPerPage)")
        for _ in 0..<pageCount {
            next.restart(with: start)
            guard try next.step() else {
                let rest = try connection.prepare(
                    "SELECT count(*) FROM (SELECT 1 \(rowsFromKey) LIMIT \(rowsPerPage))", start)
                let count = try rest.step() ? Int(rest.text(0)) ?? 0 : 0
                index.withLock { $0.rowCount += count }
                return true
            }
            start = key(at: next)
            index.withLock { [start] in
                $0.keys += start
                $0.rowCount += rowsPerPage
            }
        }
        return false
    }

    private func key(at statement: Statement) -> [SQLValue] { (0..<keyLength).map(statement.value) }

    private func key(ofPage page: Int, in index: Index) -> [SQLValue] {
        Array(index.keys.dropFirst(page * keyLength).prefix(keyLength))
    }

    private static func key(
        of table: Database.Table, columns: [Column], using connection: Connection
    ) throws -> [KeyPart]? {
        guard !table.hasRowID else {
            let taken = columns.map { $0.name.lowercased() }
            return ["rowid", "_rowid_", "oid"].first { !taken.contains($0) }.map {
                [KeyPart(expression: $0)]
            }
        }
        let parts = try connection.texts(
            "SELECT x.name, x.coll, x.desc FROM pragma_index_list(?) AS l, pragma_index_xinfo(l.name) AS x WHERE l.origin = 'pk' AND x.key ORDER BY x.seqno",
            table.name)
        // With an explicit collation, SQLite does not seek by a row value; so only where the key has one.
        return parts.map {
            KeyPart(
                expression: $0[0].asIdentifier
                    + ($0[1] == "BINARY" ? "" : " COLLATE \($0[1].asIdentifier)"),
                isDescending: $0[2] == "1")
        }
    }

    private static func condition(atOrAfter key: [KeyPart]) -> String {
        let signs = key.map { $0.isDescending ? "<" : ">" }
        let seek = "\(key[0].expression) \(signs[0])= ?1"
        guard Set(signs).count > 1 else {
            let values = key.indices.map { "?\($0 + 1)" }.joined(separator: ", ")
            let row = "(\(key.map(\.expression).joined(separator: ", "))) \(signs[0])= (\(values))"
            return key.count > 1
                && key.contains {
                    $0.expression.last != "\"" || $0.expression.contains(" COLLATE ")
                } ? "\(seek) AND \(row)" : row
        }
        // Row values compare in one direction only.
        return seek + " AND "
            + key.indices.reversed().reduce("1") { later, place in
                "(\(key[place].expression) \(signs[place]) ?\(place + 1) OR \(key[place].expression) = ?\(place + 1) AND \(later))"
            }
    }
}
