import Synchronization

/// Bytes that can only be had in order.
protocol ByteStream: AnyObject {
    /// The next bytes, or nil at the end.
    func next() throws -> [UInt8]?
    /// How much of the original has been read, or 0 if that cannot be known.
    var fraction: Double { get }
    /// At the end, whether the original has bytes left that are not part of the data.
    var hasTrailingBytes: Bool { get }
}

extension ByteStream {
    var hasTrailingBytes: Bool { false }
}

/// Makes a stream readable at any offset, by copying it to a temporary file as far as it is asked for.
final class SpooledSource: ByteSource {
    private struct Supply {
        var stream: (any ByteStream)?
        var failure: (any Error)?
        var hasTrailingBytes = false
    }

    private let spool: OpenFile
    private let supply: Mutex<Supply>
    private let spooledSize = Atomic(0)
    private let streamFraction = Atomic(0.0)

    init(_ stream: sending any ByteStream) throws {
        spool = try .temporary()
        supply = Mutex(Supply(stream: stream))
    }

    var knownSize: Int? { nil }
    var hasTrailingBytes: Bool { supply.withLock { $0.hasTrailingBytes } }

    func size(upTo wanted: Int) throws -> Int {
        // Bytes that have come never wait behind a read of the stream.
        guard spooledSize.load(ordering: .acquiring) < wanted else { return wanted }
        return try supply.withLock { supply in
            while spooledSize.load(ordering: .acquiring) < wanted, let stream = supply.stream {
                if let failure = supply.failure { throw failure }
                do {
                    guard let bytes = try stream.next() else {
                        supply.hasTrailingBytes = stream.hasTrailingBytes
                        supply.stream = nil
                        break
                    }
                    try spool.append(bytes)
                    spooledSize.add(bytes.count, ordering: .releasing)
                    streamFraction.store(stream.fraction, ordering: .relaxed)
                } catch {
                    supply.failure = error
                }
            }
            return min(wanted, spooledSize.load(ordering: .acquiring))
        }
    }

    func fraction(at offset: Int) -> Double { streamFraction.load(ordering: .relaxed) }

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        try spool.read(into: buffer, at: offset)
    }
}

final class PipeStream: ByteStream {
    private let pipe: OpenFile
    let fraction = 0.0

    init(_ pipe: OpenFile) {
        self.pipe = pipe
    }

    func next() throws -> [UInt8]? {
        let bytes = try pipe.readSome()
        return bytes.isEmpty ? nil : bytes
    }
}
