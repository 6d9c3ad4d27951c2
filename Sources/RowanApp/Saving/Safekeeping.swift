import Records
import RowKitGtk
import Translation

/// Wires together what keeps a document's edits from being lost: saving, the journal, and the watch on
/// its file.
@MainActor
final class Safekeeping {
    let saver: Saver
    let journal: JournalKeeper
    let reloader: Reloader
    /// Whether the user is in the middle of something that would go with the screen.
    var isScreenInUse: () -> Bool = { false }
    /// Called when the file should be read again, and any edits may go.
    var onReload: () -> Void = {}
    var onChange: () -> Void = {}
    private let file: OpenDocument
    private let feedback: Feedback
    private let watcher: FileWatcher
    private var awaitsNewScreen: RepeatingTimer?
    private weak var question: Widget?

    init(file: OpenDocument, editing: EditingSession, queries: QueryKeeper, feedback: Feedback) {
        (self.file, self.feedback) = (file, feedback)
        saver = Saver(file: file, editing: editing, feedback: feedback)
        journal = JournalKeeper(file: file, feedback: feedback)
        watcher = FileWatcher(file)
        reloader = Reloader(file: file, queries: queries, statusBar: feedback.statusBar)
        journal.onSave = { [weak saver] in saver?.save() }
        saver.onReload = { [weak self] in self?.onReload() }
        saver.onChange = { [weak self] in self?.didChange() }
        saver.onStale = { [weak self] in
            self?.reloader.reload { isDone in
                if !isDone, self?.file.history.hasUnsavedChanges == false {
                    self?.askForNewScreen()
                }
            }
        }
        saver.catchUp = { [weak reloader] in reloader?.reload(then: $0) }
        reloader.isFree = { [weak saver] renumbers in
            saver?.isSaving == false && editing.cells.editor == nil && !editing.queue.isBusy
                && !feedback.offers.isDestroyed && !feedback.offers.isPointerHeld
                && !(renumbers && feedback.offers.isBehindDialog)
        }
        watcher.isReady = { [weak reloader] in
            reloader?.isRested == true && reloader?.isFree(false) == true && !file.status.isLoading
                && !queries.isBusy
        }
        watcher.onChange = { [weak self] in self?.fileDidChange(isGone: $0) }
    }

    /// Call it after every edit.
    func didChange() {
        if !file.history.hasUnsavedChanges { watcher.forgetReport() }
        journal.update()
        onChange()
    }

    /// Calls `action` once the edits are saved or the user has let them go. If the user cancels, or the
    /// save fails, it is not called.
    func confirmLeaving(
        name: String, then action: @escaping () -> Void, onCancel: @escaping () -> Void = {}
    ) {
        saver.settle { [weak self] in
            guard let self, question?.isDestroyed != false else { return }
            guard file.history.hasUnsavedChanges else { return action() }
            question = Question.ask(
                tr("Save the Changes to “%s”?", name),
                detail: tr("Changes that are not saved will be lost."), over: feedback.offers,
                answers: [
                    Question.Answer(tr("_Discard"), style: "destructive-action", perform: action),
                    Question.Answer(tr("_Save"), style: "suggested-action") { [weak self] in
                        onCancel()
                        self?.saver.save(then: action)
                    },
                ], onCancel: onCancel)
        }
    }

    /// Calls `action` if there are no edits, or the user lets them go for those of a journal.
    func confirmReplacing(then action: @escaping () -> Void) {
        saver.settle { [weak self] in
            guard let self, question?.isDestroyed != false else { return }
            guard file.history.hasUnsavedChanges else { return action() }
            question = Question.ask(
                tr("Restore the Earlier Changes?"),
                detail: tr("The changes that you have made since opening the file will be lost."),
                over: feedback.offers,
                answers: [
                    Question.Answer(tr("_Restore"), style: "destructive-action", perform: action)
                ]
            )
        }
    }

    private func fileDidChange(isGone: Bool) {
        guard !isGone else { return offerToResolveConflict() }
        // The offer stands until the user takes it up.
        guard feedback.offers.message == nil || !file.history.hasUnsavedChanges else {
            return offerToResolveConflict()
        }
        reloader.reload { [weak self] isDone in
            if isDone { self?.awaitsNewScreen = nil } else { self?.askForNewScreen() }
        }
    }

    private func askForNewScreen() {
        if file.history.hasUnsavedChanges {
            awaitsNewScreen = nil
            offerToResolveConflict()
        } else if reloader.isFree(true), !feedback.offers.isUnderGrab, !isScreenInUse() {
            awaitsNewScreen = nil
            onReload()
        } else if awaitsNewScreen == nil {
            awaitsNewScreen = RepeatingTimer(every: 200) { [weak self] in self?.askForNewScreen() }
        }
    }

    private func offerToResolveConflict() {
        // Each rating has a file of its own, so other changes in the folder are not in its way.
        if file.document.format.kind != .photos { saver.offerToResolveConflict() }
    }
}
