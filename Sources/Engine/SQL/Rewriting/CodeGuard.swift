import RowanSupport
import Translation

/// Refuses a query in which DuckDB would cast a text to a number unasked to compare it, so that 007 would equal 7.
///
/// `CellUses` has most such comparisons go by text. This finds in the plan those whose types it could not tell.
struct CodeGuard {
    let database: DuckDB
    let progress: WorkProgress

    func check(_ text: String) throws {
        var casts: [SyntaxNode] = []
        try database.plan(of: text, progress: progress).forEachNode { node in
            guard node.nodeType.hasPrefix("COMPARE_") || node["comparison"] != nil else { return }
            casts += node.branches.filter(Self.castsTextToNumber)
        }
        guard !casts.isEmpty else { return }
        var written = Set<Range<Int>>()
        try database.syntax(of: text, progress: progress).forEachNode { node in
            if node.expressionClass == "CAST", let place = ParsedQuery.place(of: node) {
                written.insert(place)
            }
        }
        guard
            let cast = casts.first(where: {
                ParsedQuery.place(of: $0).map(written.contains) != true
            })
        else { return }
        var name: String?
        cast.forEachNode { if $0.nodeType == "BOUND_REF" { name = name ?? $0.alias } }
        throw SQLError(
            tr(
                "“%s” is text and is compared with numbers, so 007 would equal 7. Cast the numbers to VARCHAR, or the text to a number",
                name?.excerpt ?? ""))
    }

    private static func castsTextToNumber(_ node: SyntaxNode) -> Bool {
        node.nodeType == "OPERATOR_CAST"
            && node.nodes("arguments").first?["id"] as? String == "VARCHAR"
            && SQLType(node.node("return_type")?["id"] as? String ?? "").columnType.isNumber
            && node.node("function_data")?["try_cast"] as? Bool != true
            && node.containsNode { $0.nodeType == "BOUND_REF" }
    }
}
