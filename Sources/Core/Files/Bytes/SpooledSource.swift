import RowanSupport
import Synchronization

/// Bytes that can only be had in order.
package protocol ByteStream: AnyObject {
    /// The next bytes, which may be none for now, or nil at the end.
    func next() throws -> [UInt8]?
    /// How much of the original has been read, or 0 if that cannot be known.
    var fraction: Double { get }
    /// At the end, whether the original has bytes left that are not part of the data.
    var hasTrailingBytes: Bool { get }
}

extension ByteStream {
    package var hasTrailingBytes: Bool { false }
}

/// Makes a stream readable at any offset, by copying it to a temporary file as far as it is asked for.
package final class SpooledSource: ByteSource {
    private struct Supply {
        var stream: (any ByteStream)?
        var failure: (any Error)?
        var hasTrailingBytes = false
    }

    private let spool: OpenFile
    /// A `Mutex` would spin, and take the processor from the thread that reads the stream.
    private let supply: Locked<Supply>
    private let spooledSize = Atomic(0)
    private let streamFraction = Atomic(0.0)

    package init(_ stream: sending any ByteStream) throws {
        spool = try .temporary()
        supply = Locked(Supply(stream: stream))
    }

    package var knownSize: Int? { nil }
    package var hasTrailingBytes: Bool { supply.withLock { $0.hasTrailingBytes } }

    package func size(upTo wanted: Int) throws -> Int {
        // Bytes that have already arrived are never held up by a read of the stream.
        while spooledSize.load(ordering: .acquiring) < wanted {
            try WorkProgress.checkCurrent()
            guard try supply.withLock({ try spoolMore(from: &$0, upTo: wanted) }) else { break }
        }
        return min(wanted, spooledSize.load(ordering: .acquiring))
    }

    /// Returns false at the end of the stream.
    private func spoolMore(from supply: inout Supply, upTo wanted: Int) throws -> Bool {
        // Another thread may have read enough while this one waited for the lock.
        guard spooledSize.load(ordering: .acquiring) < wanted else { return true }
        guard let stream = supply.stream else { return false }
        if let failure = supply.failure { throw failure }
        do {
            guard let bytes = try stream.next() else {
                supply.hasTrailingBytes = stream.hasTrailingBytes
                supply.stream = nil
                return false
            }
            try spool.append(bytes)
            spooledSize.add(bytes.count, ordering: .releasing)
            streamFraction.store(stream.fraction, ordering: .relaxed)
            return true
        } catch {
            // One reader's cancellation does not spoil the stream for the others.
            if error as? DataError != .cancelled { supply.failure = error }
            throw error
        }
    }

    package func fraction(at offset: Int) -> Double { streamFraction.load(ordering: .relaxed) }

    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        try spool.read(into: buffer, at: offset)
    }
}

package final class PipeStream: ByteStream {
    private let pipe: OpenFile
    package let fraction = 0.0

    package init(_ pipe: OpenFile) {
        self.pipe = pipe
    }

    package func next() throws -> [UInt8]? {
        // Returning nothing now and then lets the reader notice that it has been cancelled.
        guard pipe.waitForInput(milliseconds: 100) else { return [] }
        let bytes = try pipe.readSome()
        return bytes.isEmpty ? nil : bytes
    }
}
