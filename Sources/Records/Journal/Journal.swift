import FoundationEssentials
import Glibc
import Synchronization

/// A file in the user's state folder that holds one window's unsaved edits, in case it never gets to
/// save them. It is locked while that window has it.
package final class Journal: Sendable {
    private let location: FileLocation
    private let lock: Mutex<OpenFile?>

    /// Nothing is on disk until the first write.
    package convenience init(for file: FileLocation, in folder: FileLocation = Journal.folder) {
        let name =
            Self.prefix(for: file) + String(UInt64.random(in: 0 ... .max), radix: 16) + ".json"
        self.init(at: folder.appending(name), lock: nil)
    }

    private init(at location: FileLocation, lock: OpenFile?) {
        self.location = location
        self.lock = Mutex(lock)
    }

    package static var folder: FileLocation {
        func variable(_ name: String) -> FileLocation? {
            getenv(name).flatMap {
                $0.pointee == UInt8(ascii: "/") ? FileLocation(cString: $0) : nil
            }
        }
        let home =
            variable("HOME") ?? getpwuid(getuid()).map { FileLocation(cString: $0.pointee.pw_dir) }
        return (variable("XDG_STATE_HOME") ?? (home ?? FileLocation("/")).appending(".local/state"))
            .appending("rowan/journal")
    }

    /// The newest journal of a file that no window has. One that is damaged, or from a later version,
    /// is passed over and left as it is.
    package static func abandoned(for file: FileLocation, in folder: FileLocation = Journal.folder)
        -> (journal: Journal, entry: JournalEntry)?
    {
        let prefix = prefix(for: file)
        let locations = ((try? folder.names()) ?? []).filter { $0.description.hasPrefix(prefix) }
            .map(folder.appending(name:))
        func time(_ location: FileLocation) -> (Int, Int) {
            location.status.map { ($0.st_mtim.tv_sec, $0.st_mtim.tv_nsec) } ?? (0, 0)
        }
        for location in locations.sorted(by: { time($0) > time($1) }) {
            guard let opened = try? OpenFile(location, flags: O_RDONLY | O_NONBLOCK),
                opened.tryLock(),
                let status = try? opened.status(), status.st_nlink > 0,
                let data = try? Data(
                    FileSource(file: opened, knownSize: status.st_size).bytes(
                        in: 0..<status.st_size)),
                let entry = try? JSONDecoder().decode(JournalEntry.self, from: data),
                entry.version == JournalEntry.currentVersion, entry.path == path(of: file)
            else { continue }
            return (Journal(at: location, lock: opened), entry)
        }
        return nil
    }

    package func write(_ entry: JournalEntry) throws {
        let data = try JSONEncoder().encode(entry)
        try Self.makePrivateFolder(location.folder)
        let file = try FileReplacement(
            SaveRequest(to: location, isInPlace: true, expecting: nil), permissions: 0o600)
        try data.withUnsafeBytes(file.write)
        _ = try file.commit()
        lock.withLock { $0 = file.file }
    }

    package func remove() {
        _ = location.withCString(unlink)
        lock.withLock { $0 = nil }
    }

    static func path(of file: FileLocation) -> String { (file.resolved ?? file).percentEncoded }

    private static func prefix(for file: FileLocation) -> String {
        String(path(of: file).utf8.fnvHash, radix: 16) + "-"
    }

    private static func makePrivateFolder(_ folder: FileLocation) throws {
        guard folder.status == nil else { return }
        if folder.folder != folder { try makePrivateFolder(folder.folder) }
        guard folder.withCString({ mkdir($0, 0o700) }) == 0 || errno == EEXIST else {
            throw RecordsError.system(code: errno)
        }
    }
}
