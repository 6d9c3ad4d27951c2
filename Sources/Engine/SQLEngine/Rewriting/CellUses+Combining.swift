// The order of a query, and set operations.
extension CellUses {
    /// Pairs sort by their values too, but descending they would have the cells that do not fit first.
    mutating func rewrite(order modifier: SyntaxNode, of query: SyntaxNode) -> SyntaxNode {
        let items = query.nodes("select_list")
        let hasStar = items.contains { $0.expressionClass == "STAR" }
        let hasPairs = items.contains { scope.columns(givenBy: $0).contains { $0.form == .pairs } }
        let listed = modifier.nodes("orders").flatMap { order in
            guard hasPairs, !hasStar, order.node("expression")?.expressionClass == "STAR" else {
                return [order]
            }
            // This is ORDER BY ALL.
            return items.indices.map {
                order.merging(["expression": SyntaxNode.constant($0 + 1)]) { $1 }
            }
        }
        let orders = listed.flatMap { order -> [SyntaxNode] in
            guard let key = order.node("expression"), key.expressionClass != "STAR" else {
                return [order]
            }
            let position = (key.node("literal")?["text"] as? String).flatMap { Int($0) }
            if let position, hasPairs, query.selectsAllOfOneTable {
                return [
                    order.merging([
                        "expression": wrap(.column(at: position), in: Use.value.macroName)
                    ]) { $1 }, order,
                ]
            }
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
    mutating func rewrite(combining query: SyntaxNode, as use: Use) -> SyntaxNode {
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
        if query["setop_type"] as? String != "UNION_BY_NAME",
            lists.joined().contains(where: { $0.expressionClass == "STAR" })
        {
            // Stars put columns together by their places, whatever their names.
            let places = Dictionary(grouping: scope.columns.filter(\.isNumber), by: \.id.index)
                .values
            let dates = Dictionary(
                grouping: scope.columns.filter(\.type.columnType.isDate), by: \.id.index
            ).values
            merged += (Array(places) + dates).map { $0.map(\.id) }
        }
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
    /// Whether a query's columns are just those of the one table or subquery that follows FROM.
    fileprivate var selectsAllOfOneTable: Bool {
        let items = nodes("select_list")
        let isPlainStar =
            items.count == 1 && items[0].expressionClass == "STAR"
            && !items[0].keys.contains { $0.hasSuffix("_list") || $0 == "expr" }
        return isPlainStar && node("from_table")?.nodeType != "JOIN"
    }

    /// What a query selects: one list, or one for each branch of a UNION.
    var selectedItems: [[SyntaxNode]] {
        guard nodeType != "SELECT_NODE" else { return [nodes("select_list")] }
        return (nodes("children") + ["left", "right"].compactMap(node)).flatMap(\.selectedItems)
    }
}
