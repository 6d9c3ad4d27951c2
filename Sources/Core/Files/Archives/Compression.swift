import RowanSupport

/// A way in which one stream of bytes is compressed. The raw values are the endings of such files.
package enum Compression: String, CaseIterable, Sendable {
    case gzip = "gz"
    case xz
    case zstd = "zst"
    case bzip2 = "bz2"

    /// The one that some bytes start like.
    package init?(of source: any ByteSource) throws {
        let head = try source.bytes(in: 0..<10)
        if head.starts(with: GzipStream.signature) {
            self = .gzip
        } else if head.starts(with: [0xFD] + "7zXZ\0".utf8) {
            self = .xz
        } else if head.starts(with: [0x28, 0xB5, 0x2F, 0xFD])
            || head.starts(with: [0x50, 0x2A, 0x4D, 0x18])
        {
            self = .zstd
        } else if head.starts(with: "BZh".utf8),
            ["1AY&SY".utf8.map { $0 }, [0x17, 0x72, 0x45, 0x38, 0x50, 0x90]].contains(
                Array(head.dropFirst(4)))
        {
            self = .bzip2
        } else {
            return nil
        }
    }

    /// The one that a file's name asks for.
    package init?(named file: FileLocation) {
        self.init(
            rawValue: String(file.name.lowercased().split(separator: ".").dropFirst().last ?? ""))
    }

    package func decompressing(_ source: any ByteSource) throws -> any ByteSource {
        try self == .gzip
            ? SpooledSource(GzipStream(source)) : SpooledSource(ExpandingStream(source))
    }

    package func compressor(writingTo output: @escaping (UnsafeRawBufferPointer) throws -> Void)
        throws -> any Compressor
    {
        try self == .gzip
            ? GzipWriter(write: output) : ArchiveCompressor(filter: "\(self)", write: output)
    }
}

/// Compresses bytes on their way to an output.
package protocol Compressor: AnyObject {
    func add(_ bytes: UnsafeRawBufferPointer) throws
    func finish() throws
}

/// Decompresses xz, zstd or bzip2 data, up to the limit on expansion.
private final class ExpandingStream: ByteStream {
    private let source: any ByteSource
    private let reader: ArchiveReader
    private let hasData: Bool
    private var size = 0

    init(_ source: any ByteSource) throws {
        self.source = source
        reader = try ArchiveReader(compressed: source)
        hasData = try reader.nextEntry() != nil
    }

    var mayWait: Bool { source.knownSize == nil }
    var fraction: Double { source.fraction(at: reader.offset) }

    func next() throws -> [UInt8]? {
        guard hasData, case let bytes = try reader.read(), !bytes.isEmpty else { return nil }
        size += bytes.count
        try Limits.requireExpansion(of: source.knownSize ?? reader.offset, to: size)
        return bytes
    }
}
