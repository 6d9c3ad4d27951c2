import CScan
import RowanTables

/// Byte strings in one buffer.
@usableFromInline
package struct ByteStrings: Sendable {
    @usableFromInline private(set) var bytes: [UInt8] = []
    @usableFromInline private(set) var bounds: [Int] = [0]

    package init() {}

    /// It lets go of each part once that has been copied.
    package init(joining parts: inout [ByteStrings]) {
        guard parts.count > 1 else {
            self = parts.popLast() ?? ByteStrings()
            return
        }
        bytes.reserveCapacity(parts.reduce(0) { $0 + $1.bytes.count })
        bounds.reserveCapacity(parts.reduce(1) { $0 + $1.count })
        while !parts.isEmpty {
            let part = parts.removeFirst()
            let offset = bytes.count
            bytes += part.bytes
            for bound in part.bounds.dropFirst() { bounds.append(offset + bound) }
        }
    }

    package var count: Int { bounds.count &- 1 }
    var byteCount: Int { bytes.count + 8 * bounds.count }

    package mutating func append(_ value: UnsafeBufferPointer<UInt8>) {
        bytes.append(contentsOf: value)
        bounds.append(bytes.count)
    }

    package mutating func append(_ text: String) { text.withBytes { append($0) } }

    package func text(_ number: Int) -> String {
        withValue(number) { String(decoding: $0, as: UTF8.self) }
    }

    @inlinable @inline(__always)
    package func withValue<Result>(
        _ number: Int, _ body: (UnsafeBufferPointer<UInt8>) throws -> Result
    )
        rethrows -> Result
    {
        try bytes.withUnsafeBufferPointer {
            try body(.init(rebasing: $0[bounds[number]..<bounds[number &+ 1]]))
        }
    }

    /// Visits the strings with these numbers, and passes over the negative ones. The waits for memory overlap.
    @inlinable @inline(__always)
    package func visit(
        _ numbers: [Int], _ body: (_ index: Int, _ value: UnsafeBufferPointer<UInt8>) -> Void
    ) {
        bounds.withUnsafeBufferPointer { bounds in
            bytes.withUnsafeBufferPointer { bytes in
                for index in numbers.indices {
                    scan_prefetch(
                        bounds.baseAddress?.advanced(
                            by: max(numbers[min(index + 16, numbers.count - 1)], 0)))
                    scan_prefetch(
                        bytes.baseAddress?.advanced(
                            by: bounds[max(numbers[min(index + 8, numbers.count - 1)], 0)]))
                    guard case let number = numbers[index], number >= 0 else { continue }
                    body(index, .init(rebasing: bytes[bounds[number]..<bounds[number + 1]]))
                }
            }
        }
    }

    /// One row for each string, so that whatever scans a column can scan its dictionary.
    package func table(of column: Column) -> any Table {
        Listing(schema: Schema([column]), values: self)
    }

    private struct Listing: Table {
        let schema: Schema
        let values: ByteStrings

        var extent: Extent { .exactly(values.count) }

        func read(_ wanted: Range<Int>, columns: ColumnSet) -> RecordBatch {
            values.batch(of: wanted.prefix(2048))
        }
    }

    func batch(of rows: Range<Int>) -> RecordBatch {
        let start = bounds[rows.lowerBound]
        let isUnavailable = rows.map { row in withValue(row) { $0.isUnavailable } }
        return RecordBatch(
            firstRow: rows.lowerBound,
            text: Array(bytes[start..<bounds[rows.upperBound]]),
            spans: rows.map { bounds[$0] - start..<bounds[$0 + 1] - start },
            recordBounds: [Int](counting: 0..<rows.count + 1),
            kinds: isUnavailable.contains(true) ? isUnavailable.map { $0 ? .null : .text } : [])
    }
}
