import CScan
import TestSupport

@testable import Records

struct MemorySource: ByteSource {
    let bytes: [UInt8]
    var size: Int { bytes.count }

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws {
        buffer.copyBytes(from: bytes[offset..<offset + buffer.count])
    }
}

/// Reads delimited text a byte at a time, in the plainest way. The kernels have to agree with it.
func naiveRecords(in bytes: [UInt8], dialect: Dialect) -> [[String]] {
    var (records, record, cell) = ([[String]](), [String](), [UInt8]())
    var (isQuoted, isCellStart, isLineEmpty) = (false, true, true)
    func endCell() {
        record.append(String(decoding: cell, as: UTF8.self))
        (cell, isCellStart) = ([], true)
    }
    func endLine() {
        endCell()
        records.append(record)
        (record, isLineEmpty) = ([], true)
    }
    var rest = bytes[...]
    while let byte = rest.popFirst() {
        if isQuoted {
            if byte != dialect.quote {
                cell.append(byte)
            } else if rest.first == dialect.quote {
                cell.append(rest.removeFirst())
            } else {
                isQuoted = false
            }
        } else if byte.isLineEnd {
            if byte == .carriageReturn, rest.first == .lineFeed { rest.removeFirst() }
            if !isLineEmpty || dialect.keepsEmptyLines { endLine() }
        } else if byte == dialect.delimiter {
            isLineEmpty = false
            endCell()
        } else {
            if byte == dialect.quote, isCellStart { isQuoted = true } else { cell.append(byte) }
            (isCellStart, isLineEmpty) = (false, false)
        }
    }
    if !isLineEmpty { endLine() }
    return records
}

/// Text thick with every byte that means something.
func awkwardBytes(count: Int, using random: inout SeededRandom) -> [UInt8] {
    let alphabet = Array(
        random.pick(["a,\"\n\r\0", "aaaaab,,\"\n", "aaaaaaaaaaaaaaaaaaaa,\"\n", "\"\"\",\n"]).utf8)
    return (0..<count).map { _ in random.pick(alphabet) }
}

extension Document {
    /// Every record, as it is stored.
    func allRecords() throws -> [[String]] {
        var records: [[String]] = []
        try forEach(of: 0..<waitUntilCounted().rowCount) { records.append($1.cells(inRow: $0)) }
        return records
    }

    var names: [String] { status.columns.map(\.name) }

    static func opening(_ text: String, named name: String = "data.csv") throws -> Document {
        try opening(bytes: Array(text.utf8), named: name)
    }

    static func opening(bytes: [UInt8], named name: String = "data.csv") throws -> Document {
        let folder = try TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        return try Document(opening: FileLocation(folder.write(bytes, to: name)))
    }

    /// A document of two columns with no header, cut into small blocks.
    static func indexing(
        _ source: any ByteSource, dialect: Dialect = Dialect(), blockSize: Int,
        blocksPerChunk: Int = 2
    ) throws -> Document {
        let layout = DelimitedLayout(
            dialect: dialect, columns: [Column(name: "a"), Column(name: "b")],
            records: 0..<source.size)
        let grid = BlockGrid(
            bytes: layout.records, blockSize: blockSize, blocksPerChunk: blocksPerChunk)
        return try Document(
            location: FileLocation("memory"),
            reader: DelimitedReader(source: source, layout: layout, grid: grid))
    }
}
