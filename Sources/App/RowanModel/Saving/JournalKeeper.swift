import Documents
import RowKit
import RowanEdits
import RowanExecution
import RowanFiles
import RowanSteps
import RowanSupport
import Translation

/// Keeps one table's journal up to date with its unsaved edits, off the main thread.
@MainActor
final class JournalKeeper {
    struct Snapshot: Sendable {
        let source: TableSource
        let table: EditedTable
        let history: EditHistory
        let version: FileVersion
    }

    private let folder: FileLocation
    private let queue: SerialQueue
    private let notices: NoticeBoard
    private var current: (file: FileLocation, journal: Journal)?
    /// What to write once the write that is under way has ended.
    private var pending: Snapshot?
    private(set) var isWriting = false
    private var hasWarned = false
    private var preserving: Job?

    init(folder: FileLocation, queue: SerialQueue, notices: NoticeBoard) {
        self.folder = folder
        self.queue = queue
        self.notices = notices
    }

    /// Carries on with the journal that the edits were restored from.
    func adopt(_ restored: Journal, of file: FileLocation) {
        discard()
        current = (file, restored)
    }

    func update(to snapshot: Snapshot) {
        let version = snapshot.version
        if !snapshot.history.hasUnsavedChanges || current?.file != version.location { discard() }
        // What came through a pipe cannot be opened again to have edits laid over it.
        guard snapshot.history.hasUnsavedChanges, !snapshot.source.isWorkingCopy,
            version.stamp != nil || version.location == .untitled
        else { return }
        current = current ?? (version.location, Journal(for: version.location, in: folder))
        pending = snapshot
        writePending()
        preserveOriginal(for: snapshot)
    }

    var isPreserving: Bool { preserving.isRunning }

    func discard() {
        if let old = current?.journal { queue.submit { old.remove() } }
        current = nil
        pending = nil
    }

    /// This is no job, since a journal must be written in order and even if its tab has gone.
    private func writePending() {
        guard !isWriting, let snapshot = pending, let journal = current?.journal else { return }
        pending = nil
        isWriting = true
        queue.submit {
            let result = Result {
                try journal.write(
                    JournalEntry(
                        snapshot.table, of: snapshot.source, since: snapshot.history.saved,
                        file: snapshot.version))
            }
            Task { @MainActor in self.didWrite(result) }
        }
    }

    private func didWrite(_ result: Result<Void, any Error>) {
        isWriting = false
        if case .failure(let error) = result, !hasWarned {
            hasWarned = true
            let save = Notice.Action(tr("Save Now")) { $0.session?.editor.save() }
            notices.report(
                error, as: .journal, tr("These changes could not be recovered after a crash"),
                actions: [save])
        }
        writePending()
    }

    /// If this fails, a save after another program's change says that it cannot be made.
    private func preserveOriginal(for snapshot: Snapshot) {

        preserving = Job {
            try snapshot.source.preserveOriginal(for: snapshot.history.current, progress: $0)
        } onEnd: { _ in
        }
    }
}
