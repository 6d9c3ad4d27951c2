import Glibc
import RowanSupport

extension FileLocation {
    /// A file below a folder.
    package struct Descendant: Sendable {
        /// From that folder.
        package let path: String
        package let location: FileLocation
        /// Nil for a link that leads nowhere.
        package let status: stat?
    }

    package var isFolder: Bool { status.map { $0.st_mode & S_IFMT == S_IFDIR } == true }

    /// Whether a file or a folder is one that programs keep for themselves, such as `_SUCCESS` or a spreadsheet's lock.
    package static func isPassedOver(name: some StringProtocol) -> Bool {
        name.hasPrefix(".") || name.hasPrefix("_") || name.hasPrefix("~$") || name.hasSuffix("~")
            || ["thumbs.db", "desktop.ini"].contains(name.lowercased())
    }

    /// Visits the files in a folder and in those below it, in no fixed order, for as long as `visit` returns true. A folder that
    /// links lead to twice is read once.
    package func walk(_ visit: (Descendant) throws -> Bool) throws {
        var waiting = [(path: "", location: self)]
        var seen: Set<[UInt64]> = status.map { [[UInt64($0.st_dev), UInt64($0.st_ino)]] } ?? []
        while let folder = waiting.popLast() {
            let names: [FileLocation]
            do { names = try folder.location.names(withFolders: true) } catch
                where !folder.path.isEmpty
            {
                throw DataError.unreadableFile(String(folder.path.dropLast()), reason: "\(error)")
            }
            for name in names where !Self.isPassedOver(name: name.description) {
                try WorkProgress.checkCurrent()
                let location = folder.location.appending(name: name)
                let file = Descendant(
                    path: folder.path + name.description, location: location,
                    status: location.status)
                guard let status = file.status, status.st_mode & S_IFMT == S_IFDIR else {
                    guard try visit(file) else { return }
                    continue
                }
                if seen.insert([UInt64(status.st_dev), UInt64(status.st_ino)]).inserted {
                    waiting.append((file.path + "/", location))
                }
            }
        }
    }

    /// The path from a folder to this, through any links. Nil if it is not inside that folder. The file need not exist.
    package func path(from ancestor: FileLocation) -> String? {
        guard address == nil, !isStandardInput, let base = ancestor.resolved?.description,
            let own =
                (resolved
                ?? (try? followingLinks()).flatMap { $0.folder.resolved?.appending($0.name) })?
                .description
        else { return nil }
        let parts = own.split(separator: "/")
        let start = base.split(separator: "/")
        return parts.starts(with: start) ? parts.dropFirst(start.count).joined(separator: "/") : nil
    }
}
