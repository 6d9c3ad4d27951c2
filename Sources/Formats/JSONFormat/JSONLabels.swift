import RowanFiles
import RowanSupport

/// Where the labels of a table's rows are, which pandas writes as an array beside them. They are the first column.
struct JSONLabels: Sendable {
    private static let stride = 256

    /// Where every `stride`th label starts, and then where the array ends.
    private var offsets: [Int] = []
    private var count = 0

    /// Consumes the rest of an array. Nil if that only numbers the rows from 0.
    init?(at cursor: JSONCursor) throws {
        var isCounting = true
        var hasMore = try !cursor.run { try $0.skip("]") }
        while hasMore {
            if count.isMultiple(of: Self.stride) { offsets.append(cursor.offset) }
            hasMore = try cursor.run { scanner in
                _ = try scanner.peek()
                let start = scanner.position
                try scanner.skipValue()
                let label = scanner.bytes[start..<scanner.position]
                isCounting =
                    isCounting && label.allSatisfy(\.isDigit)
                    && label.reduce(0) { $0 &* 10 &+ Int($1 - 0x30) } == count
                return try scanner.continues(until: "]")
            }
            count += 1
        }
        guard !isCounting else { return nil }
        offsets.append(cursor.offset)
    }

    /// Appends the text of some rows' labels to `text`, and returns where each is in that.
    func append(_ rows: Range<Int>, of source: any ByteSource, to text: inout [UInt8]) throws
        -> [JSONShapes.Cell]
    {
        let rows = rows.clamped(to: 0..<count)
        guard let last = rows.last else { return [] }
        let first = rows.lowerBound / Self.stride
        let start = text.count
        text += try source.bytes(in: offsets[first]..<offsets[last / Self.stride + 1])
        return try text.withUnsafeBufferPointer { bytes in
            var scanner = JSONScanner(bytes: bytes, isFinal: true, position: start)
            return try (first * Self.stride...last).map { _ in
                _ = try scanner.peek()
                let start = scanner.position
                let shape = try scanner.skipValue()
                let range = start..<scanner.position
                _ = try scanner.continues(until: "]")
                return JSONShapes.Cell(column: 0, range: range, shape: shape)
            }.suffix(rows.count)
        }
    }
}
