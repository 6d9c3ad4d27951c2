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
    package static func all(in folder: FileLocation, prefix: String = "") -> [StateFile] {
        ((try? folder.names()) ?? []).filter {
            $0.description.hasPrefix(prefix) && $0.description.hasSuffix(".json")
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
        (try? open()).flatMap { Self.read(type, from: $0) }
    }

    package func write(_ value: some Encodable) throws {
        _ = try writeAndLock(value)
    }

    package func remove() {
        _ = location.withCString(unlink)
    }

    package func open(toLock: Bool = false) throws -> OpenFile {
        try OpenFile(location, flags: (toLock ? O_RDWR : O_RDONLY) | O_NONBLOCK)
    }

    package static func read<Value: Decodable>(_ type: Value.Type, from file: OpenFile) -> Value? {
        guard let status = try? file.status(), status.st_nlink > 0,
            let bytes = try? FileSource(file: file, knownSize: status.st_size).bytes(
                in: 0..<status.st_size)
        else { return nil }
        return try? JSONDecoder().decode(type, from: Data(bytes))
    }

    /// The lock lasts as long as the result.
    package func writeAndLock(_ value: some Encodable) throws -> OpenFile? {
        let data = try JSONEncoder().encode(value)
        try location.folder.makePrivateFolder()
        let file = try FileReplacement(
            SaveRequest(to: location, isInPlace: true, expecting: nil), permissions: 0o600)
        try data.withUnsafeBytes(file.write)
        _ = try file.commit()
        return file.file
    }
}
