import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables

/// What a plan comes to.
package struct Answer {
    /// The table that was asked, or the one that holds an aggregate.
    package let table: any Table
    package let rows: any QueryResult
    package var findings: [Finding]
    /// The rows themselves, where an executor gives them. `rows` then has only the query.
    package var stream: (any RowStream)?
}

/// Decides who answers a question about one snapshot of a table: its executor as far as that can, and the engine for the rest.
///
/// The window and the command line both ask here. Aggregates are in `Planner+Aggregates`.
package struct Planner {
    package let table: any Table
    let progress: WorkProgress
    /// A scan that was made while the table was counted, and still holds.
    var speculation: SpeculativeScan?
    /// Whether the rows of an answer are wanted only as text, and once. A file's executor may then give them as a stream.
    package var wantsOnlyText: Bool = false

    package init(_ table: any Table, progress: WorkProgress = WorkProgress()) {
        self.table = table
        self.progress = progress
    }

    var isEdited: Bool { (table as? EditedTable)?.isAsStored == false }

    /// It waits for the rows that are still to be counted, unless the executor does without them.
    package func answer(_ plan: Plan) throws -> Answer {
        let query = plan.query
        switch plan.aggregate {
        case .pivot(let wanted):
            let totals = try pivot(wanted, shownBy: query)
            return Answer(table: totals, rows: Arrangement(totals), findings: totals.findings)
        case .count:
            return try query.group.map { try counts(by: $0, among: query) }
                ?? count(of: query.matching)
        case nil:
            if let stream = try stream(of: query) {
                return Answer(
                    table: table, rows: Arrangement(table, query: query), findings: [],
                    stream: stream)
            }
            let whole = try completed(for: query)
            let rows = try whole.result(of: query)
            return Answer(table: whole.table, rows: rows, findings: rows.findings)
        }
    }

    /// The rows of a query, where they can be had without being kept.
    package func stream(of query: Query) throws -> (any RowStream)? {
        guard let executor = table.executor(for: query),
            table.hasOwnRules ? !executor.lacksEdits(of: table) : wantsOnlyText && !isEdited
        else { return nil }
        return try executor.rows(of: query, readAs: table.columns)
    }

    /// A result that is read once from start to end. Only the matches are sorted, so it cannot be asked for a record's position.
    package func result(of query: Query) throws -> any QueryResult {
        if let server = table.server(for: query) {
            let result = FetchedResult(
                try server.fetch(query, atLeast: .max, progress: progress), of: query, in: table)
            guard result.isHeld else { throw DataError.changedOnServer }
            return result
        }
        guard query.isNarrowing || query.isOrdering else { return Arrangement(table, query: query) }
        guard !table.order.isScattered else {
            var cache = QueryCache()
            return try cache.run(query, on: table, progress: progress)
        }
        try table.requireQueryable()
        let all = table.recordRows
        let matches =
            try speculation?.matches
            ?? (query.isNarrowing
                ? Matches(for: query, among: all, in: table, progress: progress) : nil)
        let rows = matches?.rows ?? all
        let ordering =
            query.isOrdering
            ? try Ordering(
                for: query, in: table, ascending: rows, lastKeys: speculation?.takeKeys(),
                progress: progress) : nil
        return Arrangement(
            query, source: table, ordering: ordering,
            picked: ordering == nil ? rows : .range(0..<rows.count), matchCount: rows.count,
            findings: (matches?.findings ?? []) + (ordering?.findings ?? []))
    }

    /// A result to be shown, which uses what still holds of the last one. The `kept` records are in it even if they do not match,
    /// and `onPartial` gets the matches so far.
    package func result(
        of query: Query, reusing cache: inout QueryCache, keeping kept: RangeSet<Int> = RangeSet(),
        onPartial: (@Sendable (any QueryResult) -> Void)? = nil
    ) throws -> any QueryResult {
        try cache.run(query, on: table, keeping: kept, progress: progress, onPartial: onPartial)
    }

    /// The records that a query shows, with no totals or the like among them. They are in its order only if an offset or a limit cuts them.
    package func records(shownBy query: Query) throws -> any QueryResult {
        let needed = query.withoutPresentation
        guard !table.nonRecords.isEmpty, !needed.isNarrowing, !needed.isOrdering else {
            return try result(of: needed)
        }
        let all = table.recordRows
        return Arrangement(needed, source: table, ordering: nil, picked: all, matchCount: all.count)
    }

    /// The records that a query shows, in its order, once they have all been counted.
    package func orderedRecords(shownBy query: Query) throws -> RowSubset {
        let whole = try completed(for: query)
        return try whole.result(of: query).rows(at: nil, from: whole.table).withoutNonRecords
    }

    /// The planner of a snapshot that has all the records that a query shows.
    package func completed(for query: Query) throws -> Planner {
        guard !table.extent.isExact else { return self }
        let counting = progress.part(0, 0.2)
        let whole =
            try (table as? EditedTable)?.holding(query, progress: counting)
            ?? table.whenCounted(progress: counting)
        return Planner(whole, progress: progress.part(0.2, 1))
    }
}

extension EditedTable {
    /// A snapshot with all the records that a query shows. Of a server's table it need not have the others.
    package func holding(_ query: Query, progress: WorkProgress) throws -> EditedTable {
        try server(for: query).map {
            withStored(try $0.snapshot(holding: query, progress: progress))
        } ?? whenCounted(progress: progress)
    }
}
