/// What is known of the cells that an expression gives.
struct GivenCells {
    /// The columns whose cells it may give as they are.
    var columns: [QueriedColumn] = []
    /// Nil if it is not known.
    var family: ValueFamily?
    /// The column by whose rules a text is read that is compared with it.
    var model: QueriedColumn?
    var isPaired = false

    var isZoned: Bool { columns.contains(where: \.type.isZoned) }
    var hasOddCells: Bool { family != .text && columns.contains(where: \.hasOddCells) }
}

/// Tells what the expressions of a query give, once `NameResolver` has been through it.
final class ColumnScope {
    private static let numberFunctions: Set<String> = [
        "count", "count_star", "length", "len", "abs", "round", "floor", "ceil", "trunc",
        "//", "%",
        "row_number", "rank", "dense_rank", "year", "month", "day",
    ]
    /// These give a number if all their arguments are numbers.
    private static let arithmetic: Set<String> = ["+", "-", "*", "/", "avg", "mean", "median"]
    private static let textFunctions: Set<String> = [
        "||", "concat", "concat_ws", "left", "right", "substr", "substring", "upper", "lower",
        "trim", "ltrim",
        "rtrim", "replace", "split_part", "lpad", "rpad", "string_agg", "regexp_replace",
        "strftime", "format",
        "printf",
    ]
    private static let extremes: Set<String> = ["min", "max", "least", "greatest"]

    private let columns: [QueriedColumn.ID: QueriedColumn]
    /// A chain of aliases may reach one link in very many ways. Each is kept, so that no other gets its identity.
    private var known: [ObjectIdentifier: (link: NameLink, cells: GivenCells)] = [:]

    init(_ columns: [QueriedColumn]) {
        self.columns = Dictionary(uniqueKeysWithValues: columns.map { ($0.id, $0) })
    }

    func cells(of node: SyntaxNode) -> GivenCells {
        if let column = node.columnID.flatMap({ columns[$0] }) {
            let isTyped = column.family != nil && !column.isText
            return GivenCells(
                columns: [column], family: column.family, model: isTyped ? column : nil,
                isPaired: column.isPaired)
        }
        if let link = node.link {
            guard node.expressionClass != "STAR" else {
                return GivenCells(columns: link.parts.flatMap { cells(of: $0).columns })
            }
            if let found = known[ObjectIdentifier(link)] { return found.cells }
            var found = cells(among: link.parts, isStacked: true)
            if let together = link.meeting.map(cells), together.isPaired != found.isPaired {
                found = together
            }
            known[ObjectIdentifier(link)] = (link, found)
            return found
        }
        if node["subquery_type"] as? String == "SCALAR" {
            return cells(
                of: node.node("subquery")?.node("node")?.outputs?.items.first?.source ?? [:])
        }
        let name = node.functionName ?? ""
        if Self.extremes.contains(name) {
            let found = cells(among: node.arguments, isStacked: false)
            // The latest time is still a cell with an offset.
            return found.isZoned && found.family == .date
                ? found : GivenCells(family: found.family, model: found.model)
        }
        if let shifted = shiftedTime(in: node) { return shifted.cells }
        let alternatives = node.alternatives
        return alternatives.isEmpty
            ? GivenCells(family: family(ofComputed: node))
            : cells(among: alternatives, isStacked: false)
    }

    func givesDuration(_ node: SyntaxNode) -> Bool { family(ofComputed: node) == .duration }

    /// Whether an expression is the least or the greatest of some times with a zone.
    func picksTime(_ node: SyntaxNode) -> Bool {
        Self.extremes.contains(node.functionName ?? "") && cells(of: node).isZoned
    }

    /// If an expression moves a time with a zone by an interval, which of its two arguments is the time.
    func shiftedTime(in node: SyntaxNode) -> (place: Int, cells: GivenCells)? {
        let name = node.functionName ?? ""
        let arguments = node.arguments
        guard ["+", "-", "date_add"].contains(name), arguments.count == 2,
            name != "-" || arguments[1].isInterval
        else { return nil }
        return arguments.indices.lazy.filter { !arguments[$0].isInterval }.map {
            ($0, self.cells(of: arguments[$0]))
        }
        .first { $0.1.isZoned && $0.1.family == .date && arguments[$0.0].expressionClass != "STAR" }
    }

    /// What several expressions give together: the branches of a CASE, or those that are `isStacked` by a UNION. They
    /// are pairs if any is, unless only text can hold them all.
    private func cells(among nodes: [SyntaxNode], isStacked: Bool) -> GivenCells {
        let filled = nodes.filter { !$0.isNullConstant }
        let parts = filled.filter { $0.stringConstant == nil }.map {
            $0.expressionClass == "STAR" ? GivenCells() : cells(of: $0)
        }
        guard !parts.isEmpty else { return GivenCells(family: filled.isEmpty ? nil : .text) }
        guard filled.count > 1 else { return parts[0] }
        var seen = Set<QueriedColumn.ID>()
        var found = GivenCells(
            columns: parts.flatMap(\.columns).filter { seen.insert($0.id).inserted },
            model: parts.lazy.compactMap(\.model).first)
        let typed = Set(parts.compactMap(\.family)).subtracting([.text])
        let paired = parts.filter(\.isPaired).flatMap(\.columns)
        let held = typed.union(paired.compactMap { ValueFamily($0.type.columnType) })
        let isMixed = parts.count(where: \.isPaired) < filled.count
        let prefersText =
            isStacked ? paired.contains(where: \.isSpelled) : paired.allSatisfy(\.isText)
        let hasPlainText = parts.contains { $0.family == .text && !$0.isPaired }
        found.isPaired =
            !paired.isEmpty && held.count == 1 && !hasPlainText && !(isMixed && prefersText)
        let isText =
            found.isPaired
            ? typed.isEmpty
            : hasPlainText || !paired.isEmpty || isStacked && parts.count < filled.count
        found.family = isText ? .text : typed.count == 1 ? typed.first : nil
        if isText { found.model = nil }
        return found
    }

    private func family(ofComputed node: SyntaxNode) -> ValueFamily? {
        if let kind = node.node("literal")?["kind"] as? String {
            return ["STRING": .text, "INTEGER": .number, "NUMERIC": .number, "BOOLEAN": .toggle][
                kind]
        }
        if let type = node.castType {
            return ["varchar", "text", "string"].contains(type)
                ? .text
                : type.wholeMatch(
                    of:
                        /u?(tiny|small|big|huge)?int(eger|\d+)?|dec(imal)?|numeric|double|float\d?|real/
                ) == nil
                    ? nil : .number
        }
        let name = node.functionName ?? ""
        if Self.textFunctions.contains(name) { return .text }
        guard name == "sum" || Self.arithmetic.contains(name) else {
            return Self.numberFunctions.contains(name) ? .number : nil
        }
        let families = node.arguments.map { cells(of: $0).family }
        if node.givesDuration(from: families) { return .duration }
        let isNumber = name == "sum" || families.allSatisfy { $0 == .number }
        return isNumber ? .number : nil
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

    /// Whether an expression is a length of time, as far as its text tells.
    var isInterval: Bool {
        castType == "interval"
            || functionName?.wholeMatch(of: /to_[a-z]+s/) != nil
            || ["*", "/"].contains(functionName) && arguments.contains(where: \.isInterval)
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
