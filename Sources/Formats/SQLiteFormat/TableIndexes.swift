import RowanPlans

/// Finds the keys of a stored table's rows through its indexes.
struct TableIndexes: Sendable {
    private struct IndexedColumn {
        /// With the collation of its index.
        let expression: String
        let affinity: DeclaredType.Affinity
    }

    /// With more, a scan of the one column is about as quick.
    private static let mostRows = 20_000

    private let table: String
    private let key: TableKey
    /// By their places.
    private var columns: [Int: IndexedColumn] = [:]

    init(of shape: TableShape, key: TableKey, using connection: Connection) throws {
        table = shape.table.name.asIdentifier
        self.key = key
        let firstColumns = try connection.texts(
            "SELECT x.cid, x.coll FROM pragma_index_list(?) AS l, pragma_index_xinfo(l.name) AS x WHERE NOT l.partial AND x.seqno = 0 AND x.cid >= 0 AND upper(x.coll) IN ('BINARY', 'NOCASE', 'RTRIM')",
            shape.table.name)
        for index in firstColumns + (shape.serialColumn.map { [["\($0)", "BINARY"]] } ?? []) {
            guard let place = Int(index[0]),
                let name = shape.columns[place].name.asColumn(of: table)
            else { continue }
            columns[place] = IndexedColumn(
                expression: "\(name) COLLATE \(index[1])",
                affinity: shape.columns[place].type.affinity)
        }
    }

    /// A query for the keys of the rows that may have such values, or nil as for `Executor`.
    func keys(withAnyOf values: SoughtValues, inColumn place: Int, using connection: Connection)
        throws -> (
            sql: String, arguments: [SQLValue]
        )?
    {
        guard let column = columns[place] else { return nil }
        // An index has the numbers first, then the text, and then the blobs.
        let conditions: [String]
        let arguments: [SQLValue]
        switch (values, column.affinity) {
        case (.numbers(let range), .integer), (.numbers(let range), .real),
            (.numbers(let range), .numeric), (.numbers(let range), .none):
            conditions = ["BETWEEN ?1 AND ?2", "<= -9e999", ">= 9e999"]
            arguments = [.real(range.lowerBound), .real(range.upperBound)]
        case (.text(let text), .text), (.text(let text), .none):
            // Blanks come before "!".
            conditions = ["BETWEEN ?1 AND ?2", "< '!'", ">= x''"]
            arguments = [.text(text), .text(text + "!".utf8)]
        default: return nil
        }
        let sql = conditions.map {
            "SELECT \(key.columns) FROM \(table) WHERE \(column.expression) \($0)"
        }.joined(separator: " UNION ALL ")
        let isMany = try connection.prepare("\(sql) LIMIT 1 OFFSET \(Self.mostRows)", arguments)
            .hasRow()
        return isMany ? nil : (sql, arguments)
    }
}

extension String {
    /// The name as a column of a table. Nil if it has lost bytes that were not valid text.
    func asColumn(of table: String) -> String? {
        unicodeScalars.contains("\u{FFFD}") ? nil : "\(table).\(asIdentifier)"
    }
}
