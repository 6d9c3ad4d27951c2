import RowKit
import RowanEdits
import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Keeps a query's result up to date with its table, in the background.
@MainActor
final class LiveQuery {
    /// A query that has been run beforehand, on a table whose records have new numbers.
    struct Prepared: Sendable {
        let result: any QueryResult
        let kept: RangeSet<Int>
        private(set) var cache = QueryCache()

        init(
            _ query: Query, on table: any Table, keeping kept: RangeSet<Int>, progress: WorkProgress
        ) throws {
            self.kept = kept
            result = try Planner(table, progress: progress).result(
                of: query, reusing: &cache, keeping: kept)
        }
    }

    /// Called with each result, and with the matches so far of a search that is under way.
    var onResult: (any QueryResult) -> Void = { _ in }
    /// Called when work has begun or ended, or has given a result.
    var onChange: () -> Void = {}
    var onFailure: (any Error) -> Void = { _ in }

    private(set) var current = Query()
    /// The last query that ran to its end.
    private(set) var settled = Query()
    /// Records that were added or typed into under these filters, which must not vanish meanwhile.
    private(set) var kept = RangeSet<Int>()
    /// Whether the query has been run on the whole file. It may be running again, for an edit.
    private(set) var hasAllRows: Bool

    private let openTable: OpenTable
    private let tasks: TaskList
    private var cache = QueryCache()
    private var job: Job?
    /// What a server has given for the current query.
    private var fetched: FetchedRows?

    init(on openTable: OpenTable, tasks: TaskList) {
        self.openTable = openTable
        self.tasks = tasks
        hasAllRows = openTable.status.phase == .complete
    }

    /// Whether the result may still change by itself.
    var isBusy: Bool { job.isRunning || !current.isPlain && openTable.status.isLoading }

    /// Does nothing if that is the query already.
    func run(_ next: Query) {
        // A server's table has its rows in the order in which any query brought them, which is not the plain query's.
        guard
            next != current
                || openTable.table.server(for: next) != nil && fetched == nil && !job.isRunning
        else { return }
        if !next.selectsSameRows(as: current) {
            kept = RangeSet()
            hasAllRows = false
        }
        if next.isOrdering || current.isOrdering, openTable.source.isOnDemand {
            hasAllRows = false
        }
        current = next
        fetched = nil
        refresh(streams: true)
    }

    /// Keeps records that have just been edited among the rows, whether or not they still match.
    func bringBack(_ records: RangeSet<Int>) {
        guard current.isNarrowing, !records.isEmpty else { return }
        keepShowing(records)
        if job.isRunning { refresh(streams: false) }
    }

    func didEdit(from old: EditedTable) {
        keepShowing(openTable.table.edits.numbersGiven(since: old.edits))
        if current.isAffected(from: old, to: openTable.table) { refresh(streams: false) }
    }

    func statusDidChange() {
        guard !job.isRunning || !openTable.source.isOnDemand else { return }
        if current.isPlain || !openTable.status.isLoading { refresh(streams: false) }
    }

    /// Takes up more of a server's answer to the current query.
    func show(_ rows: FetchedRows) {
        fetched = rows
        if openTable.status != openTable.source.status { openTable.refresh() }
        let result = FetchedResult(fetched ?? rows, of: current, in: openTable.table, keeping: kept)
        finish(with: result, isOfWholeFile: result.isFullyFetched == true)
    }

    /// With `prepared`, the records have new numbers, and that is their result. Without, the old rows stay
    /// until the new ones have been put among them.
    func didReload(prepared: Prepared?) {
        cache = prepared?.cache ?? QueryCache()
        guard let prepared else { return refresh(streams: false) }
        job = nil
        kept = prepared.kept
        finish(with: prepared.result, isOfWholeFile: true)
    }

    func stop() { job = nil }

    private func keepShowing(_ records: RangeSet<Int>) {
        guard current.isNarrowing else { return }
        let (few, many) =
            kept.ranges.count < records.ranges.count ? (kept, records) : (records, kept)
        // A union shifts the first set for each range of the second, which is quadratic if both have many.
        kept = few.ranges.count < 100 ? many.union(few) : RangeSet(Array(many.ranges) + few.ranges)
    }

    private func refresh(streams: Bool) {
        let table = openTable.table
        if let server = table.server(for: current) { return ask(server) }
        job = nil
        guard !current.isPlain else {
            cache = QueryCache()
            return finish(
                with: Arrangement(table, query: current), isOfWholeFile: table.extent.isExact)
        }
        // An order of the rows so far would only be thrown away.
        if !(current.isOrdering && openTable.status.isLoading) {
            start(on: table, streams: streams)
        }
        onChange()
    }

    /// Edits do not change a server's answer, so it is asked only once.
    private func ask(_ server: any RemoteTable) {
        let known = [fetched, server.fetched(for: current)].compactMap { $0 }.filter {
            $0.count > 0 || $0.isComplete
        }
        if let rows = known.max(by: {
            ($0.count, $0.isComplete ? 1 : 0) < ($1.count, $1.isComplete ? 1 : 0)
        }) {
            job = nil
            return show(rows)
        }
        job = tasks.start(tr("Asking the server")) { [current] in
            try server.fetch(current, atLeast: 1, progress: $0)
        } onEnd: { [weak self] outcome in
            do { self?.show(try outcome.get()) } catch { self?.onFailure(error) }
        }
        onChange()
    }

    private func start(on table: EditedTable, streams: Bool) {
        let keepsOrder =
            !current.isOrdering || (current.sort, current.group) == (settled.sort, settled.group)
        let title =
            keepsOrder ? tr("Finding") : current.sort.isEmpty ? tr("Grouping") : tr("Sorting")
        let showPartial: @MainActor (any QueryResult) -> Void = { [weak self] partial in
            self?.onResult(partial)
            self?.onChange()
        }
        job = tasks.start(title) { [current, kept, cache] progress in
            let report: @Sendable (any QueryResult) -> Void = { partial in
                Job.report(for: progress) { showPartial(partial) }
            }
            var cache = cache
            let result = try Planner(table, progress: progress).result(
                of: current, reusing: &cache, keeping: kept,
                onPartial: streams ? report : nil)
            return (result: result, cache: cache)
        } onEnd: { [weak self] outcome in
            guard let self else { return }
            switch outcome {
            case .success(let found):
                cache = found.cache
                finish(with: found.result, isOfWholeFile: table.extent.isExact)
            case .failure(let error): onFailure(error)
            }
        }
    }

    private func finish(with result: any QueryResult, isOfWholeFile: Bool) {
        settled = current
        hasAllRows = isOfWholeFile
        onResult(result)
        onChange()
    }
}
