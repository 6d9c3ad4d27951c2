import RowanFiles

/// Tells the reloader when a document's file is no longer the version that was opened or saved.
///
/// It polls, because that also works through links and on network file systems.
@MainActor
final class FileWatcher {
    /// A file that never comes to rest is reported after so many polls.
    private static let patience = 8

    private unowned let document: OpenDocument
    private var ticker: Ticker?
    private var polling: Job?
    private var latest: (stamp: FileStamp?, pollCount: Int)?
    /// The version that was last reported, which is itself nil for a file that has gone.
    private var reported: FileStamp??

    init(document: OpenDocument) {
        self.document = document
        ticker = Ticker(every: 400) { [weak self] in self?.poll() }
    }

    /// Has a change that still stands reported again.
    func forgetReport() { reported = nil }

    private func poll() {
        guard let expected = document.version.stamp, !polling.isRunning else { return }
        polling = Job { [location = document.version.location] _ in
            FileStamp(of: location)
        } onEnd: { [weak self] result in
            if case .success(let found) = result { self?.compare(found, with: expected) }
        }
    }

    private func compare(_ found: FileStamp?, with expected: FileStamp) {
        guard document.reloader.isReady, expected == document.version.stamp else { return }
        guard !expected.isSameVersion(as: found) else {
            latest = nil
            reported = nil
            document.version.stamp = found
            return
        }
        // The other program may still be writing.
        let isAtRest = latest.map { $0.stamp == found } ?? false
        let pollCount = (latest?.pollCount ?? 0) + 1
        latest = (found, pollCount)
        guard isAtRest || pollCount >= Self.patience, reported != .some(found) else { return }
        reported = .some(found)
        document.reloader.fileDidChange(isGone: found == nil)
    }
}
