import CScan

/// Takes pieces of output in any order, and gives them back by their positions.
///
/// Reading rows in a sorted order would cost a block of the file for each. So they are read in the
/// file's order and dealt into buckets here, each of which is small enough to order in memory.
package final class OrderedSpool {
    private struct Bucket {
        var bytes: [UInt8] = []
        /// Where its earlier bytes are in the file.
        var extents: [Range<Int>] = []
    }

    private static let headerSize = 16

    private let count: Int
    private let piecesPerBucket: Int
    private let heldPerBucket: Int
    private var buckets: [Bucket]
    private var file: OpenFile?
    private var fileSize = 0
    /// The bucket that is being given back, and where its pieces are.
    private var loaded: [UInt8] = []
    private var pieces: [Range<Int>] = []
    private var nextPosition = 0

    /// It holds about `budget` bytes in memory, if pieces are near their `usualSize`.
    package init(count: Int, usualSize: Int, budget: Int = 16 << 20) {
        self.count = count
        piecesPerBucket = max(budget / (usualSize + Self.headerSize), 1)
        buckets = Array(repeating: Bucket(), count: count / piecesPerBucket + 1)
        heldPerBucket = max(budget / buckets.count, budget >> 9)
    }

    package func add(_ piece: UnsafeBufferPointer<UInt8>, at position: Int) throws {
        let index = position / piecesPerBucket
        withUnsafeBytes(of: (position, piece.count)) { buckets[index].bytes += $0 }
        buckets[index].bytes += piece
        guard buckets[index].bytes.count > heldPerBucket else { return }
        let file = try file ?? .temporary()
        self.file = file
        try file.append(buckets[index].bytes)
        buckets[index].extents.append(fileSize..<fileSize + buckets[index].bytes.count)
        fileSize += buckets[index].bytes.count
        buckets[index].bytes.removeAll(keepingCapacity: true)
    }

    /// Every position must have been added. Call it once for each.
    package func withNext<Result>(_ body: (UnsafeBufferPointer<UInt8>) throws -> Result) throws
        -> Result
    {
        let (index, place) = nextPosition.quotientAndRemainder(dividingBy: piecesPerBucket)
        if place == 0 { try load(bucket: index) }
        nextPosition += 1
        return try loaded.withUnsafeBufferPointer { bytes in
            scan_prefetch(
                bytes.baseAddress?.advanced(by: pieces[min(place + 8, pieces.count - 1)].lowerBound)
            )
            return try body(.init(rebasing: bytes[pieces[place]]))
        }
    }

    private func load(bucket index: Int) throws {
        let bucket = buckets[index]
        buckets[index] = Bucket()
        let size = bucket.extents.reduce(bucket.bytes.count) { $0 + $1.count }
        if loaded.count < size { loaded = Array(repeating: 0, count: size + size / 8) }
        if pieces.isEmpty { pieces = Array(repeating: 0..<0, count: min(piecesPerBucket, count)) }
        try loaded.withUnsafeMutableBytes { bytes in
            var offset = 0
            for extent in bucket.extents {
                try file?.read(
                    into: .init(rebasing: bytes[offset..<offset + extent.count]),
                    at: extent.lowerBound)
                offset += extent.count
            }
            UnsafeMutableRawBufferPointer(rebasing: bytes[offset...]).copyBytes(from: bucket.bytes)
            offset = 0
            while offset < size {
                let (position, length) = bytes.loadUnaligned(
                    fromByteOffset: offset, as: (Int, Int).self)
                offset += Self.headerSize + length
                pieces[position % piecesPerBucket] = offset - length..<offset
            }
        }
    }
}
