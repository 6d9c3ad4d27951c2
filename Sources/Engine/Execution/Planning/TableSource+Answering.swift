import RowanFormatKit
import RowanTables
import Translation

extension TableSource {
    /// A pipe may never end, so after this many rows the types that they suggest have to do.
    private static let rowsToSettleTypes = 1_000_000

    /// Answers one request, and reads no more of the file than that takes. A source that defers its counting is read once.
    ///
    /// With `needsTypes`, the rows are to be written by type. See also `Planner.wantsOnlyText`. The status is that of the table that was asked.
    package func answer(
        _ request: PlanRequest, needsTypes: Bool = true, wantsOnlyText: Bool = false
    ) throws -> (
        answer: Answer, status: SourceStatus
    ) {
        let early = stored
        if early.hasOwnRules {
            return (try Planner(early).answer(request.plan(among: early.columns)), early.status)
        }
        if let found = try firstRows(for: request, needsTypes: needsTypes) { return found }
        if let (table, status) = try candidates(for: request) {
            return (try Planner(table).answer(request.plan(among: table.columns)), status)
        }
        let earlySummary = summary
        // A scan would miss the rows that threads in the background count meanwhile.
        let isOnlyCounter = !early.extent.isExact && reader.tracker.isDeferred
        let speculation = (isOnlyCounter ? try? request.plan(among: early.columns) : nil).map {
            SpeculativeScan(of: $0, whileCounting: early)
        }
        let table = StoredTable(reader, status: try waitUntilCounted())
        let plan = try request.plan(among: table.columns)
        var planner = Planner(table)
        planner.wantsOnlyText = wantsOnlyText
        if summary == earlySummary, speculation?.holds(for: plan, in: table) == true {
            planner.speculation = speculation
        }
        return (try planner.answer(plan), table.status)
    }

    /// Some of the rows, among which are all the matches. Nil unless an index finds them.
    private func candidates(for request: PlanRequest) throws -> (any Table, SourceStatus)? {
        // A pivot samples its columns, which so few rows could make it read otherwise.
        guard status.isLoading, !request.conditions.isEmpty, request.totals.isEmpty,
            let index = stored.executor
        else { return nil }
        let typed =
            try TypeInference(reader: reader, options: options).foreseen(status)
            ?? waitUntilCounted()
        for filter in try request.query(among: typed.columns).filters {
            guard let place = filter.column.storedPlace,
                let values = filter.soughtValues(in: typed.columns[place]),
                let records = try index.candidateRecords(withAnyOf: values, inColumn: place)
            else { continue }
            return (
                BatchTable(records, schema: StoredTable(reader, status: typed).schema),
                typed
            )
        }
        return nil
    }

    /// Nil unless the query has a limit that the start of the file fills.
    private func firstRows(for request: PlanRequest, needsTypes: Bool) throws -> (
        Answer, SourceStatus
    )? {
        // A long row further on may add a column that is asked for.
        guard let limit = request.limit, !request.isCounting, request.totals.isEmpty,
            let query = try? request.query(among: status.columns),
            !query.isOrdering
        else { return nil }
        let dependsOnTypes =
            needsTypes || query.conditions.flatMap(\.filters).contains(where: \.test.dependsOnType)
        guard origin?.isStream == true || !dependsOnTypes && !query.isNarrowing else { return nil }
        let wanted = request.offset + min(limit, .max - request.offset)
        var search = FirstMatches(of: query)
        var status = try waitUntilCounted(
            past: dependsOnTypes ? max(wanted, Self.rowsToSettleTypes) : wanted)
        while status.isLoading || !dependsOnTypes && !query.isNarrowing {
            let table = StoredTable(reader, status: status)
            guard
                try !status.mayFillBlanks
                    || !table.hasBlank(inFirst: query.isNarrowing ? table.rowCount : wanted)
            else { return nil }
            if let rows = try search.result(in: table, wanted: wanted) {
                let note = Finding(
                    .doubt,
                    tr(
                        "The input has not ended, so its first rows alone gave the columns their types"
                    ))
                if dependsOnTypes { status.typeWarnings.append(note) }
                return (Answer(table: table, rows: rows, findings: rows.findings), status)
            }
            status = try waitUntilCounted(past: status.rowCount)
        }
        return nil
    }
}

extension Table {
    /// Whether any of so many rows has a blank cell.
    fileprivate func hasBlank(inFirst count: Int) throws -> Bool {
        var hasBlank = false
        try forEachBatch(in: (0..<rowCount).prefix(count), columns: ColumnSet(cellLimit: 1)) {
            rows, cells in
            hasBlank =
                hasBlank
                || rows.contains { row in columns.indices.contains { cells[row, $0].isEmpty } }
        }
        return hasBlank
    }
}
