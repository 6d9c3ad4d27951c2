import Records
import RowKitGtk
import Translation

/// The ways in which a window comes to show a document.
extension WindowController {
    func open(
        _ location: FileLocation, options: ReadOptions = ReadOptions(),
        start: StartingPoint = StartingPoint(), onFailure: @escaping (any Error) -> Void = { _ in }
    ) {
        file = location
        loader.load { [remembers = settings.usesState] in
            var hurried = options
            hurried.isHurried = true
            // Columns on the command line mean the same table every time.
            var opening = try Opening(
                location, options: hurried, remembers: remembers,
                remembersTable: start.query == QueryRequest() && options.types.isEmpty)
            try opening.follow(start)
            return opening
        } then: { [weak self] result in
            guard let self, !window.isDestroyed else { return }
            do {
                let opening = try result.get()
                opening.zoom.map(zoom.set)
                show(opening, atRow: start.row, takesFocus: true)
                if settings.usesState, !settings.isReadOnly {
                    recovery.look(forEditsTo: opening.document)
                }
            } catch {
                var options = options
                options.rollsBack =
                    error as? RecordsError == .interruptedWrite && !settings.isReadOnly
                let retry = MessageBar.Step(
                    options.rollsBack ? tr("Roll Back and Open") : tr("Try Again")
                ) { [weak self] in
                    self?.open(location, options: options, start: start)
                }
                let other = MessageBar.Step(tr("Open Another File…"), closes: false) {
                    [weak self] in self?.choose(.open)
                }
                let isHopeless =
                    if case .unsupported? = error as? RecordsError { true } else { false }
                showWelcome()
                notices.show(
                    tr("Cannot open “%s”. %s.", location.title, error), as: .error,
                    steps: isHopeless ? [other] : [retry, other])
                onFailure(error)
            }
        }
        if loader.isBusy { show(page: StatusPage(tr("Opening “%s”", location.title), icon: nil)) }
    }

    /// Reads the file again, or another way, once the edits are saved or let go of.
    func reopen(with options: ReadOptions? = nil) {
        leaveEdits { [weak self] in self?.reread(with: options) }
    }

    /// Shows the table as it was the first time.
    func resetView() {
        leaveEdits { [weak self] in self?.reread(in: ViewState()) }
    }

    /// Any edits go.
    func reread(with chosen: ReadOptions? = nil) {
        screen.map { reread(in: $0.viewState(readWith: chosen ?? $0.file.document.options)) }
    }

    func showTable(_ name: String) {
        leaveEdits { [weak self] in
            guard let self, let screen else { return }
            let (document, version) = (screen.file.document, screen.file.version)
            var options = screen.viewState.reading
            options.table = name
            replace(screen) {
                [
                    options, remembers = settings.usesState, mode = screen.browser.mode,
                    pane = screen.wantsPane
                ] in
                var opening =
                    try version.stamp == nil
                    ? Opening(document: document.reopened(with: options))
                    : Opening(version.location, options: options, remembers: remembers)
                if opening.state.mode == nil {
                    (opening.state.mode, opening.state.showsPane) = (mode, pane)
                }
                return (opening, ())
            }
        }
    }

    func restore(_ entry: JournalEntry, from journal: Journal) {
        guard screen?.exporter.isWriting != true else {
            return screen?.exporter.confirmLeaving { [weak self] in
                self?.restore(entry, from: journal)
            } ?? ()
        }
        screen?.keeping.confirmReplacing { [weak self] in
            guard let self, let screen else { return }
            recovery.withdraw()
            replace(screen) { [document = screen.file.document, state = screen.viewState] in
                let (next, command) = try entry.restore(
                    over: document.location == .untitled
                        ? document : document.reopened(with: document.options))
                var opening = Opening(document: next, state: state.fitted(to: next.status.columns))
                opening.state.cursor = nil
                return (opening, command)
            } then: { next, command in
                next.keeping.journal.adopt(journal)
                next.editing.queue.perform(at: next.browser.place()) { _ in command }
            }
        }
    }

    private func reread(in state: ViewState) {
        guard let screen, !window.isDestroyed else { return }
        let (document, version) = (screen.file.document, screen.file.version)
        var options = state.reading
        (options.table, options.isHurried) = (document.options.table, document.options.isHurried)
        replace(screen) { [options] in
            let next =
                try version.stamp == nil
                ? document.reopened(with: options)
                : Document(opening: version.location, options: options)
            return (Opening(next, keeping: state), ())
        }
    }

    /// If that fails, all stays as it was.
    private func replace<Extra: Sendable>(
        _ old: DocumentScreen, _ open: @escaping @Sendable () throws -> (Opening, Extra),
        then: @escaping (DocumentScreen, Extra) -> Void = { _, _ in }
    ) {
        let (hadFocus, typing) = (old.view.holdsFocus, old.querying.searchBar.typing)
        // An edit made now would go with the old screen.
        (old.view.isEnabled, actions.isWaiting, actions.screen) = (false, true, nil)
        loader.load(open) { [weak self] result in
            guard let self, !window.isDestroyed else { return }
            do {
                let (opening, extra) = try result.get()
                old.keeping.journal.discard()
                let next = show(opening, takesFocus: hadFocus)
                if let typing, opening.document.format.table == old.file.document.format.table {
                    next.querying.openSearch(takesFocus: false)
                    next.querying.searchBar.resume(typing)
                }
                then(next, extra)
            } catch {
                old.view.isEnabled = true
                if hadFocus { old.table.focus() }
                typing.map(old.querying.searchBar.resume)
                old.messages.show(
                    tr("The file could not be read again. %s.", error), as: .error,
                    steps: [MessageBar.Step(tr("Reload")) { [weak self] in self?.reopen() }])
                showDetails()
            }
        }
        if loader.isBusy { old.statusBar.position.text = tr("Opening…") }
    }

    @discardableResult
    private func show(_ opening: Opening, atRow row: Int? = nil, takesFocus: Bool) -> DocumentScreen
    {
        let next = DocumentScreen(
            OpenDocument(opening.document, isReadOnly: settings.isReadOnly),
            mode: opening.state.mode)
        show(next)
        if takesFocus { next.table.focus() }
        next.start(in: opening.state, atRow: row)
        if opening.usesStoredFormat {
            next.editing.toast.show(
                tr("Read in the format that you chose before"), button: tr("Detect Again")
            ) { [weak self] in
                var options = ReadOptions()
                options.types = self?.screen?.file.document.options.types ?? []
                self?.reopen(with: options)
            }
        }
        return next
    }
}
