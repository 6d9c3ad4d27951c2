import Glibc
import RowanSupport

/// A path or a server's address, as the user gave it. It is kept as bytes, because a file's name need not be UTF-8.
package struct FileLocation: Hashable, Sendable, CustomStringConvertible {
    private let bytes: [UInt8]
    /// A server's address with its passwords, which are no part of the text or of the identity.
    private var server: ServerAddress?
    private static let slash = UInt8(ascii: "/")

    /// Stands for the file of a table that has none yet.
    package static let untitled: FileLocation = FileLocation("")

    package init(_ path: String) {
        bytes = Array(path.utf8)
    }

    package init(cString: UnsafePointer<CChar>) {
        bytes = Array(UnsafeRawBufferPointer(start: cString, count: strlen(cString)))
    }

    package init(percentEncoded text: String) {
        let parts = text.split(separator: "%", omittingEmptySubsequences: false)
        bytes =
            parts[0].utf8
            + parts.dropFirst().flatMap {
                [UInt8($0.prefix(2), radix: 16) ?? 0x3F] + $0.dropFirst(2).utf8
            }
    }

    private init(bytes: some Sequence<UInt8>) {
        self.bytes = Array(bytes)
    }

    package init(_ address: ServerAddress) {
        bytes = Array(address.text.utf8)
        server = address
    }

    package static func == (left: FileLocation, right: FileLocation) -> Bool {
        left.bytes == right.bytes
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(bytes) }

    /// Nil for a file.
    package var address: ServerAddress? {
        server ?? (bytes.prefix(20).contains(UInt8(ascii: ":")) ? ServerAddress(description) : nil)
    }

    /// Call it on whatever the user has typed, before that is shown or stored.
    package var hidingSecrets: FileLocation { address.map(FileLocation.init) ?? self }

    /// Whether this names no file, and reads like `host=db password=…`, which other programs take for an address.
    package var isLoginInKeywords: Bool {
        bytes.contains(UInt8(ascii: "=")) && !exists
            && description.prefixMatch(of: /(?s)\s*\w+\s*=.*[\s;]\w+\s*=/) != nil
            && description.contains(/(?i)(^|[\s;])\w*(password|pwd|secret|token)\s*=/)
    }

    package var description: String { String(decoding: bytes, as: UTF8.self) }

    /// The last part of the path. A symbolic link keeps its own name.
    package var name: String {
        address.map {
            $0.path.last ?? $0.options["dbname"] ?? ($0.host.isEmpty ? $0.scheme : $0.host)
        } ?? String(decoding: bytes.split(separator: Self.slash).last ?? bytes[...], as: UTF8.self)
    }

    /// The name without its extension, or any `.gz` or the like after that.
    package var stem: String { name.replacing(/(.)\.\w+(\.(?:gz|xz|zst|bz2))?$/) { String($0.1) } }

    /// The name's extension in lower case, without its dot or any `.gz` or the like after it. It may be empty.
    package var ending: String {
        String(
            name.lowercased().split(separator: ".").dropFirst().last {
                Compression(rawValue: String($0)) == nil
            } ?? "")
    }

    package var isStandardInput: Bool { bytes == [UInt8(ascii: "-")] }

    package var folder: FileLocation {
        let trimmed = bytes.dropLast(bytes.reversed().prefix { $0 == Self.slash }.count)
        guard let slash = trimmed.lastIndex(of: Self.slash) else {
            return FileLocation(bytes.first == Self.slash ? "/" : ".")
        }
        return FileLocation(bytes: bytes[..<max(slash, 1)])
    }

    /// The absolute path with no links in it, if the file exists.
    package var resolved: FileLocation? {
        guard let path = withCString({ realpath($0, nil) }) else { return nil }
        defer { free(path) }
        return FileLocation(cString: path)
    }

    /// Where any symbolic links at the end of the path lead, whether or not a file is there.
    func followingLinks() throws -> FileLocation {
        var location = self
        var target = [CChar](repeating: 0, count: Int(PATH_MAX))
        for _ in 0..<40 {
            let length = location.withCString { readlink($0, &target, target.count) }
            guard length > 0 else { return location }
            let next = FileLocation(bytes: target.prefix(length).map(UInt8.init(bitPattern:)))
            location = next.bytes.first == Self.slash ? next : location.folder.appending(name: next)
        }
        throw DataError.system(code: ELOOP)
    }

    /// The names in a folder. By default, those known to be folders are left out.
    package func names(withFolders: Bool = false) throws -> [FileLocation] {
        guard let listing = withCString(opendir) else { throw DataError.system(code: errno) }
        defer { closedir(listing) }
        var names: [FileLocation] = []
        while let entry = readdir(listing) {
            guard withFolders || entry.pointee.d_type != DT_DIR else { continue }
            let name = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
            names.append(FileLocation(cString: name.assumingMemoryBound(to: CChar.self)))
        }
        return names
    }

    package func appending(_ relativePath: String) -> FileLocation {
        FileLocation(bytes: bytes + [Self.slash] + relativePath.utf8)
    }

    package func appending(name: FileLocation) -> FileLocation {
        FileLocation(bytes: bytes + [Self.slash] + name.bytes)
    }

    package func addingSuffix(_ suffix: String) -> FileLocation {
        FileLocation(bytes: bytes + suffix.utf8)
    }

    /// The path with every byte but letters, digits and slashes percent-encoded.
    package var percentEncoded: String {
        bytes.map {
            $0.isLetter || $0.isDigit || $0 == Self.slash
                ? String(Unicode.Scalar($0)) : "%" + String(0x100 + Int($0), radix: 16).dropFirst()
        }.joined()
    }

    package func withCString<Result>(_ body: (UnsafePointer<CChar>) throws -> Result) rethrows
        -> Result
    {
        try body(bytes.map(CChar.init(truncatingIfNeeded:)) + [0])
    }
}
