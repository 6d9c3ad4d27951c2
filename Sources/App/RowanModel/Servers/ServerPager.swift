import Translation

/// Fetches more of a server's answer as the user nears the end of what has come.
@MainActor
final class ServerPager {
    private static let pageSize = 1000
    /// More rows are asked for this far from the last.
    private static let margin = 200

    private unowned let session: TableSession
    private var job: Job?
    /// After a failure, scrolling asks for nothing until the user says so.
    private var hasFailed = false

    init(session: TableSession) { self.session = session }

    var isWaiting: Bool { job.isRunning }

    func stop() { job = nil }

    /// Call it when the query has changed.
    func reset() {
        job = nil
        hasFailed = false
    }

    /// Call it when the rows have scrolled, or the cursor has moved.
    func update() {
        guard session.openTable.source.isOnDemand, !hasFailed, !isWaiting else { return }
        let shown = session.shown
        let last = [session.rows.visibleItems.last, session.rows.cursorItem].compactMap {
            $0.flatMap(shown.position)
        }.max()
        if let last, last >= shown.count - Self.margin { fetch(upTo: shown.count + Self.pageSize) }
    }

    /// `then` is called once there are so many rows, or no more.
    func fetch(upTo count: Int, then: @escaping () -> Void = {}) {
        let query = session.state.query
        guard let server = session.table.server(for: query), !session.query.hasAllRows,
            !session.isQuerying
        else { return then() }
        // Deleted rows are among those that the server has given.
        let wanted =
            min(count, .max / 2)
            + max((server.fetched(for: query)?.count ?? 0) - session.shown.count, 0)
        hasFailed = false
        job = session.tab?.tasks.start(tr("Fetching")) {
            try server.fetch(query, atLeast: wanted, progress: $0)
        } onEnd: { [weak self] result in
            guard let self else { return }
            // A cursor that followed the last row would ask for page after page, while the user does nothing.
            if !session.rows.state.isSelectingAll { session.rows.state.stopAwaitingRows() }
            do {
                session.query.show(try result.get())
                session.notices.withdraw(.query)
                then()
            } catch {
                hasFailed = !error.isCancellation
                let retry = Notice.Action(tr("Retry")) {
                    $0.session?.pager.fetch(upTo: count, then: then)
                }
                session.notices.report(
                    error, as: .query, tr("No more rows were fetched"), actions: [retry])
            }
        }
    }
}
