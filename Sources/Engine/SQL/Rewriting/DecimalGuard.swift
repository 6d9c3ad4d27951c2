import Foundation
import RowanSupport
import Translation

/// Keeps DuckDB from rounding decimals unasked.
///
/// A sum or a product has all 38 digits. Where it meets a number with more places, as in CASE or UNION, DuckDB keeps
/// its whole digits and drops the other's places. And the median of decimals has no more places than they do. So this
/// reads the query's plan for such casts, and narrows the wide numbers, which is an error if they do not fit.
struct DecimalGuard {
    private static let widest = 38
    private static let markPrefix = "rowan mark "
    private static let widening: Set<String> = [
        "sum", "product", "*", "+", "-", "multiply", "add", "subtract",
    ]
    private static let interpolating: Set<String> = [
        "median", "quantile_cont", "percentile_cont", "mad",
    ]

    let database: DuckDB
    let progress: WorkProgress

    /// The text to run in place of `text`, whose tree is `query`. `narrowTables` defines the tables anew, with at most
    /// so many whole digits in their decimals.
    func exact(_ text: String, query: SyntaxNode, narrowTables: (_ wholeDigits: Int) throws -> Void)
        throws -> String
    {
        let interpolates = query.containsNode { Self.interpolating.contains($0.functionName ?? "") }
        guard
            try interpolates
                || Self.neededScale(in: database.plan(of: text, progress: progress)) != nil
        else { return text }
        var query = try database.naming(columnsOf: query, progress: progress)
        if interpolates { query = try makingRoomForHalves(in: query) }
        for _ in 0..<4 {
            let (types, plan) = try types(in: query, of: Self.mayBeWide)
            guard let scale = Self.neededScale(in: plan) else {
                return try database.texts(of: [query], progress: progress)[0]
            }
            let room = Self.widest - scale
            guard room > 0 else { break }
            try narrowTables(room)
            query = try casting(query, where: Self.mayBeWide, among: types) { type in
                type.wholeDigits ?? 0 > room
                    ? "DECIMAL(\(room + (type.scale ?? 0)),\(type.scale ?? 0))" : nil
            }
        }
        throw SQLError(
            tr(
                "This query would round some decimals. Cast them to one type, such as DECIMAL(30,8) or DOUBLE"
            ))
    }

    private static func mayBeWide(_ node: SyntaxNode) -> Bool {
        node.expressionClass == "CAST" && ["decimal", "numeric", "dec"].contains(node.castType)
            || widening.contains(node.functionName ?? "")
                && node.containsNode { $0.columnName != nil }
                && !node.containsNode { $0.expressionClass == "STAR" }
    }

    /// A median gets one more place. Any other quantile could need any number, and is worked out as a mean is.
    private func makingRoomForHalves(in query: SyntaxNode) throws -> SyntaxNode {
        var result = query
        for isMedian in [true, false] {
            let tagged = result.mappingNodes { node in
                guard let name = node.functionName, Self.interpolating.contains(name),
                    (name == "median") == isMedian
                else { return node }
                func tag(_ holder: SyntaxNode, _ key: String) -> SyntaxNode {
                    guard var value = holder.node("expression") else {
                        return holder.mappingChildren(tag)
                    }
                    value["interpolated"] = value.containsNode {
                        $0.columnName != nil || $0.expressionClass == "STAR"
                    }
                    return holder.merging(["expression": value]) { $1 }
                }
                return node.mappingChildren {
                    $1 == "arguments" || $1 == "order_bys" ? tag($0, $1) : $0
                }
            }
            func isTagged(_ node: SyntaxNode) -> Bool { node["interpolated"] as? Bool == true }
            result = try casting(
                tagged, where: isTagged, among: types(in: tagged, of: isTagged).types
            ) { type in
                guard let whole = type.wholeDigits, let scale = type.scale else { return nil }
                return isMedian && scale < Self.widest
                    ? "DECIMAL(\(min(whole + scale + 1, Self.widest)),\(scale + 1))" : "DOUBLE"
            }.mappingNodes { $0.filter { $0.key != "interpolated" } }
        }
        return result
    }

    /// The decimal types of some expressions, by their marks. Each is put in a CASE that names it, since the plan
    /// does not say where its parts came from.
    private func types(in query: SyntaxNode, of isChosen: (SyntaxNode) -> Bool) throws -> (
        types: [String: SQLType], plan: SyntaxNode
    ) {
        let marked = Self.replacing(in: query, where: isChosen) { node, mark in
            .choice(
                if: .comparison("COMPARE_EQUAL", [.constant(mark), .constant("")]), then: node,
                else: .null)
        }.mappingNodes { $0.filter { $0.key != "interpolated" } }
        let plan = try database.plan(
            of: database.texts(of: [marked], progress: progress)[0], progress: progress)
        if let message = plan["error_message"] as? String,
            plan["error_type"] as? String != "not implemented"
        {
            throw SQLError(message, report: [:])
        }
        var types: [String: SQLType] = [:]
        plan.forEachNode { node in
            guard let mark = Self.mark(of: node), let type = node.node("return_type"),
                type["id"] as? String == "DECIMAL"
            else { return }
            let details = type.node("type_info")
            types[mark] = SQLType(
                "DECIMAL(\(details?["width"] as? Int ?? 0),\(details?["scale"] as? Int ?? 0))")
        }
        return (types, plan)
    }

    private func casting(
        _ query: SyntaxNode, where isChosen: (SyntaxNode) -> Bool, among types: [String: SQLType],
        to newType: (SQLType) -> String?
    ) throws -> SyntaxNode {
        var casts: [String: SyntaxNode] = [:]
        for name in Set(types.values.compactMap(newType)) {
            let parsed = try database.syntax(of: "SELECT NULL::\(name)", progress: progress)
            casts[name] = parsed.nodes("statements").first?.node("node")?.nodes("select_list").first
        }
        return Self.replacing(in: query, where: isChosen) { node, mark in
            types[mark].flatMap(newType).flatMap { casts[$0] }?.merging(["child": node]) { $1 }
                ?? node
        }
    }

    /// Equal expressions get equal marks, or those in GROUP BY would no longer match those that are selected.
    private static func replacing(
        in node: SyntaxNode, where isChosen: (SyntaxNode) -> Bool,
        with make: (SyntaxNode, _ mark: String) -> SyntaxNode
    ) -> SyntaxNode {
        let new = node.mappingChildren { child, _ in
            replacing(in: child, where: isChosen, with: make)
        }
        guard isChosen(node) else { return new }
        let bare = node.mappingNodes {
            $0.filter { !$0.key.hasPrefix("query_location") && $0.key != "alias" }
        }
        let json =
            (try? JSONSerialization.data(withJSONObject: bare, options: .sortedKeys)) ?? Data()
        return new.wrapped { make($0, markPrefix + String(Array(json).fnvHash)) }
    }

    private static func mark(of node: SyntaxNode) -> String? {
        var mark: String?
        node.nodes("case_checks").first?.node("when_expr")?.nodes("children").first?.forEachNode {
            if let text = $0["value"] as? String, text.hasPrefix(markPrefix),
                $0["type"] is SyntaxNode
            {
                mark = text
            }
        }
        return node.nodes("case_checks").first?.node("when_expr")?.containsNode {
            $0["case_checks"] != nil
        } == true ? nil : mark
    }

    /// The most places that a number has which the plan casts to fewer. A cast that is written in the query stands
    /// right inside its mark, and does not count.
    private static func neededScale(in node: SyntaxNode, isAskedFor: Bool = false) -> Int? {
        var needed: [Int] = []
        if node.nodeType == "OPERATOR_CAST", !isAskedFor,
            let from = node.nodes("arguments").first.flatMap(scale),
            let to = node.node("return_type").flatMap(scale), from > to
        {
            needed.append(from)
        }
        let isMark = mark(of: node) != nil
        _ = node.mappingChildren { child, key in
            let isInsideMark = key == "case_checks" && isMark || key == "then_expr" && isAskedFor
            if let scale = neededScale(in: child, isAskedFor: isInsideMark) { needed.append(scale) }
            return child
        }
        return needed.max()
    }

    /// Of a decimal, or of the decimals in a list or a struct.
    private static func scale(of type: SyntaxNode) -> Int? {
        var scales: [Int] = []
        type.forEachNode {
            if $0.nodeType == "DECIMAL_TYPE_INFO" { scales.append($0["scale"] as? Int ?? 0) }
        }
        return scales.max()
    }
}
