import RowanFiles
import RowanSupport

/// Copies a part of any size to a temporary file, from its start to its end, with some bytes left out and others put in.
final class PartSplicer {
    /// What has been written since the last flush.
    var sink = ByteSink()
    private let source: FileSource
    private let output: OpenFile
    private var copiedCount = 0

    init(_ part: String, in archive: ZipArchive) throws {
        output = try .temporary()
        let inflated = try OpenFile.temporary()
        let stream = try archive.open(part)
        while case let piece = try stream.read(upTo: 1 << 20), !piece.isEmpty {
            try inflated.append(piece)
        }
        source = try inflated.contents()
        try XMLText.requireUTF8(source.bytes(in: 0..<200))
    }

    /// Of the part as it was.
    func bytes(in range: Range<Int>) throws -> [UInt8] { try source.bytes(in: range) }

    func put(_ bytes: some Collection<UInt8>) {
        sink.reserve(bytes.count)
        for byte in bytes { sink.put(byte) }
    }

    func flushIfFull() throws {
        guard sink.count > 1 << 20 else { return }
        try output.append(sink.bytes)
        sink.count = 0
    }

    func copy(upTo end: Int) throws {
        guard end > copiedCount else { return }
        try source.copy(copiedCount..<end) { piece in
            sink.reserve(piece.count)
            sink.copy(piece)
            try flushIfFull()
        }
        copiedCount = end
    }

    /// Copies what comes before some bytes, and leaves those out.
    func skip(_ range: Range<Int>) throws {
        try copy(upTo: range.lowerBound)
        copiedCount = range.upperBound
    }

    /// Copies the rest, and returns the new part.
    func finish() throws -> FileSource {
        try copy(upTo: source.knownSize ?? 0)
        try output.append(sink.bytes)
        return try output.contents()
    }
}
