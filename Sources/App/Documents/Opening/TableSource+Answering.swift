import RowanExecution
import RowanFormatKit
import RowanPlans
import RowanTables
import Translation

/// What a command has to write out.
package struct Answer {
    /// The table that the query was put to.
    package let source: any Table
    /// That table, or the one that counts its groups.
    package let table: any Table
    package let rows: any QueryResult
    package let findings: [Finding]
    package let warnings: [Finding]
    /// For a server's table, the rows themselves. `rows` then has only the query.
    package var stream: (any RowStream)?
}

extension TableSource {
    /// A pipe may never end, so after this many rows the types that they suggest have to do.
    private static let rowsToSettleTypes = 1_000_000

    /// Answers one query, and reads no more of the file than that takes. The source should defer its counting.
    ///
    /// If it `isCounting`, the rows are the matches or the groups. With `needsTypes`, they are written by type.
    package func answer(_ request: QueryRequest, isCounting: Bool, needsTypes: Bool) throws
        -> Answer
    {
        if let remote {
            return try answer(
                request.query(among: status.columns), on: remote, isCounting: isCounting)
        }
        if !isCounting, let answer = try firstRows(for: request, needsTypes: needsTypes) {
            return answer
        }
        if let (table, warnings) = try recordsInQuestion(for: request) {
            return try Self.answer(
                request.query(among: table.columns), in: table, isCounting: isCounting,
                warnings: warnings)
        }
        let (early, earlySummary) = (stored, summary)
        var headStart = (try? request.query(among: early.columns)).flatMap {
            HeadStart(for: $0, isCounting: isCounting, whileCounting: early)
        }
        let table = StoredTable(reader, status: try waitUntilCounted())
        let query = try request.query(among: table.columns)
        if summary != earlySummary || headStart?.holds(for: query, in: table) == false {
            headStart = nil
        }
        return try Self.answer(
            query, in: table, isCounting: isCounting, headStart: headStart,
            warnings: table.status.warnings)
    }

    private func answer(_ query: Query, on server: any RemoteTable, isCounting: Bool) throws
        -> Answer
    {
        let table = stored
        guard !isCounting || query.group == nil else {
            return try Self.answer(query, in: table, isCounting: true, warnings: status.warnings)
        }
        let count = try isCounting ? server.count(query.matching) : 0
        return Answer(
            source: table, table: table,
            rows: Arrangement(
                isCounting ? query.matching : query, source: table, ordering: nil,
                picked: .range(0..<count), matchCount: count),
            findings: [], warnings: status.warnings,
            stream: isCounting || table.columns.isEmpty ? nil : try server.stream(query))
    }

    private static func answer(
        _ query: Query, in table: any Table, isCounting: Bool, headStart: HeadStart? = nil,
        warnings: [Finding]
    ) throws -> Answer {
        if isCounting, let group = query.group {
            let (groups, findings) = try table.countGroups(
                of: query, by: group, headStart: headStart)
            var slice = Query()
            (slice.offset, slice.limit) = (query.offset, query.limit)
            return Answer(
                source: table, table: groups, rows: Arrangement(groups, query: slice),
                findings: findings, warnings: warnings)
        }
        let rows =
            try isCounting
            ? table.matches(of: query, headStart: headStart)
            : table.result(of: query, headStart: headStart)
        return Answer(
            source: table, table: table, rows: rows, findings: rows.findings, warnings: warnings)
    }

    /// Some of the rows, among which are all the matches. Nil unless an index finds them.
    private func recordsInQuestion(for request: QueryRequest) throws -> (
        table: any Table, warnings: [Finding]
    )? {
        guard status.isLoading, !request.conditions.isEmpty,
            let index = reader.capability((any IndexSeeking).self)
        else { return nil }
        let typed =
            try TypeInference(reader: reader, options: options).foreseen(status)
            ?? waitUntilCounted()
        for filter in try request.query(among: typed.columns).filters {
            guard let place = filter.column.storedPlace,
                let values = filter.soughtValues(in: typed.columns[place]),
                let records = try index.records(withAnyOf: values, inColumn: place)
            else { continue }
            return (
                BatchTable(records, schema: StoredTable(reader, status: typed).schema),
                typed.warnings
            )
        }
        return nil
    }

    /// Nil unless the query has a limit that the start of the file fills.
    private func firstRows(for request: QueryRequest, needsTypes: Bool) throws -> Answer? {
        // A long row further on may add a column that is asked for.
        guard let limit = request.limit, let query = try? request.query(among: status.columns),
            !query.isOrdering
        else { return nil }
        let dependsOnTypes = needsTypes || query.filters.contains(where: \.test.dependsOnType)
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
                return Answer(
                    source: table, table: table, rows: rows, findings: rows.findings,
                    warnings: status.warnings + (dependsOnTypes ? [note] : []))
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
