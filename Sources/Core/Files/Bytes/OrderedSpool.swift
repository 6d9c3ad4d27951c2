import CScan
import Glibc
import RowanSupport

/// Takes pieces of output in any order, and gives them back by their positions.
///
/// Reading rows in a sorted order would cost a block of the file for each. So they are read in the
/// file's order and dealt into buckets here, each of which is small enough to order in memory.
///
/// Sendable because one thread at a time adds to it, and the threads that drain it take different buckets.
package final class OrderedSpool: @unchecked Sendable {
    /// Each of its pieces comes after its place in the bucket and its length.
    private final class Bucket {
        @exclusivity(unchecked) var held = ByteSink()
        /// Where its earlier bytes are in the file.
        var extents: [Range<Int>] = []
    }

    /// The bytes of one bucket, and where its pieces are in their order.
    private final class Loaded {
        @exclusivity(unchecked) var sink = ByteSink()
        @exclusivity(unchecked) var pieces: [Range<Int>] = []

        @inline(__always)
        func piece(_ place: Int) -> UnsafeBufferPointer<UInt8> {
            scan_prefetch(
                sink.bytes.baseAddress?.advanced(
                    by: pieces[min(place + 8, pieces.count - 1)].lowerBound))
            return .init(rebasing: sink.bytes[pieces[place]])
        }
    }

    private typealias Header = (place: UInt32, length: UInt32)

    private let count: Int
    /// A bucket has two to this power of pieces.
    private let bucketShift: Int
    private let heldPerBucket: Int
    private let buckets: [Bucket]
    private var file: OpenFile?
    private var fileSize = 0
    private let current = Loaded()
    private var nextPosition = 0

    /// It holds about `budget` bytes in memory, if pieces are near their `usualSize`.
    package init(count: Int, usualSize: Int, budget: Int = 16 << 20) {
        self.count = count
        // Small buckets are ordered within the processor's cache, but many would each be written in small bits.
        let fitting = budget / (usualSize + MemoryLayout<Header>.size)
        let piecesPerBucket = max(min(fitting, max(fitting / 8, count / 256)), 1)
        bucketShift = Int.bitWidth - 1 - piecesPerBucket.leadingZeroBitCount
        buckets = (0...max(count - 1, 0) >> bucketShift).map { _ in Bucket() }
        heldPerBucket = max(budget / buckets.count, budget >> 9)
    }

    package func add(_ piece: UnsafeBufferPointer<UInt8>, at position: Int) throws {
        guard let length = UInt32(exactly: piece.count) else { throw DataError.system(code: EFBIG) }
        let bucket = buckets[position &>> bucketShift]
        bucket.held.reserve(piece.count &+ MemoryLayout<Header>.size)
        bucket.held.put(value: Header(UInt32(position & (1 &<< bucketShift &- 1)), length))
        bucket.held.copy(piece)
        guard bucket.held.count > heldPerBucket else { return }
        let file = try file ?? .temporary()
        self.file = file
        try file.append(bucket.held.bytes)
        bucket.extents.append(fileSize..<fileSize + bucket.held.count)
        fileSize += exchange(&bucket.held.count, with: 0)
    }

    /// Every position must have been added. Call it once for each.
    package func withNext<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) throws
        -> Result
    {
        let place = nextPosition & (1 << bucketShift - 1)
        if place == 0 { try load(bucket: nextPosition >> bucketShift, into: current) }
        nextPosition += 1
        return try body(current.piece(place))
    }

    /// Gives back all the pieces, many at a time. While one thread writes, the others put the next ones in order.
    package func drain(
        progress: WorkProgress,
        write: @escaping @Sendable (UnsafeBufferPointer<UInt8>) throws -> Void
    ) throws {
        let turns = Turns()
        let threads = min(WorkPool.coreCount, buckets.count, 3)
        _ = try WorkPool.share(0..<threads, among: threads) { [self] _ in
            let loaded = Loaded()
            var ordered = ByteSink()
            do {
                while case let index = turns.claim(), index < buckets.count {
                    try load(bucket: index, into: loaded)
                    ordered.count = 0
                    ordered.reserve(loaded.sink.count)
                    for place in loaded.pieces.indices { ordered.copy(loaded.piece(place)) }
                    try turns.take(index) {
                        try progress.report(index, of: buckets.count)
                        try write(ordered.bytes)
                    }
                }
            } catch {
                turns.fail(error)
                throw error
            }
        }
    }

    private func load(bucket index: Int, into loaded: Loaded) throws {
        let bucket = buckets[index]
        loaded.sink.count = 0
        loaded.sink.reserve(bucket.extents.reduce(bucket.held.count) { $0 + $1.count })
        for extent in bucket.extents {
            try file?.read(
                into: .init(start: loaded.sink.end, count: extent.count), at: extent.lowerBound)
            loaded.sink.count += extent.count
        }
        loaded.sink.copy(bucket.held.bytes)
        bucket.held = ByteSink()
        let bytes = UnsafeRawBufferPointer(loaded.sink.bytes)
        var pieces = [Range<Int>](
            repeating: 0..<0, count: min(1 << bucketShift, count - index << bucketShift))
        var offset = 0
        while offset < bytes.count {
            let (place, length) = bytes.loadUnaligned(fromByteOffset: offset, as: Header.self)
            offset += MemoryLayout<Header>.size + Int(length)
            pieces[Int(place)] = offset - Int(length)..<offset
        }
        loaded.pieces = pieces
    }
}
