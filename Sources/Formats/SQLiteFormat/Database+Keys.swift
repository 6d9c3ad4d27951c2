import RowanSupport
import RowanTables
import Translation

/// Following foreign keys in both directions.
extension Database {
    func record(at key: ForeignKey, from origin: Record) throws -> Record {
        try read { connection in
            var columns = try Self.columns(of: key.table, using: connection)
            let lookup = try Lookup("*", by: key, using: connection)
            guard let statement = try lookup.find(key.columns.map { origin.fields[$0] }) else {
                throw DataError.noSuchRecord(table: key.table)
            }
            var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
            try statement.addRow(to: &builder)
            guard try !statement.step() else {
                throw DataError.refused(tr("Several rows of %s have this key", key.table))
            }
            let found = builder.batch.fields(inRow: 0, count: columns.count)
            for index in columns.indices {
                let guess = ColumnGuess(for: columns[index], fields: [found[index]])
                // One value is too little to settle an ambiguous spelling, so the column then stays text.
                columns[index].type = guess.doubt == nil ? guess.type : .text
                columns[index].spelling = guess.spelling()
            }
            return Record(columns: columns, fields: found)
        }
    }

    func names(by key: ForeignKey, of values: [[Field]]) throws -> [String?] {
        try read { connection in
            guard let name = try Self.nameExpression(of: key.table, using: connection) else {
                return values.map { _ in nil }
            }
            let lookup = try Lookup(name, by: key, using: connection)
            return try values.map {
                try lookup.find($0).map { $0.text(0) }.flatMap { $0.isEmpty ? nil : $0 }
            }
        }
    }

    /// An exact match comes first, and then the names that start with the text.
    func choices(for key: ForeignKey, containing text: String, limit: Int) throws -> [KeyChoice] {
        try read { connection in
            let target = try Self.targets(of: key, using: connection)[0].asIdentifier
            let name = try Self.nameExpression(of: key.table, using: connection)
            let statement = try connection.prepare(
                "SELECT \(target), \(name ?? "''") FROM \(key.table.asIdentifier) WHERE \(target) NOT NULL"
            )
            // SQLite's own LIKE knows the letter case of ASCII only.
            let wanted = text.lowercased()
            var ranked: [[KeyChoice]] = [[], [], []]
            while ranked[text.isEmpty ? 1 : 0].count < limit, try statement.step() {
                let choice = KeyChoice(
                    key: statement.text(0), name: name.map { _ in statement.text(1) })
                let folded = (choice.name ?? choice.key).lowercased()
                let rank =
                    !text.isEmpty && (choice.key == text || folded == wanted)
                    ? 0 : folded.hasPrefix(wanted) ? 1 : folded.contains(wanted) ? 2 : nil
                if let rank, ranked[rank].count < limit { ranked[rank].append(choice) }
            }
            let collator = Collator()
            let sorted = ranked.flatMap { choices in
                choices.map { (choice: $0, key: ($0.name ?? "").withBytes(collator.key)) }.sorted {
                    $0.key.lexicographicallyPrecedes($1.key)
                }
            }
            return sorted.prefix(limit).map(\.choice)
        }
    }

    func references(to record: Record, of table: String) throws -> [Reference] {
        try read { connection in
            try KeyConstraint.all(touching: table, using: connection).compactMap { key in
                let fields = key.parentColumns.compactMap { name in
                    record.columns.firstIndex { $0.name.lowercased() == name.lowercased() }.map {
                        record.fields[$0]
                    }
                }
                guard key.parent.lowercased() == table.lowercased(),
                    fields.count == key.childColumns.count, fields.allSatisfy({ $0.kind != .null })
                else { return nil }
                let sql =
                    "SELECT count(*) FROM \(key.child.asIdentifier) WHERE "
                    + key.childColumns.map { "\($0.asIdentifier) IN (?, ?)" }.joined(
                        separator: " AND ")
                let statement = try connection.prepare(
                    sql,
                    fields.flatMap { [$0.sqlValue(asNumber: false), $0.sqlValue(asNumber: true)] })
                return Reference(
                    table: key.child, columns: key.childColumns, values: fields.map(\.text),
                    count: try statement.step() ? Int(statement.text(0)) ?? 0 : 0)
            }
        }
    }

    static func listedColumns(of table: String, using connection: Connection) throws
        -> [ListedColumn]
    {
        let keys = try connection.texts(
            #"SELECT lower("from"), "table" FROM pragma_foreign_key_list(?)"#, table)
        return try connection.texts(
            "SELECT name, type, pk, lower(name) FROM pragma_table_xinfo(?) WHERE hidden != 1", table
        ).map { column in
            ListedColumn(
                name: column[0], declaredType: column[1], isPrimaryKey: column[2] != "0",
                parent: keys.first { $0[0] == column[3] }?[1])
        }
    }

    private static func nameExpression(of table: String, using connection: Connection) throws
        -> String?
    {
        let parts = try listedColumns(of: table, using: connection).namingColumns(ofTable: table)
            .map { "coalesce(CAST(\($0.name.asIdentifier) AS TEXT), '')" }
        return parts.isEmpty
            ? nil : "substr(trim(\(parts.joined(separator: " || ' ' || "))), 1, 200)"
    }

    fileprivate static func targets(of key: ForeignKey, using connection: Connection) throws
        -> [String]
    {
        let targets =
            try key.targets.isEmpty
            ? connection.texts(
                "SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", key.table
            ).map { $0[0] } : key.targets
        guard targets.count == key.columns.count else {
            throw DataError.noSuchRecord(table: key.table)
        }
        return targets
    }
}

/// Finds the row that a foreign key leads to.
private struct Lookup {
    private let statement: Statement

    init(_ selected: String, by key: ForeignKey, using connection: Connection) throws {
        let conditions = try Database.targets(of: key, using: connection).map {
            "\($0.asIdentifier) = ?"
        }
        statement = try connection.prepare(
            "SELECT \(selected) FROM \(key.table.asIdentifier) WHERE "
                + conditions.joined(separator: " AND "))
    }

    /// Returns the statement, standing on the row.
    func find(_ fields: [Field]) throws -> Statement? {
        // A column with no declared type does not take the text "1" for the number.
        for asNumbers in [false, true] {
            statement.restart(with: fields.map { $0.sqlValue(asNumber: asNumbers) })
            if try statement.step() { return statement }
        }
        return nil
    }
}

extension Field {
    fileprivate func sqlValue(asNumber: Bool) -> SQLValue {
        guard kind != .blob else { return .blob(blobBytes) }
        let asText = SQLValue.text(Array(text.utf8))
        guard asNumber else { return asText }
        guard let integer = Int64(text) else { return Double(text).map(SQLValue.real) ?? asText }
        // As text, 007 is another key than 7.
        return String(integer) == text ? .integer(integer) : asText
    }
}
