import RowanPlans
import RowanSupport
import RowanTables

extension Table {
    /// Answers a query whose result is read once from start to end, as an export does. Only the matches
    /// are sorted, so the result cannot be asked for a record's position.
    package func result(
        of query: Query, headStart: HeadStart? = nil, progress: WorkProgress = WorkProgress()
    ) throws
        -> any QueryResult
    {
        if let server = server(for: query) {
            let result = FetchedResult(
                try server.fetch(query, atLeast: .max, progress: progress), of: query, in: self)
            guard result.isHeld else { throw DataError.changedOnServer }
            return result
        }
        guard query.isNarrowing || query.isOrdering else { return Arrangement(self, query: query) }
        guard !order.isScattered else {
            var runner = QueryRunner()
            return try runner.run(query, on: self, progress: progress)
        }
        if let answer = try ownAnswer(to: query, progress: progress) { return answer }
        try requireQueryable()
        let all = recordRows
        let matches =
            try headStart?.matches
            ?? (query.isNarrowing
                ? Matches(for: query, among: all, in: self, progress: progress) : nil)
        let rows = matches?.rows ?? all
        let ordering =
            query.isOrdering
            ? try Ordering(
                for: query, in: self, ascending: rows, lastKeys: headStart?.takeKeys(),
                progress: progress) : nil
        return Arrangement(
            query, source: self, ordering: ordering,
            picked: ordering == nil ? rows : .range(0..<rows.count), matchCount: rows.count,
            filterFindings: matches?.findings ?? [])
    }

    /// The records that pass a query's search and filters, in the table's order.
    package func matches(of query: Query, headStart: HeadStart? = nil) throws -> any QueryResult {
        try records(of: query.matching, headStart: headStart, progress: WorkProgress())
    }

    /// The numbers of the records that a query shows.
    package func records(shownBy query: Query, progress: WorkProgress) throws -> RangeSet<Int> {
        let shown = try unorderedResult(of: query, progress: progress)
        return shown.numbers(at: RangeSet(0..<shown.count))
    }

    /// The records that a query shows, in any order.
    package func rows(shownBy query: Query, progress: WorkProgress) throws -> RowSubset {
        try unorderedResult(of: query, progress: progress).rows(at: nil, from: self)
    }

    /// Counts a column's values in the records that a query shows.
    package func valueCounts(of column: ColumnID, shownBy query: Query, progress: WorkProgress)
        throws -> ValueCounts
    {
        if let server = server(for: query) {
            return try ValueCounts(
                of: GroupColumn(column), in: self, on: server, among: query,
                limit: Limits.fetchedValues)
        }
        let share = query.isNarrowing ? 0.4 : 0
        return try valueCounts(
            of: column, in: unorderedResult(of: query, progress: progress.part(0, share)),
            progress: progress.part(share, 1))
    }

    /// Counts a column's values at some positions of a result, or for nil at all of them.
    package func valueCounts(
        of column: ColumnID, in result: any QueryResult, at positions: RangeSet<Int>? = nil,
        progress: WorkProgress
    ) throws -> ValueCounts {
        let shown = result.rows(at: positions, from: self).withoutNonRecords
        return try ValueCounts.count(
            column, by: nil, in: shown.table, rows: shown.ascendingRows, progress: progress
        ).counts
    }

    /// A table of the values that a query groups by, with their counts among its matches.
    package func countGroups(of query: Query, by group: GroupColumn, headStart: HeadStart? = nil)
        throws -> (table: any Table, findings: [Finding])
    {
        let column = columns[try requirePlace(of: group.column)]
        let period = group.period(in: self)
        let counted =
            try server(for: query).map {
                try ValueCounts(
                    of: GroupColumn(group.column, period: period), in: self, on: $0,
                    among: query.matching, limit: Limits.groups)
            }
            ?? (period == nil && !query.isNarrowing
                ? ValueCounts(askedOf: self, column: group.column) : nil)
        func answer(_ counts: ValueCounts, findings: [Finding]) -> (any Table, [Finding]) {
            let groups = Ordering.Groups(counts: counts.gathered, isDescending: query.groupsDescend)
            return (
                GroupCountTable(Column(name: column.name, declaredType: .text), groups: groups),
                findings + groups.counts.values.findings(asKeysOf: group.column, in: self)
            )
        }
        if let counted { return answer(counted, findings: []) }
        let all = RowSubset(self, rows: recordRows)
        let dictionary =
            try headStart?.dictionary
            ?? ColumnDictionary(
                of: group.column, by: period, in: all.table, rows: all.ascendingRows,
                narrowedBy: query, for: .counting,
                progress: WorkProgress())
        let counts = try ValueCounts(dictionary, of: column, by: period, progress: WorkProgress())
        return answer(counts, findings: dictionary.filterFindings)
    }

    /// The numbers of all the records, shown or not, in the order of a query's groups and sorting. The rows that
    /// are not records stay where they are.
    package func recordRuns(inOrderOf query: Query, progress: WorkProgress) throws -> [Range<Int>] {
        let records = onlyRecords
        let all = RowSubset(records, rows: .range(0..<records.rowCount))
        let ordering = try Ordering(
            for: query, in: all.table, ascending: .range(0..<records.rowCount), start: all.rows,
            progress: progress)
        let sortedOrder = all.table.order
        var runs: [Range<Int>] = []
        for position in 0..<ordering.count {
            let number = sortedOrder.number(at: ordering.row(at: position))
            runs.extend(with: number..<number + 1)
        }
        guard !nonRecords.isEmpty else { return runs }
        var whole = IdentityOrder(runs)
        whole.insert(order.placements(of: nonRecords.numbers))
        return whole.runs
    }

    func ownAnswer(to query: Query, progress: WorkProgress) throws -> (any QueryResult)? {
        guard query.records == nil else { return nil }
        return try capability((any QueryAnswering).self)?.answer(query, progress: progress)
    }

    /// The engine keeps a row's number in 32 bits.
    package func requireQueryable() throws {
        guard rowCount < UInt32.max else { throw DataError.tooManyRowsToQuery }
    }

    /// The order matters only if an offset or a limit cuts the result.
    private func unorderedResult(of query: Query, progress: WorkProgress) throws -> any QueryResult
    {
        var needed = query
        if query.offset == 0, query.limit == nil {
            needed.sort = []
            needed.group = nil
        }
        return try records(of: needed, headStart: nil, progress: progress)
    }

    /// Unlike `result`, it has only records even if the query neither narrows nor orders.
    private func records(of query: Query, headStart: HeadStart?, progress: WorkProgress) throws
        -> any QueryResult
    {
        guard !nonRecords.isEmpty, !query.isNarrowing, !query.isOrdering else {
            return try result(of: query, headStart: headStart, progress: progress)
        }
        let all = recordRows
        return Arrangement(query, source: self, ordering: nil, picked: all, matchCount: all.count)
    }
}
