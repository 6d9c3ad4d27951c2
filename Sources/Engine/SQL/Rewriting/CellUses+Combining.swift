// The order of a query, and all that puts several columns in one.
extension CellUses {
    /// Gives one branch of a CASE or a UNION the form that they have together. `new` is `old` rewritten.
    mutating func conform(_ new: SyntaxNode, like old: SyntaxNode, to together: GivenCells)
        -> SyntaxNode
    {
        guard !old.isNullConstant else { return new }
        guard together.isPaired else {
            let isRead = old.stringConstant != nil && new.stringConstant != nil
            return isRead
                ? respelling(new, like: together.model)
                : old.expressionClass == "STAR" ? new : part(.text, of: new, like: old)
        }
        guard !scope.cells(of: old).isPaired else { return new }
        var value = new
        if old.stringConstant != nil {
            guard let model = together.model, let read = reading(old, like: model) else {
                return wrap(new, in: PairedCell.textPairing)
            }
            value = typing(read, like: model)
            value["alias"] = new.alias
        }
        return wrap(
            value, in: together.isZoned ? PairedCell.instantPairing : PairedCell.valuePairing)
    }

    /// A text constant that has been read, cast to a column's type.
    func typing(_ constant: SyntaxNode, like model: QueriedColumn?) -> SyntaxNode {
        guard let model, constant.stringConstant != nil else { return constant }
        let name = model.family == .number ? "double" : model.type.description.lowercased()
        return constant.wrapped {
            .cast($0, to: model.type.isZoned && model.type.secondPlaces < 9 ? "timestamptz" : name)
        }
    }

    /// Puts a query around `new`, which is `old` rewritten, if `change` makes anything else of one of its columns.
    mutating func changingColumns(
        of new: SyntaxNode, like old: SyntaxNode,
        _ change: (inout CellUses, _ place: Int, _ column: SyntaxNode, _ source: SyntaxNode) ->
            SyntaxNode
    ) -> SyntaxNode {
        let outputs = old.outputs ?? QueryOutputs()
        let items = outputs.items.enumerated().map { place, output in
            var item = change(&self, place, .column(at: place + 1), output.source)
            item["alias"] = output.name
            return item
        }
        guard
            let changed = items.firstIndex(where: { $0.expressionClass != "POSITIONAL_REFERENCE" })
        else { return new }
        if !outputs.isExact {
            refuse(scope.cells(of: outputs.items[changed].source).columns.first)
        }
        return .select(items, from: ["type": "SUBQUERY", "subquery": ["node": new]])
    }

    /// Any part of a query that is no expression, such as a table after FROM.
    mutating func rewrite(clause node: SyntaxNode, as use: Use) -> SyntaxNode {
        guard !node.nodeType.hasSuffix("_NODE") else { return rewrite(query: node) }
        let meetings = node.meetings?.items ?? []
        for meeting in meetings {
            merged.append(scope.cells(of: meeting.source))
            note(.key, of: meeting.source)
        }
        return node.mappingChildren { child, key in
            switch key {
            case "left", "right":
                return conform(
                    side: rewrite(child, as: use), at: key == "left" ? 0 : 1, to: meetings)
            case "aggregates", "star_expr": return rewrite(child, as: .whole)
            case "pivot_expressions":
                // A PIVOT finds the values that it lists by their text, which for a whole number is the cell's own.
                let cells = scope.cells(of: child)
                return rewrite(
                    child, as: cells.hasOddCells && cells.model?.type.scale == 0 ? .text : .value)
            case "query" where node.nodeType == "SHOW_REF":
                // A summary counts the cells of each column, so one that has odd cells is summarized as text.
                let isSummary = node["show_type"] as? String == "SUMMARY"
                return changingColumns(of: rewrite(query: child), like: child) {
                    rewriter, _, column, source in
                    let isText = isSummary && rewriter.scope.cells(of: source).hasOddCells
                    return rewriter.part(isText ? .text : .value, of: column, like: source)
                }
            default: return rewrite(child, as: use)
            }
        }
    }

    /// Pairs sort by their values too, but descending they would have the cells that do not fit first.
    mutating func rewrite(order modifier: SyntaxNode, of query: SyntaxNode) -> SyntaxNode {
        let outputs = query.outputs ?? QueryOutputs()
        let hasPairs = outputs.items.contains { scope.cells(of: $0.source).isPaired }
        let listed = modifier.nodes("orders").flatMap { order in
            guard hasPairs, outputs.isExact, let key = order.node("expression"),
                key.expressionClass == "STAR", key["expr"] == nil
            else {
                return [order]
            }
            // This is ORDER BY ALL.
            return outputs.items.indices.map {
                order.merging(["expression": SyntaxNode.number(String($0 + 1))]) { $1 }
            }
        }
        let orders = listed.flatMap { order -> [SyntaxNode] in
            guard let key = order.node("expression"), key.expressionClass != "STAR" else {
                return [order]
            }
            func ordering(by expression: SyntaxNode) -> SyntaxNode {
                order.merging(["expression": expression]) { $1 }
            }
            let position =
                (key.node("literal")?["text"] as? String).flatMap { Int($0) } ?? key["index"]
                as? Int
            let isBare = (key["column_names"] as? [String])?.count == 1
            let named = outputs.items.filter { isBare && $0.isNamed(key.columnName) }
            let output =
                position.flatMap {
                    outputs.isExact && $0 > 0 ? outputs.items.dropFirst($0 - 1).first : nil
                }
                ?? named.last { $0.expression?.alias != nil } ?? named.first
            guard var sorted = output.map(\.expression) ?? (position == nil ? key : nil) else {
                return [order]
            }
            sorted["alias"] = nil
            guard scope.cells(of: sorted).isPaired else {
                if output != nil { note(.value, of: sorted) }
                return [output == nil ? ordering(by: rewrite(sorted, as: .value)) : order]
            }
            return [
                ordering(by: rewrite(sorted, as: .value)),
                output == nil ? ordering(by: rewrite(sorted, as: .whole)) : order,
            ]
        }
        return modifier.merging(["orders": orders]) { $1 }
    }

    /// A UNION or its like.
    mutating func rewrite(combining query: SyntaxNode, as use: Use) -> SyntaxNode {
        let outputs = query.outputs ?? QueryOutputs()
        for output in outputs.items {
            let cells = scope.cells(of: output.source)
            if outputs.isExact { merged.append(cells) }
            if output.source.link?.parts.contains(where: { scope.cells(of: $0).family == .number })
                == true
            {
                besideNumbers.formUnion(cells.columns.map(\.id))
            }
            if !outputs.isExact, let column = cells.columns.first(where: \.isPaired) {
                refuse(column)
            }
        }
        var new = query.mappingChildren { child, key in
            guard child.nodeType.hasSuffix("_NODE") else {
                return key == "modifiers" ? child : rewrite(child, as: .value)
            }
            return changingColumns(of: rewrite(query: child, as: use), like: child) {
                rewriter, place, column, source in
                let name = child.outputs?.items[place].name
                let output =
                    query.combinesByName
                    ? outputs.items.first { $0.isNamed(name) } : outputs.items[place]
                return rewriter.conform(
                    column, like: source, to: rewriter.scope.cells(of: output?.source ?? source))
            }
        }
        let modifiers = query.nodes("modifiers")
        let ordered = modifiers.map {
            $0.nodeType == "ORDER_MODIFIER" ? rewrite(order: $0, of: query) : $0
        }
        guard
            ordered.flatMap({ $0.nodes("orders") }).contains(where: {
                $0.node("expression")?.functionName?.hasPrefix("rowan_") == true
            })
        else { return new }
        // The order of a UNION can only name its columns, so it moves to a query around that.
        new["modifiers"] = nil
        var outer = SyntaxNode.select(
            [["class": "STAR", "type": "STAR"]],
            from: ["type": "SUBQUERY", "subquery": ["node": new]])
        outer["modifiers"] = ordered
        return outer
    }

    /// Gives the columns that USING takes from one side of a join the form that they have with the other side's.
    private mutating func conform(side: SyntaxNode, at place: Int, to meetings: [QueryOutput])
        -> SyntaxNode
    {
        let replaced = meetings.compactMap { meeting -> SyntaxNode? in
            let together = scope.cells(of: meeting.source)
            guard let name = meeting.name, let source = meeting.source.link?.parts[place],
                scope.cells(of: source).isPaired != together.isPaired
            else { return nil }
            // A query around a join would hide the names of its tables.
            if side.nodeType == "JOIN" { refuse(together.columns.first) }
            let column = SyntaxNode.reference([name])
            return [
                "key": name,
                "value": conform(column, like: column.linked(to: [source]), to: together),
            ]
        }
        guard !replaced.isEmpty else { return side }
        let query = SyntaxNode.select(
            [["class": "STAR", "type": "STAR", "replace_list": replaced]], from: side)
        return [
            "type": "SUBQUERY", "alias": side.alias ?? side["table_name"] as? String ?? "",
            "subquery": ["node": query],
        ]
    }
}
