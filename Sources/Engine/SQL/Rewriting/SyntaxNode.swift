import Foundation
import RowanSupport
import Translation

/// A node of DuckDB's parse tree or of its plan, as its JSON has it.
typealias SyntaxNode = [String: Any]

extension SyntaxNode {
    /// Nil unless it is an expression.
    var expressionClass: String? { self["class"] as? String }
    var nodeType: String { self["type"] as? String ?? "" }
    var alias: String? { (self["alias"] as? String).flatMap { $0.isEmpty ? nil : $0 } }
    var functionName: String? { (self["function_name"] as? String)?.lowercased() }
    var arguments: [SyntaxNode] { nodes("arguments").compactMap { $0.node("expression") } }

    /// The last part of a column's reference, in lower case.
    var columnName: String? { (self["column_names"] as? [String])?.last?.lowercased() }

    /// The name of the type that a cast is to, in lower case.
    var castType: String? { (node("type_expr")?["type_name"] as? String)?.lowercased() }

    var stringConstant: String? {
        node("literal").flatMap {
            $0["kind"] as? String == "STRING" ? $0["text"] as? String ?? "" : nil
        }
    }

    var isNullConstant: Bool { node("literal")?["kind"] as? String == "NULL_LITERAL" }

    func node(_ key: String) -> SyntaxNode? { self[key] as? SyntaxNode }

    func nodes(_ key: String) -> [SyntaxNode] { self[key] as? [SyntaxNode] ?? [] }

    /// Visits this node and all below it, parents first.
    func forEachNode(_ visit: (SyntaxNode) -> Void) {
        func descend(_ value: Any) {
            if let node = value as? SyntaxNode { return node.forEachNode(visit) }
            (value as? [Any])?.forEach(descend)
        }
        visit(self)
        values.forEach(descend)
    }

    func containsNode(where holds: (SyntaxNode) -> Bool) -> Bool {
        var isFound = false
        forEachNode { isFound = isFound || holds($0) }
        return isFound
    }

    /// Replaces each node that is directly below this one. `transform` is also given its key.
    func mappingChildren(_ transform: (SyntaxNode, _ key: String) -> SyntaxNode) -> SyntaxNode {
        func descend(_ value: Any, key: String) -> Any {
            if let node = value as? SyntaxNode { return transform(node, key) }
            return (value as? [Any])?.map { descend($0, key: key) } ?? value
        }
        return Dictionary(uniqueKeysWithValues: map { ($0, descend($1, key: $0)) })
    }

    /// Replaces every node, children first.
    func mappingNodes(_ transform: (SyntaxNode) -> SyntaxNode) -> SyntaxNode {
        transform(mappingChildren { child, _ in child.mappingNodes(transform) })
    }

    /// The expression that `make` builds around this one, which takes over its alias.
    func wrapped(_ make: (SyntaxNode) -> SyntaxNode) -> SyntaxNode {
        var inner = self
        inner["alias"] = nil
        var outer = make(inner)
        outer["alias"] = alias
        return outer
    }

    static func call(_ name: String, _ arguments: [SyntaxNode]) -> SyntaxNode {
        [
            "class": "FUNCTION", "type": "FUNCTION", "function_name": name,
            "qualified_name": ["path": [name]],
            "order_bys": ["type": "ORDER_MODIFIER"],
            "arguments": arguments.map { ["expression": $0] },
        ]
    }

    static func constant(_ text: String) -> SyntaxNode {
        [
            "class": "CONSTANT", "type": "VALUE_CONSTANT",
            "literal": ["kind": "STRING", "text": text],
        ]
    }

    static func number(_ text: String) -> SyntaxNode {
        [
            "class": "CONSTANT", "type": "VALUE_CONSTANT",
            "literal": ["kind": text.contains(".") ? "NUMERIC" : "INTEGER", "text": text],
        ]
    }

    static func reference(_ path: [String]) -> SyntaxNode {
        ["class": "COLUMN_REF", "type": "COLUMN_REF", "column_names": path]
    }

    static func cast(_ node: SyntaxNode, to type: String) -> SyntaxNode {
        [
            "class": "CAST", "type": "OPERATOR_CAST", "child": node,
            "type_expr": [
                "class": "TYPE", "type": "TYPE", "type_name": type,
                "qualified_name": ["path": [type]],
            ] as SyntaxNode,
        ]
    }

    static func choice(if test: SyntaxNode, then: SyntaxNode, else other: SyntaxNode) -> SyntaxNode
    {
        [
            "class": "CASE", "type": "CASE_EXPR",
            "case_checks": [["when_expr": test, "then_expr": then]],
            "else_expr": other,
        ]
    }

    /// A comparison of two operands, or of one with a list.
    static func comparison(_ type: String, _ operands: [SyntaxNode]) -> SyntaxNode {
        type.hasSuffix("_IN")
            ? operation(type, operands)
            : ["class": "COMPARISON", "type": type, "left": operands[0], "right": operands[1]]
    }

    /// An operator such as NOT, or a conjunction.
    static func operation(_ type: String, _ operands: [SyntaxNode]) -> SyntaxNode {
        [
            "class": type.hasPrefix("CONJUNCTION") ? "CONJUNCTION" : "OPERATOR", "type": type,
            "children": operands,
        ]
    }

    /// A column of what follows FROM, counting from 1.
    static func column(at position: Int) -> SyntaxNode {
        ["class": "POSITIONAL_REFERENCE", "type": "POSITIONAL_REFERENCE", "index": position]
    }

    static var null: SyntaxNode {
        ["class": "CONSTANT", "type": "VALUE_CONSTANT", "literal": ["kind": "NULL_LITERAL"]]
    }

    static func select(_ list: [SyntaxNode], from table: SyntaxNode = ["type": "EMPTY"])
        -> SyntaxNode
    {
        [
            "type": "SELECT_NODE", "cte_map": SyntaxNode(), "select_list": list,
            "from_table": table,
            "aggregate_handling": "STANDARD_HANDLING",
        ]
    }
}

// DuckDB parses and prints SQL itself, so Rowan needs no grammar of its own.
extension DuckDB {
    /// The reply has an `error_message` if the text is not a query.
    func syntax(of text: String, progress: WorkProgress) throws -> SyntaxNode {
        try json(from: "json_serialize_sql", of: text, progress: progress)
    }

    /// The query's plan before it is optimised, in which every cast shows. A query that cannot be planned gives
    /// an `error_message`, and does not end DuckDB as running it would.
    func plan(of text: String, progress: WorkProgress) throws -> SyntaxNode {
        try json(from: "json_serialize_plan", of: text, progress: progress)
    }

    func texts(of queries: [SyntaxNode], progress: WorkProgress) throws -> [String] {
        guard !queries.isEmpty else { return [] }
        let calls = try queries.map { query in
            let json = try JSONSerialization.data(
                withJSONObject: ["error": false, "statements": [["node": query]]] as SyntaxNode)
            return "json_deserialize_sql(\(SQLText.hidden(String(decoding: json, as: UTF8.self))))"
        }
        return try rows(of: "SELECT " + calls.joined(separator: ", "), progress: progress)[0]
    }

    /// Gives each computed column the name that DuckDB would, so that it keeps that when it is rewritten.
    func naming(columnsOf query: SyntaxNode, progress: WorkProgress) throws -> SyntaxNode {
        var unnamed: [SyntaxNode] = []
        let numbered = query.mappingNodes { node in
            // A PIVOT with several totals names its columns after them.
            let key = node.nodeType == "SELECT_NODE" ? "select_list" : "aggregates"
            guard node.nodes(key).count > (key == "aggregates" ? 1 : 0) else { return node }
            var select = node
            select[key] = node.nodes(key).map { item in
                guard item.alias == nil, item.columnName == nil, item.starOfColumns == nil,
                    item.expressionClass != "POSITIONAL_REFERENCE"
                else { return item }
                unnamed.append(item)
                return item.merging(["unnamed": unnamed.count - 1]) { $1 }
            }
            return select
        }
        let names = try texts(
            of: unnamed.map { .select([$0.mappingNodes { $0.filter { $0.key != "unnamed" } }]) },
            progress: progress)
        return numbered.mappingNodes { node in
            var item = node
            guard let index = item.removeValue(forKey: "unnamed") as? Int else { return node }
            item["alias"] = String(names[index].trimmingPrefix("SELECT "))
            return item
        }
    }

    private func json(from function: String, of text: String, progress: WorkProgress) throws
        -> SyntaxNode
    {
        let reply = try rows(
            of:
                "SELECT \(function)(\(SQLText.hidden(text)), skip_null := true, skip_empty := true)",
            progress: progress)
        guard
            let tree = (try? JSONSerialization.jsonObject(with: Data(reply[0][0].utf8)))
                as? SyntaxNode
        else {
            throw SQLError(tr("The query is nested too deeply"))
        }
        return tree
    }
}
