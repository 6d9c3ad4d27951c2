import RowanFiles
import RowanSupport
import RowanTables

/// Sorted stretches of indices in a temporary file, which are merged in the end.
///
/// A run is a series of records: the length of a key and the number of indices that have it, the key's
/// bytes, and those indices.
struct SortedRuns {
    private static let indicesPerRecord = 4096
    private static let bufferSize = 64 << 10

    /// Reads one run's records in turn.
    private final class Cursor {
        private let file: OpenFile
        private var unread: Range<Int>
        private var buffer = ByteSink()
        private var next = 0
        private(set) var key = UnsafeBufferPointer<UInt8>(start: nil, count: 0)
        /// The key's first bytes, which settle most comparisons.
        private(set) var head: UInt64 = 0
        private(set) var indices = UnsafeRawBufferPointer(start: nil, count: 0)
        let number: Int

        init(_ range: Range<Int>, of file: OpenFile, number: Int) {
            self.file = file
            self.number = number
            unread = range
        }

        /// Returns false at the end of the run.
        func advance() throws -> Bool {
            guard next < buffer.count || !unread.isEmpty else { return false }
            let sizes = try take(8).loadUnaligned(as: UInt64.self)
            let keyLength = Int(sizes >> 16)
            let record = try take(keyLength + 4 * Int(sizes & 0xFFFF))
            key = UnsafeRawBufferPointer(rebasing: record[..<keyLength]).assumingMemoryBound(
                to: UInt8.self)
            head =
                keyLength >= 8
                ? record.loadUnaligned(as: UInt64.self).bigEndian
                : (0..<8).reduce(0) { $0 << 8 | UInt64($1 < keyLength ? key[$1] : 0) }
            indices = .init(rebasing: record[keyLength...])
            return true
        }

        @inline(__always)
        func precedes(_ other: Cursor) -> Bool {
            guard head == other.head else { return head < other.head }
            let relation = key.compare(other.key)
            return relation != 0 ? relation < 0 : number < other.number
        }

        private func take(_ count: Int) throws -> UnsafeRawBufferPointer {
            if next + count > buffer.count {
                // What is left in the buffer is read again, at its start.
                unread = unread.lowerBound - (buffer.count - next)..<unread.upperBound
                let range = unread.prefix(max(count, SortedRuns.bufferSize))
                (buffer.count, next) = (0, 0)
                buffer.reserve(range.count)
                buffer.count = range.count
                try file.read(
                    into: .init(mutating: UnsafeRawBufferPointer(buffer.bytes)),
                    at: range.lowerBound)
                unread = unread.dropFirst(range.count)
            }
            defer { next += count }
            return .init(rebasing: UnsafeRawBufferPointer(buffer.bytes)[next..<next + count])
        }
    }

    private let file: OpenFile
    private var bounds: [Int] = [0]

    init() throws {
        file = try OpenFile.temporary()
    }

    /// `order` sorts `keys`, and both count among `indices`.
    mutating func add(_ order: SharedBuffer<UInt32>, of indices: RowList, keys: [RowKeys]) throws {
        var size = bounds[bounds.count - 1]
        // The records are made on all cores, a little at a time.
        for start in stride(from: 0, to: order.count, by: 1 << 19) {
            let positions = start..<min(start + 1 << 19, order.count)
            let parts = try WorkPool.share(positions, among: WorkPool.cores(for: positions.count)) {
                Self.records(at: $0, of: order, indices: indices, keys: keys)
            }
            for bytes in parts {
                try file.append(bytes)
                size += bytes.count
            }
        }
        bounds.append(size)
    }

    /// Visits all the indices in order. Of equal keys, those of an earlier run come first.
    func merge(progress: WorkProgress, _ visit: (UInt32) -> Void) throws {
        var heap = try (0..<bounds.count - 1).map {
            Cursor(bounds[$0]..<bounds[$0 + 1], of: file, number: $0)
        }
        .filter { try $0.advance() }.sorted { $0.precedes($1) }
        var records = 0
        var done = 0
        while let least = heap.first {
            let indices = least.indices
            for offset in stride(from: 0, to: indices.count, by: 4) {
                visit(indices.loadUnaligned(fromByteOffset: offset, as: UInt32.self))
            }
            records += 1
            done += 8 + least.key.count + indices.count
            if records.isMultiple(of: 4096) {
                try progress.report(done, of: bounds[bounds.count - 1])
            }
            if try !least.advance() {
                heap.swapAt(0, heap.count - 1)
                heap.removeLast()
            }
            var parent = 0
            while case var child = 2 * parent + 1, child < heap.count {
                if child + 1 < heap.count, heap[child + 1].precedes(heap[child]) { child += 1 }
                guard heap[child].precedes(heap[parent]) else { break }
                heap.swapAt(parent, child)
                parent = child
            }
        }
    }

    private static func records(
        at positions: Range<Int>, of order: SharedBuffer<UInt32>, indices: RowList, keys: [RowKeys]
    ) -> [UInt8] {
        let order = order.values
        let collator = Collator()
        var isNew = [Bool](repeating: false, count: positions.count)
        for word in keys.flatMap(\.words).map(\.values) {
            let gathered = positions.map { word[Int(order[$0])] }
            for index in gathered.indices.dropFirst() where gathered[index] != gathered[index - 1] {
                isNew[index] = true
            }
        }
        var bytes = [UInt8]()
        var key = [UInt8]()
        var members = [UInt32]()
        for position in positions {
            members.append(UInt32(indices[Int(order[position])]))
            let next = position + 1 - positions.lowerBound
            guard next == isNew.count || isNew[next] || members.count == indicesPerRecord else {
                continue
            }
            key.removeAll(keepingCapacity: true)
            for column in keys {
                column.appendBytes(ofKeyAt: Int(order[position]), to: &key, using: collator)
            }
            withUnsafeBytes(of: UInt64(key.count << 16 | members.count)) { bytes += $0 }
            bytes += key
            members.withUnsafeBytes { bytes += $0 }
            members.removeAll(keepingCapacity: true)
        }
        return bytes
    }
}
