import RowanSQL
import RowanTables

/// One column of a relation, as the server's catalogue describes it. A domain goes by the type that it is based on.
struct Attribute {
    let column: SQLColumn
    let declaredType: String
    /// Whether its type, and so each operator of that, is PostgreSQL's own.
    let isBuiltIn: Bool
    let isGenerated: Bool
    /// Whether a sequence gives its values.
    let isNumbered: Bool
    let placeInKey: Int?

    /// Whether the server can sort the type `b`. It can sort an array or a composite type if it can sort each part.
    /// The categories are those of `pg_type`: enums, network addresses, numbers, spans of time, truth values, dates,
    /// strings and ranges, and then arrays and composite types. Other types and bit strings have to declare an order.
    private static let orderTest = """
        WITH RECURSIVE part AS (
            SELECT b.oid UNION SELECT member.oid FROM part JOIN pg_catalog.pg_type t ON t.oid = part.oid, LATERAL (
                SELECT t.typbasetype UNION ALL SELECT t.typelem WHERE t.typcategory = 'A'
                UNION ALL SELECT f.atttypid FROM pg_catalog.pg_attribute f WHERE f.attrelid = t.typrelid AND f.attnum > 0
            ) AS member(oid))
        SELECT bool_and(typtype = 'd' OR typcategory IN ('E', 'I', 'N', 'T', 'B', 'D', 'S', 'R', 'A', 'C')
            OR typcategory IN ('U', 'V') AND EXISTS (
                SELECT FROM pg_catalog.pg_opclass JOIN pg_catalog.pg_am m ON m.oid = opcmethod
                WHERE opcintype = t.oid AND opcdefault AND amname = 'btree'))
        FROM part JOIN pg_catalog.pg_type t ON t.oid = part.oid
        """

    static func all(ofTable oid: String, on connection: Connection) throws -> [Attribute] {
        let sql =
            """
            SELECT attname, format_type(atttypid, atttypmod), b.oid, b.typcategory, attgenerated <> '',
                attidentity <> '' OR pg_get_serial_sequence(CAST(CAST(attrelid AS regclass) AS text), attname) IS NOT NULL,
                (SELECT array_position(conkey, attnum) FROM pg_catalog.pg_constraint WHERE conrelid = attrelid AND contype = 'p'),
                attnotnull, b.typnamespace = CAST('pg_catalog' AS regnamespace),
                (SELECT CASE WHEN has_schema_privilege(n.oid, 'USAGE') THEN nspname ELSE '' END
                    FROM pg_catalog.pg_opclass JOIN pg_catalog.pg_am m ON m.oid = opcmethod
                    JOIN pg_catalog.pg_amop ON (amopfamily, amoplefttype, amoprighttype) = (opcfamily, opcintype, opcintype)
                    JOIN pg_catalog.pg_operator o ON o.oid = amopopr JOIN pg_catalog.pg_namespace n ON n.oid = oprnamespace
                    WHERE opcintype = b.oid AND opcdefault AND amname = 'btree' AND amopstrategy = 3 AND nspname <> 'pg_catalog'),
                CASE WHEN b.typcategory = 'E' AND b.oid <> atttypid THEN format_type(b.oid, NULL) END,
                (SELECT NOT collisdeterministic FROM pg_catalog.pg_collation c WHERE c.oid = attcollation),
                (\(orderTest))
            FROM pg_catalog.pg_attribute, LATERAL (
                WITH RECURSIVE chain AS (
                    SELECT oid, typbasetype, typcategory, typnamespace FROM pg_catalog.pg_type WHERE oid = atttypid
                    UNION ALL SELECT t.oid, t.typbasetype, t.typcategory, t.typnamespace FROM pg_catalog.pg_type t JOIN chain ON t.oid = chain.typbasetype
                ) SELECT * FROM chain WHERE typbasetype = 0) b
            WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum
            """
        return try connection.rows(SQLStatement(sql, [oid])).map(Attribute.init)
    }

    private init(_ fields: [Field]) {
        let row = fields.map(\.text)
        // A type whose operators are in a schema that the user may not use has to go by its text.
        let hasHiddenOperators = fields[9].kind != .null && row[9].isEmpty
        let oid = UInt32(row[2]) ?? 0
        let category = row[3]
        let known = PostgresType(oid: oid)
        let type = known == .other && category == "S" ? .otherText : known
        // Bytes are in the order of their hexadecimal digits, with which any text can be compared.
        var column = SQLColumn(
            name: row[0], type: type.columnType, typeName: type.rawValue,
            isOrdered: row[12] == "true" && !hasHiddenOperators && type != .bytes)
        column.hasOwnOrder =
            column.isOrdered && [.text, .nested].contains(type.columnType) && category != "S"
            && type != .uuid
        column.isComposite = category == "C"
        column.isNullable = row[7] != "true"
        column.hasZone = oid == PostgresType.zonedTimestampOID
        column.operatorSchema = row[9].isEmpty ? nil : row[9]
        // An enum's operators do not take a domain over it.
        column.comparedType = row[10].isEmpty ? nil : row[10]
        // The server cannot search a text under a collation that makes different texts equal.
        let text = type.text(of: row[0].asIdentifier)
        column.text = row[11] == "true" ? "(\(text) COLLATE \"default\")" : text
        self.column = column
        declaredType = row[1]
        isBuiltIn = row[8] == "true"
        isGenerated = row[4] == "true"
        isNumbered = row[5] == "true"
        placeInKey = Int(row[6])
    }
}
