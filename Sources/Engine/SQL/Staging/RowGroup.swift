import CSnappy
import RowanExecution
import RowanSupport
import Translation

/// Some rows as Parquet has them: for each column a page of values, and before that any page of its dictionary.
final class RowGroup {
    /// What the footer says of one column's pages.
    struct Chunk: Sendable {
        /// In the group's bytes.
        let pages: Range<Int>
        let dataStart: Int
        let uncompressedSize: Int
        let statistics: Thrift
    }

    fileprivate enum Encoding: Int {
        case plain = 0
        case runLength = 3
        case dictionary = 8
    }

    private static let mostDictionaryValues = 1 << 13

    @exclusivity(unchecked) private(set) var bytes = ByteSink()
    private(set) var chunks: [Chunk] = []
    private(set) var rowCount = 0
    /// Whether it has dictionaries and is compressed, which pays only in a file that is kept.
    private let isCompact: Bool
    @exclusivity(unchecked) private var page = ByteSink()
    @exclusivity(unchecked) private var compressed = ByteSink()
    private var uncompressedSize = 0

    init(isCompact: Bool) { self.isCompact = isCompact }

    /// Replaces its rows with these, which it takes out of the columns.
    func take(_ columns: [ColumnValues]) throws {
        bytes.count = 0
        rowCount = columns.first?.levels.count ?? 0
        chunks = try columns.map(add)
        for column in columns { column.removeAll() }
    }

    private func add(_ column: ColumnValues) throws -> Chunk {
        let start = bytes.count
        let filledCount = column.levels.bytes.reduce(0) { $0 &+ Int($1) }
        uncompressedSize = 0
        let dictionary = isCompact ? Self.dictionary(of: column, count: filledCount) : nil
        if let values = dictionary?.values {
            page.count = 0
            for number in 0..<values.count {
                values.withValue(number) { append($0) }
            }
            try addPage(
                dictionaryHeader: .fields([
                    1: .int32(values.count), 2: .int32(Encoding.plain.rawValue),
                ]))
        }

        let dataStart = bytes.count
        page.count = 0
        appendLevels(of: column, hasNulls: filledCount < rowCount)
        var plain = UnsafeBufferPointer<UInt8>(start: nil, count: 0)
        if let (values, numbers) = dictionary {
            let width = max(Int.bitWidth - (values.count - 1).leadingZeroBitCount, 1)
            append([UInt8(width)] + Self.packedRunHeader(count: filledCount))
            numbers.withUnsafeBufferPointer { appendPacked($0, width: width) }
        } else if column.type == .boolean {
            appendPacked(column.values.bytes, width: 1)
        } else {
            plain = column.values.bytes
        }
        let levelEncoding = Thrift.int32(Encoding.runLength.rawValue)
        try addPage(
            endingIn: plain,
            dataHeader: .fields([
                1: .int32(rowCount),
                2: .int32((dictionary == nil ? Encoding.plain : .dictionary).rawValue),
                3: levelEncoding, 4: levelEncoding,
            ]))
        return Chunk(
            pages: start..<bytes.count, dataStart: dataStart, uncompressedSize: uncompressedSize,
            statistics: Self.statistics(of: column, nullCount: rowCount - filledCount))
    }

    /// Adds what `page` holds, and then `rest`, as one page.
    private func addPage(
        endingIn rest: UnsafeBufferPointer<UInt8> = .init(start: nil, count: 0),
        dataHeader: Thrift? = nil, dictionaryHeader: Thrift? = nil
    ) throws {
        let size = page.count + rest.count
        guard size < 3 << 29 else {
            throw DataError.refused(tr("A cell is too long for SQL or Parquet"))
        }
        var parts = [page.bytes, rest]
        if isCompact {
            append(rest)
            var length = snappy_max_compressed_length(size)
            compressed.count = 0
            compressed.reserve(length)
            guard
                snappy_compress(page.bytes.baseAddress, size, compressed.end, &length) == SNAPPY_OK
            else {
                throw DataError.refused(tr("The text could not be compressed"))
            }
            compressed.count = length
            parts = [compressed.bytes]
        }
        let storedSize = parts.reduce(0) { $0 + $1.count }
        let header = Thrift.fields([
            1: .int32(dataHeader == nil ? 2 : 0), 2: .int32(size), 3: .int32(storedSize),
            5: dataHeader,
            7: dictionaryHeader,
        ]).bytes
        bytes.reserve(header.count + storedSize)
        header.withUnsafeBufferPointer { bytes.copy($0) }
        for part in parts { bytes.copy(part) }
        uncompressedSize += header.count + size
    }

    /// Says which rows have a value, after the length of that.
    private func appendLevels(of column: ColumnValues, hasNulls: Bool) {
        let header =
            hasNulls ? Self.packedRunHeader(count: rowCount) : Thrift.varint(rowCount << 1) + [1]
        page.reserve(4)
        page.put(value: UInt32(header.count + (hasNulls ? (rowCount + 7) / 8 : 0)))
        append(header)
        if hasNulls { appendPacked(column.levels.bytes, width: 1) }
    }

    private static func packedRunHeader(count: Int) -> [UInt8] {
        Thrift.varint(((count + 7) / 8) << 1 | 1)
    }

    /// Appends numbers of so many bits each, from the lowest bit, and zeros up to a multiple of eight numbers.
    private func appendPacked(
        _ numbers: UnsafeBufferPointer<some UnsignedInteger & FixedWidthInteger>, width: Int
    ) {
        let size = (numbers.count + 7) / 8 * width
        page.reserve(size + 8)
        var next = UnsafeMutableRawPointer(page.end)
        next.initializeMemory(as: UInt8.self, repeating: 0, count: size)
        var bits: UInt64 = 0
        var bitCount = 0
        for number in numbers {
            bits |= UInt64(truncatingIfNeeded: number) &<< bitCount
            bitCount &+= width
            next.storeBytes(of: bits, as: UInt64.self)
            next += bitCount >> 3
            bits &>>= UInt64(truncatingIfNeeded: bitCount & ~7)
            bitCount &= 7
        }
        page.count += size
    }

    private func append(_ more: [UInt8]) { more.withUnsafeBufferPointer { append($0) } }

    private func append(_ more: UnsafeBufferPointer<UInt8>) {
        page.reserve(more.count)
        page.copy(more)
    }

    /// The different values as they are encoded, and each one's number among those. Nil if they seldom repeat.
    private static func dictionary(of column: ColumnValues, count: Int) -> (
        values: ByteStrings, numbers: [UInt16]
    )? {
        guard column.type != .boolean, count > 0 else { return nil }
        let all = column.values.bytes
        let fixedSize = column.type == .text ? nil : all.count / count
        var table = ValueTable()
        var numbers: [UInt16] = []
        numbers.reserveCapacity(count)
        var offset = 0
        while numbers.count < count {
            let spans = (0..<min(count - numbers.count, 1024)).map { _ in
                let start = offset
                offset +=
                    fixedSize ?? 4
                    + Int(
                        UnsafeRawBufferPointer(all).loadUnaligned(
                            fromByteOffset: start, as: UInt32.self))
                return Range(uncheckedBounds: (start, offset))
            }
            let found = table.numbers(of: spans, in: all)
            guard table.values.count <= min(mostDictionaryValues, count / 2) else { return nil }
            numbers += found.map { UInt16(truncatingIfNeeded: $0) }
        }
        return (table.values, numbers)
    }

    /// By these a reader can pass over the group. Only whole numbers and times have their least and their greatest.
    private static func statistics(of column: ColumnValues, nullCount: Int) -> Thrift {
        func ends<Number: FixedWidthInteger & BitwiseCopyable>(as type: Number.Type) -> [Thrift] {
            let values = column.values.values(of: type)
            let ends = values.isEmpty ? [] : [values.reduce(.min, max), values.reduce(.max, min)]
            return ends.map { .binary(withUnsafeBytes(of: $0, Array.init)) }
        }
        let found: [Thrift] =
            switch column.type {
            case .units, .instant, .clock: ends(as: Int.self)
            case .day: ends(as: Int32.self)
            case .text, .double, .boolean: []
            }
        return .fields([3: .int64(nullCount), 5: found.first, 6: found.last])
    }
}

extension RowGroup.Chunk {
    /// What the footer has for it, if its group starts at `offset`.
    func metadata(
        of type: StorageType, named name: String, rowCount: Int, at offset: Int, isCompressed: Bool
    ) -> Thrift {
        let hasDictionary = dataStart > pages.lowerBound
        let encodings: [RowGroup.Encoding] =
            [.plain, .runLength] + (hasDictionary ? [.dictionary] : [])
        return .fields([
            2: .int64(0),
            3: .fields([
                1: type.physicalType, 2: .list(encodings.map { .int32($0.rawValue) }),
                3: .list([.string(name)]),
                4: .int32(isCompressed ? 1 : 0), 5: .int64(rowCount), 6: .int64(uncompressedSize),
                7: .int64(pages.count), 9: .int64(offset + dataStart),
                11: hasDictionary ? .int64(offset + pages.lowerBound) : nil, 12: statistics,
            ]),
        ])
    }
}
