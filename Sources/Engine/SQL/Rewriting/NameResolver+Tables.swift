// What follows FROM.
extension NameResolver {
    func resolve(table node: SyntaxNode) -> (node: SyntaxNode, outputs: QueryOutputs) {
        var new = node
        var outputs = QueryOutputs(isExact: node.nodeType == "EMPTY")
        var name = node.alias
        switch node.nodeType {
        case "BASE_TABLE":
            let use = ParsedQuery.TableUse(
                schema: node["schema_name"] as? String, name: node["table_name"] as? String ?? "",
                alias: nil, takesAllColumns: false)
            let stored = columns.filter { $0.table.isNamed(by: use) }.map {
                QueryOutput(name: $0.name, source: .column($0.id))
            }
            outputs =
                (use.schema == nil ? defined[use.name.lowercased()] : nil)
                ?? QueryOutputs(items: stored)
            name = name ?? use.name
        case "JOIN":
            (new, outputs) = resolve(join: node)
            if name == nil { return (new, outputs) }
        case "PIVOT": (new, outputs) = resolve(pivot: node)
        case "EXPRESSION_LIST":
            let rows = node["values"] as? [[SyntaxNode]] ?? []
            new = resolve(node)
            outputs = QueryOutputs(
                items: (rows.first ?? []).indices.map { place in
                    QueryOutput(
                        name: "col\(place)",
                        source: SyntaxNode().linked(
                            to: rows.compactMap { $0.dropFirst(place).first }))
                })
        default:
            new = resolve(node)
            outputs = new.node("subquery")?.node("node")?.outputs ?? outputs
        }
        return (new, outputs.named(name, listing: node["column_name_alias"]))
    }

    private func resolve(join: SyntaxNode) -> (SyntaxNode, QueryOutputs) {
        let (leftNode, left) = resolve(table: join.node("left") ?? [:])
        var inner = self
        inner.own = left.items + own
        let (rightNode, right) = inner.resolve(table: join.node("right") ?? [:])
        inner.own = left.items + right.items
        inner.outer = own + outer
        var new = join.mappingChildren {
            $1 == "left" ? leftNode : $1 == "right" ? rightNode : inner.resolve($0)
        }
        let kind = join["join_type"] as? String ?? ""
        let names =
            join["ref_type"] as? String == "NATURAL"
            ? left.items.filter { !$0.isReplaced }.compactMap(\.name)
            : join["using_columns"] as? [String] ?? []
        var lefts = left.items
        var rights = right.items
        var meetings: [QueryOutput] = []
        for name in names {
            func isMeant(_ output: QueryOutput) -> Bool {
                !output.isReplaced && output.isNamed(name)
            }
            guard let one = lefts.firstIndex(where: isMeant),
                let other = rights.firstIndex(where: isMeant)
            else { continue }
            let both = SyntaxNode().linked(to: [lefts[one].source, rights[other].source])
            lefts[one].source = SyntaxNode().linked(to: [lefts[one].source], meeting: both)
            rights[other].source = SyntaxNode().linked(to: [rights[other].source], meeting: both)
            let source =
                kind == "RIGHT"
                ? rights[other].source
                : ["FULL", "OUTER"].contains(kind) ? both : lefts[one].source
            meetings.append(QueryOutput(name: lefts[one].name, source: both))
            lefts[one].isReplaced = true
            rights[other].isReplaced = true
            lefts.insert(
                QueryOutput(name: lefts[one].name, source: source, isShared: true), at: one)
        }
        new.meetings = QueryOutputs(items: meetings)
        return ["SEMI", "ANTI"].contains(kind)
            ? (new, left)
            : (new, QueryOutputs(items: lefts + rights, isExact: left.isExact && right.isExact))
    }

    private func resolve(pivot: SyntaxNode) -> (SyntaxNode, QueryOutputs) {
        let (source, from) = resolve(table: pivot.node("source") ?? [:])
        var inner = self
        inner.own = from.items
        var new = pivot.mappingChildren { $1 == "source" ? source : inner.resolve($0) }
        // For each entry of an UNPIVOT, the columns that it takes.
        let entries = new.nodes("pivots").flatMap { $0.nodes("entries") }.compactMap {
            $0.node("star_expr")
        }
        .flatMap { entry -> [[SyntaxNode]] in
            entry.expressionClass == "STAR"
                ? inner.expand(entry).items.map { [$0.expression ?? [:]] }
                : [entry.functionName == "row" ? entry.arguments : [entry]]
        }
        var taken = Set<String?>()
        for node in entries.joined() + new.nodes("aggregates")
            + new.nodes("pivots").flatMap({ $0.nodes("pivot_expressions") })
        {
            node.forEachNode { taken.insert($0.columnName) }
        }
        let rest = from.items.filter {
            !$0.isReplaced && !taken.contains($0.name?.lowercased() ?? "")
        }
        guard let valueNames = pivot["unpivot_names"] as? [String] else {
            let groups = (pivot["groups"] as? [String])?.compactMap { name in
                from.items.first { $0.isNamed(name) }
            }
            let totals = new.nodes("aggregates")
            let cells = totals.filter { $0.alias != nil || totals.count == 1 }.map {
                QueryOutput(source: $0, nameEnding: $0.alias.map { "_" + $0.lowercased() } ?? "")
            }
            return (new, QueryOutputs(items: (groups ?? rest) + cells, isExact: false))
        }
        let labels = new.nodes("pivots").flatMap { $0["unpivot_names"] as? [String] ?? [] }.map {
            QueryOutput(name: $0, source: [:])
        }
        let values = valueNames.enumerated().map { place, name in
            QueryOutput(
                name: name,
                source: SyntaxNode().linked(to: entries.compactMap { $0.dropFirst(place).first }))
        }
        new.meetings = QueryOutputs(items: values)
        return (new, QueryOutputs(items: rest + labels + values, isExact: from.isExact))
    }
}
