import Records
import RowKitGtk
import Translation

/// Saves a document in the background, and offers a way on when that fails.
@MainActor
final class Saver {
    private static let activity = tr("Saving")
    private static let failure = tr("Nothing was saved")

    /// Called when the user lets the edits go, to see the file as it is.
    var onReload: () -> Void = {}
    /// Called when a save has left more in the file than the table shows.
    var onStale: () -> Void = {}
    /// Called whenever a save starts or ends.
    var onChange: () -> Void = {}
    /// Asked before the file itself is written. It calls its argument to go on.
    var confirm: (@escaping () -> Void) -> Void = { $0() }
    /// Asked to take up what another program has appended, or to count the rest. It answers whether it could.
    var catchUp: (@escaping (Bool) -> Void) -> Void = { $0(false) }
    private(set) var isSaving = false
    private let file: OpenDocument
    private let editing: EditingSession
    private let feedback: Feedback
    private var job: Job?
    private var chooser: FileChooser?
    private var catchUps = 0
    private var whenDone: [() -> Void] = []

    init(file: OpenDocument, editing: EditingSession, feedback: Feedback) {
        (self.file, self.editing, self.feedback) = (file, editing, feedback)
    }

    /// `then` is called only if all has been saved.
    func save(then: @escaping () -> Void = {}) {
        settle { [self] in
            guard file.version.stamp != nil else {
                return file.isReadOnly ? then() : saveAs(then: then)
            }
            guard
                file.history.hasUnsavedChanges
                    || FileStamp(of: file.version.location) == nil && !file.isReadOnly
            else { return then() }
            confirm { [self] in
                start(request(to: file.version.location, expecting: file.version.stamp), then: then)
            }
        }
    }

    func saveAs(then: @escaping () -> Void = {}) {
        settle { [self] in
            guard chooser == nil else { return }
            guard file.document.abilities.canSaveElsewhere else {
                return feedback.messages.show(
                    tr("Ratings are saved beside their photos, and nowhere else."), as: .note)
            }
            let (location, hasFile) = (file.version.location, file.version.stamp != nil)
            let name =
                hasFile
                ? location.name
                : "\(FileLocation.untitled.title).\(file.document.format.kind.rawValue)"
            chooser = FileChooser(
                .save(name: name, title: tr("Save As")), over: feedback.messages,
                folder: hasFile ? location.folder : nil
            ) { [weak self] files in
                guard let self else { return }
                chooser = nil
                guard let chosen = files.first else { return }
                let request = request(to: chosen, expecting: nil)
                let start = { self.settle { self.start(request, then: then) } }
                let save = { request.isInPlace ? self.confirm(start) : start() }
                guard let format = file.document.format.kind.otherFormat(suggestedBy: chosen.name)
                else { return save() }
                feedback.messages.show(
                    tr(
                        "Nothing was saved. Save As keeps the file's format, and this name is for %s. To convert, use Export.",
                        format),
                    as: .warning, steps: [MessageBar.Step(tr("Save Anyway"), perform: save)])
            }
        }
    }

    /// Calls `action` when no edit and no save is under way.
    func settle(then action: @escaping () -> Void) {
        editing.settle { [weak self] in
            guard let self else { return }
            if isSaving { whenDone.append(action) } else { action() }
        }
    }

    var isChoosingFile: Bool { chooser != nil }

    /// For when another program has changed the file under unsaved edits.
    func offerToResolveConflict() {
        let isGone = FileStamp(of: file.version.location) == nil
        let overwrite = MessageBar.Step(isGone ? tr("Save Again") : tr("Overwrite")) {
            [weak self] in
            self?.settle {
                guard let self else { return }
                self.start(self.request(to: self.file.version.location, expecting: nil)) {}
            }
        }
        let copy = MessageBar.Step(tr("Save a Copy…")) { [weak self] in self?.saveAs() }
        let reload = MessageBar.Step(tr("Discard Changes and Reload")) { [weak self] in
            self?.onReload()
        }
        feedback.offers.show(
            isGone
                ? tr("The file was deleted or moved by another program.")
                : tr("Another program changed the file, and you have unsaved changes."),
            as: .warning,
            steps: file.isReadOnly
                ? [copy] : isGone ? [overwrite, copy] : [reload, overwrite, copy])
    }

    private func request(to location: FileLocation, expecting stamp: FileStamp?) -> SaveRequest {
        let isInPlace = file.version.stamp != nil && location.isSameFile(as: file.version.location)
        var request = SaveRequest(to: location, isInPlace: isInPlace, expecting: stamp)
        request.convertsToUTF8 = file.version.isConvertedToUTF8
        return request
    }

    private func start(_ request: SaveRequest, then: @escaping () -> Void) {
        guard !(file.isReadOnly && request.isInPlace) else {
            return feedback.messages.show(
                tr("The file was opened with --read-only. Choose another name."), as: .error)
        }
        guard file.status.phase != .stopped(.cancelled) else {
            return catchUp { [weak self] isDone in
                guard let self else { return }
                guard isDone else { return offerToResolveConflict() }
                settle { self.start(request, then: then) }
            }
        }
        isSaving = true
        feedback.withdraw(Self.failure)
        onChange()
        let (document, history, statusBar) = (file.document, file.history, feedback.statusBar)
        // Stopping only asks the save to stop: it may be past the point where it can.
        job = Job(
            work: {
                try document.save(history.current, since: history.saved, request, progress: $0)
            },
            onProgress: { [weak self] in
                statusBar.showProgress(Self.activity, fraction: $0, yieldsToEscape: false) {
                    self?.job?.cancel()
                }
            },
            onEnd: { [weak self] result in
                guard let self else { return }
                job = nil
                statusBar.hideProgress(Self.activity)
                do {
                    didSave(history.current, request, receipt: try result.get(), then: then)
                } catch {
                    explain(error, of: request, then: then)
                    end()
                }
            })
    }

    private func didSave(
        _ edits: Edits, _ request: SaveRequest, receipt: SaveReceipt, then: @escaping () -> Void
    ) {
        editing.queue.noteSave(of: edits, receipt: receipt) { [weak self] in
            guard let self else { return }
            file.version.didSave(request, receipt: receipt)
            catchUps = 0
            feedback.offers.isVisible = false
            feedback.statusBar.position.text = tr("Saved")
            if !receipt.warnings.isEmpty {
                feedback.messages.show(receipt.warnings.joined(separator: ". ") + ".", as: .warning)
            }
            end()
            guard !file.history.hasUnsavedChanges else { return }
            then()
            if receipt.needsReopening { onStale() }
        }
    }

    /// A program that writes faster than the file can be saved would keep this going for ever.
    private func saveAfterCatchingUp(_ failed: SaveRequest, then: @escaping () -> Void) {
        catchUps += 1
        guard catchUps <= 5, failed.isInPlace, FileStamp(of: failed.destination) != nil else {
            catchUps = 0
            return offerToResolveConflict()
        }
        catchUp { [weak self] isDone in
            guard let self else { return }
            guard isDone else { return offerToResolveConflict() }
            settle { [self] in
                // A second Save may have been asked for while the first was catching up.
                guard file.history.hasUnsavedChanges else { return then() }
                var request = request(to: failed.destination, expecting: file.version.stamp)
                (request.consents, request.convertsToUTF8) = (
                    failed.consents, failed.convertsToUTF8
                )
                start(request, then: then)
            }
        }
    }

    private func end() {
        let actions = whenDone
        (isSaving, whenDone) = (false, [])
        onChange()
        for action in actions { settle(then: action) }
    }

    private func explain(_ error: any Error, of request: SaveRequest, then: @escaping () -> Void) {
        func retry(_ title: String, _ adjust: @escaping (inout SaveRequest) -> Void)
            -> MessageBar.Step
        {
            MessageBar.Step(title) { [weak self] in
                var request = request
                adjust(&request)
                self?.settle { self?.start(request, then: then) }
            }
        }
        var steps =
            file.document.abilities.canSaveElsewhere
            ? [MessageBar.Step(tr("Save As…")) { [weak self] in self?.saveAs(then: then) }] : []
        switch error as? RecordsError {
        case .cancelled: return
        case .unknownOutcome:
            let reload = MessageBar.Step(tr("Discard Changes and Reload")) { [weak self] in
                self?.onReload()
            }
            return feedback.messages.show("\(error).", as: .error, steps: steps + [reload])
        case .changedOnDisk: return saveAfterCatchingUp(request, then: then)
        case .unencodable: steps = [retry(tr("Save as UTF-8")) { $0.convertsToUTF8 = true }]
        case .sideEffect(let effect, _):
            steps.insert(retry(tr("Save Anyway")) { $0.consents.insert(effect) }, at: 0)
        default: break
        }
        feedback.messages.show("\(Self.failure). \(error).", as: .error, steps: steps)
    }
}

extension FormatSummary.Kind {
    /// The format that a name's extension stands for, unless that is this one.
    fileprivate func otherFormat(suggestedBy name: String) -> String? {
        let formats: [(name: String, kinds: [Self], extensions: [Substring])] = [
            (tr("delimited text"), [.csv, .tsv], ["csv", "tsv"]),
            ("JSON", [.json, .jsonl], ["json", "jsonl", "ndjson"]),
            (tr("a database"), [.sqlite], ["sqlite", "db"]),
            (tr("a workbook"), [], ["xlsx", "xls", "ods"]), (tr("Markdown"), [], ["md"]),
        ]
        let ending = name.lowercased().split(separator: ".").dropFirst().last ?? ""
        return formats.first { $0.extensions.contains(ending) && !$0.kinds.contains(self) }?.name
    }
}
