import TableCore

/// One column of a table that a query uses, with what its cells have turned out to be.
struct QueriedColumn {
    /// How the query gets its cells.
    enum Form {
        /// A cell that does not fit is NULL.
        case values
        /// See `PairedCell`.
        case pairs
        case texts
    }

    /// Its table's index among those of the query, and its own among the columns of that which are used.
    struct ID: Hashable {
        let table: Int
        let index: Int
    }

    let id: ID
    /// These are in lower case.
    let name: String
    let tableNames: Set<String>
    var type: SQLType
    let reader: CellReader
    /// Whether it has misfits or codes.
    let hasOddCells: Bool
    let hasOffsets: Bool
    var form = Form.values

    var isText: Bool { type.description == "VARCHAR" || form == .texts }
    var isNumber: Bool { type.columnType.isNumber && form != .texts }
}

/// Tells which columns a name in a query may stand for.
///
/// It does not follow SQL's scopes, so it may name too many. That is safe, since the macros go by type.
struct ColumnScope {
    var columns: [QueriedColumn]
    /// For each alias, the expressions that it is given to.
    private var aliased: [String: [SyntaxNode]] = [:]
    /// The names in a list such as `t(a, b)`, each of which may be of any column.
    private var listed = Set<String>()

    init(_ columns: [QueriedColumn], in query: SyntaxNode) {
        self.columns = columns
        query.forEachNode { node in
            for key in ["column_name_alias", "aliases"] {
                listed.formUnion((node[key] as? [String] ?? []).map { $0.lowercased() })
            }
            guard let alias = node.alias?.lowercased(), node.expressionClass != nil else { return }
            aliased[alias, default: []].append(node)
        }
    }

    func isAlias(_ name: String) -> Bool { aliased[name] != nil || listed.contains(name) }

    /// The columns whose cells an expression may give as they are.
    func columns(givenBy node: SyntaxNode, passed: Set<String> = []) -> [QueriedColumn] {
        guard let name = node.columnName else {
            return node.expressionClass == "STAR"
                ? columns : node.alternatives.flatMap { columns(givenBy: $0, passed: passed) }
        }
        let named = columns.filter { $0.name == name || listed.contains(name) }
        let table = (node["column_names"] as? [String])?.dropLast().last?.lowercased()
        if let table, case let own = named.filter({ $0.tableNames.contains(table) }), !own.isEmpty {
            return own
        }
        guard !passed.contains(name) else { return named }
        return named
            + aliased[name, default: []].flatMap {
                columns(givenBy: $0, passed: passed.union([name]))
            }
    }
}

extension SyntaxNode {
    private static let picking: Set<String> = [
        "first", "last", "any_value", "arbitrary", "mode", "arg_max", "arg_min", "argmax", "argmin",
        "max_by", "min_by",
        "first_value", "last_value", "nth_value", "lag", "lead",
    ]

    /// The expressions of which this gives one unchanged, as the branches of a CASE. Most expressions have none.
    var alternatives: [SyntaxNode] {
        var found: [SyntaxNode] = []
        _ = mappingOperands { operand, role in
            if role == .alternative { found.append(operand) }
            return operand
        }
        return found
    }

    /// What an expression is to the one that it is directly inside.
    enum OperandRole {
        case argument, alternative, partition
        /// A condition, a filter or an order.
        case other
    }

    func mappingOperands(_ transform: (SyntaxNode, OperandRole) -> SyntaxNode) -> SyntaxNode {
        let name = functionName ?? ""
        var index = -1
        func descend(_ node: SyntaxNode, role: OperandRole) -> SyntaxNode {
            guard node.expressionClass == nil else { return transform(node, role) }
            return node.mappingChildren {
                descend($0, role: $1 == "then_expr" ? .alternative : role)
            }
        }
        return mappingChildren { child, key in
            switch key {
            case "arguments":
                index += 1
                let isDefault = index == 2 && ["lag", "lead"].contains(name)
                let isPicked =
                    name == "if"
                    ? index > 0 : Self.picking.contains(name) && (index == 0 || isDefault)
                return descend(child, role: isPicked ? .alternative : .argument)
            case "child", "children":
                return descend(
                    child, role: nodeType == "OPERATOR_COALESCE" ? .alternative : .argument)
            case "else_expr": return descend(child, role: .alternative)
            default: return descend(child, role: key == "partitions" ? .partition : .other)
            }
        }
    }
}
