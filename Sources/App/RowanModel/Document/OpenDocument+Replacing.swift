import Documents
import RowanExecution
import RowanFiles
import RowanSteps
import RowanTables
import Translation

/// Reading the file afresh, which discards every edit and gives each tab a new session.
extension OpenDocument {
    /// Opens each table that is on show again. That of `tab` is read and shown as `view` says.
    func reread(for tab: TabModel? = nil, in view: RememberedView? = nil) {
        var wanted: [(source: TableSource, view: RememberedView)] = []
        let asking = sessions.filter { $0.tab === tab }
        for session in asking + sessions
        where !wanted.contains(where: { $0.source === session.openTable.source }) {
            let chosen = session.tab === tab ? view : nil
            wanted.append((session.openTable.source, chosen ?? session.rememberedView()))
        }
        replaceTables(for: tab) { [wanted, version] in
            try wanted.map { old, view in
                var options = view.reading
                options.table = old.options.table
                options.files.paths = old.options.files.paths
                options.opensFirstLongArray = old.options.opensFirstLongArray
                let source =
                    try version.stamp == nil
                    ? old.reopened(with: options)
                    : TableSource(opening: version.location, options: options, formats: old.formats)
                return OpenedSource(source, keeping: view)
            }
        }
    }

    /// Goes on with the file that the edits were saved to, which may be of another format.
    func showCopy(at location: FileLocation, warnings: [Finding]) {
        guard let formats = tables.first?.source.formats, !isBeingReplaced else { return }
        replaceTables(for: nil) {
            [OpenedSource(source: try TableSource(opening: location, formats: formats))]
        } then: { [weak self] in
            self?.notices.post(.saving, findings: warnings)
        }
    }

    /// `open` returns at least one source. If it throws, everything stays as it was.
    func replaceTables(
        for tab: TabModel?, opening open: @escaping @Sendable () throws -> [OpenedSource],
        then: @escaping () -> Void = {}
    ) {
        replacement = tasks.start(tr("Opening"), priority: .interactive) { _ in
            try open()
        } onEnd: { [weak self, weak tab] result in
            guard let self else { return }
            tab?.opener.wantedTable = nil
            do {
                show(try result.get(), askedBy: tab)
                then()
            } catch {
                let reload = Notice.Action(tr("Reload")) { $0.opener.reopen() }
                notices.report(
                    error, as: .opening, tr("The file could not be read again"),
                    actions: FileCommands.actions(for: error) + [reload])
            }
        }
        replacement?.waitBriefly(milliseconds: TabModel.openingPatience)
        changed.send()
    }

    func stopReplacing() {
        replacement = nil
        changed.send()
    }

    /// A tab whose table is not among the new ones shows the first of them.
    private func show(_ opened: [OpenedSource], askedBy asking: TabModel?) {
        let oldViews = sessions.map { (session: $0, view: $0.rememberedView()) }
        for session in sessions { session.tab?.recordView() }
        notices.withdraw(.opening)
        let inherited = tables.map { (name: $0.name, parts: $0.savedParts) }
        startAfresh(with: opened[0].source)
        for next in opened
        where next.run != nil
            || sessions.contains(where: { $0.openTable.name == next.source.summary.table })
        {
            let parts = inherited.first { $0.name == next.source.summary.table }?.parts ?? []
            table(for: next.source).start(
                with: next.run ?? StepRun(parts + [StepRun.Part(next.source)]))
        }
        for (session, oldView) in oldViews {
            let same = opened.first { $0.source.summary.table == session.openTable.name }
            let next = same ?? opened[0]
            let keepsView = same != nil && session.tab !== asking
            let table = table(for: next.source)
            guard next.run == nil else {
                session.tab?.show(
                    table, of: self,
                    in: session.state.following(from: session.table, to: table.table),
                    takesFocus: false)
                continue
            }
            let shown = session.tab?.show(table, of: self, in: keepsView ? oldView : next.view)
            shown?.wording.explainOpening(next)
        }
    }
}
