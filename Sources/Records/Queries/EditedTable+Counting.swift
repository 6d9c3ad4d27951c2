extension EditedTable {
    /// The same edits over all of the file, once that has been counted.
    package func whenCounted(progress: WorkProgress) throws -> EditedTable {
        EditedTable(
            document, edits: edits, status: try document.waitUntilCounted(progress: progress))
    }

    /// The records that pass a query's search and filters, in the table's order.
    package func matches(of query: Query) throws -> Arrangement {
        var narrowing = Query()
        (narrowing.search, narrowing.filters) = (query.search, query.filters)
        return try Arrangement(exporting: self, query: narrowing)
    }

    package func records(shownBy query: Query, progress: WorkProgress) throws -> RangeSet<Int> {
        let shown = try whenCounted(progress: progress).unordered(query, progress: progress)
        return shown.numbers(at: RangeSet(0..<shown.count))
    }

    /// A column's values in the records that pass a query's search and filters.
    package func valueCounts(of column: Int, matching query: Query, progress: WorkProgress) throws
        -> ValueCounts
    {
        var whole = query
        (whole.offset, whole.limit) = (0, nil)
        return try valueCounts(of: column, shownBy: whole, progress: progress)
    }

    package func valueCounts(of column: Int, shownBy query: Query, progress: WorkProgress) throws
        -> ValueCounts
    {
        let share = query.isNarrowing ? 0.4 : 0
        return try valueCounts(
            of: column, in: unordered(query, progress: progress.part(0, share)),
            progress: progress.part(share, 1))
    }

    package func valueCounts(of column: Int, in arrangement: Arrangement, progress: WorkProgress)
        throws -> ValueCounts
    {
        let shown = Excerpt(arrangement, of: self)
        return try ValueCounts(
            of: GroupColumn(column), in: shown.table, rows: shown.ascendingRows,
            gathersTimes: false, progress: progress)
    }

    /// A table of the values that a query groups by, with their counts among `found`.
    package func countGroups(of query: Query, by group: GroupColumn, among found: Arrangement)
        throws -> EditedTable
    {
        let matches = Excerpt(found, of: self)
        let counts = try ValueCounts(
            of: group, in: matches.table, rows: matches.rows, progress: WorkProgress())
        let reader = GroupCountReader(
            name: columns[try place(ofColumn: group.column)].name,
            groups: .init(counts: counts, isDescending: query.groupsDescend))
        return EditedTable(try Document(location: document.location, reader: reader))
    }

    /// The order counts only if an offset or a limit cuts it.
    private func unordered(_ query: Query, progress: WorkProgress) throws -> Arrangement {
        var needed = query
        if query.offset == 0, query.limit == nil { (needed.sort, needed.group) = ([], nil) }
        return try Arrangement(exporting: self, query: needed, progress: progress)
    }
}
