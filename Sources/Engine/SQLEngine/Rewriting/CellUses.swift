import FileSupport
import TableCore

/// Works out what a query does with each column's cells, and has it pick that part of those that are pairs.
struct CellUses {
    typealias Use = PairedCell.Use

    private static let textFunctions: Set<String> = [
        "~~", "~~*", "!~~", "!~~*", "~~~", "like_escape", "ilike_escape", "not_like_escape", "||",
        "concat", "concat_ws",
        "starts_with", "ends_with", "^@", "prefix", "suffix", "contains", "instr", "position",
        "strpos", "left", "right",
        "substr", "substring", "upper", "lower", "trim", "ltrim", "rtrim", "length", "len",
        "replace", "split_part",
        "string_split", "lpad", "rpad", "reverse", "string_agg", "listagg", "group_concat",
    ]
    private static let calendarFunctions: Set<String> = [
        "date", "year", "quarter", "month", "week", "day", "hour", "minute", "dayofmonth",
        "dayofweek", "dayofyear", "isodow",
        "isoyear", "weekday", "weekofyear", "yearweek", "decade", "century", "dayname", "monthname",
        "last_day",
        "days_in_month", "date_part", "datepart", "date_trunc", "datetrunc", "strftime",
        "time_bucket",
    ]
    private static let equalities: Set<String> = [
        "COMPARE_EQUAL", "COMPARE_NOTEQUAL", "COMPARE_IN", "COMPARE_NOT_IN",
        "COMPARE_DISTINCT_FROM", "COMPARE_NOT_DISTINCT_FROM",
    ]

    private(set) var uses: [QueriedColumn.ID: Set<Use>] = [:]
    /// Sets of columns whose cells end up in one, and so must have one form.
    private(set) var merged: [[QueriedColumn.ID]] = []
    /// Whether the query that was given back is another than was given.
    private(set) var hasRewritten = false
    private let scope: ColumnScope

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

    private mutating func rewrite(_ node: SyntaxNode, as use: Use) -> SyntaxNode {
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

    private mutating func pick(_ use: Use, of node: SyntaxNode) -> SyntaxNode {
        let columns = scope.columns(givenBy: node)
        for column in columns { uses[column.id, default: []].insert(use) }
        return use != .whole && columns.contains { $0.form == .pairs }
            ? wrap(node, in: use.macroName) : node
    }

    private mutating func wrap(_ node: SyntaxNode, in macro: String) -> SyntaxNode {
        hasRewritten = true
        return node.wrapped { .call(macro, [$0]) }
    }

    private mutating func rewrite(subquery node: SyntaxNode, as use: Use) -> SyntaxNode {
        var new = node
        new["subquery"] = node.node("subquery")?.mappingChildren {
            $1 == "node" ? rewrite(query: $0, as: use) : $0
        }
        return new
    }

    // MARK: Functions

    private func operandUse(in node: SyntaxNode, as use: Use) -> Use {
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
        if ["list", "array_agg"].contains(name),
            scope.columns(givenBy: node.arguments.first ?? [:]).contains(where: \.hasOddCells)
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
    private mutating func branchUse(in node: SyntaxNode, as use: Use) -> Use {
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
    private mutating func roundingNanoseconds(inDifference new: SyntaxNode, like old: SyntaxNode)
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

    // MARK: Comparisons

    private mutating func rewrite(comparison node: SyntaxNode) -> SyntaxNode {
        let listed = node.node("subquery")?.node("node")?.selectedItems.flatMap(\.self) ?? []
        let operands =
            ["left", "right", "input", "lower", "upper", "child"].compactMap(node.node)
            + node.nodes("children") + listed
        let isEquality = Self.equalities.contains(
            node["comparison_type"] as? String ?? node.nodeType)
        guard isEquality, needsKeys(operands) else {
            // A day or a time with no zone is compared with what the cell's own clock showed.
            let use: Use = operands.count(where: isInstant) == 1 ? .clock : .value
            return rewrite(subquery: node, as: use).mappingChildren {
                $1 == "subquery" ? $0 : rewrite($0, as: use)
            }
        }
        func key(_ operand: SyntaxNode) -> SyntaxNode {
            operand.isNullConstant ? operand : wrap(operand, in: Use.key.macroName)
        }
        var new = rewrite(subquery: node, as: .whole).mappingChildren {
            $1 == "subquery" ? $0 : key(rewrite($0, as: .whole))
        }
        new["subquery"] = new.node("subquery")?.mappingChildren { query, _ in
            let column: SyntaxNode = [
                "class": "POSITIONAL_REFERENCE", "type": "POSITIONAL_REFERENCE", "index": 1,
            ]
            return .select([key(column)], from: ["type": "SUBQUERY", "subquery": ["node": query]])
        }
        return new
    }

    /// Whether DuckDB would lose cells that do not fit, or cast a text such as 007 to a number.
    private func needsKeys(_ operands: [SyntaxNode]) -> Bool {
        let columns = operands.flatMap { scope.columns(givenBy: $0) }
        guard !operands.contains(where: { $0.functionName == "row" }) else { return false }
        if columns.contains(where: \.isNumber) {
            let hasText = operands.contains { operand in
                scope.columns(givenBy: operand).contains(where: \.isText)
                    || Self.textFunctions.subtracting(["length", "len"]).contains(
                        operand.functionName ?? "")
            }
            return hasText || columns.contains(where: \.hasOddCells)
        }
        guard columns.contains(where: \.hasOddCells) else { return false }
        let isOneType = Set(columns.filter { !$0.isText }.map(\.type.description)).count == 1
        return isOneType
            && operands.allSatisfy { $0.columnName != nil && !scope.columns(givenBy: $0).isEmpty }
            || operands.contains { isMisfit($0, in: columns) }
    }

    private func isMisfit(_ node: SyntaxNode, in columns: [QueriedColumn]) -> Bool {
        guard let text = node.stringConstant else { return false }
        return columns.contains { column in
            column.hasOddCells && text.withBytes { column.reader.status(of: $0) } != .value
        }
    }

    /// Whether an expression is a time with a zone, as far as its text tells.
    private func isInstant(_ node: SyntaxNode) -> Bool {
        if let type = node.castType {
            return type.contains("tz") || type.contains("with time zone")
        }
        if let text = node.stringConstant {
            return text.withBytes { DateParser.parse($0, spelling: Spelling()) }?.hasZone == true
        }
        let name = node.functionName ?? node.columnName ?? ""
        if [
            "now", "current_timestamp", "get_current_timestamp", "to_timestamp", "timezone",
            "make_timestamptz",
        ].contains(name) {
            return true
        }
        guard !["+", "-", "min", "max", "least", "greatest"].contains(node.functionName) else {
            return node.arguments.contains(where: isInstant)
        }
        let selected = node.node("subquery")?.node("node")?.selectedItems.flatMap(\.self) ?? []
        return selected.contains(where: isInstant)
            || scope.columns(givenBy: node).contains(where: \.type.isZoned)
    }

    // MARK: Order and set operations

    /// Pairs sort by their values too, but descending they would have the cells that do not fit first.
    private mutating func rewrite(order modifier: SyntaxNode, of query: SyntaxNode) -> SyntaxNode {
        let items = query.nodes("select_list")
        let orders = modifier.nodes("orders").flatMap { order -> [SyntaxNode] in
            guard let key = order.node("expression"), key.expressionClass != "STAR" else {
                return [order]
            }
            let position = (key.node("literal")?["text"] as? String).flatMap { Int($0) }
            let hasStar = items.contains { $0.expressionClass == "STAR" }
            let item =
                position.map { !hasStar && items.indices.contains($0 - 1) ? items[$0 - 1] : key }
                ?? items.last {
                    $0.alias != nil && $0.alias?.lowercased() == key.columnName
                        && (key["column_names"] as? [String])?.count == 1
                }
            var sorted = item ?? key
            sorted["alias"] = nil
            guard
                item == nil || scope.columns(givenBy: sorted).contains(where: { $0.form == .pairs })
            else { return [order] }
            let byValue = order.merging(["expression": rewrite(sorted, as: .value)]) { $1 }
            let isPair =
                key.columnName != nil && scope.columns(givenBy: key).contains { $0.form == .pairs }
            return item != nil || isPair ? [byValue, order] : [byValue]
        }
        return modifier.merging(["orders": orders]) { $1 }
    }

    /// A UNION or its like. Where one branch gives pairs, all must.
    private mutating func rewrite(combining query: SyntaxNode, as use: Use) -> SyntaxNode {
        let lists = query.selectedItems
        var pairedPlaces = Set<Int>()
        for place in 0..<(lists.map(\.count).max() ?? 0) where use == .whole {
            let columns = lists.compactMap { $0.dropFirst(place).first }.filter {
                $0.expressionClass != "STAR"
            }.flatMap { scope.columns(givenBy: $0) }
            let isByPlace =
                query["setop_type"] as? String != "UNION_BY_NAME"
                && !lists.joined().contains { $0.expressionClass == "STAR" }
            if isByPlace { merged.append(columns.map(\.id)) }
            if isByPlace, columns.contains(where: { $0.form == .pairs }) {
                pairedPlaces.insert(place)
            }
        }
        merged += Dictionary(grouping: scope.columns, by: \.name).values.map { $0.map(\.id) }
        var new = query.mappingChildren { child, key in
            guard child.nodeType.hasSuffix("_NODE") else {
                return key == "modifiers" ? child : rewrite(child, as: .value)
            }
            var branch = rewrite(query: child, as: use)
            guard child.nodeType == "SELECT_NODE" else { return branch }
            branch["select_list"] = branch.nodes("select_list").enumerated().map { place, item in
                guard pairedPlaces.contains(place), !item.isNullConstant,
                    !scope.columns(givenBy: item).contains(where: { $0.form == .pairs })
                else { return item }
                return wrap(
                    item,
                    in: item.stringConstant == nil
                        ? PairedCell.valuePairing : PairedCell.textPairing)
            }
            return branch
        }
        let isOrderedByPairs = query.nodes("modifiers").flatMap { $0.nodes("orders") }.contains {
            order in
            scope.columns(givenBy: order.node("expression") ?? [:]).contains { $0.form == .pairs }
        }
        guard isOrderedByPairs, query.nodeType == "SET_OPERATION_NODE" else { return new }
        // The order of a UNION can only name its columns, so it moves to a query around that.
        new["modifiers"] = nil
        var outer = SyntaxNode.select(
            [["class": "STAR", "type": "STAR"]],
            from: ["type": "SUBQUERY", "subquery": ["node": new]])
        outer["modifiers"] = query.nodes("modifiers").map {
            $0.nodeType == "ORDER_MODIFIER" ? rewrite(order: $0, of: outer) : $0
        }
        return outer
    }
}

extension SyntaxNode {
    /// What a query selects: one list, or one for each branch of a UNION.
    fileprivate var selectedItems: [[SyntaxNode]] {
        guard nodeType != "SELECT_NODE" else { return [nodes("select_list")] }
        return (nodes("children") + ["left", "right"].compactMap(node)).flatMap(\.selectedItems)
    }
}
