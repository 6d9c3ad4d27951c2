import FoundationEssentials
import Glibc

/// A file of Rowan's own in the user's state folder, which only that user can read.
package struct StateFile: Sendable {
    package let location: FileLocation

    package init(at location: FileLocation) {
        self.location = location
    }

    /// The same for every path that leads to one file.
    package static func key(for file: FileLocation) -> String {
        String(path(of: file).utf8.fnvHash, radix: 16)
    }

    /// How a stored format names a file.
    package static func path(of file: FileLocation) -> String {
        (file.resolved ?? file).percentEncoded
    }

    /// The one that was written last comes first.
    package static func all(
        in folder: FileLocation, prefix: String = "", suffixes: [String] = [".json"]
    ) -> [StateFile] {
        ((try? folder.names()) ?? []).filter {
            $0.description.hasPrefix(prefix) && suffixes.contains(where: $0.description.hasSuffix)
        }
        .map(folder.appending(name:))
        .map {
            (
                location: $0,
                time: $0.status.map { ($0.st_mtim.tv_sec, $0.st_mtim.tv_nsec) } ?? (0, 0)
            )
        }
        .sorted { $0.time > $1.time }.map { StateFile(at: $0.location) }
    }

    /// Nil if it is missing or damaged.
    package func read<Value: Decodable>(_ type: Value.Type) -> Value? {
        (try? open()).flatMap(Self.contents).flatMap {
            try? JSONDecoder().decode(type, from: Data($0))
        }
    }

    package func write(_ value: some Encodable) throws {
        let data = try JSONEncoder().encode(value)
        try replace { try data.withUnsafeBytes($0) }
    }

    package func remove() {
        _ = location.withCString(unlink)
    }

    package func open(toLock: Bool = false) throws -> OpenFile {
        try OpenFile(location, flags: (toLock ? O_RDWR : O_RDONLY) | O_NONBLOCK)
    }

    /// Nil if it cannot be read, or has been removed.
    package static func contents(of file: OpenFile) -> [UInt8]? {
        guard let status = try? file.status(), status.st_nlink > 0 else { return nil }
        return try? FileSource(file: file, knownSize: status.st_size).bytes(in: 0..<status.st_size)
    }

    /// Returns the new file, which is open at its end and stays locked for as long as it is kept.
    @discardableResult
    package func replace(with write: (@escaping LogRecord.Output) throws -> Void) throws
        -> OpenFile
    {
        try location.folder.makePrivateFolder()
        var request = SaveRequest(to: location, isInPlace: true, expecting: nil)
        // Rowan itself keeps the old file open for writing, to hold its lock.
        request.consents = [.cutsOffWriter]
        let file = try FileReplacement(request, permissions: 0o600)
        try write(file.write)
        _ = try file.commit()
        return file.file
    }
}
