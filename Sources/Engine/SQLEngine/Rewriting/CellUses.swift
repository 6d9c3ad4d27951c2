import FileSupport
import TableCore

/// Works out what a query does with each column's cells, and has it pick that part of those that are pairs.
struct CellUses {
    typealias Use = PairedCell.Use

    static let textFunctions: Set<String> = [
        "~~", "~~*", "!~~", "!~~*", "~~~", "like_escape", "ilike_escape", "not_like_escape", "||",
        "concat", "concat_ws",
        "starts_with", "ends_with", "^@", "prefix", "suffix", "contains", "instr", "position",
        "strpos", "left", "right",
        "substr", "substring", "upper", "lower", "trim", "ltrim", "rtrim", "length", "len",
        "replace", "split_part",
        "string_split", "lpad", "rpad", "reverse", "string_agg", "listagg", "group_concat",
    ]
    static let calendarFunctions: Set<String> = [
        "date", "year", "quarter", "month", "week", "day", "hour", "minute", "dayofmonth",
        "dayofweek", "dayofyear", "isodow",
        "isoyear", "weekday", "weekofyear", "yearweek", "decade", "century", "dayname", "monthname",
        "last_day",
        "days_in_month", "date_part", "datepart", "date_trunc", "datetrunc", "strftime",
        "time_bucket",
    ]
    static let equalities: Set<String> = [
        "COMPARE_EQUAL", "COMPARE_NOTEQUAL", "COMPARE_IN", "COMPARE_NOT_IN",
        "COMPARE_DISTINCT_FROM", "COMPARE_NOT_DISTINCT_FROM",
    ]

    var uses: [QueriedColumn.ID: Set<Use>] = [:]
    /// Sets of columns whose cells end up in one, and so must have one form.
    var merged: [[QueriedColumn.ID]] = []
    /// Whether the query that was given back is another than was given.
    var hasRewritten = false
    let scope: ColumnScope

    init(scope: ColumnScope) { self.scope = scope }

    /// `use` is what becomes of the columns that the query gives.
    mutating func rewrite(query: SyntaxNode, as use: Use = .whole) -> SyntaxNode {
        switch query.nodeType {
        case "SELECT_NODE":
            return query.mappingChildren { child, key in
                switch key {
                case "select_list": rewrite(child, as: use)
                case "group_expressions": rewrite(child, as: .whole)
                case "modifiers" where child.nodeType == "ORDER_MODIFIER":
                    rewrite(order: child, of: query)
                default: rewrite(child, as: child.nodeType == "DISTINCT_MODIFIER" ? .whole : .value)
                }
            }
        default: return rewrite(combining: query, as: use)
        }
    }

    mutating func rewrite(_ node: SyntaxNode, as use: Use) -> SyntaxNode {
        guard let kind = node.expressionClass else {
            guard !node.nodeType.hasSuffix("_NODE") else { return rewrite(query: node) }
            return node.mappingChildren { child, _ in rewrite(child, as: use) }
        }
        switch kind {
        case "COLUMN_REF": return pick(use, of: node)
        case "STAR":
            return pick(
                use, of: node.mappingChildren { $1 == "expr" ? $0 : rewrite($0, as: .value) })
        case "LAMBDA": return node.mappingChildren { $1 == "lhs" ? $0 : rewrite($0, as: .value) }
        case "SUBQUERY" where node["child"] == nil: return rewrite(subquery: node, as: use)
        case _ where kind == "SUBQUERY" || node.nodeType.hasPrefix("COMPARE_"):
            return rewrite(comparison: node)
        default:
            let branchUse = branchUse(in: node, as: use)
            let operandUse = operandUse(in: node, as: use)
            let new = node.mappingOperands { operand, role in
                switch role {
                case .argument: rewrite(operand, as: operandUse)
                case .alternative: rewrite(operand, as: branchUse)
                case .partition: rewrite(operand, as: .whole)
                case .other: rewrite(operand, as: .value)
                }
            }
            return roundingNanoseconds(inDifference: new, like: node)
        }
    }

    mutating func pick(_ use: Use, of node: SyntaxNode) -> SyntaxNode {
        let columns = scope.columns(givenBy: node)
        for column in columns { uses[column.id, default: []].insert(use) }
        return use != .whole && columns.contains { $0.form == .pairs }
            ? wrap(node, in: use.macroName) : node
    }

    mutating func wrap(_ node: SyntaxNode, in macro: String) -> SyntaxNode {
        hasRewritten = true
        return node.wrapped { .call(macro, [$0]) }
    }

    mutating func rewrite(subquery node: SyntaxNode, as use: Use) -> SyntaxNode {
        var new = node
        new["subquery"] = node.node("subquery")?.mappingChildren {
            $1 == "node" ? rewrite(query: $0, as: use) : $0
        }
        return new
    }

    func operandUse(in node: SyntaxNode, as use: Use) -> Use {
        let name = node.functionName ?? ""
        if ["OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL"].contains(node.nodeType)
            || ["count", "approx_count_distinct"].contains(name)
        {
            return .whole
        }
        if let type = node.castType {
            return ["varchar", "text", "string"].contains(type)
                ? .text
                : ["date", "time", "timestamp", "datetime"].contains(type) ? .clock : .value
        }
        if Self.textFunctions.contains(name) || name.hasPrefix("regexp_") { return .text }
        // What is put in a list or a struct only to be shown can be text.
        if use == .whole,
            ["list", "array_agg", "struct_pack", "json_object", "to_json"].contains(name)
        {
            return .text
        }
        let words = node.arguments.compactMap { $0.stringConstant?.lowercased() }
        if Self.calendarFunctions.contains(name) {
            return words.contains {
                $0.contains("%z") || $0.hasPrefix("epoch") || $0.hasPrefix("timezone")
            } ? .value : .clock
        }
        if ["date_diff", "datediff"].contains(name) {
            return words.contains { $0.contains(/^(day|week|month|quarter|year)/) }
                ? .clock : .value
        }
        let keepsClock =
            ["min", "max", "least", "greatest"].contains(name)
            || ["+", "-"].contains(name) && node.arguments.count(where: isInstant) < 2
        return keepsClock && use == .clock ? .clock : .value
    }

    /// The branches of a CASE and its like must have one type, so they stay pairs only if all of them are columns.
    mutating func branchUse(in node: SyntaxNode, as use: Use) -> Use {
        let branches = node.alternatives.filter { !$0.isNullConstant }
        guard use == .whole, !branches.isEmpty else { return use }
        let columns = scope.columns(givenBy: node)
        if branches.allSatisfy({ $0.columnName != nil && !scope.columns(givenBy: $0).isEmpty }) {
            merged.append(columns.map(\.id))
            return .whole
        }
        return branches.contains { isMisfit($0, in: columns) } ? .text : .value
    }

    /// DuckDB cannot subtract zoned times that have nanoseconds, and its intervals have none anyway.
    mutating func roundingNanoseconds(inDifference new: SyntaxNode, like old: SyntaxNode)
        -> SyntaxNode
    {
        let hasNanoseconds =
            old.functionName == "-"
            && old.containsNode { node in
                node.columnName != nil
                    && scope.columns(givenBy: node).contains {
                        $0.type.isZoned && $0.type.secondPlaces == 9
                    }
            }
        guard hasNanoseconds, old.arguments.count(where: isInstant) == 2
        else { return new }
        hasRewritten = true
        let instants = new.arguments.map {
            SyntaxNode.call("timezone", [.constant("UTC"), $0])
        }
        return new.merging(["arguments": instants.map { ["expression": $0] }]) { $1 }
    }

}
