import FileSupport
import TableCore

/// Chooses the form in which a query gets each column, and rewrites the query to suit those. Most queries need
/// neither, and run as they were typed.
struct QueryAdapter {
    private(set) var columns: [QueriedColumn]
    /// Sets of columns of pairs that must have one type.
    private(set) var merged: [[QueriedColumn.ID]] = []
    /// The columns whose cells that do not fit are NULL somewhere in the query.
    private(set) var calculated = Set<QueriedColumn.ID>()
    /// Nil if the query can run as it is.
    private(set) var rewritten: SyntaxNode?

    /// `named` gives the query with a name for each column, which takes DuckDB's help.
    init(_ parsed: ParsedQuery, columns: [QueriedColumn], named: () throws -> SyntaxNode) throws {
        self.columns = columns
        var scope = ColumnScope(columns, in: parsed.root)
        let (query, hasPaddedNames) = Self.trimmingNames(in: parsed.root, scope: scope)
        var survey = CellUses(scope: scope)
        _ = survey.rewrite(query: query)
        // These show a column's type, or put its cells in a shape of their own.
        let allowsPairs =
            !query.containsNode { ["PIVOT", "SHOW_REF"].contains($0.nodeType) }
            && !parsed.tableUses.contains { use in
                parsed.takesWholeRows(of: use)
                    && !columns.contains { $0.name == (use.alias ?? use.name).lowercased() }
            }
        let joined = Self.joinedByName(in: query, among: columns)
        for (index, column) in columns.enumerated() {
            let uses = survey.uses[column.id] ?? []
            let isJoined = joined.contains { $0.contains(column.id) }
            let needsText =
                column.hasOddCells && (isJoined || !uses.isDisjoint(with: [.whole, .text]))
            let needsClock =
                column.type.isZoned && uses.contains(.clock)
                || column.hasOffsets && !isJoined && !uses.isDisjoint(with: [.whole, .text])
            if allowsPairs, needsText || needsClock { self.columns[index].form = .pairs }
            if !allowsPairs || !uses.isDisjoint(with: [.value, .clock]) {
                calculated.insert(column.id)
            }
        }
        unify(joined, isJoin: true)
        unify(survey.merged + joined, isJoin: false)
        scope.columns = self.columns
        var trial = CellUses(scope: scope)
        _ = trial.rewrite(query: query)
        guard trial.hasRewritten || hasPaddedNames else { return }
        var rewriter = CellUses(scope: scope)
        rewritten = rewriter.rewrite(query: try Self.trimmingNames(in: named(), scope: scope).query)
    }

    /// Gives each set of columns one form, if they would otherwise not go together.
    private mutating func unify(_ sets: [[QueriedColumn.ID]], isJoin: Bool) {
        var groups: [Set<QueriedColumn.ID>] = []
        for set in sets where set.count > 1 {
            let touching = groups.filter { !$0.isDisjoint(with: set) }
            groups =
                groups.filter { $0.isDisjoint(with: set) } + [
                    touching.reduce(Set(set)) { $0.union($1) }
                ]
        }
        for group in groups {
            let indices = columns.indices.filter { group.contains(columns[$0].id) }
            let members = indices.map { columns[$0] }
            let hasPairs = members.contains { $0.form == .pairs }
            let isOneKind =
                members.allSatisfy(\.isNumber) || members.allSatisfy(\.type.columnType.isDate)
                || Set(members.map(\.type.description)).count == 1
            let meetsText =
                members.contains(where: \.isText)
                && (hasPairs || isJoin && members.contains(where: \.isNumber))
            guard meetsText || hasPairs && !isJoin else { continue }
            for index in indices { columns[index].form = meetsText || !isOneKind ? .texts : .pairs }
            if !meetsText, isOneKind { merged.append(Array(group)) }
        }
    }

    /// The columns that USING or NATURAL puts together.
    private static func joinedByName(in query: SyntaxNode, among columns: [QueriedColumn])
        -> [[QueriedColumn.ID]]
    {
        let scope = ColumnScope(columns, in: query)
        var names = Set<String>()
        query.forEachNode { node in
            names.formUnion(
                node["ref_type"] as? String == "NATURAL"
                    ? columns.map(\.name) : node["using_columns"] as? [String] ?? [])
        }
        return names.map { scope.columns(givenBy: ["column_names": [$0]]) }
            .filter { $0.reduce(0) { $0 + $1.tableNames.count } > 1 }.map { $0.map(\.id) }
    }

    /// Columns have no spaces around their names, and a query may still write those.
    private static func trimmingNames(in query: SyntaxNode, scope: ColumnScope) -> (
        query: SyntaxNode, hasChanged: Bool
    ) {
        let known = Set(scope.columns.map(\.name))
        var hasChanged = false
        let trimmed = query.mappingNodes { node in
            var new = node
            for key in ["column_names", "using_columns"] {
                new[key] = (node[key] as? [String])?.map { name -> String in
                    let isKnown =
                        known.contains(name.lowercased()) || scope.isAlias(name.lowercased())
                    guard !isKnown,
                        node["query_location"] as? Int != ComputedColumn.placeOfRowID
                            || name != "rowid",
                        let match = known.first(where: { $0.trimmed == name.trimmed.lowercased() })
                    else { return name }
                    hasChanged = true
                    return match
                }
            }
            return new
        }
        return (trimmed, hasChanged)
    }
}
