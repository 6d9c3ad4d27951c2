import RowanFiles
import RowanSupport

/// Copies a part of any size to a temporary file, from its start to its end, with some bytes left out and others put in.
final class PartSplicer {
    /// What has been written since the last flush.
    @exclusivity(unchecked) var sink = ByteSink()
    /// The part as it was.
    let source: any ByteSource

    private let output: OpenFile
    private var copiedCount = 0
    private var flushedCount = 0
    /// The bytes around those that were last asked for. A call to the system for each cell would take most of the time.
    private var window: (start: Int, bytes: [UInt8]) = (0, [])

    convenience init(_ part: String, in archive: ZipArchive) throws {
        if case let bytes?? = archive.overlay[part.lowercased()] {
            try self.init(bytes)
            return
        }
        let inflated = try OpenFile.temporary()
        let stream = try archive.open(part)
        while case let piece = try stream.read(upTo: 1 << 20), !piece.isEmpty {
            try inflated.append(piece)
        }
        try self.init(inflated.contents())
    }

    init(_ source: any ByteSource) throws {
        self.source = source
        output = try .temporary()
        try XMLText.requireUTF8(source.bytes(in: 0..<200))
    }

    var writtenCount: Int { flushedCount + sink.count }

    /// Of the part as it was.
    func bytes(in range: Range<Int>) throws -> [UInt8] { try withBytes(in: range) { Array($0) } }

    @inline(__always)
    func withBytes<Result>(in range: Range<Int>, _ body: (UnsafeBufferPointer<UInt8>) -> Result)
        throws -> Result
    {
        if range.lowerBound < window.start || range.upperBound > window.start + window.bytes.count {
            let start = max(range.lowerBound - 4096, 0)
            window = (start, try source.bytes(in: start..<range.upperBound + 256 << 10))
        }
        return window.bytes.withUnsafeBufferPointer {
            body(.init(rebasing: $0[range.shifted(by: -window.start)]))
        }
    }

    func put(_ bytes: some Collection<UInt8>) {
        sink.reserve(bytes.count)
        for byte in bytes { sink.put(byte) }
    }

    /// Writes some bytes of the part as it was, wherever they are.
    func put(_ range: Range<Int>) throws {
        guard range.count < 64 << 10 else { return try put(range, of: source) }
        sink.reserve(range.count)
        try withBytes(in: range) { sink.copy($0) }
        try flushIfFull()
    }

    func put(_ range: Range<Int>, of other: any ByteSource) throws {
        try other.copy(range) { piece in
            sink.reserve(piece.count)
            sink.copy(piece)
            try flushIfFull()
        }
    }

    func flushIfFull() throws { if sink.count > 1 << 20 { try flush() } }

    func copy(upTo end: Int) throws {
        guard end > copiedCount else { return }
        try put(copiedCount..<end)
        copiedCount = end
    }

    /// Copies what comes before some bytes, and leaves those out.
    func skip(_ range: Range<Int>) throws {
        try copy(upTo: range.lowerBound)
        copiedCount = range.upperBound
    }

    func apply(_ splices: [XMLPart.Splice]) throws {
        for splice in splices {
            try skip(splice.range)
            put(splice.change(try bytes(in: splice.range)))
        }
    }

    func written() throws -> FileSource {
        try flush()
        return try output.contents()
    }

    /// Copies the rest, and returns the new part.
    func finish() throws -> FileSource {
        try copy(upTo: source.size(upTo: .max))
        return try written()
    }

    private func flush() throws {
        try output.append(sink.bytes)
        flushedCount += exchange(&sink.count, with: 0)
    }
}
