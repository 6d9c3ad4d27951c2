import RowanFiles
import RowanSupport
import Translation

/// Walks through a source with a scanner, reading more whenever a step runs off its buffer.
final class JSONCursor {
    private static let minimumBufferSize = 256 << 10

    let source: any ByteSource
    private var buffer: [UInt8] = []
    private var bufferStart: Int
    private var position = 0
    private var isFinal = false
    /// Whether the last step read half of a surrogate pair.
    private(set) var metLoneSurrogate = false

    init(_ source: any ByteSource, at offset: Int) {
        self.source = source
        bufferStart = offset
    }

    var offset: Int { bufferStart + position }

    /// Runs `step`, and again from the same place with more bytes if it needs them.
    func run<Result>(_ step: (inout JSONScanner) throws -> Result) throws -> Result {
        while true {
            do {
                return try buffer.withUnsafeBufferPointer { bytes in
                    var scanner = JSONScanner(bytes: bytes, isFinal: isFinal, position: position)
                    let result = try step(&scanner)
                    position = scanner.position
                    metLoneSurrogate = scanner.hasLoneSurrogate
                    return result
                }
            } catch JSONScanner.Stop.needsMore {
                try readMore()
            } catch JSONScanner.Stop.invalid(let problem, let place) {
                throw try syntaxError(problem, at: bufferStart + place)
            }
        }
    }

    func skip(to offset: Int) {
        buffer = []
        bufferStart = offset
        position = 0
        isFinal = false
    }

    /// Runs `step` on at most the next `length` bytes, and stays where it is.
    func lookAhead<Result>(_ length: Int, _ step: (inout JSONScanner) -> Result) throws -> Result {
        if buffer.count - position < length, !isFinal { try readMore() }
        return buffer[position...].prefix(length).withUnsafeBufferPointer { bytes in
            var scanner = JSONScanner(bytes: bytes, isFinal: false)
            return step(&scanner)
        }
    }

    private func readMore() throws {
        try WorkProgress.checkCurrent()
        let unused = buffer.count - position
        guard unused < Limits.nestedRecordBytes else {
            throw DataError.damaged(
                tr(
                    "A JSON record is longer than %s MB, the most that Rowan reads",
                    Limits.nestedRecordBytes >> 20)
            )
        }
        let length = max(Self.minimumBufferSize, min(unused * 4, Limits.nestedRecordBytes))
        bufferStart = offset
        position = 0
        buffer = []
        buffer = try source.bytes(in: bufferStart..<bufferStart + length)
        isFinal = buffer.count < length
    }

    /// Lines are counted only now, so that valid files do not pay for it.
    private func syntaxError(_ problem: String, at offset: Int) throws -> DataError {
        var line = 1
        var column = 1
        var previous = UInt8(0)
        let first = try source.bytes(in: 0..<3) == TextEncoding.utf8BOM ? 3 : 0
        for start in stride(from: first, to: offset, by: 1 << 20) {
            for byte in try source.bytes(in: start..<min(start + (1 << 20), offset)) {
                if byte.isLineEnd {
                    line = byte == .lineFeed && previous == .carriageReturn ? line : line + 1
                    column = 1
                } else if !UTF8.isContinuation(byte) {
                    column += 1
                }
                previous = byte
            }
        }
        return .damaged(
            tr("The JSON is not valid at line %s, column %s: %s", line, column, problem))
    }
}
