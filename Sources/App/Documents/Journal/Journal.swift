import FoundationEssentials
import RowanFiles
import Synchronization

/// A file in the user's state folder that holds one table's unsaved edits, in case Rowan never gets to
/// save them. Each write adds what has changed. It is locked while that table is open.
package final class Journal: Sendable {
    private struct State {
        var lock: OpenFile?
        /// What the file holds. Nil if it must be written afresh.
        var written: JournalEntry?
        var size = 0
    }

    package static let suffixes: [String] = [".journal", ".json"]
    private static let signature = signature(ofVersion: JournalEntry.currentVersion)
    /// What was overwritten or undone may take this much, and as much again as what still holds.
    private static let slack = 64 << 20

    private let file: StateFile
    private let state: Mutex<State>

    /// Nothing is on disk until the first write.
    package convenience init(for file: FileLocation, in folder: FileLocation = Journal.folder) {
        let name = "\(StateFile.key(for: file))-\(String(UInt64.random(in: 0 ... .max), radix: 16))"
        self.init(StateFile(at: folder.appending(name + Self.suffixes[0])), lock: nil)
    }

    private init(_ file: StateFile, lock: OpenFile?) {
        self.file = file
        state = Mutex(State(lock: lock))
    }

    package static var folder: FileLocation { FileLocation.stateFolder.appending("journal") }

    /// The journals of a file that no open document holds, the newest first. They stay locked for as long as
    /// they are kept. One that is damaged, or from a later version, is passed over and left as it is.
    package static func abandoned(for file: FileLocation, in folder: FileLocation = Journal.folder)
        -> [(journal: Journal, entry: JournalEntry)]
    {
        StateFile.all(in: folder, prefix: StateFile.key(for: file) + "-", suffixes: suffixes)
            .compactMap { candidate in
                guard let opened = try? candidate.open(toLock: true),
                    case let lock = opened.tryLock(), lock != .heldByAnother,
                    let entry = StateFile.contents(of: opened).flatMap(entry(in:)),
                    entry.header.path == StateFile.path(of: file),
                    lock == .acquired || entry.header.owner?.isRunning != true
                else { return nil }
                return (Journal(candidate, lock: opened), entry)
            }
    }

    private static func signature(ofVersion version: Int) -> [UInt8] {
        Array("Rowan journal \(version)\n".utf8)
    }

    /// Reads a journal of any version so far.
    static func entry(in bytes: [UInt8]) -> JournalEntry? {
        guard
            (3...JournalEntry.currentVersion).contains(where: {
                bytes.starts(with: signature(ofVersion: $0))
            })
        else {
            let header = try? JSONDecoder().decode(JournalEntry.Header.self, from: Data(bytes))
            return header.flatMap { (1...2).contains($0.version) ? JournalEntry($0) : nil }
        }
        var entry: JournalEntry?
        for record in LogRecord.all(in: bytes.dropFirst(signature.count)) ?? [] {
            guard let step = JournalStep(record) else { return nil }
            step.apply(to: &entry)
            guard entry != nil else { return nil }
        }
        return entry
    }

    /// Returns once the entry is on the disk.
    package func write(_ entry: JournalEntry) throws {
        try state.withLock { state in
            // After a failure the file may end in half a step, which nothing can be put after.
            if let old = state.written.take(), let opened = state.lock,
                state.size <= 2 * entry.byteCount + Self.slack, try opened.status().st_nlink > 0
            {
                let step = try JournalStep(from: old, to: entry)
                state.size += try LogRecord.write(to: opened.write, step.encode)
                try opened.sync()
            } else {
                let step = try JournalStep(from: nil, to: entry)
                var size = 0
                state.lock = try file.replace { output in
                    try Self.signature.withUnsafeBytes(output)
                    size = try LogRecord.write(to: output, step.encode)
                }
                state.size = size
            }
            state.written = entry
        }
    }

    package func remove() {
        file.remove()
        state.withLock { $0 = State() }
    }
}
