import Foundation
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Translation

/// One of the files that make a table, before it is opened.
struct MemberFile: Sendable {
    /// From the folder, or in the archive.
    let path: String
    /// In an archive, it only gives the name.
    let location: FileLocation
    /// Nil unless it is in an archive.
    let bytes: (any ByteSource)?
    let stamp: FileStamp?

    /// Those of a folder or an archive, in the natural order of their paths. There is at least one.
    static func all(in input: SourceInput) throws -> [MemberFile] {
        let files =
            try input.isFolder
            ? all(inFolder: input.location, chosenBy: input.options.files)
            : all(inArchive: input.bytes, chosenBy: input.options.files)
        guard !files.isEmpty else {
            throw DataError.refused(
                input.options.files.isNarrowed
                    ? tr("No file here has such a name") : tr("There are no tables or photos in it")
            )
        }
        let collator = Collator(locale: "")
        return files.map { (file: $0, key: $0.path.withBytes(collator.key) + [0] + $0.path.utf8) }
            .sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.file)
    }

    func origin() throws -> Origin {
        if let bytes { return .stream(bytes) }
        // Opening a pipe that nobody writes to would wait for ever.
        guard location.status?.isRegular != false else {
            throw DataError.unsupported(kind: tr("a device"))
        }
        return try Origin(location)
    }

    /// What the folders on its path that are named `key=value` say, as Spark and Hive write them.
    var partitions: [(key: String, value: String)] {
        path.split(separator: "/").dropLast().compactMap { folder in
            let parts = folder.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
                .map { $0.removingPercentEncoding ?? String($0) }
            guard parts.count == 2, !parts[0].isEmpty else { return nil }
            return (parts[0], parts[1] == "__HIVE_DEFAULT_PARTITION__" ? "" : parts[1])
        }
    }

    private static func all(inFolder folder: FileLocation, chosenBy choice: FileChoice) throws
        -> [MemberFile]
    {
        var files: [MemberFile] = []
        let add = { (path: String, location: FileLocation, status: stat?) in
            files.append(
                MemberFile(
                    path: path, location: location, bytes: nil, stamp: status.map { FileStamp($0) })
            )
        }
        if let paths = choice.paths {
            for path in paths where choice.takes(path) {
                add(path, folder.appending(path), folder.appending(path).status)
            }
            return files
        }
        try folder.walk { file in
            if choice.takes(file.path) { add(file.path, file.location, file.status) }
            guard files.count <= Limits.files else { throw DataError.tooManyFiles }
            return true
        }
        return files
    }

    /// A folder that holds them all says nothing about any, and is left out of their paths.
    private static func all(inArchive bytes: any ByteSource, chosenBy choice: FileChoice) throws
        -> [MemberFile]
    {
        let files = try ArchivedFile.all(in: bytes, where: choice.takes)
        let paths = files.map { $0.path.split(separator: "/") }
        let shared = paths.reduce(paths.first?.dropLast().prefix { !$0.contains("=") } ?? []) {
            shared, path in
            shared.prefix(zip(shared, path.dropLast()).prefix(while: ==).count)
        }
        return zip(files, paths).map { file, path in
            MemberFile(
                path: path.dropFirst(shared.count).joined(separator: "/"),
                location: FileLocation("/dev/null").appending(String(path.last ?? "")),
                bytes: file.bytes, stamp: nil)
        }
    }
}
