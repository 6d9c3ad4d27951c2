import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables
import Translation

extension Planner {

    /// Totals the records that a query shows. With `totalsAcross`, the columns across are followed by one for all of them.
    package func pivot(_ pivot: Pivot, shownBy query: Query = Query(), totalsAcross: Bool = false)
        throws -> PivotTable
    {
        if let known = speculation?.pivot { return known }
        if table.executor(for: query)?.ownRules == nil, !table.extent.isExact {
            return try completed(for: query).pivot(
                pivot, shownBy: query, totalsAcross: totalsAcross)
        }
        let bound = try BoundPivot(pivot, in: table)
        if let counted = try finalTotals(bound, shownBy: query) { return counted }
        var groups: [GroupingWorker.Outcome] = []
        var findings: [Finding] = []
        var rest: RowSubset?
        if let (batches, editedRows) = try pushDown(
            bound.grouping, among: query, limit: Limits.fetchedRows)
        {
            groups = [try bound.groups(fromPartialTotals: batches)]
            rest = RowSubset(table, rows: editedRows)
            if table.executor?.lacksEdits(of: table) == true {
                findings = [
                    Finding(
                        .doubt,
                        tr("The server has worked out these totals, without your unsaved changes"))
                ]
            }
        }
        // Most queries can be put to the rows in the scan that totals them.
        let usesCache = rest == nil && bound.isMostlyCached(in: table, narrowedBy: query)
        let isOnePass =
            !usesCache && query.records == nil && query.offset == 0 && query.limit == nil
        let shown = try rest == nil ? records(shownBy: isOnePass ? Query() : query) : nil
        let rows = rest ?? shown?.rows(at: nil, from: table) ?? table.allRecords
        if usesCache { findings += shown?.findings ?? [] }
        if usesCache,
            let cached = try bound.groups(
                inCacheOf: rows.table, rows: rows.ascendingRows, progress: progress.part(0, 0.85))
        {
            groups = cached
        } else if groups.isEmpty || rows.rowCount > 0 {
            let scanned = try bound.groups(
                in: rows.table, rows: rows.ascendingRows,
                narrowedBy: isOnePass ? query.matching : Query(), progress: progress.part(0, 0.85))
            groups += scanned.outcomes
            findings += scanned.findings
        }
        return try PivotTable(
            bound, of: table, from: (exchange(&groups, with: []), findings),
            totalsAcross: totalsAcross, progress: progress)
    }

    /// Totals some rows that are at hand.
    package static func pivot(_ pivot: Pivot, of rows: RowSubset, progress: WorkProgress) throws
        -> PivotTable
    {
        let records = rows.withoutNonRecords
        let table = records.table
        if records.rowCount == table.rowCount, table.extent.isExact, !table.hasOwnRules {
            return try Planner(table, progress: progress).pivot(pivot)
        }
        return try PivotTable(
            pivot, scanning: table, rows: records.ascendingRows, progress: progress)
    }

    /// Counts a column's values in the records that a query shows.
    package func valueCounts(of column: ColumnID, shownBy query: Query) throws -> ValueCounts {
        try pushedCounts(of: GroupColumn(column), among: query, limit: Limits.fetchedValues)
            ?? valueCounts(of: column, in: records(shownBy: query))
    }

    /// Counts a column's values at some positions of a result, or for nil at all of them.
    package func valueCounts(
        of column: ColumnID, in result: any QueryResult, at positions: RangeSet<Int>? = nil
    ) throws -> ValueCounts {
        let shown = result.rows(at: positions, from: table).withoutNonRecords
        return try ValueCounts.count(
            column, by: nil, in: shown.table, rows: shown.ascendingRows, progress: progress.rest
        ).counts
    }

    /// Summarises a column in the records that a query shows, which are those of `known` if that has them all. There are no counts
    /// if an executor has too many values to give.
    package func summary(
        of column: ColumnID, shownBy query: Query, known: (any QueryResult)?,
        at positions: RangeSet<Int>?
    )
        throws -> (summary: ColumnSummary, counts: ValueCounts?)
    {
        do {
            let usable = known?.isFullyFetched == nil || positions != nil ? known : nil
            let counts =
                try usable.map { try valueCounts(of: column, in: $0, at: positions) }
                ?? valueCounts(of: column, shownBy: query)
            return (
                try ColumnSummary(of: counts, column: column, in: table, progress: progress), counts
            )
        } catch DataError.tooManyGroups(let limit) {
            guard let figures = try table.executor(for: query)?.figures(of: column, among: query)
            else {
                throw DataError.tooManyGroups(limit: limit)
            }
            return (ColumnSummary(figures: figures, column: column, in: table), nil)
        }
    }

    func count(of query: Query) throws -> Answer {
        guard let count = try table.executor(for: query)?.count(of: query) ?? pushedCount(of: query)
        else {
            let matches = try completed(for: query).records(shownBy: query)
            return Answer(table: table, rows: matches, findings: matches.findings)
        }
        let rows = Arrangement(
            query, source: table, ordering: nil, picked: .range(0..<count), matchCount: count)
        return Answer(table: table, rows: rows, findings: [])
    }

    /// A table of the values that a query groups by, with their counts among its matches.
    func counts(by group: GroupColumn, among query: Query) throws -> Answer {
        let column = table.columns[try table.requirePlace(of: group.column)]
        let period = group.period(in: table)
        var findings: [Finding] = []
        func scan() throws -> ValueCounts {
            let all = try completed(for: query).table.allRecords
            let dictionary =
                try speculation?.dictionary
                ?? ColumnDictionary(
                    of: group.column, by: period, in: all.table, rows: all.ascendingRows,
                    narrowedBy: query, for: .counting, progress: progress)
            findings = dictionary.filterFindings
            return try ValueCounts(dictionary, of: column, by: period, progress: progress)
        }
        let counts =
            try pushedCounts(
                of: GroupColumn(group.column, period: period), among: query.matching,
                limit: Limits.groups) ?? scan()
        let groups = Ordering.Groups(counts: counts.gathered, isDescending: query.groupsDescend)
        let counted = GroupCountTable(
            Column(name: column.name, declaredType: .text), groups: groups)
        var slice = Query()
        slice.offset = query.offset
        slice.limit = query.limit
        return Answer(
            table: counted, rows: Arrangement(counted, query: slice),
            findings: findings + groups.counts.values.findings(asKeysOf: group.column, in: table))
    }

    /// A pivot whose distinct counts or medians the executor has found. These do not add up, so it can have no subtotals, and it is
    /// nil if the engine takes any two of the executor's groups for one.
    private func finalTotals(_ bound: BoundPivot, shownBy query: Query) throws -> PivotTable? {
        let functions = bound.figures.map(\.function)
        let hasMedians = functions.contains(.median)
        guard wantsOnlyText, !isEdited, !table.hasOwnRules,
            hasMedians ? functions.allSatisfy({ $0 == .median }) : functions.contains(.distinct),
            bound.keys.allSatisfy({ $0.period == nil && $0.band == nil }),
            bound.pivot.totals.allSatisfy({ $0.show == nil }), bound.pivot.top == nil,
            let (next, _) = try pushDown(
                bound.grouping, among: query, limit: Limits.fetchedRows, isFinal: true)
        else { return nil }
        var rowCount = 0
        let groups = try bound.groups(
            fromPartialTotals: {
                let batch = try next()
                rowCount += batch?.rows.count ?? 0
                return batch
            }, isFinal: true)
        let totals = try PivotTable(
            bound, of: table, from: ([groups], []), totalsAcross: false, progress: progress)
        return totals.groups.cellCount * (hasMedians ? 2 : 1) == rowCount ? totals : nil
    }

    private func pushedCount(of query: Query) throws -> Int? {
        guard query.isNarrowing, !isEdited,
            let (next, _) = try pushDown(Pivot(keys: []), among: query, limit: Limits.groups)
        else { return nil }
        var count = 0
        while let batch = try next() {
            count += batch.rows.reduce(0) { $0 + (Int(batch.text(row: $1, column: 0)) ?? 0) }
        }
        return count
    }

    private func pushedCounts(of group: GroupColumn, among query: Query, limit: Int) throws
        -> ValueCounts?
    {

        guard !isEdited || table.hasOwnRules,
            let (batches, _) = try pushDown(Pivot(keys: [group]), among: query, limit: limit)
        else { return nil }
        let column = table.columns[try table.requirePlace(of: group.column)]
        return try ValueCounts(
            of: column, by: group.period, progress: progress, fromPartialTotals: batches)
    }

    /// Aggregate pushdown: the executor's totals of the stored rows, and the rows that edits leave to the engine. Past `limit` rows of
    /// an answer that only the executor can give, the batches throw.
    private func pushDown(_ pivot: Pivot, among query: Query, limit: Int, isFinal: Bool = false)
        throws -> (
            batches: Executor.Batches, editedRows: RowList
        )?
    {
        guard let executor = table.executor(for: query) else { return nil }
        let stored = table.unedited
        var request = TotalsRequest(pivot, among: query, limit: limit + 1, columns: stored.columns)
        request.isFinal = isFinal
        var editedRows = RangeSet<Int>()
        if executor.ownRules == nil {
            guard let edits = table.editedRows(for: query, reading: pivot.columns) else {
                return nil
            }
            request.skippedRows = edits.skipped
            editedRows = edits.remaining
        }
        guard let next = try executor.totals(for: request) else { return nil }
        var rowCount = 0
        func limited() throws -> RecordBatch? {
            let batch = try next()
            rowCount += batch?.rows.count ?? 0
            guard rowCount <= limit else { throw DataError.tooManyGroups(limit: limit) }
            return batch
        }
        return (limited, RowList(editedRows))
    }
}
