import Documents
import RowKit
import RowanExecution
import RowanExport
import RowanFiles
import RowanFormatKit
import RowanSupport
import Translation

/// Saves all the tables of a document in the background, and offers a way on when that fails.
@MainActor
package final class Saver {
    /// A program that writes faster than the file can be saved would keep the saver trying for ever.
    private static let catchUpLimit = 5

    /// Whether the file has been written, and the tables have yet to hear of it.
    private(set) var isRecording = false

    private unowned let document: OpenDocument
    private var job: Job?
    private var catchUpCount = 0
    /// The message of the last save that wrote nothing.
    private var refusal: String?
    private var waitingActions: [() -> Void] = []

    init(document: OpenDocument) { self.document = document }

    package var isSaving: Bool { job.isRunning || isRecording }

    /// `then` is called only if everything has been saved.
    func save(from tab: TabModel, then: @escaping () -> Void = {}) {
        document.settle { [self, document] in
            guard !document.isWorkingCopy else { return tab.recipes.save(then: then) }
            let version = document.version
            guard version.stamp != nil else {
                return document.isReadOnly ? then() : saveAs(from: tab, then: then)
            }
            guard document.format.copyExtension == nil else {
                return document.hasUnsavedChanges ? saveAs(from: tab, then: then) : then()
            }
            guard document.hasUnsavedChanges || !version.location.exists && !document.isReadOnly
            else { return then() }
            document.recovery.confirmSaving(in: tab) {
                self.start(then: then) {
                    $0.request(to: version.location, expecting: document.version.stamp)
                }
            }
        }
    }

    func saveAs(from tab: TabModel, then: @escaping () -> Void = {}) {
        document.settle { [self, document] in
            guard !document.isWorkingCopy, document.format.saving != .inMembers else {
                return tab.exporter.ask()
            }
            if let obstacle = document.format.saveAsObstacle {
                return document.notices.post(.saving, obstacle + ".", as: .note)
            }
            guard let source = document.tables.first?.source else { return }
            let location = document.version.location
            let hasFile = document.version.stamp != nil
            let name = source.nameToSaveAs(from: hasFile ? location : nil)
            let question = FileQuestion(
                purpose: .save(name: name, title: tr("Save As")),
                folder: hasFile ? location.folder : nil)
            tab.host?.ask(question) { [weak self, weak tab] files in
                guard let self, let tab, let chosen = files.first else { return }
                guard let other = source.otherFormat(suggestedBy: chosen.name) else {
                    return save(to: chosen, from: tab, then: then)
                }
                let text = tr(
                    "Nothing was saved. Save As keeps the file's format, and this name is for %s. To convert, use Export.",
                    other)
                let anyway = Notice.Action(tr("Save Anyway")) { [weak self] in
                    self?.save(to: chosen, from: $0, then: then)
                }
                self.document.notices.post(.saving, text, as: .warning, actions: [anyway])
            }
        }
    }

    /// Calls `action` when the save that is under way has ended.
    func afterSaving(_ action: @escaping () -> Void) { waitingActions.append(action) }

    /// Takes back the message of a failed save once the edits that it was about are undone.
    func tableWasEdited() {
        guard !document.hasUnsavedChanges, let refusal = refusal.take(),
            document.notices[.saving]?.text == refusal
        else { return }
        document.notices.withdraw(.saving)
    }

    /// For when another program has changed the file under unsaved edits, or taken it away.
    func offerToResolveConflict() {
        let isGone = !document.version.location.exists
        let overwrite = Notice.Action(isGone ? tr("Save Again") : tr("Overwrite")) {
            [weak self] _ in
            self?.start { $0.request(to: $0.document.version.location, expecting: nil) }
        }
        let copy = Notice.Action(tr("Save a Copy…")) { $0.session?.editor.saveAs() }
        let merge =
            !document.diskMerge.isPossible
            ? []
            : [
                Notice.Action(tr("Merge"), withdraws: false) {
                    $0.session?.document.diskMerge.start(in: $0)
                }
            ]
        document.notices.post(
            .conflict,
            isGone
                ? tr("The file was deleted or moved by another program.")
                : tr("Another program changed the file, and you have unsaved changes."),
            as: .warning,
            actions: document.isReadOnly
                ? [copy]
                : isGone ? [overwrite, copy] : merge + [Self.reloadAction, overwrite, copy])
    }

    private static var reloadAction: Notice.Action {
        Notice.Action(tr("Discard Changes and Reload")) { tab in
            guard let document = tab.session?.document else { return }
            document.settle { document.reread() }
        }
    }

    private func save(
        to destination: FileLocation, from tab: TabModel, then: @escaping () -> Void
    ) {
        let save = { [weak self] in
            _ = self?.start(then: then) { $0.request(to: destination, expecting: nil) }
        }
        if request(to: destination, expecting: nil).isInPlace {
            document.recovery.confirmSaving(in: tab, then: save)
        } else {
            save()
        }
    }

    private func request(to location: FileLocation, expecting stamp: FileStamp?) -> SaveRequest {
        let version = document.version
        var request = SaveRequest(
            to: location,
            isInPlace: version.stamp != nil && location.isSameFile(as: version.location),
            expecting: stamp)
        request.convertsToUTF8 = version.isConvertedToUTF8
        request.formulas = .refuse
        request.recalculates = document.recalculates
        return request
    }

    /// The request is made once the document has settled, since an earlier save changes what to expect.
    private func start(
        then: @escaping () -> Void = {}, _ makeRequest: @escaping (Saver) -> SaveRequest
    ) {
        document.settle { [weak self] in
            if let self { write(makeRequest(self), then: then) }
        }
    }

    private func write(_ request: SaveRequest, then: @escaping () -> Void) {
        guard !(document.isReadOnly && request.isInPlace) else {
            return document.notices.post(
                .saving, tr("The file was opened with --read-only. Choose another name."),
                as: .error)
        }
        let tables = document.tables
        guard !tables.isEmpty, !document.isBeingReplaced else { return }
        let needsCounting = tables.contains {
            $0.status.phase == .stopped(.cancelled)
                && (tables.count == 1 || !$0.history.current.isEmpty)
        }
        guard !needsCounting else { return catchUp { $0.start(then: then) { _ in request } } }
        let changes = tables.map {
            TableChanges($0.source, edits: $0.history.current, since: $0.history.saved)
        }
        document.notices.withdraw(.saving)
        // A count holds a lock on the database.
        document.catalog.stop()
        for session in document.sessions { session.pane.stopCounting() }
        job = document.tasks.start(tr("Saving"), stopsOnEscape: false) { progress in
            try TableSource.save(changes, request, progress: progress)
        } onEnd: { [weak self] result in
            switch result {
            case .success(let receipts):
                self?.record(receipts, of: changes, in: tables, request: request, then: then)
            case .failure(let error):
                self?.explain(error, of: request, then: then)
                self?.end()
            }
        }
        document.changed.send()
    }

    private func record(
        _ receipts: [SaveReceipt], of changes: [TableChanges], in tables: [OpenTable],
        request: SaveRequest,
        then: @escaping () -> Void
    ) {
        isRecording = true
        catchUpCount = 0
        document.version.didSave(request, receipt: receipts[0])
        for (table, (change, receipt)) in zip(tables, zip(changes, receipts)) {
            table.fileOrder = receipt.fileOrder
            table.edits.add { history, _, _ in
                history.didSave(
                    receipt.shortfall?.saved ?? change.edits, corrections: receipt.corrections)
                return EditQueue.Outcome()
            }
        }
        document.whenEditsAreMade { [self, document] in
            isRecording = false
            for id in [Notice.ID.conflict, .journal] { document.notices.withdraw(id) }
            let warnings = receipts.flatMap(\.warnings)
            if !warnings.isEmpty {
                document.notices.post(.saving, findings: warnings)
            } else if let live = tables.flatMap({ open in
                open.history.liveColumns(in: open.table).map(open.table.shortTitle)
            }).nonEmpty {
                document.notices.post(
                    .saving,
                    tr(
                        "The file has the values of %s, and no formula. They follow edits until you close it.",
                        live.listed()),
                    as: .note)
            }
            end()
            if let shortfall = receipts[0].shortfall {
                return explain(
                    shortfall.cause, of: request,
                    outcome: shortfall.reason + ". " + tr("The rest is still to be saved."),
                    then: then)
            }
            for session in document.sessions { session.remark = tr("Saved") }
            guard !document.hasUnsavedChanges else { return }
            then()
            guard document.format.copyExtension == nil || document.sessions.isEmpty else {
                return document.showCopy(at: request.destination, warnings: warnings)
            }
            // The save has left more in the file than the tables show.
            guard receipts.contains(where: \.needsReopening), !document.sessions.isEmpty else {
                return
            }
            document.reloader.reload { [weak document] isDone in
                if !isDone, document?.hasUnsavedChanges == false {
                    document?.reloader.rereadWhenFree()
                }
            }
        }
    }

    private func end() {
        let actions = waitingActions
        waitingActions = []
        document.editsDidChange()
        for session in document.sessions { session.pane.update() }
        document.reloader.restart()
        for action in actions { action() }
    }

    /// Takes up what another program has appended, or counts the rest. If that cannot be done, the user decides.
    private func catchUp(then action: @escaping (Saver) -> Void) {
        document.reloader.reload { [weak self] isDone in
            guard let self else { return }
            if isDone { action(self) } else { offerToResolveConflict() }
        }
    }

    private func saveAfterCatchingUp(_ failed: SaveRequest, then: @escaping () -> Void) {
        catchUpCount += 1
        guard catchUpCount <= Self.catchUpLimit, failed.isInPlace, failed.destination.exists else {
            catchUpCount = 0
            return offerToResolveConflict()
        }
        catchUp { saver in
            saver.document.settle { [document = saver.document] in
                // A second Save may have been asked for while the first was catching up.
                guard document.hasUnsavedChanges else { return then() }
                var request = failed
                request.expected = document.version.stamp
                saver.write(request, then: then)
            }
        }
    }

    /// With `outcome`, part of the save has been made, and that says so.
    private func explain(
        _ error: any Error, of request: SaveRequest, outcome: String? = nil,
        then: @escaping () -> Void
    ) {
        let tabs = document.sessions.compactMap(\.tab)
        if let found = error as? FormulaFound,
            let tab = tabs.first(where: \.isSelected) ?? tabs.first
        {
            return tab.askAbout(found, as: .saving) { [weak self] handling in
                var answered = request
                answered.formulas = handling
                self?.start(then: then) { [answered] _ in answered }
            }
        }
        func retry(_ title: String, _ adjust: (inout SaveRequest) -> Void) -> Notice.Action {
            var next = request
            adjust(&next)
            return Notice.Action(title) { [weak self, next] _ in
                self?.start(then: then) { _ in next }
            }
        }
        let saveAs = Notice.Action(tr("Save As…")) { [weak self] in
            self?.saveAs(from: $0, then: then)
        }
        var actions = document.format.saveAsObstacle == nil ? [saveAs] : []
        switch error as? DataError {
        case .unknownOutcome:
            // A server is asked what became of that commit before anything is sent again.
            if request.destination.address != nil { actions = [retry(tr("Find Out")) { _ in }] }
            return document.notices.post(
                .saving, "\(error).", as: .error, actions: actions + [Self.reloadAction])
        case .connection, .passwordNeeded: actions = [retry(tr("Retry")) { _ in }]
        case .rowChanged: actions = [Self.reloadAction]
        case .changedOnDisk: return saveAfterCatchingUp(request, then: then)
        case .unencodable: actions = [retry(tr("Save as UTF-8")) { $0.convertsToUTF8 = true }]
        case .sideEffect(let effect, _):
            actions.insert(retry(tr("Save Anyway")) { $0.consents.insert(effect) }, at: 0)
        default: break
        }
        guard let outcome else {
            document.notices.report(error, as: .saving, tr("Nothing was saved"), actions: actions)
            refusal = document.notices[.saving]?.text
            return
        }
        document.notices.post(
            .saving, outcome, as: .error, actions: actions + [retry(tr("Try Again")) { _ in }])
    }
}
