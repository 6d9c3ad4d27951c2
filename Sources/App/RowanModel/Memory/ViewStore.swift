import RowanFiles
import RowanSupport

/// The folder in which each file's views are remembered.
struct ViewStore: Sendable {
    private struct Header: Decodable {
        let version: Int
        let path: String?
    }

    private static let filesKept = 1000

    let folder: FileLocation
    /// Changes are made here, and a read waits for those before it.
    let queue: SerialQueue

    /// It is blank if nothing is stored, or that is damaged. This reads the disk.
    func memory(of file: FileLocation) -> FileMemory {
        queue.waitUntilDone()
        return read(memoryOf: file)
    }

    /// The files that were shown last and are still there, with all the connections. This reads the disk.
    func recentFiles(limit: Int) -> [FileLocation] {
        queue.waitUntilDone()
        let files = StateFile.all(in: folder).compactMap { $0.read(Header.self) }.filter {
            $0.version <= FileMemory.currentVersion
        }.compactMap(\.path).map {
            FileLocation(percentEncoded: $0)
        }
        // An address is harder to find again than a file, so files never push one off the list.
        let recent = Set(files.lazy.filter { $0.address == nil && $0.exists }.prefix(limit))
        return files.filter { $0.address != nil || recent.contains($0) }
    }

    /// What a later version has stored is left as it is.
    func update(_ file: FileLocation, _ change: @escaping @Sendable (inout FileMemory) -> Void) {
        queue.submit {
            let store = store(for: file)
            let isNew = !store.location.exists
            guard store.read(Header.self)?.version ?? 0 <= FileMemory.currentVersion else { return }
            var memory = read(memoryOf: file)
            memory.version = FileMemory.currentVersion
            change(&memory)
            // A view that cannot be stored is not worth interrupting the user for.
            try? store.write(memory)
            guard isNew else { return }
            for old in StateFile.all(in: folder).dropFirst(Self.filesKept) { old.remove() }
        }
    }

    func forget(_ file: FileLocation) { queue.submit { store(for: file).remove() } }

    private func store(for file: FileLocation) -> StateFile {
        StateFile(at: folder.appending(StateFile.key(for: file) + ".json"))
    }

    private func read(memoryOf file: FileLocation) -> FileMemory {
        let blank = FileMemory(path: StateFile.path(of: file))
        return read(store(for: file)).flatMap { $0.path == blank.path ? $0 : nil } ?? blank
    }

    private func read(_ store: StateFile) -> FileMemory? {
        // Later versions only add keys, which may be missing.
        store.read(FileMemory.self).flatMap {
            (1...FileMemory.currentVersion).contains($0.version) ? $0 : nil
        }
    }
}
