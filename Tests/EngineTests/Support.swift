import CScan
import RowanExecution
import TestSupport

@testable import DelimitedFormat
@testable import Documents
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanTables

/// Reads delimited text a byte at a time, in the plainest way. The kernels have to agree with it.
func naiveRecords(in bytes: [UInt8], dialect: Dialect) -> [[String]] {
    var rest = bytes[...]
    func endsCell(_ byte: UInt8) -> Bool {
        byte.isLineEnd || byte == dialect.delimiter && !dialect.isOneColumn
    }
    func takeCharacter() -> UInt8 {
        let byte = rest.removeFirst()
        let isEscape =
            dialect.hasBackslashEscapes && byte == .backslash
            && rest.first.map { [dialect.quote, dialect.delimiter, .backslash].contains($0) }
                == true
        return isEscape ? rest.removeFirst() : byte
    }
    func takeCell() -> String {
        var quoted = [UInt8]()
        var tail = [UInt8]()
        if dialect.skipsLeadingSpaces { rest = rest.drop { $0 == .space } }
        let quote = dialect.quote.flatMap { rest.first == $0 ? rest.removeFirst() : nil }
        while let quote, !rest.isEmpty {
            if rest.first == quote, rest.removeFirst() == quote, rest.first != quote { break }
            quoted.append(takeCharacter())
        }
        while rest.first.map(endsCell) == false { tail.append(takeCharacter()) }
        if let quote, !tail.allSatisfy(\.isBlank) { quoted = [quote] + quoted + [quote] }
        return String(decoding: quoted + tail, as: UTF8.self)
    }

    var records: [[String]] = []
    while !rest.allSatisfy(\.isLineEnd) {
        if rest.first?.isLineEnd == false || dialect.isOneColumn {
            var record = [takeCell()]
            while rest.first?.isLineEnd == false {
                rest.removeFirst()
                record.append(takeCell())
            }
            records.append(record)
        }
        rest = rest.dropFirst(rest.starts(with: [.carriageReturn, .lineFeed]) ? 2 : 1)
    }
    return records
}

func randomDialect(using random: inout SeededRandom) -> Dialect {
    Dialect(
        delimiter: random.oneIn(6) ? .space : .comma, quote: random.oneIn(8) ? nil : .doubleQuote,
        isOneColumn: random.oneIn(5),
        hasBackslashEscapes: random.oneIn(4), skipsLeadingSpaces: random.oneIn(4))
}

/// Text thick with every byte that means something.
func awkwardBytes(count: Int, using random: inout SeededRandom) -> [UInt8] {
    let alphabet = Array(
        random.pick([
            "a,\"\n\r\0", "aaaaab,,\"\n", "aa  ,\"\n\\", "aaaa   ,,\"\n",
            "aaaaaaaaaaaaaaaaaaaa,\"\n", "\"\"\",\n",
        ]).utf8)
    return (0..<count).map { _ in random.pick(alphabet) }
}

extension TableSource {
    /// Every record, as it is stored.
    func allRecords() throws -> [[String]] {
        var records: [[String]] = []
        let count = try waitUntilCounted().rowCount
        try stored.forEach(of: 0..<count) { records.append($1.cells(inRow: $0)) }
        return records
    }

    /// The header, if there is one, and every record padded to the table's width.
    func table() throws -> [[String]] {
        let records = try allRecords()
        return (summary.hasHeader ? [names] : [])
            + records.map { $0 + repeatElement("", count: names.count - $0.count) }
    }

    var names: [String] { status.columns.map(\.name) }

    static func opening(
        _ text: String, named name: String = "data.csv",
        with adjust: (inout ReadOptions) -> Void = { _ in }
    ) throws -> TableSource {
        try opening(bytes: Array(text.utf8), named: name, with: adjust)
    }

    static func opening(
        bytes: [UInt8], named name: String = "data.csv",
        with adjust: (inout ReadOptions) -> Void = { _ in }
    ) throws -> TableSource {
        let folder = try TemporaryFolder()
        defer { withExtendedLifetime(folder) {} }
        return try opening(path: folder.write(bytes, to: name), with: adjust)
    }

    static func opening(path: String, with adjust: (inout ReadOptions) -> Void = { _ in }) throws
        -> TableSource
    {
        var options = ReadOptions()
        adjust(&options)
        return try TableSource(opening: FileLocation(path), options: options)
    }

    /// A source of two columns with no header, cut into small blocks.
    static func indexing(
        _ source: any ByteSource, dialect: Dialect = Dialect(), blockSize: Int,
        blocksPerChunk: Int = 2, defersCounting: Bool = false
    ) throws -> TableSource {
        let layout = DelimitedLayout(
            dialect: dialect, columns: [Column(name: "a"), Column(name: "b")],
            start: 0)
        let grid = BlockGrid(
            source: source, start: 0, blockSize: blockSize, blocksPerChunk: blocksPerChunk)
        let reader = DelimitedReader(try ScannableText(source), layout: layout, grid: grid)
        if defersCounting { reader.tracker.deferLoading() }
        return try TableSource(location: FileLocation("memory"), format: .delimited, reader: reader)
    }

    func follow(_ key: ForeignKey, from record: Record) throws -> Record? {
        try stored.capability((any KeyFollowing).self)?.follow(key, from: record)
    }

    func record(at row: Int) throws -> Record { try self.table().read(RecordID(row: row)) }
}
