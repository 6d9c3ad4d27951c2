import RowanSupport
import Translation

/// What DuckDB's parse tree says of a query: that it only reads, and which tables and columns it may use.
struct ParsedQuery {
    typealias Node = SyntaxNode

    /// One mention of a table.
    struct TableUse {
        let schema: String?
        let name: String
        let alias: String?
        /// Whether columns are taken from it without being named, as by a star or a natural join.
        let takesAllColumns: Bool
    }

    /// The others read files, run text as SQL or change settings.
    private static let tableFunctions: Set<String> = [
        "range", "generate_series", "unnest", "repeat", "json_each", "json_tree",
        "duckdb_functions", "duckdb_keywords",
    ]

    let root: Node
    private(set) var tableUses: [TableUse] = []
    /// Every word that may be a column's name, in lower case and without spaces around it.
    private(set) var names: Set<String> = []
    private(set) var multiplies = false
    /// Whether it is SHOW TABLES or the like, to which DuckDB has no answer.
    private(set) var listsTables = false
    /// Those that end a reference. A table's name is then its whole row.
    private var loneNames: Set<String> = []

    init(_ text: String, in database: DuckDB, progress: WorkProgress) throws {
        guard !text.utf8.contains(0) else { throw SQLError(tr("A query cannot hold a zero byte")) }
        let tree = try database.syntax(of: text, progress: progress)
        if let message = tree["error_message"] as? String {
            throw tree["error_type"] as? String == "parser"
                ? SQLError(message, report: tree) : Self.notReading(text)
        }
        let statements = tree["statements"] as? [Node] ?? []
        guard statements.count == 1, let node = statements[0]["node"] as? Node else {
            throw SQLError(
                statements.isEmpty
                    ? tr("The query is empty")
                    : tr("Rowan runs one query at a time, and these are %s", statements.count))
        }
        root = node
        try visit(node, takesAllColumns: false)
    }

    /// Whether a column of this name may be read through a mention of its table.
    func uses(column name: String, of use: TableUse) -> Bool {
        use.takesAllColumns || takesWholeRows(of: use) || names.contains(name.trimmed.lowercased())
    }

    /// Whether the table's own name is used as a value.
    func takesWholeRows(of use: TableUse) -> Bool {
        loneNames.contains((use.alias ?? use.name).lowercased())
    }

    static func place(of node: Node) -> Range<Int>? {
        guard let start = node["query_location"] as? Int,
            let length = node["query_location_length"] as? Int,
            start >= 0, start < UInt32.max, length > 0
        else { return nil }
        return start..<start + length
    }

    private static func notReading(_ text: String) -> SQLError {
        SQLError(
            text.contains(/(?i)\bpivot\b/)
                ? tr(
                    "A query can only read, as SELECT does, and PIVOT needs its values listed with IN"
                )
                : tr("A query can only read, as SELECT does"))
    }

    /// Whether there is a star, or a column by its number, outside any further query.
    private static func hasStar(_ value: Any) -> Bool {
        guard let node = value as? Node else {
            return (value as? [Any])?.contains(where: hasStar) == true
        }
        return ["STAR", "POSITIONAL_REFERENCE"].contains(node["class"] as? String ?? "")
            || node["type"] as? String != "SELECT_NODE" && node.values.contains(where: hasStar)
    }

    private mutating func visit(_ value: Any, takesAllColumns: Bool) throws {
        guard let node = value as? Node else {
            for element in value as? [Any] ?? [] {
                try visit(element, takesAllColumns: takesAllColumns)
            }
            return
        }
        var takesAll =
            takesAllColumns || node["ref_type"] as? String == "NATURAL"
            || node["column_name_alias"] != nil
        switch node["type"] as? String ?? "" {
        case "SELECT_NODE": takesAll = node.values.contains(where: Self.hasStar)
        case "PIVOT": takesAll = true
        case "SHOW_REF" where node["query"] == nil: listsTables = true
        case "BASE_TABLE":
            tableUses.append(
                TableUse(
                    schema: node["schema_name"] as? String,
                    name: node["table_name"] as? String ?? "", alias: node["alias"] as? String,
                    takesAllColumns: takesAll))
        case "TABLE_FUNCTION":
            let name = (node["function"] as? Node)?["function_name"] as? String ?? ""
            guard Self.tableFunctions.contains(name.lowercased()) else {
                throw SQLError(
                    tr("A query reads only the tables that it is given, so it cannot use %s", name),
                    at: Self.place(of: node))
            }
        case let type where type.contains(/^(INSERT|UPDATE|DELETE|MERGE|COPY).*_NODE$/):
            throw Self.notReading("")
        default: break
        }
        let path = (node["column_names"] as? [String] ?? []).map { $0.lowercased() }
        names.formUnion(
            (path + (node["using_columns"] as? [String] ?? [])).map { $0.trimmed.lowercased() })
        // In `name.upper()`, the column looks like the function's schema.
        let function =
            (node["function_name"] == nil
                ? nil : (node["qualified_name"] as? Node)?["path"] as? [String]) ?? []
        names.formUnion(function.dropLast().map { $0.lowercased() })
        loneNames.formUnion(path.suffix(1) + function.dropLast().suffix(1).map { $0.lowercased() })
        multiplies = multiplies || ["*", "multiply"].contains(node["function_name"] as? String)
        for child in node.values where !(child is String) {
            try visit(child, takesAllColumns: takesAll)
        }
    }
}
