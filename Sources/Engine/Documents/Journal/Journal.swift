import FileSupport
import Synchronization

/// A file in the user's state folder that holds one table's unsaved edits, in case Rowan never gets to
/// save them. It is locked while that table is open.
package final class Journal: Sendable {
    private let file: StateFile
    private let lock: Mutex<OpenFile?>

    /// Nothing is on disk until the first write.
    package convenience init(for file: FileLocation, in folder: FileLocation = Journal.folder) {
        let name =
            "\(StateFile.key(for: file))-\(String(UInt64.random(in: 0 ... .max), radix: 16)).json"
        self.init(StateFile(at: folder.appending(name)), lock: nil)
    }

    private init(_ file: StateFile, lock: OpenFile?) {
        self.file = file
        self.lock = Mutex(lock)
    }

    package static var folder: FileLocation { FileLocation.stateFolder.appending("journal") }

    /// The journals of a file that no open document holds, the newest first. They stay locked for as long as
    /// they are kept. One that is damaged, or from a later version, is passed over and left as it is.
    package static func abandoned(for file: FileLocation, in folder: FileLocation = Journal.folder)
        -> [(journal: Journal, entry: JournalEntry)]
    {
        StateFile.all(in: folder, prefix: StateFile.key(for: file) + "-").compactMap { candidate in
            guard let opened = try? candidate.open(toLock: true),
                case let lock = opened.tryLock(), lock != .heldByAnother,
                let entry = StateFile.read(JournalEntry.self, from: opened),
                (1...JournalEntry.currentVersion).contains(entry.version),
                entry.path == StateFile.path(of: file),
                lock == .acquired || entry.owner?.isRunning != true
            else { return nil }
            return (Journal(candidate, lock: opened), entry)
        }
    }

    package func write(_ entry: JournalEntry) throws {
        let written = try file.writeAndLock(entry)
        lock.withLock { $0 = written }
    }

    package func remove() {
        file.remove()
        lock.withLock { $0 = nil }
    }
}
