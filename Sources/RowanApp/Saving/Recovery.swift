import Dispatch
import Records

/// Offers back the edits that a crash left in a file's journal.
@MainActor
final class Recovery {
    let bar = MessageBar()
    /// Called when the user wants the edits, with the journal that holds them.
    var onRestore: (Journal, JournalEntry) -> Void = { _, _ in }
    private var searchCount = 0

    func look(forEditsTo document: Document) {
        withdraw()
        guard document.stamp != nil || document.location == .untitled else { return }
        let (location, stamp, search) = (document.location, document.stamp, searchCount)
        DispatchQueue.global(qos: .utility).async { [weak self] in
            guard let (journal, entry) = Journal.abandoned(for: location) else { return }
            Task { @MainActor in
                guard let self, self.searchCount == search, !self.bar.isDestroyed else { return }
                self.offer(journal, entry, fits: entry.fits(stamp))
            }
        }
    }

    func withdraw() {
        searchCount += 1
        bar.isVisible = false
    }

    private func offer(_ journal: Journal, _ entry: JournalEntry, fits: Bool) {
        let discard = MessageBar.Step("Discard") { journal.remove() }
        guard fits else {
            return bar.show(
                "Rowan closed with unsaved changes to this file. The file has changed since, so they cannot be restored.",
                as: .warning, steps: [discard])
        }
        let restore = MessageBar.Step("Restore") { [weak self] in self?.onRestore(journal, entry) }
        bar.show(
            "Rowan closed before the changes to this table were saved.", as: .note,
            steps: [restore, discard])
    }
}
