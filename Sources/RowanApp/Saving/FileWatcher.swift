import Dispatch
import Records
import RowKitGtk

/// Tells when a file is no longer the version that was opened or saved.
///
/// It looks rather than being told, which also works through links and on network file systems.
@MainActor
final class FileWatcher {
    /// A file that never comes to rest is reported after so many looks.
    private static let patience = 8

    /// While this is false, a change waits.
    var isReady: () -> Bool = { true }
    var onChange: (_ isGone: Bool) -> Void = { _ in }
    private let file: OpenDocument
    private var timer: RepeatingTimer?
    private var isLooking = false
    private var latest: (stamp: FileStamp?, changes: Int)?
    private var reported: FileStamp??

    init(_ file: OpenDocument) {
        self.file = file
        timer = RepeatingTimer(every: 400) { [weak self] in self?.look() }
    }

    /// Has a change that still stands reported again.
    func forgetReport() {
        reported = nil
    }

    private func look() {
        let version = file.version
        guard version.stamp != nil, !isLooking else { return }
        isLooking = true
        DispatchQueue.global(qos: .utility).async { [weak self] in
            let stamp = FileStamp(of: version.location)
            Task { @MainActor in self?.compare(stamp, with: version) }
        }
    }

    private func compare(_ stamp: FileStamp?, with version: FileVersion) {
        isLooking = false
        guard isReady(), version.stamp == file.version.stamp else { return }
        guard version.stamp?.isSameVersion(as: stamp) == false else {
            (latest, reported, file.version.stamp) = (nil, nil, stamp)
            return
        }
        // The other program may still be writing.
        let (isAtRest, changes) = (
            latest.map { $0.stamp == stamp } ?? false, (latest?.changes ?? 0) + 1
        )
        latest = (stamp, changes)
        guard isAtRest || changes >= Self.patience, reported != .some(stamp) else { return }
        reported = .some(stamp)
        onChange(stamp == nil)
    }
}
