import Documents
import RowKit
import RowanEdits
import RowanExecution
import RowanSupport
import Translation

/// Offers back the edits that a crash left in a file's journals.
@MainActor
final class Recovery {
    private typealias Abandoned = (journal: Journal, entry: JournalEntry)

    private unowned let document: OpenDocument
    private var search: Job?
    /// The journals whose edits are on offer, one for each table. Holding them keeps them locked.
    private var offered: [Abandoned] = []

    init(document: OpenDocument) { self.document = document }

    func lookForEdits() {
        guard let source = document.tables.first?.source,
            source.stamp != nil || source.location == .untitled
        else { return }
        search = Job { [folder = document.journalFolder] _ in
            let all = Journal.abandoned(for: source.location, in: folder)
            guard let newest = all.first, newest.entry.fits(source) else {
                return (journals: Array(all.prefix(1)), fit: false)
            }
            var names: Set<String?> = []
            let fitting = all.filter {
                $0.entry.fits(source) && names.insert($0.entry.table).inserted
            }
            return (
                fitting.allSatisfy { source.savesTogether(withTable: $0.entry.table) }
                    ? fitting : [newest], true
            )
        } onEnd: { [weak self] result in
            guard let found = try? result.get(), !found.journals.isEmpty else { return }
            self?.offer(found.journals, fit: found.fit)
        }
    }

    /// A save changes the file, after which the edits on offer can no longer be laid over it.
    func confirmSaving(in tab: TabModel, then save: @escaping () -> Void) {
        guard !offered.isEmpty, document.notices[.recovery] != nil else { return save() }
        let choice = Question.Choice(tr("_Save"), isDestructive: true) { [weak self] in
            self?.discard()
            save()
        }
        tab.ask(
            Question(
                title: tr("Save, and Lose the Earlier Changes?"),
                detail: tr(
                    "Rowan closed with unsaved changes to this file. After this save they cannot be restored."
                ),
                choices: [choice]))
    }

    private func offer(_ journals: [Abandoned], fit: Bool) {
        guard fit else {
            let text = tr(
                "Rowan closed with unsaved changes to this file. The file has changed since, so they cannot be restored."
            )
            let discard = Notice.Action(tr("Discard")) { _ in journals.first?.journal.remove() }
            return document.notices.post(.recovery, text, as: .warning, actions: [discard])
        }
        offered = journals
        document.notices.post(
            .recovery, tr("Rowan closed before the changes to this file were saved."), as: .note,
            actions: [
                Notice.Action(tr("Restore"), withdraws: false) { [weak self] in
                    self?.confirmRestoring(in: $0)
                },
                Notice.Action(tr("Discard")) { [weak self] _ in self?.discard() },
            ])
    }

    private func discard() {
        for (journal, _) in offered { journal.remove() }
        offered = []
        document.notices.withdraw(.recovery)
    }

    private func confirmRestoring(in tab: TabModel) {
        document.settle { [weak self, weak tab] in
            guard let self, let tab else { return }
            guard document.hasUnsavedChanges else { return restore(in: tab) }
            let choice = Question.Choice(tr("_Restore"), isDestructive: true) {
                [weak self, weak tab] in
                if let tab { self?.restore(in: tab) }
            }
            tab.ask(
                Question(
                    title: tr("Restore the Earlier Changes?"),
                    detail: tr(
                        "The changes that you have made since opening the file will be lost."),
                    choices: [choice]))
        }
    }

    private func restore(in tab: TabModel) {
        guard let session = tab.session, !offered.isEmpty else { return }
        var view = session.rememberedView()
        view.state.cursor = nil
        let restored = Locked<[(source: TableSource, command: EditCommand)]>([])
        document.replaceTables(for: tab) {
            [view, shown = session.openTable.source, entries = offered.map(\.entry)] in
            let found = try entries.map { entry in
                try entry.restore(
                    over: shown.location == .untitled ? shown : shown.reopened(with: shown.options))
            }
            restored.withLock { $0 = found }
            return found.map { source, _ in
                OpenedSource(
                    source: source,
                    view: source.summary.table == shown.summary.table ? view : RememberedView())
            }
        } then: { [weak self] in
            self?.didRestore(restored.value)
        }
    }

    private func didRestore(_ restored: [(source: TableSource, command: EditCommand)]) {
        let journals = offered.map(\.journal)
        offered = []
        document.unlock()
        document.notices.withdraw(.recovery)
        for ((source, command), journal) in zip(restored, journals) {
            let table = document.table(for: source)
            table.edits.add { history, _, _ in
                history.perform(command)
                return EditQueue.Outcome()
            } onEnd: { [weak document, weak table] _ in
                // The old journal is kept until now, so that the edits are on disk at every moment.
                guard let document, let table else { return }
                table.journal.adopt(journal, of: document.version.location)
                document.editsDidChange()
            }
        }
    }
}
