/// One column that a query gives, or that a table after FROM has.
struct QueryOutput {
    var name: String?
    /// The name of its table, in lower case.
    var table: String?
    /// What its cells come from: an expression, a table's column or a link.
    var source: SyntaxNode
    /// What gives it within its own SELECT.
    var expression: SyntaxNode?
    /// Whether USING has put another column in its place, so that it takes its table's name to reach it.
    var isReplaced = false
    /// Whether it is that other column.
    var isShared = false
    /// If it stands for all the totals of a PIVOT, how their names end.
    var nameEnding: String?

    /// An expression that names it.
    var reference: SyntaxNode {
        SyntaxNode.reference([table, name ?? ""].compactMap(\.self)).linked(to: [source])
    }

    func isNamed(_ other: String?) -> Bool {
        name != nil && name?.lowercased() == other?.lowercased()
    }
}

/// The columns of a query, or of what follows FROM.
struct QueryOutputs {
    var items: [QueryOutput] = []
    /// False if there may be more or fewer, so that their places are not known.
    var isExact = true

    /// The same columns under a table's alias, and under the names that are listed after that.
    func named(_ table: String?, listing names: Any?) -> QueryOutputs {
        var shown = items.filter { !$0.isReplaced }.map {
            QueryOutput(
                name: $0.name, table: table?.lowercased(), source: $0.source,
                nameEnding: $0.nameEnding)
        }
        for (place, name) in (names as? [String] ?? []).enumerated() {
            if place == shown.count {
                shown.append(QueryOutput(table: table?.lowercased(), source: [:]))
            }
            shown[place].name = name
        }
        return QueryOutputs(items: shown, isExact: isExact)
    }
}

/// What a name stands for. It is an object, so that a walk of the tree does not follow it.
final class NameLink {
    /// The expressions of which it gives one, as after a UNION. For a star, those of all its columns.
    let parts: [SyntaxNode]
    /// Whether it names a column of a query around its own.
    let isCorrelated: Bool
    /// For a column that USING joins, a link to it and to the other side's. It takes the form that they have together.
    let meeting: SyntaxNode?

    init(parts: [SyntaxNode], isCorrelated: Bool, meeting: SyntaxNode?) {
        self.meeting = meeting
        self.parts = parts
        self.isCorrelated = isCorrelated
    }
}

// What `NameResolver` notes in a tree.
extension SyntaxNode {
    private static let notePrefix = "rowan "

    var link: NameLink? { self[Self.notePrefix + "link"] as? NameLink }

    var columnID: QueriedColumn.ID? { self[Self.notePrefix + "column"] as? QueriedColumn.ID }

    /// The columns of a query, or of a table whose name is used as a value.
    var outputs: QueryOutputs? {
        get { self[Self.notePrefix + "outputs"] as? QueryOutputs }
        set { self[Self.notePrefix + "outputs"] = newValue }
    }

    /// For a join with USING or an UNPIVOT, a link to each set of columns that it puts together.
    var meetings: QueryOutputs? {
        get { self[Self.notePrefix + "meetings"] as? QueryOutputs }
        set { self[Self.notePrefix + "meetings"] = newValue }
    }

    var withoutNotes: SyntaxNode {
        mappingNodes { $0.filter { !$0.key.hasPrefix(Self.notePrefix) } }
    }

    static func column(_ id: QueriedColumn.ID) -> SyntaxNode { [notePrefix + "column": id] }

    func linked(to parts: [SyntaxNode], isCorrelated: Bool = false, meeting: SyntaxNode? = nil)
        -> SyntaxNode
    {
        merging([
            Self.notePrefix + "link": NameLink(
                parts: parts, isCorrelated: isCorrelated, meeting: meeting)
        ]) {
            $1
        }
    }
}
