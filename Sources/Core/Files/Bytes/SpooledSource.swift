import Foundation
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
    /// Whether its bytes may be long in coming, as a pipe's are.
    var mayWait: Bool { get }
}

extension ByteStream {
    package var hasTrailingBytes: Bool { false }
    package var mayWait: Bool { true }
}

/// Makes a stream readable at any offset, by copying it to a temporary file as far as it is asked for.
///
/// Sendable because `supplying` guards the stream, and `writing` the file.
package final class SpooledSource: ByteSource, @unchecked Sendable {
    /// How far it keeps ahead of its readers, once they are that far in.
    private static let lead = 4 << 20

    private let spool: OpenFile
    private let mayWait: Bool
    /// A `Mutex` would spin, and take the processor from the thread that reads the stream.
    private let supplying = NSLock()
    private var stream: (any ByteStream)?
    private var endsInTrailingBytes = false
    /// With the bytes that are still being written.
    private var suppliedSize = 0
    private let writing = NSLock()
    private let failure = Locked<(any Error)?>(nil)
    private let spooledSize = Atomic(0)
    private let streamFraction = Atomic(0.0)

    package init(_ stream: sending any ByteStream) throws {
        spool = try .temporary()
        mayWait = stream.mayWait
        self.stream = stream
    }

    package var knownSize: Int? { nil }
    package var hasTrailingBytes: Bool { supplying.withLock { endsInTrailingBytes } }

    package func size(upTo wanted: Int) throws -> Int {
        // Bytes that have already arrived are never held up by a read of the stream.
        while spooledSize.load(ordering: .acquiring) < wanted {
            try WorkProgress.checkCurrent()
            supplying.lock()
            let hasMore = try spoolMore(upTo: wanted)
            guard spooledSize.load(ordering: .acquiring) < wanted else { break }
            if let error = failure.value { throw error }
            guard hasMore else { break }
        }
        return min(wanted, spooledSize.load(ordering: .acquiring))
    }

    /// The caller has locked `supplying`, and this unlocks it before it writes, so that another thread can read on meanwhile.
    /// Returns false at the end of the stream.
    private func spoolMore(upTo wanted: Int) throws -> Bool {
        var bytes: [UInt8] = []
        // Another thread may have read enough while this one waited for the lock.
        if suppliedSize < wanted, failure.value == nil {
            do {
                bytes = try takeNext()
            } catch DataError.cancelled {
                // One reader's cancellation does not spoil the stream for the others.
                supplying.unlock()
                throw DataError.cancelled
            } catch {
                writing.withLock { failure.withLock { $0 = $0 ?? error } }
            }
        }
        let hasMore = stream != nil
        writing.lock()
        supplying.unlock()
        defer { writing.unlock() }
        guard !bytes.isEmpty, failure.value == nil else { return hasMore }
        do {
            try spool.append(bytes)
            spooledSize.add(bytes.count, ordering: .releasing)
        } catch {
            failure.withLock { $0 = error }
        }
        return hasMore
    }

    private func takeNext() throws -> [UInt8] {
        guard let stream else { return [] }
        guard let bytes = try stream.next() else {
            endsInTrailingBytes = stream.hasTrailingBytes
            self.stream = nil
            return []
        }
        suppliedSize += bytes.count
        streamFraction.store(stream.fraction, ordering: .relaxed)
        return bytes
    }

    package func fraction(at offset: Int) -> Double { streamFraction.load(ordering: .relaxed) }

    /// A reader that finds the stream idle reads some of it ahead, so that the others need not wait for it.
    package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        try spool.read(into: buffer, at: offset)
        guard !mayWait, offset > Self.lead,
            spooledSize.load(ordering: .relaxed) < offset + Self.lead, supplying.try()
        else { return }
        _ = try spoolMore(upTo: offset + Self.lead)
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
