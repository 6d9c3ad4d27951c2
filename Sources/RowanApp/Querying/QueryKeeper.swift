import Records
import Translation

/// Keeps an arrangement up to date with the user's query and with the edits, in the background.
@MainActor
package final class QueryKeeper {
    /// A query that has been run beforehand, on a table whose records have new numbers.
    struct Ready: Sendable {
        let arrangement: Arrangement
        let kept: RangeSet<Int>
        private(set) var runner = QueryRunner()

        /// `oldKept` are numbers in `old`, whose rows `table` has too.
        init(
            _ query: Query, on table: EditedTable, keeping oldKept: RangeSet<Int>,
            of old: EditedTable, progress: WorkProgress
        ) throws {
            kept = table.edits.rows.numbers(
                at: old.rows(of: oldKept).intersection(RangeSet(0..<table.rowCount)))
            arrangement = try runner.run(query, on: table, keeping: kept, progress: progress)
        }
    }

    private static let activity = tr("Finding")
    private static let failure = tr("The rows were not found or sorted")

    /// Called with each result, and with the matches so far of a search that is under way.
    var onResult: (Arrangement) -> Void = { _ in }
    /// Called when the query has changed, or work on it has begun or ended.
    var onChange: () -> Void = {}
    /// Called before other rows are asked for.
    var willNarrow: () -> Void = {}
    private(set) var query = Query() {
        willSet {
            if (newValue.search, newValue.filters) != (query.search, query.filters) {
                hasAllRows = false
                willNarrow()
            }
        }
    }

    private let file: OpenDocument
    private let feedback: Feedback
    private var runner = QueryRunner()
    private var job: Job?
    private var runCount = 0
    /// The last query that ran to its end.
    private var settled = Query()
    /// Records that were added or typed into under these filters, which must not vanish meanwhile.
    private(set) var kept = RangeSet<Int>()
    /// Whether the query has been run on the whole file. It may be running again, for an edit.
    private(set) var hasAllRows = false

    init(file: OpenDocument, feedback: Feedback) {
        (self.file, self.feedback) = (file, feedback)
        hasAllRows = file.status.phase == .complete
    }

    /// Whether what is shown may still change by itself.
    package var isBusy: Bool { job != nil || !query.isPlain && file.status.isLoading }

    package func change(_ change: (inout Query) -> Void) {
        var next = query
        change(&next)
        guard next != query else { return }
        if (next.search, next.filters) != (query.search, query.filters) { kept = RangeSet() }
        query = next
        feedback.withdraw(Self.failure)
        run(streams: true)
    }

    func keepShowing(_ records: RangeSet<Int>) { if query.isNarrowing { kept.formUnion(records) } }

    func didEdit(from old: EditedTable) {
        if query.isNarrowing { kept.formUnion(file.table.edits.numbersGiven(since: old.edits)) }
        let fitted = query.mappingColumns { file.table.index(ofColumn: $0) == nil ? nil : $0 }
        guard fitted != query || query.isAffected(from: old, to: file.table) else { return }
        query = fitted
        run(streams: false)
    }

    func statusDidChange() {
        if query.isPlain || !file.status.isLoading { run(streams: false) }
    }

    /// For a file that has been read again. With `ready`, the records have new numbers, and that is their
    /// arrangement. Without, the old rows stay until the new ones have been put among them.
    func didReread(ready: Ready?) {
        runner = ready?.runner ?? QueryRunner()
        guard let ready else { return run(streams: false) }
        runCount += 1
        (job, kept, settled, hasAllRows) = (nil, ready.kept, query, true)
        feedback.statusBar.hideProgress(Self.activity)
        onResult(ready.arrangement)
        onChange()
    }

    /// Goes back to the last query that was finished. Returns whether anything was under way.
    @discardableResult
    func cancel() -> Bool {
        guard isBusy else { return false }
        var plain = Query()
        plain.columns = query.columns
        query = settled == query ? plain : settled
        run(streams: false)
        return true
    }

    private func run(streams: Bool) {
        runCount += 1
        job = nil
        feedback.statusBar.hideProgress(Self.activity)
        if query.isPlain {
            (settled, runner, hasAllRows) = (query, QueryRunner(), file.status.phase == .complete)
            onResult(Arrangement(file.table, query: query))
        } else if !(query.isOrdering && file.status.isLoading) {
            start(streams: streams)
        }
        onChange()
    }

    private func start(streams: Bool) {
        let showPartial: @MainActor (Arrangement) -> Void = { [weak self, runCount] partial in
            guard let self, self.runCount == runCount, job != nil, !feedback.statusBar.isDestroyed
            else { return }
            onResult(partial)
            onChange()
        }
        let onPartial: @Sendable (Arrangement) -> Void = { partial in
            Task { @MainActor in showPartial(partial) }
        }
        let label =
            !query.isOrdering || (query.sort, query.group) == (settled.sort, settled.group)
            ? tr("Finding") : query.sort.isEmpty ? tr("Grouping") : tr("Sorting")
        job = feedback.start(Self.activity, label: label) {
            [query, kept, runner, table = file.table] progress -> (Arrangement, QueryRunner) in
            var runner = runner
            let result = try runner.run(
                query, on: table, keeping: kept, progress: progress,
                onPartial: streams ? onPartial : nil)
            return (result, runner)
        } onEnd: { [weak self, isCounted = file.status.phase == .complete] result in
            guard let self, !feedback.statusBar.isDestroyed else { return }
            do {
                let (arrangement, next) = try result.get()
                (job, runner, settled, hasAllRows) = (nil, next, query, isCounted)
                onResult(arrangement)
                onChange()
            } catch {
                cancel()
                feedback.report(error, as: Self.failure)
            }
        }
    }
}
