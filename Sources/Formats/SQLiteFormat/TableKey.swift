import RowanTables

/// What tells a stored table's rows apart and orders them: its row id, or its primary key.
struct TableKey: Sendable {
    private struct Part {
        let expression: String
        var isDescending = false
    }

    private let parts: [Part]

    /// Nil if the table's columns hide every name of its row id, or its key has a collation that only
    /// another program knows.
    init?(of table: Database.Table, columns: [Column], using connection: Connection) throws {
        guard !table.hasRowID else {
            let taken = columns.map { $0.name.lowercased() }
            guard let name = ["rowid", "_rowid_", "oid"].first(where: { !taken.contains($0) })
            else { return nil }
            parts = [Part(expression: name)]
            return
        }
        // With an explicit collation, SQLite does not seek by a row value; so only where the key has one.
        let described = try connection.texts(
            "SELECT x.name, x.coll, x.desc FROM pragma_index_list(?) AS l, pragma_index_xinfo(l.name) AS x WHERE l.origin = 'pk' AND x.key ORDER BY x.seqno",
            table.name
        )
        guard described.allSatisfy({ ["BINARY", "NOCASE", "RTRIM"].contains($0[1].uppercased()) })
        else { return nil }
        parts = described.map {
            Part(
                expression: $0[0].asIdentifier
                    + ($0[1] == "BINARY" ? "" : " COLLATE \($0[1].asIdentifier)"),
                isDescending: $0[2] == "1")
        }
    }

    var length: Int { parts.count }
    var columns: String { parts.map(\.expression).joined(separator: ", ") }
    /// An SQL condition that finds one row, with a parameter for each part of the key.
    var matches: String { parts.map { "\($0.expression) = ?" }.joined(separator: " AND ") }

    /// The same, where the table goes by `alias`.
    func columns(of alias: String) -> String {
        parts.map { "\(alias).\($0.expression)" }.joined(separator: ", ")
    }
    func matches(in alias: String) -> String {
        parts.map { "\(alias).\($0.expression) = ?" }.joined(separator: " AND ")
    }

    func order(isReversed: Bool = false) -> String {
        "ORDER BY "
            + parts.map { $0.expression + ($0.isDescending != isReversed ? " DESC" : "") }.joined(
                separator: ", ")
    }

    /// The key of a statement that selects it first.
    func values(at statement: Statement) -> [SQLValue] { parts.indices.map(statement.value) }

    /// Holds from the key that is given as parameters on.
    var isAtOrAfter: String {
        let signs = parts.map { $0.isDescending ? "<" : ">" }
        let seek = "\(parts[0].expression) \(signs[0])= ?1"
        guard Set(signs).count > 1 else {
            let values = parts.indices.map { "?\($0 + 1)" }.joined(separator: ", ")
            let row = "(\(columns)) \(signs[0])= (\(values))"
            return length > 1 && columns.contains(" COLLATE ") ? "\(seek) AND \(row)" : row
        }
        // Row values compare in one direction only.
        return seek + " AND "
            + parts.indices.reversed().reduce("1") { later, place in
                "(\(parts[place].expression) \(signs[place]) ?\(place + 1) OR \(parts[place].expression) = ?\(place + 1) AND \(later))"
            }
    }
}
