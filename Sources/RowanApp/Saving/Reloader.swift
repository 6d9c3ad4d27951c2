import Records
import RowKitGtk
import Translation

/// Reads a file again in the background, and puts it under the screen that is there, so that nothing
/// the user is doing is disturbed.
@MainActor
final class Reloader {
    struct Reload: Sendable {
        let rereading: Rereading
        /// Made beforehand if the records have new numbers, since the old arrangement is then of no use.
        let ready: QueryKeeper.Ready?
    }

    private static let activity = tr("Reloading")

    /// Whether the file may change under the screen now. The argument is whether its records have new numbers.
    var isFree: (_ renumbers: Bool) -> Bool = { _ in true }
    /// Called after the document has taken the result up.
    var onReload: (_ old: EditedTable, _ oldStatus: DocumentStatus, Reload) -> Void = { _, _, _ in }
    private let file: OpenDocument
    private let queries: QueryKeeper
    private let statusBar: StatusBar
    private var job: Job?
    private var waiting: RepeatingTimer?
    private var listeners: [(Bool) -> Void] = []
    private var restsUntil = ContinuousClock.now

    init(file: OpenDocument, queries: QueryKeeper, statusBar: StatusBar) {
        (self.file, self.queries, self.statusBar) = (file, queries, statusBar)
    }

    /// A large file that keeps growing must leave most of the time to the user.
    var isRested: Bool { listeners.isEmpty && restsUntil <= .now }

    /// `then` hears whether it could be done, unless the user stops it.
    func reload(then: @escaping (Bool) -> Void) {
        listeners.append(then)
        if listeners.count == 1 { start() }
    }

    private func start() {
        let (query, revision, start) = (queries.query, file.revision, ContinuousClock.now)
        let (table, history, version, kept) = (file.table, file.history, file.version, queries.kept)
        job = Job { progress in
            try Rereading(table, history: history, version: version, progress: progress).map {
                found in
                Reload(
                    rereading: found,
                    ready: found.history == nil
                        ? nil
                        : try .init(
                            query, on: found.table, keeping: kept, of: table, progress: progress))
            }
        } onProgress: { [weak self] in
            self?.statusBar.showProgress(Self.activity, fraction: $0, yieldsToEscape: false) {
                self?.job?.cancel()
            }
        } onEnd: { [weak self, stamp = file.version.stamp] outcome in
            guard let self, !statusBar.isDestroyed else { return }
            (job, restsUntil) = (nil, .now + start.duration(to: .now) * 3)
            statusBar.hideProgress(Self.activity)
            if case .failure(RecordsError.cancelled) = outcome { return listeners.removeAll() }
            guard let result = try? outcome.get() else { return finish(false) }
            takeUp(result) { [unowned self] in
                (file.version.stamp, file.revision) == (stamp, revision)
                    && (result.ready == nil || queries.query == query)
            }
        }
    }

    private func takeUp(_ result: Reload, isCurrent: @escaping () -> Bool) {
        guard !statusBar.isDestroyed else {
            waiting = nil
            return
        }
        guard isFree(result.ready != nil) else {
            if waiting == nil {
                waiting = RepeatingTimer(every: 100) { [weak self] in
                    self?.takeUp(result, isCurrent: isCurrent)
                }
            }
            return
        }
        waiting = nil
        guard isCurrent() else { return start() }
        let (old, oldStatus) = (file.table, file.status)
        file.adopt(result.rereading)
        onReload(old, oldStatus, result)
        finish(true)
    }

    private func finish(_ isDone: Bool) {
        let told = listeners
        listeners = []
        for listener in told { listener(isDone) }
    }
}
