import RowanTables
import Translation

// Times with a zone.
extension CellUses {
    static func inUTC(_ node: SyntaxNode) -> SyntaxNode {
        .call("timezone", [.constant("UTC"), node])
    }

    /// Whether an expression is a time with a zone, as far as its text tells.
    func isInstant(_ node: SyntaxNode) -> Bool {
        if let type = node.castType {
            return type.contains("tz") || type.contains("with time zone")
        }
        if let text = node.stringConstant {
            return text.withBytes { DateParser.parse($0, spelling: Spelling()) }?.hasZone == true
        }
        let makers = [
            "now", "current_timestamp", "get_current_timestamp", "to_timestamp", "timezone",
            "make_timestamptz",
        ]
        if makers.contains(node.functionName ?? node.columnName ?? "") { return true }
        if ["+", "-", "min", "max", "least", "greatest", "avg", "median"].contains(
            node.functionName)
        {
            return node.arguments.contains(where: isInstant)
        }
        let cells = scope.cells(of: node)
        return cells.columns.isEmpty
            ? node.definitions.contains(where: isInstant) : cells.isZoned && cells.family != .text
    }

    /// A time that is moved by an interval keeps its offset.
    mutating func rewrite(shift node: SyntaxNode, ofArgument place: Int) -> SyntaxNode {
        let old = node.arguments
        let new = old.indices.map { rewrite(old[$0], as: $0 == place ? .whole : .value) }
        note(.value, of: old[place])
        guard scope.cells(of: old[place]).isPaired else {
            return node.merging(["arguments": new.map { ["expression": $0] }]) { $1 }
        }
        hasRewritten = true
        var interval = SyntaxNode.cast(new[1 - place], to: "interval")
        if node.functionName == "-" { interval = .call("subtract", [interval]) }
        return node.wrapped { _ in .call(PairedCell.shifting, [new[place], interval]) }
    }

    /// Refuses to take the day or the hour of what is worked out from times with offsets, and has none itself.
    mutating func requireOffset(in node: SyntaxNode) {
        guard scope.cells(of: node).columns.isEmpty else { return }
        for definition in node.definitions { requireOffset(in: definition) }
        guard let name = node.functionName, let time = node.arguments.first,
            name.contains(/^(avg|mean|median|quantile|approx_quantile)/)
                || name == "-" && node.arguments.count == 2 && !isInstant(node.arguments[1]),
            let column = scope.cells(of: time).columns.first(where: \.hasOffsets)
        else { return }
        refusal = SQLError(
            tr(
                "What this query works out from “%s” has no offset, and so no day or hour. Cast the column to TIMESTAMP for its own clock, or use AT TIME ZONE",
                column.name.excerpt))
    }

    /// DuckDB cannot subtract zoned times that have nanoseconds, and its intervals have none anyway.
    mutating func roundingNanoseconds(inDifference new: SyntaxNode, like old: SyntaxNode)
        -> SyntaxNode
    {
        guard old.functionName == "-", old.arguments.count(where: isInstant) == 2,
            old.containsNode(where: { node in
                node.link != nil
                    && scope.cells(of: node).columns.contains {
                        $0.type.isZoned && $0.type.secondPlaces == 9
                    }
            })
        else { return new }
        hasRewritten = true
        return new.merging(["arguments": new.arguments.map { ["expression": Self.inUTC($0)] }]) {
            $1
        }
    }
}

extension SyntaxNode {
    /// The expressions that a name or a subquery stands for.
    fileprivate var definitions: [SyntaxNode] {
        guard self["subquery_type"] as? String == "SCALAR" else {
            return expressionClass == "STAR" ? [] : link?.parts ?? []
        }
        return node("subquery")?.node("node")?.outputs?.items.map(\.source) ?? []
    }
}
