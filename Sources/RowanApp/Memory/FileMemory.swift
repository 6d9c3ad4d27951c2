import Dispatch
import Records

/// What is remembered of one file. Its members read and write the disk, so call them on `queue`.
struct FileMemory: Codable, Equatable, Sendable {
    private struct Header: Decodable {
        let version: Int
    }

    static let queue = DispatchQueue(label: "memory", qos: .userInitiated)
    private static let currentVersion = 2
    private static let filesKept = 1000

    private var version = currentVersion
    private let path: String
    /// The one that was shown last.
    var table: String?
    /// In percent.
    var zoom: Int?
    /// By name. The only table of a file has an empty one.
    var tables: [String: StoredView] = [:]

    /// It is blank if nothing is stored, or that is damaged.
    static func of(_ file: FileLocation) -> FileMemory {
        let blank = FileMemory(path: StateFile.path(of: file))
        return read(store(for: file)).flatMap { $0.path == blank.path ? $0 : nil } ?? blank
    }

    /// What a later version has stored is left as it is.
    static func update(_ file: FileLocation, _ change: (inout FileMemory) -> Void) throws {
        let store = store(for: file)
        let isNew = !store.location.exists
        guard store.read(Header.self)?.version ?? 0 <= currentVersion else { return }
        var memory = of(file)
        memory.version = currentVersion
        change(&memory)
        try store.write(memory)
        if isNew { for old in StateFile.all(in: folder).dropFirst(filesKept) { old.remove() } }
    }

    static func forget(_ file: FileLocation) {
        store(for: file).remove()
    }

    /// The files that were shown last, and are still there.
    static func recentFiles(limit: Int) -> [FileLocation] {
        let files = StateFile.all(in: folder).prefix(4 * limit).compactMap(read).map {
            FileLocation(percentEncoded: $0.path)
        }
        return Array(files.filter(\.exists).prefix(limit))
    }

    private static var folder: FileLocation { FileLocation.stateFolder.appending("views") }

    private static func store(for file: FileLocation) -> StateFile {
        StateFile(at: folder.appending(StateFile.key(for: file) + ".json"))
    }

    private static func read(_ store: StateFile) -> FileMemory? {
        // Version 2 only adds keys, which may be missing.
        store.read(FileMemory.self).flatMap { (1...currentVersion).contains($0.version) ? $0 : nil }
    }
}
