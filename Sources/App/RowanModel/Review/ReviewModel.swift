import RowanEdits
import RowanSteps
import Translation

/// The changes that a save would make to a session's table, each of which can be taken back.
@MainActor
package final class ReviewModel {
    package let changed: Event<Void> = Event()

    private let session: TableSession
    private var changes: PendingChanges?
    /// Why there is no list of the changes, if the last attempt at one failed.
    private var failure: (any Error)?
    private var listing: Job?

    package init(session: TableSession) {
        self.session = session
        session.cells.finish()
        session.openTable.edited.observe(by: self) { review, _ in review.list() }
        session.cellsChanged.observe(by: self) { $0.changed.send() }
        list()
    }

    package var count: Int { changes?.count ?? 0 }

    /// What stands in place of an empty list.
    package var emptyMessage: String { failure == nil ? tr("No Unsaved Changes") : summary }

    /// The count, and the other tables that a save would write too.
    package var summary: String {
        if let failure { return tr("The changes could not be listed. %s", failure) }
        let own = trn("%s unsaved change", "%s unsaved changes", count: count, count.grouped)
        let others = session.document.tables.filter {
            $0 !== session.openTable && $0.history.hasUnsavedChanges
        }
        return others.isEmpty
            ? own
            : tr("%s here, and more in %s", own, others.compactMap(\.name).joined(separator: ", "))
    }

    package func wording(at index: Int) -> ChangeWording? {
        guard let changes, changes.indices.contains(index) else { return nil }
        return ChangeWording(changes[index], in: changes, stored: session.openTable.storedField)
    }

    /// Does nothing while the list is out of date.
    package func revert(at index: Int) {
        guard !listing.isRunning, !session.openTable.edits.isBusy, let changes,
            changes.indices.contains(index)
        else { return }
        session.editor.edit(
            at: { EditPlace() }, { _, _ in (try changes.reverting(changes[index]), nil) })
    }

    private func list() {
        listing = Job { [table = session.table, saved = session.openTable.history.saved] _ in
            PendingChanges(of: table, since: saved)
        } onEnd: { [weak self] result in
            self?.show(result)
        }
    }

    func show(_ result: Result<PendingChanges, any Error>) {
        do {
            changes = try result.get()
            failure = nil
        } catch {
            changes = nil
            failure = error
        }
        changed.send()
    }
}
