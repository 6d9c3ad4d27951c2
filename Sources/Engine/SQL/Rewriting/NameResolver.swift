/// Follows SQL's scopes, and notes in a query's tree what each name stands for and which columns each query gives.
///
/// DuckDB's macros cannot tell the type of a total or of an alias, so Rowan has to know which expressions are pairs.
struct NameResolver {
    let columns: [QueriedColumn]
    /// The tables that WITH has defined, by their names in lower case.
    var defined: [String: QueryOutputs] = [:]
    /// The columns that an expression can name, in the order in which they are tried.
    var own: [QueryOutput] = []
    /// Those of the queries around it.
    var outer: [QueryOutput] = []
    /// The aliases that HAVING tries first, outside any function.
    private var preferred: [QueryOutput] = []

    init(columns: [QueriedColumn]) { self.columns = columns }

    func resolve(query: SyntaxNode) -> SyntaxNode {
        var inner = NameResolver(columns: columns)
        inner.defined = defined
        inner.outer = own + outer
        var new = query
        new["cte_map"] = query.node("cte_map")?.mappingChildren { entry, _ in
            entry.mappingChildren { definition, _ in
                var resolved = definition
                let query = inner.resolve(query: definition.node("query_node") ?? [:])
                resolved["query_node"] = query
                inner.defined[(entry["key"] as? String ?? "").lowercased()] =
                    query.outputs?.named(nil, listing: definition["aliases"])
                return resolved
            }
        }
        return query.nodeType == "SELECT_NODE"
            ? inner.resolve(select: new) : inner.resolve(combining: new)
    }

    /// It takes an expression, or any part of a query that has those in it.
    func resolve(_ node: SyntaxNode) -> SyntaxNode {
        guard !node.nodeType.hasSuffix("_NODE") else { return resolve(query: node) }
        var inner = self
        switch node.expressionClass {
        case "COLUMN_REF": return resolve(reference: node)
        case "POSITIONAL_REFERENCE":
            let place = max(node["index"] as? Int ?? 1, 1) - 1
            return node.linked(
                to: own.filter { !$0.isShared }.dropFirst(place).prefix(1).map(\.source))
        case "STAR":
            let new = node.mappingChildren { $1 == "expr" ? $0 : resolve($0) }
            return new.linked(to: expand(new).items.map(\.source))
        case "LAMBDA":
            node.node("lhs")?.forEachNode { parameter in
                guard let name = parameter.columnName else { return }
                inner.own.insert(QueryOutput(name: name, source: [:], isShared: true), at: 0)
            }
        case "FUNCTION" where node.functionName == "nullif" && node.arguments.count == 2:
            // This is what DuckDB makes of it, and its comparison is then like any other.
            return resolve(
                node.wrapped { _ in
                    .choice(
                        if: .comparison("COMPARE_EQUAL", node.arguments), then: .null,
                        else: node.arguments[0])
                })
        case "FUNCTION" where node["is_operator"] as? Bool != true: inner.preferred = []
        default: break
        }
        return node.mappingChildren { child, _ in inner.resolve(child) }
    }

    /// The columns that a star stands for.
    func expand(_ star: SyntaxNode) -> QueryOutputs {
        guard star.node("expr")?.expressionClass != "STAR" else {
            return expand(star.node("expr") ?? [:])
        }
        let table = (star["relation_name"] as? String)?.lowercased()
        let pattern = star.node("expr")?.stringConstant.flatMap { try? Regex($0) }
        func names(_ key: SyntaxNode, _ output: QueryOutput) -> Bool {
            output.isNamed(key["column"] as? String)
                && [nil, output.table].contains((key["table"] as? String)?.lowercased())
        }
        let excluded =
            (star["exclude_list"] as? [String] ?? []).map { ["column": $0] }
            + star.nodes("qualified_exclude_list")
        let items = own.filter { output in
            output.expression == nil && (table == nil ? !output.isReplaced : output.table == table)
                && !excluded.contains { names($0, output) }
                && pattern.map { output.name?.contains($0) == true } != false
        }.map { output in
            let replaced = star.nodes("replace_list").first {
                output.isNamed($0["key"] as? String)
            }?.node("value")
            let renamed = star.nodes("rename_list").first { names($0.node("key") ?? [:], output) }
            return QueryOutput(
                name: renamed?["value"] as? String ?? output.name,
                source: replaced ?? output.source,
                expression: replaced ?? output.reference, nameEnding: output.nameEnding)
        }
        return QueryOutputs(
            items: items, isExact: !items.isEmpty && (star["expr"] == nil || pattern != nil))
    }

    private func resolve(reference node: SyntaxNode) -> SyntaxNode {
        let path = (node["column_names"] as? [String] ?? []).map { $0.lowercased() }
        let table = path.dropLast().last
        for (outputs, isCorrelated) in [(preferred + own, false), (outer, true)] {
            let reached = outputs.filter { table == nil ? !$0.isReplaced : $0.table == table }
            let found =
                reached.first { $0.isNamed(path.last) }
                ?? reached.first { $0.nameEnding.map { path.last?.hasSuffix($0) == true } == true }
            if let found { return node.linked(to: [found.source], isCorrelated: isCorrelated) }
            let row = outputs.filter { table == nil && $0.table == path.last }
            guard !row.isEmpty else { continue }
            var whole = node
            whole.outputs = QueryOutputs(items: row, isExact: row.allSatisfy { $0.name != nil })
            return whole
        }
        return node
    }

    private mutating func resolve(select: SyntaxNode) -> SyntaxNode {
        var new = select
        let (table, from) = resolve(table: select.node("from_table") ?? [:])
        own = from.items
        var outputs = QueryOutputs()
        var aliases: [QueryOutput] = []
        new["from_table"] = table
        new["select_list"] = select.nodes("select_list").map { original in
            let item = resolve(original)
            if item.expressionClass == "STAR" {
                let expanded = expand(item)
                outputs.items += expanded.items
                outputs.isExact = outputs.isExact && expanded.isExact && from.isExact
            } else if let star = item.starOfColumns {
                let keepsCells =
                    star["columns"] as? Bool != true
                    || item.alternatives.contains { $0.expressionClass == "STAR" }
                outputs.items += expand(star).items.map {
                    QueryOutput(name: $0.name, source: keepsCells ? $0.source : [:])
                }
                outputs.isExact = false
            } else {
                let named = item.columnName.flatMap { name in
                    own.first { $0.isNamed(name) }?.name ?? name
                }
                let output = QueryOutput(name: item.alias ?? named, source: item, expression: item)
                outputs.items.append(output)
                if item.alias != nil {
                    aliases.append(output)
                    own.append(output)
                }
            }
            return item
        }
        let grouped = select.nodes("group_expressions").map(\.columnName)
        var having = self
        having.preferred = aliases.filter { alias in !grouped.contains(where: alias.isNamed) }
        new = new.mappingChildren { child, key in
            ["cte_map", "from_table", "select_list"].contains(key)
                ? child : key == "having" ? having.resolve(child) : resolve(child)
        }
        new.outputs = outputs
        return new
    }

    /// A UNION or its like. A recursive one is gone through twice, since it reads what it gives.
    private mutating func resolve(combining query: SyntaxNode) -> SyntaxNode {
        var new = query
        let name = (query["cte_name"] as? String)?.lowercased()
        if let name, let first = query.branches.first {
            defined[name] = resolve(query: first).outputs?.named(nil, listing: query["aliases"])
        }
        for _ in 0..<(name == nil ? 1 : 2) {
            new = query.mappingChildren { child, _ in
                child.nodeType.hasSuffix("_NODE") ? resolve(query: child) : child
            }
            new.outputs = Self.combine(
                new.branches.compactMap(\.outputs), byName: query.combinesByName)
            if let name { defined[name] = new.outputs?.named(nil, listing: query["aliases"]) }
        }
        return new
    }

    private static func combine(_ branches: [QueryOutputs], byName: Bool) -> QueryOutputs {
        var places: [[QueryOutput]] = []
        for branch in branches {
            for (index, output) in branch.items.enumerated() {
                let place =
                    byName
                    ? places.firstIndex { $0[0].isNamed(output.name) } ?? places.count : index
                if place == places.count { places.append([]) }
                places[place].append(output)
            }
        }
        let items = places.enumerated().map { index, outputs in
            let source = SyntaxNode.column(at: index + 1).linked(to: outputs.map(\.source))
            return QueryOutput(name: outputs[0].name, source: source, expression: source)
        }
        return QueryOutputs(items: items, isExact: branches.allSatisfy(\.isExact))
    }
}

extension SyntaxNode {
    /// The queries that a UNION or its like puts together.
    var branches: [SyntaxNode] { nodes("children") + ["left", "right"].compactMap(node) }

    var combinesByName: Bool { self["setop_type"] as? String == "UNION_BY_NAME" }

    /// A star in an expression that makes several columns of it, as in `max(COLUMNS(*))` and `* LIKE 'a%'`.
    var starOfColumns: SyntaxNode? {
        guard expressionClass != "STAR" else { return self }
        var found: SyntaxNode?
        _ = mappingChildren { child, key in
            if key != "subquery", nodeType != "OPERATOR_UNPACK" {
                found = found ?? child.starOfColumns
            }
            return child
        }
        return found
    }
}
