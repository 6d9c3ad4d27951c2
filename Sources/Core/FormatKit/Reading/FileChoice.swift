import Glibc
import RowanFiles
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Which files of a folder or an archive make its table. Paths start from there.
package struct FileChoice: Equatable, Sendable {
    /// With any, a file's name has to match one, or its path if the pattern has a slash.
    package var patterns: [String] = []
    /// With these, no other file is taken.
    package var paths: Set<String>?
    /// Patterns or paths of files that are not taken.
    package var leftOut: [String] = []

    package init() {}

    /// Whether the user has said which files are meant.
    package var isNarrowed: Bool { !patterns.isEmpty || paths != nil }

    /// Pictures and recipes are never tables, and often lie beside them.
    package func takes(_ path: String) -> Bool {
        let names = path.split(separator: "/").filter { $0 != "." && $0 != ".." }
        func matches(_ pattern: String) -> Bool {
            let text = pattern.contains("/") ? path : String(names.last ?? "")
            return pattern == text || fnmatch(pattern.lowercased(), text.lowercased(), 0) == 0
        }
        guard !leftOut.contains(where: matches) else { return false }
        return paths?.contains(path)
            ?? (!names.contains(where: FileLocation.isPassedOver) && !path.hasSuffix(".rowan")
                && !PictureFormat.hasEnding(path)
                && (patterns.isEmpty || patterns.contains(where: matches)))
    }

    /// Throws if writing to a file would replace one of a folder's tables. Returns a warning if it would add one.
    package func findings(onWriting destination: FileLocation, beside folder: FileLocation) throws
        -> [Finding]
    {
        guard folder.isFolder, let path = destination.path(from: folder), takes(path) else {
            return []
        }
        guard !destination.exists else {
            throw DataError.refused(
                tr("“%s” is one of the files that are read, so an export cannot replace it", path))
        }
        return [
            Finding(
                .doubt,
                tr(
                    "“%s” is in the folder that is read, and its rows will be counted with the others from now on",
                    path))
        ]
    }
}

/// A table that is made of several files.
package protocol FileCombining: Sendable {
    /// The files that have been read so far.
    var files: [(path: String, rowCount: Int)] { get }
    /// The columns that only some of the files have, with how many have each.
    var partialColumns: [(name: String, fileCount: Int)] { get }
    /// Pairs of those that are likely to be one column.
    var likelyRenames: [ColumnAlias] { get }
}

/// What the files of one table share while they are open.
package final class Companions: Sendable {
    /// Those of them that are on the disk.
    package let locations: [FileLocation]
    private let values = Mutex<[ObjectIdentifier: any Sendable]>([:])

    package init(_ locations: [FileLocation]) { self.locations = locations }

    /// The one value of a type, which is made when it is first asked for.
    package func shared<Value: Sendable>(_ make: () -> Value) -> Value {
        values.withLock { values in
            let value = values[ObjectIdentifier(Value.self)] as? Value ?? make()
            values[ObjectIdentifier(Value.self)] = value
            return value
        }
    }
}
