/// A hash of a file's first `size` bytes: of all of a small file, and of stretches all over a large one,
/// among them its start and its end. Inserting or removing bytes anywhere moves the end.
package struct Fingerprint: Codable, Equatable, Sendable {
    private static let stretchCount = 8
    private static let stretchSize = 16 << 10

    private let size: Int
    private let hash: String

    package init(of source: any ByteSource, size: Int) throws {
        let length = min(Self.stretchSize, size / Self.stretchCount + 1)
        let stretches = try (0..<Self.stretchCount).map { stretch in
            let start = max(size - length, 0) * stretch / (Self.stretchCount - 1)
            return try source.bytes(in: start..<min(start + length, size))
        }
        self.size = size
        hash = String(stretches.flatMap { $0 }.fnvHash, radix: 16)
    }

    /// Nil unless a regular file is there.
    package init?(of location: FileLocation) {
        guard let status = location.status, status.isRegular,
            let file = try? OpenFile(reading: location)
        else { return nil }
        try? self.init(of: FileSource(file: file, knownSize: status.st_size), size: status.st_size)
    }

    /// Whether `source` has these bytes, and more after them.
    package func isStart(of source: any ByteSource) -> Bool {
        source.knownSize ?? 0 > size && (try? Fingerprint(of: source, size: size)) == self
    }
}
