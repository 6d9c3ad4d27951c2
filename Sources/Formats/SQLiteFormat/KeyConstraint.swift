/// A foreign key as the schema declares it.
struct KeyConstraint: Sendable {
    let child: String
    let childColumns: [String]
    let parent: String
    let parentColumns: [String]
    /// Whether SQLite deletes or changes the children when their parent is deleted, or its key changed.
    let actsOnDelete: Bool
    let actsOnUpdate: Bool
    /// False if the parent is missing or its columns are not unique. With foreign keys on, SQLite then
    /// refuses changes to either table.
    let isEnforceable: Bool

    var isRecursive: Bool { child.lowercased() == parent.lowercased() }

    /// Holds where the row `c` of the child refers to the row `p` of the parent. The parent is on the left, so
    /// that its collation counts.
    var joinCondition: String {
        zip(parentColumns, childColumns).map { "p.\($0.asIdentifier) = c.\($1.asIdentifier)" }
            .joined(separator: " AND ")
    }

    static func all(touching table: String, using connection: Connection) throws -> [KeyConstraint]
    {
        let parts = try connection.texts(
            """
            SELECT t.name, k.id, k."table", k."from", k."to", k.on_delete, k.on_update
            FROM sqlite_schema AS t, pragma_foreign_key_list(t.name) AS k
            WHERE t.type = 'table' AND (t.name = ?1 OR k."table" = ?1 COLLATE NOCASE) ORDER BY t.name, k.id, k.seq
            """, table)
        let groups = Dictionary(grouping: parts) { $0.prefix(2) }.sorted {
            $0.key.lexicographicallyPrecedes($1.key)
        }
        return try groups.map(\.value).map { key in
            let unique = try uniqueKeys(of: key[0][2], using: connection)
            let targets = key[0][4].isEmpty ? unique[0] : key.map { $0[4] }
            return KeyConstraint(
                child: key[0][0], childColumns: key.map { $0[3] }, parent: key[0][2],
                parentColumns: targets,
                actsOnDelete: !["NO ACTION", "RESTRICT"].contains(key[0][5]),
                actsOnUpdate: !["NO ACTION", "RESTRICT"].contains(key[0][6]),
                isEnforceable: targets.count == key.count
                    && unique.contains { Set($0) == Set(targets.map { $0.lowercased() }) })
        }
    }

    /// The names of their columns, in lower case. The primary key comes first, even if there is none.
    private static func uniqueKeys(of table: String, using connection: Connection) throws
        -> [[String]]
    {
        let primary = try connection.texts(
            "SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", table)
        let indexed = try connection.texts(
            "SELECT l.name, i.name FROM pragma_index_list(?) AS l, pragma_index_info(l.name) AS i WHERE l.\"unique\" AND NOT l.partial",
            table)
        return [primary.map { $0[0].lowercased() }]
            + Dictionary(grouping: indexed) { $0[0] }.values.map { $0.map { $0[1].lowercased() } }
    }
}
