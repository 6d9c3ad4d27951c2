import FileSupport
import ServerSupport
import TableCore
import TableEditing
import Translation

/// A table or a view, as the server's catalogue describes it.
struct Relation: Sendable {
    /// A foreign key, with its tables as `--table` takes them.
    struct Link: Sendable {
        let child: String
        let childReference: String
        let parent: String
        /// Whether deleting a parent, or changing its key, changes its children.
        let acts: (onDelete: Bool, onUpdate: Bool)
        /// A partition has the keys of the table that it is part of.
        let isFromHere: Bool
        let isToHere: Bool
        var childColumns: [String] = []
        var parentColumns: [String] = []
    }

    let table: ServerTable
    let listedColumns: [ListedColumn]
    /// Those of other tables that lead to this one.
    let references: [Link]
    /// The places of the columns that the server works out, and of those that it numbers.
    let generated: Set<Int>
    let numbered: Set<Int>

    /// A name with no schema is looked for in the search path first.
    init(named name: String, on server: PostgresServer) throws {
        let found = try server.texts(
            """
            SELECT c.oid, nspname, relname, relhassubclass AND relkind = 'r',
                CAST($1 AS text) NOT IN (nspname || '.' || relname, relname), lower(nspname || '.' || relname) <> lower($1), NOT pg_table_is_visible(c.oid), relkind
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND lower($1) IN (lower(nspname || '.' || relname), lower(relname))
            ORDER BY 5, 6, 7 LIMIT 2
            """, name)
        guard let own = found.first, found.count == 1 || found[1][4...6] != own[4...6] else {
            throw DataError.noSuchTable(name, among: try server.tableNames())
        }
        let attributes = try server.texts(
            """
            SELECT attname, format_type(atttypid, atttypmod), b.oid, b.typcategory,
                attgenerated <> '', attidentity <> '' OR pg_get_serial_sequence(CAST(CAST(attrelid AS regclass) AS text), attname) IS NOT NULL,
                (SELECT array_position(conkey, attnum) FROM pg_catalog.pg_constraint WHERE conrelid = attrelid AND contype = 'p')
            FROM pg_catalog.pg_attribute, LATERAL (
                WITH RECURSIVE chain AS (
                    SELECT oid, typbasetype, typcategory FROM pg_catalog.pg_type WHERE oid = atttypid
                    UNION ALL SELECT t.oid, t.typbasetype, t.typcategory FROM pg_catalog.pg_type t JOIN chain ON t.oid = chain.typbasetype
                ) SELECT * FROM chain WHERE typbasetype = 0) b
            WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum
            """, own[0])
        let links = try Self.links(ofTable: own[0], on: server)
        let names = attributes.map { $0[0] }
        let columns = attributes.map { attribute in
            var column = ServerColumn(
                name: attribute[0], typeOID: UInt32(attribute[2]) ?? 0, category: attribute[3])
            column.column.foreignKey = links.first {
                $0.isFromHere && $0.childColumns.contains(attribute[0])
            }.map {
                ForeignKey(
                    table: $0.parent, columns: $0.childColumns.compactMap(names.firstIndex),
                    targets: $0.parentColumns)
            }
            return column
        }
        var table = ServerTable(schema: own[1], name: own[2], columns: columns)
        table.isRepeatable = own[7] != "v"
        // The tables that inherit from one may repeat its keys.
        if own[3] != "true" {
            table.key = attributes.indices.compactMap { place in
                Int(attributes[place][6]).map { ($0, place) }
            }.sorted(by: <).map(\.1)
        }
        self.table = table
        listedColumns = zip(attributes, columns).map {
            ListedColumn(
                name: $0[0], declaredType: $0[1], isPrimaryKey: !$0[6].isEmpty,
                parent: $1.column.foreignKey?.table)
        }
        references = links.filter(\.isToHere)
        generated = Set(attributes.indices.filter { attributes[$0][4] == "true" })
        numbered = Set(attributes.indices.filter { attributes[$0][5] == "true" })
    }

    var abilities: EditAbilities {
        guard !table.key.isEmpty else {
            return .readOnly(because: tr("Views and tables with no primary key are read-only"))
        }
        let locked = generated.map { (ColumnID(place: $0), tr("The server works this column out")) }
        return EditAbilities(
            lockedColumns: Dictionary(uniqueKeysWithValues: locked),
            serialColumn: table.key.first(where: numbered.contains).map(ColumnID.init(place:)),
            hasNulls: true
        )
        .refusing([.moveRows], because: tr("A server's rows have no order of their own"))
        .refusing(
            [.changeColumns, .nameColumns],
            because: tr("Rowan does not change the columns of a server's table"))
    }

    func places(of names: [String]) -> [Int] {
        names.compactMap { name in listedColumns.firstIndex { $0.name == name } }
    }

    private static func links(ofTable oid: String, on server: PostgresServer) throws -> [Link] {
        let parts = try server.texts(
            """
            WITH here AS (SELECT CAST($1 AS oid) UNION SELECT CAST(relid AS oid) FROM pg_partition_ancestors(CAST($1 AS oid)))
            SELECT part.place, cn.nspname, c.relname, pn.nspname || '.' || p.relname, confdeltype IN ('c', 'n', 'd'), confupdtype IN ('c', 'n', 'd'),
                ca.attname, pa.attname, conrelid IN (TABLE here), confrelid IN (TABLE here)
            FROM pg_catalog.pg_constraint k CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY AS part(child, parent, place)
                JOIN pg_catalog.pg_class c ON c.oid = conrelid JOIN pg_catalog.pg_namespace cn ON cn.oid = c.relnamespace
                JOIN pg_catalog.pg_class p ON p.oid = confrelid JOIN pg_catalog.pg_namespace pn ON pn.oid = p.relnamespace
                JOIN pg_catalog.pg_attribute ca ON (ca.attrelid, ca.attnum) = (conrelid, part.child)
                JOIN pg_catalog.pg_attribute pa ON (pa.attrelid, pa.attnum) = (confrelid, part.parent)
            WHERE contype = 'f' AND conparentid = 0 AND (conrelid IN (TABLE here) OR confrelid IN (TABLE here)) ORDER BY k.oid, part.place
            """, oid)
        return parts.reduce(into: []) { links, part in
            if part[0] == "1" {
                links.append(
                    Link(
                        child: part[1] + "." + part[2],
                        childReference: part[1].asIdentifier + "." + part[2].asIdentifier,
                        parent: part[3],
                        acts: (part[4] == "true", part[5] == "true"), isFromHere: part[8] == "true",
                        isToHere: part[9] == "true"))
            }
            links[links.count - 1].childColumns.append(part[6])
            links[links.count - 1].parentColumns.append(part[7])
        }
    }

    /// Counts the rows that refer to a row of this table. Nil if none can.
    func counting(_ link: Link, to fields: [Field], on server: PostgresServer) throws
        -> ServerStatement?
    {
        var writer = StatementWriter(table, on: server)
        let places = places(of: link.parentColumns)
        guard places.allSatisfy({ fields[$0].kind != .null }) else { return nil }
        let conditions = try zip(link.childColumns, places).map {
            "\($0.asIdentifier) = \(try writer.value(fields[$1].text, at: $1))"
        }
        return writer.statement(
            "SELECT count(*) FROM \(link.childReference) WHERE "
                + conditions.joined(separator: " AND "))
    }
}

extension ServerColumn {
    /// The categories are those of `pg_type`: enums, network addresses, numbers and spans of time, and then truth values,
    /// dates and strings.
    fileprivate init(name: String, typeOID: UInt32, category: String) {
        let (known, isUUID) = (PostgresType(oid: typeOID), typeOID == 2950)
        let type = known == .other && category == "S" ? .otherText : known
        self.init(
            name: name, type: type.columnType, typeName: type.rawValue,
            isOrdered: "EINTBDS".contains(category) || isUUID)
        hasOwnOrder = type == .other && "EINT".contains(category)
    }
}

extension StatementWriter {
    /// The condition that these columns have these cells.
    mutating func matching(_ fields: [Field], at places: [Int]) throws -> String {
        try zip(fields, places).map { "\(name(at: $1)) = \(try value($0.text, at: $1))" }.joined(
            separator: " AND ")
    }
}
