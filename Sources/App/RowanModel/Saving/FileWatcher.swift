import RowanFiles

/// Looks at a file's stamp every so often, and reports it whenever it is at rest.
///
/// It polls, because that also works through links and on network file systems.
@MainActor
final class StampPoller {
    /// A file that never comes to rest is reported after so many polls.
    private static let patience = 8

    private var ticker: Ticker?
    private var polling: Job?
    private var latest: FileStamp??
    private var restlessCount = 0

    /// `reading` gives the work that finds the stamp, or nil while there is nothing to watch.
    init(
        reading: @escaping () -> (@Sendable () -> FileStamp?)?,
        report: @escaping (FileStamp?) -> Void
    ) {
        ticker = Ticker(every: 400) { [weak self] in
            guard let self, !polling.isRunning, let read = reading() else { return }
            polling = Job { _ in
                read()
            } onEnd: { [weak self] result in
                guard let self, case .success(let found) = result else { return }
                // The other program may still be writing.
                restlessCount = latest == .some(found) ? 0 : restlessCount + 1
                latest = .some(found)
                if restlessCount == 0 || restlessCount >= Self.patience { report(found) }
            }
        }
    }
}

/// Tells the reloader when a document's file is no longer the version that was opened or saved.
@MainActor
final class FileWatcher {
    private unowned let document: OpenDocument
    private var poller: StampPoller?
    /// The document's version when the last poll began.
    private var expected: FileStamp?
    /// The version that was last reported, which is itself nil for a file that has gone.
    private var reported: FileStamp??

    init(document: OpenDocument) {
        self.document = document
        poller = StampPoller { [unowned self] in
            expected = self.document.version.stamp
            guard expected != nil else { return nil }
            return { [location = self.document.version.location] in FileStamp(of: location) }
        } report: { [weak self] in
            self?.compare($0)
        }
    }

    /// Has a change that still stands reported again.
    func forgetReport() { reported = nil }

    private func compare(_ found: FileStamp?) {
        guard document.reloader.isReady, let expected, expected == document.version.stamp else {
            return
        }
        if expected.isSameVersion(as: found) {
            reported = nil
            document.version.stamp = found
        } else if reported != .some(found) {
            reported = .some(found)
            document.reloader.fileDidChange(isGone: found == nil)
        }
    }
}
