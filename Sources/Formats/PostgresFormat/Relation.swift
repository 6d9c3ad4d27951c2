import RowanEdits
import RowanSQL
import RowanSupport
import RowanTables
import Translation

/// A table or a view, as the server's catalogue describes it.
struct Relation: Sendable {
    /// A foreign key, with its tables as `--table` takes them.
    struct Link: Sendable {
        let child: String
        let childReference: String
        let parent: String
        /// A partition has the keys of the table that it is part of.
        let isFromHere: Bool
        let isToHere: Bool
        var childColumns: [String] = []
        var parentColumns: [String] = []
    }

    let table: SQLRelation
    /// The number of the partitioned table that it is part of, or else its own.
    let rootOID: String
    /// Whether the user may read where a row is stored, which a grant on single columns does not allow.
    let showsRowLocations: Bool
    let listedColumns: [ListedColumn]
    /// Those of other tables that lead to this one.
    let references: [Link]
    /// The places of the columns that the server works out, and of those that it numbers.
    let generated: Set<Int>
    let numbered: Set<Int>

    /// A name with no schema is looked for in the search path first.
    init(named name: String, on server: PostgresServer) throws {
        let relation = try server.reading { try Relation(named: name, on: $0) }
        guard let relation else {
            throw DataError.noSuchTable(name, among: try server.tableNames())
        }
        self = relation
    }

    private init?(named name: String, on connection: Connection) throws {
        let found = try connection.texts(
            """
            SELECT c.oid, nspname, relname, relhassubclass AND relkind = 'r',
                CAST($1 AS text) NOT IN (nspname || '.' || relname, relname), lower(nspname || '.' || relname) <> lower($1), NOT pg_table_is_visible(c.oid),
                relkind, CAST(coalesce(pg_partition_root(c.oid), c.oid) AS oid), has_table_privilege(c.oid, 'SELECT')
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
            WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND lower($1) IN (lower(nspname || '.' || relname), lower(relname))
            ORDER BY 5, 6, 7 LIMIT 2
            """, name)
        guard let own = found.first, found.count == 1 || found[1][4...6] != own[4...6] else {
            return nil
        }
        // The tables that inherit from one may repeat its keys, and nothing enforces a foreign table's constraints.
        let keepsConstraints = own[3] != "true" && own[7] != "f"
        let attributes = try Attribute.all(ofTable: own[0], on: connection)
        let links = try Self.links(ofTable: own[0], on: connection)
        let names = attributes.map(\.column.column.name)
        let columns = zip(names, attributes).map { name, attribute in
            var column = attribute.column
            if !keepsConstraints { column.isNullable = true }
            column.column.foreignKey = links.first {
                $0.isFromHere && $0.childColumns.contains(name)
            }.map {
                ForeignKey(
                    table: $0.parent, columns: $0.childColumns.compactMap(names.firstIndex),
                    targets: $0.parentColumns)
            }
            return column
        }
        var table = SQLRelation(schema: own[1], name: own[2], columns: columns)
        if keepsConstraints {
            table.key = attributes.indices.compactMap { place in
                attributes[place].placeInKey.map { ($0, place) }
            }.sorted(by: <).map(\.1)
        }
        table.isSeekable = !table.key.isEmpty && table.key.allSatisfy { attributes[$0].isBuiltIn }
        self.table = table
        rootOID = own[8]
        showsRowLocations = own[9] == "true"
        listedColumns = zip(attributes, columns).map {
            ListedColumn(
                name: $1.column.name, declaredType: $0.declaredType,
                isPrimaryKey: $0.placeInKey != nil, parent: $1.column.foreignKey?.table)
        }
        references = links.filter(\.isToHere)
        generated = Set(attributes.indices.filter { attributes[$0].isGenerated })
        numbered = Set(attributes.indices.filter { attributes[$0].isNumbered })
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
            [.addColumns, .changeColumns, .nameColumns],
            because: tr("Rowan does not change the columns of a server's table"))
    }

    func places(of names: [String]) -> [Int] {
        names.compactMap { name in listedColumns.firstIndex { $0.name == name } }
    }

    private static func links(ofTable oid: String, on connection: Connection) throws -> [Link] {
        let parts = try connection.texts(
            """
            WITH here AS (SELECT CAST($1 AS oid) UNION SELECT CAST(relid AS oid) FROM pg_partition_ancestors(CAST($1 AS oid)))
            SELECT part.place, cn.nspname, c.relname, pn.nspname || '.' || p.relname,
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
                        isFromHere: part[6] == "true", isToHere: part[7] == "true"))
            }
            links[links.count - 1].childColumns.append(part[4])
            links[links.count - 1].parentColumns.append(part[5])
        }
    }

    /// Counts the rows that refer to a row of this table. Nil if none can.
    func counting(_ link: Link, to fields: [Field], on server: PostgresServer) throws
        -> SQLStatement?
    {
        var writer = SQLWriter(table, in: server)
        let places = places(of: link.parentColumns)
        guard places.allSatisfy({ fields[$0].kind != .null }) else { return nil }
        let conditions = try zip(link.childColumns, places).map { name, place in
            // A foreign key compares by its parent's operator.
            var child = table.columns[place]
            child.expression = name.asIdentifier
            return child.comparison("=", try writer.value(fields[place].text, at: place))
        }
        return writer.statement(
            "SELECT count(*) FROM \(link.childReference) WHERE "
                + conditions.joined(separator: " AND "))
    }
}

extension SQLWriter {
    /// The condition that these columns have these cells.
    mutating func matching(_ fields: [Field], at places: [Int]) throws -> String {
        var conditions: [String] = []
        for (field, place) in zip(fields, places) {
            let value = try value(field.text, at: place)
            conditions.append(table.columns[place].comparison("=", value))
        }
        return conditions.joined(separator: " AND ")
    }
}
