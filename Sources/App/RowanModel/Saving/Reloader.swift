import Documents
import RowKit
import RowanEdits
import RowanExecution
import RowanPlans
import RowanSteps
import RowanSupport
import Translation

/// Takes up what another program has done to a document's file.
///
/// Where it can, it reads the tables again in the background and puts them under the sessions that are there,
/// so that nothing the user is doing is disturbed.
@MainActor
final class Reloader {
    private struct Request: Sendable {
        let source: TableSource
        let table: EditedTable
        let history: EditHistory
        let version: FileVersion
        /// For each session on the table, its query and the records that it keeps in view.
        let views: [(query: Query, kept: RangeSet<Int>)]
    }

    private struct Reload: Sendable {
        let rereading: Rereading
        /// If the records have new numbers, the sessions' old results are of no use, so each has a new one.
        let results: [LiveQuery.Prepared?]
    }

    private unowned let document: OpenDocument
    private var job: Job?
    /// Tries again to show a reload that the user was too busy for.
    private var retry: Ticker?
    private var rereadRetry: Ticker?
    private var listeners: [(Bool) -> Void] = []
    private var restsUntil = ContinuousClock.now

    init(document: OpenDocument) { self.document = document }

    /// Whether a change should be acted on now. A large file that keeps growing must leave most of the time
    /// to the user.
    var isReady: Bool {
        listeners.isEmpty && restsUntil <= .now && isFree(upTo: .dialog)
            && document.sessions.allSatisfy { !$0.openTable.status.isLoading && !$0.query.isBusy }
    }

    /// Whether a change is known of, and is held back for something that the user is doing.
    var isWaitingForUser: Bool { retry != nil || rereadRetry != nil }

    /// `then` hears whether it could be done, unless the user stops it.
    func reload(then: @escaping (Bool) -> Void) {
        listeners.append(then)
        if listeners.count == 1 { start() }
    }

    /// Call it when what a reload under way was started from has changed.
    func restart() {
        if !listeners.isEmpty { start() }
    }

    func stop() {
        job = nil
        retry = nil
        rereadRetry = nil
        listeners = []
    }

    func fileDidChange(isGone: Bool) {
        // An offer that stands is left for the user to take up.
        guard !isGone, document.notices[.conflict] == nil || !document.hasUnsavedChanges else {
            return offerToResolveConflict()
        }
        reload { [weak self] isDone in
            if isDone { self?.rereadRetry = nil } else { self?.rereadWhenFree() }
        }
    }

    /// For a file that has changed too much to be put under the sessions.
    func rereadWhenFree() {
        let keepsSteps = document.recipe.canRunAgain
        if document.hasUnsavedChanges, !keepsSteps {
            rereadRetry = nil
            offerToResolveConflict()
        } else if isFree(upTo: .none) {
            rereadRetry = nil
            if keepsSteps { document.recipe.runAgain() } else { document.reread() }
        } else if rereadRetry == nil {
            rereadRetry = Ticker(every: 200) { [weak self] in self?.rereadWhenFree() }
        }
    }

    private func isFree(upTo interaction: Interaction) -> Bool {
        !document.saver.isSaving && document.interaction <= interaction
            && !document.tables.contains { $0.edits.isBusy || $0.isChoosingTypes }
            && !document.sessions.contains {
                // A cut goes on to empty its cells, by the numbers that their records have now.
                $0.cells.draft != nil || $0.tab?.isWaiting == true
                    || $0.tab?.exporter.isCopying == true
            }
    }

    private func offerToResolveConflict() {
        if case .inSidecars = document.format.saving { return }
        document.saver.offerToResolveConflict()
    }

    private func start() {
        // The history of a hidden table would not outlast the reload.
        document.dropHiddenTables { _ in true }
        let tables = document.tables
        let sessions = tables.map { table in document.sessions.filter { $0.openTable === table } }
        let requests = zip(tables, sessions).map { table, sessions in
            Request(
                source: table.source, table: table.table, history: table.history,
                version: table.version(in: document.version),
                views: sessions.map { ($0.state.query, $0.query.kept) })
        }
        retry = nil
        job = document.tasks.start(tr("Reloading"), stopsOnEscape: false) { progress in
            try requests.map { try Self.reload($0, progress: progress) }
        } onEnd: { [weak self, start = ContinuousClock.now] result in
            guard let self else { return }
            restsUntil = .now + start.duration(to: .now) * 3
            if case .failure(let error) = result, error.isCancellation { return stop() }
            guard let reloads = try? result.get().compactMap({ $0 }), reloads.count == tables.count
            else {
                return finish(isDone: false)
            }
            whenFree(upTo: reloads.contains { $0.rereading.history != nil } ? .popover : .dialog) {
                [weak self] in
                let isCurrent =
                    zip(reloads, sessions).allSatisfy { Self.isCurrent($0, for: $1) }
                    && zip(reloads, tables).allSatisfy {
                        $0.rereading.source.options.types == $1.source.options.types
                    }
                guard isCurrent else { return self?.start() ?? () }
                self?.adopt(reloads, in: tables, shownBy: sessions)
            }
        }
    }

    private nonisolated static func reload(_ request: Request, progress: WorkProgress) throws
        -> Reload?
    {
        guard
            let rereading = try Rereading(
                request.source, table: request.table, history: request.history,
                version: request.version,
                progress: progress)
        else { return nil }
        let results = try request.views.map { query, kept -> LiveQuery.Prepared? in
            guard rereading.history != nil else { return nil }
            let kept = rereading.table.records(inRowsOf: kept, in: request.table)
            return try LiveQuery.Prepared(
                query, on: rereading.table, keeping: kept, progress: progress)
        }
        return Reload(rereading: rereading, results: results)
    }

    private static func isCurrent(_ reload: Reload, for sessions: [TableSession]) -> Bool {
        zip(reload.results, sessions).allSatisfy { $0 == nil || $0?.result.query == $1.state.query }
    }

    private func whenFree(upTo interaction: Interaction, _ action: @escaping () -> Void) {
        guard !isFree(upTo: interaction) else { return action() }
        retry = Ticker(every: 100) { [weak self] in
            guard let self, isFree(upTo: interaction) else { return }
            retry = nil
            action()
        }
    }

    private func adopt(
        _ reloads: [Reload], in tables: [OpenTable], shownBy sessions: [[TableSession]]
    ) {
        let old = tables.map { (table: $0.table, status: $0.status) }
        for (table, reload) in zip(tables, reloads) { table.adopt(reload.rereading) }
        // If the file changed between two tables, the watcher notices that the first is out of date.
        if let first = tables.first { document.version = FileVersion(of: first.source) }
        document.notices.withdraw(.conflict)
        for index in tables.indices {
            for (session, result) in zip(sessions[index], reloads[index].results) {
                session.didReload(from: old[index].table, old[index].status, prepared: result)
            }
        }
        document.editsDidChange()
        finish(isDone: true)
    }

    private func finish(isDone: Bool) {
        let waiting = listeners
        listeners = []
        for listener in waiting { listener(isDone) }
    }
}
