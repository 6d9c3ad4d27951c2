import Dispatch
import Records
import Translation

/// Offers back the edits that a crash left in a file's journal.
@MainActor
final class Recovery {
    let bar = MessageBar()
    /// Called when the user wants the edits, with the journal that holds them.
    var onRestore: (Journal, JournalEntry) -> Void = { _, _ in }
    private var searchCount = 0
    /// The journal whose edits are on offer.
    private var offered: Journal?

    func look(forEditsTo document: Document) {
        withdraw()
        guard document.stamp != nil || document.location == .untitled else { return }
        let (location, search) = (document.location, searchCount)
        DispatchQueue.global(qos: .utility).async { [weak self] in
            guard let (journal, entry) = Journal.abandoned(for: location) else { return }
            Task { @MainActor in
                guard let self, self.searchCount == search, !self.bar.isDestroyed else { return }
                self.offer(journal, entry, fits: entry.fits(document))
            }
        }
    }

    func withdraw() {
        searchCount += 1
        (bar.isVisible, offered) = (false, nil)
    }

    /// A save changes the file, after which the edits on offer can no longer be laid over it.
    func confirmSaving(then save: @escaping () -> Void) {
        guard let offered, bar.message != nil else { return save() }
        let answer = Question.Answer(tr("_Save"), style: "destructive-action") { [weak self] in
            offered.remove()
            self?.withdraw()
            save()
        }
        Question.ask(
            tr("Save, and Lose the Earlier Changes?"),
            detail:
                tr(
                    "Rowan closed with unsaved changes to this file. After this save they cannot be restored."
                ),
            over: bar, answers: [answer])
    }

    private func offer(_ journal: Journal, _ entry: JournalEntry, fits: Bool) {
        let discard = MessageBar.Step(tr("Discard")) { journal.remove() }
        guard fits else {
            return bar.show(
                tr(
                    "Rowan closed with unsaved changes to this file. The file has changed since, so they cannot be restored."
                ),
                as: .warning, steps: [discard])
        }
        offered = journal
        let restore = MessageBar.Step(tr("Restore"), closes: false) { [weak self] in
            self?.onRestore(journal, entry)
        }
        bar.show(
            tr("Rowan closed before the changes to this table were saved."), as: .note,
            steps: [restore, discard])
    }
}
