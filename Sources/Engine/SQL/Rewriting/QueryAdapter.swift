import RowanSupport
import RowanTables

/// Chooses the form in which a query gets each column, and rewrites the query to suit those. Most queries need
/// neither, and run as they were typed.
struct QueryAdapter {
    private(set) var columns: [QueriedColumn]
    /// The columns whose cells that do not fit are NULL somewhere in the query.
    private(set) var calculated = Set<QueriedColumn.ID>()
    /// Whether one instant in two offsets must be two values. See `PairedCell.offset`.
    private(set) var offsetsCount = false
    /// For each column of the result, whether its pairs are text to the user. It is empty if that is not known.
    private(set) var textResults: [Bool] = []
    /// Nil if the query can run as it is.
    private(set) var rewritten: SyntaxNode?
    /// Sets of columns of pairs that must have one type, by their indices.
    private var merged: [[Int]] = []

    /// It may stage the tables again. `named` gives the query with a name for each column, which takes DuckDB's help.
    init(
        _ parsed: ParsedQuery, over tables: inout [QueriedTable], progress: WorkProgress,
        named: () throws -> SyntaxNode
    ) throws {
        columns = tables.enumerated().flatMap { $1.columns(asTable: $0) }
        let resolver = NameResolver(columns: columns)
        let (trimmed, hasPaddedNames) = parsed.root.trimmingNames(of: columns)
        let query = resolver.resolve(query: trimmed)
        var survey = CellUses(scope: ColumnScope(columns))
        _ = survey.rewrite(query: query)
        chooseForms(after: survey)
        try settleTypes(over: &tables, progress: progress)
        var trial = CellUses(scope: ColumnScope(columns))
        _ = trial.rewrite(query: query)
        if let refusal = trial.refusal { throw refusal }
        calculated = Set(trial.uses.filter { !$1.isDisjoint(with: [.value, .clock]) }.keys)
        // DuckDB runs a subquery once for each different value that it takes from outside.
        offsetsCount = !trial.correlatedTimes.isEmpty
        if offsetsCount, query.containsNode(where: \.comparesWholeCells),
            let column = columns.first(where: {
                $0.hasOffsets && trial.uses[$0.id]?.contains(.whole) == true
            })
        {
            throw SQLError.cannotKeep(column)
        }
        textResults = (query.outputs?.items ?? []).map { trial.scope.cells(of: $0.source) }.map {
            $0.family == .text || $0.columns.contains(where: \.isSpelled)
        }
        guard trial.hasRewritten || hasPaddedNames else { return }
        rewritten =
            trial.rewrite(
                query: try resolver.resolve(query: named().trimmingNames(of: columns).query)
            ).withoutNotes
    }

    private mutating func chooseForms(after survey: CellUses) {
        for (index, column) in columns.enumerated() {
            let uses = survey.uses[column.id] ?? []
            columns[index].reading = survey.models[column.id]?.column
            columns[index].isSpelled = columns[index].reading != nil
            columns[index].isPaired =
                columns[index].reading != nil
                || column.hasOddCells && !uses.isDisjoint(with: [.whole, .text, .key])
                || column.type.isZoned && uses.contains(.clock)
                || column.hasOffsets && !uses.isDisjoint(with: [.whole, .text])
        }
        var groups: [Set<QueriedColumn.ID>] = []
        for set in survey.merged.map({ Set($0.columns.map(\.id)) }) where !set.isEmpty {
            let touching = groups.filter { !$0.isDisjoint(with: set) }
            groups =
                groups.filter { $0.isDisjoint(with: set) } + [touching.reduce(set) { $0.union($1) }]
        }
        for group in groups {
            let meetsNumbers = !group.isDisjoint(with: survey.besideNumbers)
            unify(
                columns.indices.filter { group.contains(columns[$0].id) },
                meetsNumbers: meetsNumbers)
        }
    }

    /// Gives one form to some columns whose cells end up in one. A text among them is read as the others are.
    private mutating func unify(_ indices: [Int], meetsNumbers: Bool) {
        let members = indices.map { columns[$0] }
        let typed = members.filter { !$0.isText }
        // A column with nothing in it is text only for want of cells to tell by.
        let isVacant = members.allSatisfy {
            $0.column.profile.distinctCount == $0.column.profile.categories.count
                && $0.column.profile.categories.allSatisfy(MissingValue.isMark)
                && $0.column.declaredType == nil
        }
        let reading =
            typed.first?.column ?? members.lazy.compactMap(\.reading).first
            ?? (meetsNumbers && isVacant ? Column(name: "", type: .decimal) : nil)
        guard let reading, typed.allSatisfy({ $0.family != nil && $0.family == typed[0].family }),
            members.contains(where: { $0.isPaired || $0.isText })
        else { return }
        for index in indices {
            columns[index].isPaired = true
            if columns[index].isText { columns[index].reading = reading }
        }
        merged.append(indices)
    }

    /// Reads the texts that meet other types, and gives each set of merged columns a type that holds them all.
    private mutating func settleTypes(over tables: inout [QueriedTable], progress: WorkProgress)
        throws
    {
        func stageTwins(of columns: [QueriedColumn]) throws {
            for index in tables.indices {
                try tables[index].stageTwins(
                    of: columns.filter { $0.id.table == index }, progress: progress)
            }
        }
        func values(at index: Int) -> StagedColumn? {
            tables[columns[index].id.table].values(of: columns[index])
        }
        try stageTwins(of: columns)
        for index in columns.indices where columns[index].reading != nil {
            guard let read = values(at: index) else { continue }
            columns[index].type = read.type
            columns[index].hasOddCells = read.misfits.count + read.codes.count > 0
            columns[index].hasOffsets = read.times.hasOffset && read.type.isZoned
        }
        for group in merged {
            // A text must come out as it went in, and equal a cell that is spelled as it is.
            let areWhole = group.allSatisfy { columns[$0].type.scale == 0 }
            let isSpelled = group.contains { index in
                columns[index].isText
                    && values(at: index).map { $0.hasValues && ($0.isRespelled || !areWhole) }
                        == true
            }
            let staged = group.compactMap(values)
            var widest = staged.count == group.count ? staged.first : nil
            for other in staged { widest?.widen(toHold: other) }
            for index in group {
                columns[index].isSpelled = isSpelled
                columns[index].type = widest?.type ?? columns[index].type
            }
        }
        try stageTwins(of: columns)
    }
}

extension SyntaxNode {
    /// Whether it groups rows, or finds those that are alike.
    fileprivate var comparesWholeCells: Bool {
        ["group_expressions", "partitions", "using_columns", "setop_type"].contains {
            self[$0] != nil
        }
            || self["distinct"] as? Bool == true || nodeType == "DISTINCT_MODIFIER"
            || self["aggregate_handling"] as? String == "FORCE_AGGREGATES"
    }

    /// Columns have no spaces around their names, and a query may still write those.
    fileprivate func trimmingNames(of columns: [QueriedColumn]) -> (
        query: SyntaxNode, hasChanged: Bool
    ) {
        var known = Set(columns.map { $0.name.lowercased() })
        forEachNode { node in
            let listed = ["column_name_alias", "aliases"].flatMap { node[$0] as? [String] ?? [] }
            let aliases = node.expressionClass == nil ? listed : [node.alias ?? ""]
            known.formUnion(aliases.map { $0.lowercased() })
        }
        var hasChanged = false
        let trimmed = mappingNodes { node in
            func matching(_ name: String) -> String {
                guard !known.contains(name.lowercased()),
                    node["query_location"] as? Int != ComputedColumn.placeOfRowID
                        || name != "rowid",
                    let match = columns.first(where: {
                        $0.name.trimmed.lowercased() == name.trimmed.lowercased()
                    })
                else { return name }
                hasChanged = true
                return match.name
            }
            var new = node
            for key in ["column_names", "using_columns", "exclude_list", "groups"] {
                if let names = node[key] as? [String] { new[key] = names.map(matching) }
            }
            // A star names the columns that it renames, replaces or leaves out of one table.
            if let name = node["column"] as? String { new["column"] = matching(name) }
            if node["replace_list"] != nil {
                new["replace_list"] = node.nodes("replace_list").map {
                    $0.merging(["key": matching($0["key"] as? String ?? "")]) { $1 }
                }
            }
            return new
        }
        return (trimmed, hasChanged)
    }
}
