import Translation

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
        "array_to_string",
    ]
    static let gatheringFunctions: Set<String> = [
        "list", "array_agg", "list_value", "list_distinct", "list_extract", "histogram",
        "struct_pack", "json_object", "json_array", "json_group_array", "to_json",
    ]
    static let calendarFunctions: Set<String> = [
        "date", "year", "quarter", "month", "week", "day", "hour", "minute", "dayofmonth",
        "dayofweek", "dayofyear", "isodow",
        "isoyear", "weekday", "weekofyear", "yearweek", "decade", "century", "dayname", "monthname",
        "last_day",
        "days_in_month", "date_part", "datepart", "date_trunc", "datetrunc", "strftime",
        "time_bucket",
    ]

    var uses: [QueriedColumn.ID: Set<Use>] = [:]
    /// What ends up in one column, as by a UNION, and so must have one form.
    var merged: [GivenCells] = []
    /// The columns that end up in one with numbers.
    var besideNumbers = Set<QueriedColumn.ID>()
    /// For each column of text that is compared with a column of another type, that column.
    var models: [QueriedColumn.ID: QueriedColumn] = [:]
    /// The columns whose offsets a subquery takes from the query around it.
    var correlatedTimes = Set<QueriedColumn.ID>()
    /// Why the query would not give the right answer.
    var refusal: SQLError?
    /// Whether the query that was given back is another than was given.
    var hasRewritten = false
    let scope: ColumnScope
    /// Whether a test for NULL is to take a misfit for one.
    private var testsValues = false

    init(scope: ColumnScope) { self.scope = scope }

    /// `use` is what becomes of the columns that the query gives. Those that are pairs stay so.
    mutating func rewrite(query: SyntaxNode, as use: Use = .whole) -> SyntaxNode {
        guard query.nodeType == "SELECT_NODE" else { return rewrite(combining: query, as: use) }
        return query.mappingChildren { child, key in
            switch key {
            case "select_list":
                var item = rewrite(keeping: child, for: use)
                if item.columnName == nil, item.alias == nil {
                    item["alias"] = (child["column_names"] as? [String])?.last
                }
                return item
            case "group_expressions": return rewrite(child, as: .whole)
            case "modifiers" where child.nodeType == "ORDER_MODIFIER":
                return rewrite(order: child, of: query)
            default:
                return rewrite(child, as: child.nodeType == "DISTINCT_MODIFIER" ? .whole : .value)
            }
        }
    }

    mutating func rewrite(_ node: SyntaxNode, as use: Use) -> SyntaxNode {
        guard node.expressionClass != nil else { return rewrite(clause: node, as: use) }
        let whole = rewrite(operandsOf: node, for: use)
        note(use, of: node)
        return part(use, of: whole, like: node)
    }

    /// Rewrites an expression that is passed on whole, to where it will be put to `use`.
    mutating func rewrite(keeping node: SyntaxNode, for use: Use) -> SyntaxNode {
        rewrite(node, as: scope.cells(of: node).columns.isEmpty ? use : .whole)
    }

    mutating func note(_ use: Use, of node: SyntaxNode) {
        let cells = scope.cells(of: node)
        let isText = cells.isPaired && cells.family == .text
        for column in cells.columns {
            uses[column.id, default: []].insert(isText ? .text : use)
            if node.link?.isCorrelated == true, column.hasOffsets,
                [.whole, .text, .clock].contains(use)
            {
                correlatedTimes.insert(column.id)
            }
        }
        if use == .clock { requireOffset(in: node) }
    }

    /// The part that a use needs of `new`, which is `old` rewritten.
    mutating func part(_ use: Use, of new: SyntaxNode, like old: SyntaxNode) -> SyntaxNode {
        let cells = scope.cells(of: old)
        guard use != .whole else { return new }
        if old.expressionClass == "STAR", cells.columns.contains(where: \.isPaired) {
            // In `* LIKE 'a%'`, the star stands for the names and not for the cells.
            guard old["columns"] as? Bool == true else { return new }
            if use != .text, let text = cells.columns.first(where: { $0.isPaired && $0.isText }) {
                refuse(text)
            }
            return wrap(new, in: use.starMacroName)
        }
        guard cells.isPaired else {
            guard use == .key else { return new }
            return wrap(
                isInstant(old) && cells.family != .text ? new.wrapped(Self.inUTC) : new,
                in: PairedCell.plainKey)
        }
        let isText = cells.family == .text && [.value, .clock].contains(use)
        return wrap(new, in: (isText ? .text : use).macroName(isZoned: cells.isZoned))
    }

    mutating func wrap(_ node: SyntaxNode, in macro: String) -> SyntaxNode {
        hasRewritten = true
        return node.wrapped { .call(macro, [$0]) }
    }

    /// Notes that the query cannot keep a column's cells as they are.
    mutating func refuse(_ column: QueriedColumn?) {
        refusal = refusal ?? column.map(SQLError.cannotKeep)
    }

    mutating func rewrite(operandsOf node: SyntaxNode, for use: Use) -> SyntaxNode {
        switch node.expressionClass {
        case "COLUMN_REF": return node.outputs.map { rewrite(row: node, of: $0) } ?? node
        case "STAR":
            return node.mappingChildren { $1 == "expr" ? $0 : rewrite(keeping: $0, for: use) }
        case "LAMBDA": return node.mappingChildren { $1 == "lhs" ? $0 : rewrite($0, as: .value) }
        case "SUBQUERY" where node["child"] == nil:
            return node.mappingChildren { holder, _ in
                holder.mappingChildren { query, _ in rewrite(query: query, as: use) }
            }
        case let kind where kind == "SUBQUERY" || node.nodeType.hasPrefix("COMPARE_"):
            return rewrite(comparison: node)
        default: break
        }
        if let shifted = scope.shiftedTime(in: node) {
            return rewrite(shift: node, ofArgument: shifted.place)
        }
        let cells = scope.cells(of: node)
        let picksTime = scope.picksTime(node)
        let operandUse = operandUse(in: node, as: use)
        let new = node.mappingOperands { operand, role in
            switch role {
            case .argument where picksTime:
                note(.value, of: operand)
                let whole = conform(rewrite(operand, as: .whole), like: operand, to: cells)
                return cells.isPaired ? wrap(whole, in: PairedCell.fitting) : whole
            case .argument:
                return operandUse == .value
                    ? rewrite(calculated: operand) : rewrite(operand, as: operandUse)
            case .alternative:
                return conform(rewrite(keeping: operand, for: use), like: operand, to: cells)
            case .partition: return rewrite(operand, as: .whole)
            // What a list of distinct texts is ordered by must be that very text.
            case .other
            where operandUse == .text && node["distinct"] as? Bool == true
                && node.arguments.contains(where: {
                    $0.columnName != nil && $0.columnName == operand.columnName
                }):
                return rewrite(operand, as: .text)
            case .other: return rewrite(operand, as: .value)
            }
        }
        if scope.givesDuration(node) { return calculatingWithDurations(new, like: node) }
        return makingRoomForDefault(
            in: roundingNanoseconds(inDifference: new, like: node), like: node)
    }

    /// In a calculation a misfit is NULL, so it takes the default that `coalesce` or a test for NULL gives.
    private mutating func rewrite(calculated node: SyntaxNode) -> SyntaxNode {
        let cells = scope.cells(of: node)
        guard cells.isPaired, cells.family != .text else { return rewrite(node, as: .value) }
        let wasTestingValues = exchange(&testsValues, with: node.expressionClass == "CASE")
        defer { testsValues = wasTestingValues }
        let value = rewrite(node, as: .value)
        guard node.nodeType == "OPERATOR_COALESCE" else { return value }
        // The first choice stays as it is written elsewhere in the query, which may group by it.
        let defaults = node.nodes("children").dropFirst().map { rewrite($0, as: .value) }
        return value.wrapped {
            ["class": "OPERATOR", "type": "OPERATOR_COALESCE", "children": [$0] + defaults]
        }
    }

    private func operandUse(in node: SyntaxNode, as use: Use) -> Use {
        let name = node.functionName ?? ""
        if testsValues, node.nodeType.hasPrefix("OPERATOR_IS_") { return .value }
        if ["OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL", "GROUPING_FUNCTION"].contains(node.nodeType)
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
        if [.whole, .text].contains(use),
            Self.gatheringFunctions.contains(name) || node.nodeType == "ARRAY_EXTRACT"
        {
            return .text
        }
        // A template that only places its arguments takes text as well as numbers.
        if ["format", "printf"].contains(name),
            node.arguments.first?.stringConstant?.contains(/\{\d*:|%[^s%]/) == false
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
        return .value
    }

    /// A table's name as a value is a struct of its columns. Those that are pairs go in as their text.
    private mutating func rewrite(row node: SyntaxNode, of columns: QueryOutputs) -> SyntaxNode {
        for output in columns.items { note(.text, of: output.source) }
        guard
            let paired = columns.items.map({ scope.cells(of: $0.source) }).first(where: \.isPaired)
        else { return node }
        if !columns.isExact { refuse(paired.columns.first) }
        let members = columns.items.map { output -> SyntaxNode in
            [
                "name": output.name ?? "",
                "expression": part(.text, of: output.reference, like: output.source),
            ]
        }
        return node.wrapped { _ in
            SyntaxNode.call("struct_pack", []).merging(["arguments": members]) { $1 }
        }
    }

    /// `lag` and `lead` cast their default to the type of their value, which would round it. So the value is given a
    /// type that holds both.
    private mutating func makingRoomForDefault(in new: SyntaxNode, like old: SyntaxNode)
        -> SyntaxNode
    {
        var arguments = new.nodes("arguments")
        guard ["lag", "lead"].contains(old.functionName), arguments.count == 3,
            case let fallback = new.arguments[2],
            scope.cells(of: old.arguments[0]).family != .text,
            !["STRING", "INTEGER", "NULL_LITERAL"].contains(
                fallback.node("literal")?["kind"] as? String)
        else { return new }
        hasRewritten = true
        arguments[0]["expression"] = SyntaxNode.choice(
            if: .null, then: fallback, else: new.arguments[0])
        return new.merging(["arguments": arguments]) { $1 }
    }
}

extension SQLError {
    /// The refusal of a query that would lose what a column's cells say besides their values.
    static func cannotKeep(_ column: QueriedColumn) -> SQLError {
        SQLError(
            tr(
                "This query cannot keep the cells of “%s” as they are, since they are of several types or have offsets. Cast the column in a subquery first, such as to VARCHAR",
                column.name.excerpt))
    }
}
