import Dispatch
import Records
import Translation

/// Keeps a journal up to date with a document's unsaved edits, off the main thread.
@MainActor
final class JournalKeeper {
    private static let failure = tr("These changes could not be recovered after a crash")

    var onSave: () -> Void = {}

    private let file: OpenDocument
    private let feedback: Feedback
    private let disk = DispatchQueue(label: "journal", qos: .utility)
    private var journal: (file: FileLocation, journal: Journal)?
    private var isStale = false
    private var isWriting = false
    private var hasWarned = false
    private var safeguarding: Job?

    init(file: OpenDocument, feedback: Feedback) {
        (self.file, self.feedback) = (file, feedback)
    }

    /// Carries on with the journal that the edits were restored from.
    func adopt(_ restored: Journal) {
        discard()
        journal = (file.version.location, restored)
    }

    func update() {
        let (table, saved, version) = (file.table, file.history.saved, file.version)
        isStale = isWriting
        guard !isWriting else { return }
        if !file.history.hasUnsavedChanges || journal?.file != version.location { discard() }
        // What came through a pipe cannot be opened again to have edits laid over it.
        guard file.history.hasUnsavedChanges, version.stamp != nil || version.location == .untitled
        else { return }
        let target = journal?.journal ?? Journal(for: version.location)
        (journal, isWriting) = ((version.location, target), true)
        disk.async { [weak self] in
            let result = Result {
                try target.write(JournalEntry(table, since: saved, file: version))
            }
            Task { @MainActor in self?.didWrite(result) }
        }
        safeguard()
    }

    /// For when the user has let the edits go. With `waits`, the journal is gone on return.
    func discard(waits: Bool = false) {
        if let old = journal?.journal { disk.async { old.remove() } }
        (journal, isStale) = (nil, false)
        if waits { disk.sync {} }
    }

    private func didWrite(_ result: Result<Void, any Error>) {
        isWriting = false
        if case .failure(let error) = result, !hasWarned, !feedback.messages.isDestroyed {
            hasWarned = true
            feedback.report(
                error, as: Self.failure, steps: [MessageBar.Step(tr("Save Now"), perform: onSave)])
        }
        if isStale { update() }
    }

    private func safeguard() {
        guard safeguarding == nil else { return }
        let (document, edits) = (file.document, file.history.current)
        // If it fails, a save after another program's change says that it cannot be made.
        safeguarding = Job(
            work: { try document.safeguard(edits, progress: $0) }, onProgress: { _ in },
            onEnd: { [weak self] _ in self?.safeguarding = nil })
    }
}
