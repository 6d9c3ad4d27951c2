import Documents
import RowanExecution
import RowanFiles
import RowanFormatKit
import RowanSupport
import Translation

/// The ways in which a tab comes to show a table.
@MainActor
package final class TabOpener {
    private unowned let tab: TabModel
    /// The opening of a file, or of another of its tables.
    var opening: Job?
    /// The table that the user has chosen, until it is shown or that is given up.
    var wantedTable: String? { didSet { tab.changed.send() } }
    var wantedColumn: (table: String, column: String)?

    init(tab: TabModel) { self.tab = tab }

    /// Stops opening a file, a table or a new version of one.
    package func stopWaiting() {
        tab.subject.model?.stop()
        let job = opening
        opening = nil
        guard let document = tab.session?.document else {
            if job != nil { tab.showWelcome() }
            return
        }
        document.stopReplacing()
        wantedTable = nil
    }

    /// Reads the file again, or in another way, once the edits are saved or let go of.
    package func reopen(with options: ReadOptions? = nil) {
        guard tab.session?.document.recipe.canRunAgain != true else {
            return tab.session?.document.recipe.runAgain(readingWith: options) ?? ()
        }
        tab.closer.confirmLeavingEdits { [weak self] in
            guard let self, let session = tab.session else { return }
            session.document.reread(for: tab, in: session.rememberedView(readWith: options))
        }
    }

    /// Shows the table as it was the first time.
    package func resetView() {
        guard tab.session?.document.isWorkingCopy != true else {
            return tab.session?.change { $0 = ViewState(mode: .table) } ?? ()
        }
        tab.closer.confirmLeavingEdits { [weak self] in
            guard let self else { return }
            tab.session?.document.reread(for: tab, in: RememberedView())
        }
    }

    /// Shows another table of the file. Its edits stay pending if the format can save several tables at once.
    package func showTable(named name: String) {
        guard let session = tab.session, name != tab.details.selectedTable else { return }
        let document = session.document
        guard session.openTable.source.savesTogether(withTable: name) else {
            // The list goes back to the table on show while the user is being asked.
            tab.changed.send()
            return tab.closer.confirmLeavingEdits { [weak self] in
                guard let self, let open = tableOpener(for: name) else { return }
                wantedTable = name
                document.replaceTables(for: tab) { [try open()] }
            }
        }
        guard !leaveToPivots(for: name) else { return tab.changed.send() }
        opening = nil
        wantedTable = name
        document.settle { [weak self] in
            if self?.wantedTable == name { self?.switchToTable(named: name) }
        }
    }

    /// Shows a table with the cursor in one of its columns.
    package func showColumn(named column: String, ofTable name: String) {
        wantedColumn = (name, column)
        showTable(named: name)
        goToWantedColumn()
    }

    func goToWantedColumn() {
        guard let wanted = wantedColumn, let session = tab.session,
            session.openTable.name == wanted.table
        else {
            return
        }
        wantedColumn = nil
        session.table.columns.firstIndex { $0.name == wanted.column }.map {
            session.navigator.go(toColumn: session.table.columnIDs[$0])
        }
    }

    /// In a file with only one, it goes through the window's tabs.
    package func stepThroughTables(by distance: Int) {
        guard tab.details.tableEntries.count > 1 else {
            return tab.window?.stepThroughTabs(by: distance) ?? ()
        }
        let names = tab.details.tableEntries.map(\.id)
        guard let index = names.firstIndex(where: { $0 == tab.details.selectedTable }),
            names.indices.contains(index + distance)
        else { return }
        showTable(named: names[index + distance])
    }

    package func open(
        _ location: FileLocation, options: ReadOptions = ReadOptions(),
        start: StartingPoint = StartingPoint(),
        onFailure: @escaping (any Error) -> Void = { _ in }, onSuccess: @escaping () -> Void = {}
    ) {
        let location = location.hidingSecrets
        tab.file = location
        guard !Recipe.isNamed(by: location) else {
            return tab.recipes.open(location, onFailure: onFailure)
        }
        opening = Job(.interactive) {
            [store = tab.workspace.viewStore, formats = tab.workspace.settings.formats] progress in
            var options = options
            options.opensFirstLongArray = true
            // Columns that are named on the command line must mean the same table every time.
            var opened = try OpenedSource(
                location, options: options, formats: formats, store: store,
                remembersTable: start.query == PlanRequest() && options.types.isEmpty)
            try opened.follow(start, progress: progress)
            return opened
        } onEnd: { [weak self] result in
            do {
                self?.didOpen(try result.get(), atRow: start.row)
                onSuccess()
            } catch {
                self?.explain(error, opening: location, options: options, start: start)
                onFailure(error)
            }
        }
        opening?.waitBriefly(milliseconds: TabModel.openingPatience)
        if opening.isRunning { tab.show(.opening(title: tr("Opening “%s”", location.title))) }
    }

    private func didOpen(_ opened: OpenedSource, atRow row: Int?) {
        if let percent = opened.zoom { tab.zoom = TextZoom(percent: percent) }
        let shared =
            opened.source.options.files.paths != nil
            ? nil : tab.workspace.tab(showing: opened.source.location)?.session?.document
        let document = shared ?? OpenDocument(opened.source, in: tab.workspace)
        let session = tab.show(
            document.table(for: opened.source), of: document, in: opened.view, atRow: row,
            takesFocus: true)
        guard shared == nil else { return }
        session.wording.explainOpening(opened)
        tab.connector.introduceServer()
        if tab.workspace.settings.usesState, !document.isReadOnly || document.isLocked {
            document.recovery.lookForEdits()
        }
    }

    private func explain(
        _ error: any Error, opening location: FileLocation, options: ReadOptions,
        start: StartingPoint
    ) {
        var options = options
        var actions = [
            Notice.Action(tr("Open Another File…"), withdraws: false) { $0.askToOpen(.open) }
        ]
        switch error as? DataError {
        case .unsupported: break
        case .unreadableFile(let path, _):
            options.files.leftOut.append(path)
            actions.insert(
                Notice.Action(tr("Leave It Out")) { [options] in
                    $0.opener.open(location, options: options, start: start)
                }, at: 0)
        case .notText:
            let wide = FormatSetting.encodings.filter { $0.value.hasPrefix("UTF-16") }
            let readings = wide.map { title, name in
                var chosen = options
                chosen.encoding = name
                return Notice.Action(tr("Read as %s", title)) { [chosen] in
                    $0.opener.open(location, options: chosen, start: start)
                }
            }
            actions = readings + actions
        case .passwordNeeded(let reason):
            let logIn = Notice.Action(tr("Enter a Password…"), withdraws: false) {
                $0.connector.askForPassword(
                    to: location, because: reason, options: options, start: start)
            }
            actions = [logIn]
            // The window may not be on the screen yet.
            Task { [weak self] in (self?.tab).map(logIn.perform) }
        case _ where location.address != nil:
            actions = [
                Notice.Action(tr("Retry")) { [options] in
                    $0.opener.open(location, options: options, start: start)
                },
                Notice.Action(tr("Change the Address…"), withdraws: false) {
                    $0.connector.askToConnect(suggesting: location.description)
                },
            ]
        case let reason:
            if case .interruptedWrite = reason {
                options.rollsBack = !tab.workspace.settings.isReadOnly
            }
            let retry = Notice.Action(
                options.rollsBack ? tr("Roll Back and Open") : tr("Try Again")
            ) { [options] in
                $0.opener.open(location, options: options, start: start)
            }
            actions.insert(retry, at: 0)
        }
        tab.showWelcome()
        tab.notices.post(
            .opening, tr("Cannot open “%s”. %s.", location.title, error), as: .error,
            actions: actions)
    }

    /// A pivot follows the table of its tab, so that tab keeps it, and other tables go to another. Returns whether this one did.
    private func leaveToPivots(for name: String) -> Bool {
        guard let document = tab.session?.document, let window = tab.window else { return false }
        let hasPivots = !tab.offshoots.pivotTabs.isEmpty
        let others = window.tabs.filter {
            $0 !== tab && $0.session?.document === document && $0.session?.openTable.name == name
        }
        if let other = others.first(where: { !$0.offshoots.pivotTabs.isEmpty })
            ?? (hasPivots ? others.first : nil)
        {
            window.select(other)
            return true
        }
        guard hasPivots else { return false }
        withTable(named: name) { [weak tab] table, opened in
            tab?.offshoots.addDerivedTab(
                name, showing: table, of: document,
                in: opened?.view.state(in: table.savedTable) ?? document.viewState(of: table))
        }
        return true
    }

    private func switchToTable(named name: String) {
        guard let document = tab.session?.document else { return }
        withTable(named: name) { [weak self] table, opened in
            guard let self else { return }
            guard table !== tab.session?.openTable else {
                wantedTable = nil
                return
            }
            let state = opened?.view.state(in: table.savedTable) ?? document.viewState(of: table)
            let session = tab.show(table, of: document, in: state, takesFocus: false)
            opened.map(session.wording.explainOpening)
        }
    }

    /// Gives `use` another table of the document, and how that was opened if it was not open already.
    func withTable(named name: String, _ use: @escaping (OpenTable, OpenedSource?) throws -> Void) {
        guard let document = tab.session?.document, let open = tableOpener(for: name) else {
            return
        }
        if let table = document.table(named: name) {
            return explainingFailure { try use(table, nil) }
        }
        opening = tab.tasks.start(tr("Opening"), priority: .interactive) { _ in
            try open()
        } onEnd: { [weak self, stamp = document.version.stamp] result in
            // A save from another tab may have changed the table after it was read.
            guard !document.saver.isSaving, document.version.stamp == stamp else {
                return document.settle { [weak self] in self?.withTable(named: name, use) }
            }
            self?.explainingFailure {
                let opened = try result.get()
                try use(document.table(for: opened.source), opened)
            }
        }
        opening?.waitBriefly(milliseconds: TabModel.openingPatience)
        tab.changed.send()
    }

    /// Runs the last step of opening a table, and tells the user if that throws.
    func explainingFailure(_ attempt: () throws -> Void) {
        do { try attempt() } catch {
            let retry =
                wantedTable.flatMap { name in
                    tab.file?.address.map { _ in
                        [Notice.Action(tr("Retry")) { $0.opener.showTable(named: name) }]
                    }
                } ?? []
            wantedTable = nil
            tab.notices.report(
                error, as: .opening, tr("The table could not be opened"), actions: retry)
        }
        tab.changed.send()
    }

    /// Returns the work that opens another table, to be shown like this one unless it has a view of its own.
    private func tableOpener(for name: String) -> (@Sendable () throws -> OpenedSource)? {
        guard let session = tab.session else { return nil }
        var options = session.rememberedView().reading
        options.table = name
        // Where this table starts and ends says nothing of another.
        options.skippedLines = nil
        options.footerLines = nil
        return {
            [
                options, source = session.openTable.source, version = session.document.version,
                store = tab.workspace.viewStore, state = session.state
            ] in
            // A table that is saved with the others has to start from the same bytes as they do.
            let original =
                source.savesFromOriginal && source.savesTogether(withTable: name) ? source : nil
            var opened =
                try version.stamp == nil
                ? OpenedSource(source: source.reopened(with: options))
                : OpenedSource(
                    version.location, options: options, formats: source.formats, store: store,
                    sharingOriginalWith: original)
            if opened.view.state.mode == nil {
                opened.view.state.mode = state.mode
                opened.view.state.showsPane = state.showsPane
            }
            return opened
        }
    }
}
