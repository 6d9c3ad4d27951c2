import FileSupport
import TableCore

extension CellUses {
    mutating func rewrite(comparison node: SyntaxNode) -> SyntaxNode {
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
            .select([key(.column(at: 1))], from: ["type": "SUBQUERY", "subquery": ["node": query]])
        }
        return new
    }

    /// Whether DuckDB would lose cells that do not fit, or cast a text such as 007 to a number.
    func needsKeys(_ operands: [SyntaxNode]) -> Bool {
        let columns = operands.flatMap { scope.columns(givenBy: $0) }
        guard !operands.contains(where: { $0.functionName == "row" }) else { return false }
        if columns.contains(where: \.isNumber) {
            let hasText = operands.contains { operand in
                scope.columns(givenBy: operand).contains(where: \.isText)
                    || Self.textFunctions.subtracting(["length", "len"]).contains(
                        operand.functionName ?? "")
            }
            // A double is not always spelled as a constant is.
            let isSpelledAlike =
                !columns.contains(where: \.type.isFloatingPoint)
                || operands.allSatisfy { $0.columnName != nil || isMisfit($0, in: columns) }
            return hasText || isSpelledAlike && columns.contains(where: \.hasOddCells)
        }
        guard columns.contains(where: \.hasOddCells) else { return false }
        let isOneType = Set(columns.filter { !$0.isText }.map(\.type.description)).count == 1
        return isOneType
            && operands.allSatisfy { $0.columnName != nil && !scope.columns(givenBy: $0).isEmpty }
            || operands.contains { isMisfit($0, in: columns) }
    }

    func isMisfit(_ node: SyntaxNode, in columns: [QueriedColumn]) -> Bool {
        guard let text = node.stringConstant else { return false }
        return columns.contains { column in
            column.hasOddCells && text.withBytes { column.reader.status(of: $0) } != .value
        }
    }

    /// Whether an expression is a time with a zone, as far as its text tells.
    func isInstant(_ node: SyntaxNode) -> Bool {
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

}
