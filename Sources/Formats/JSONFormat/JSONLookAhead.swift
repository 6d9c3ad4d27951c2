import RowanFiles
import RowanSupport
import RowanTables

/// Reads records further on in the file than the indexer has come, so that all cores can count at once.
///
/// In a document it has to guess where a record starts. The indexer takes over its findings only if it arrives
/// at that very place.
final class JSONLookAhead {
    /// Consecutive records that have nothing new for the schema, and nothing to warn of.
    struct Stretch {
        let start: Int
        /// Their rows count from 0.
        var blocks = JSONBlockList()
        var end: Int
        var lineCount = 0
        var cells: RecordBatch?
    }

    /// What it reads past a chunk, to finish the last record.
    private static let overrun = 16 << 10
    private static let mostGuesses = 1000

    private let source: any ByteSource
    private let form: JSONForm
    private let isInArray: Bool
    private let parser: JSONRecordParser
    private let builder: JSONBatchBuilder?
    private var buffer = ByteSink()
    private var repeats = RepeatedKeyFinder()

    /// With `columns`, it also cuts the records into cells.
    init(source: any ByteSource, form: JSONForm, isInArray: Bool, columns: ColumnSet?) {
        builder = columns.map(JSONBatchBuilder.init)
        self.source = source
        self.form = form
        self.isInArray = isInArray
        parser = JSONRecordParser(form: form)
    }

    func read(_ chunk: Range<Int>, schema: JSONSchema) throws -> Stretch? {
        let range = try source.existing(chunk.lowerBound - 1..<chunk.upperBound + Self.overrun)
        buffer.count = 0
        buffer.reserve(range.count)
        buffer.count = range.count
        try source.read(
            into: .init(mutating: UnsafeRawBufferPointer(buffer.bytes)), at: range.lowerBound)
        var schema = schema
        var position = 0
        for _ in 0..<Self.mostGuesses {
            guard let start = guessBoundary(from: position), start < chunk.count else { break }
            builder?.removeAll()
            var (stretch, isInTable) = try read(
                from: start, upTo: chunk.count + 1, offset: range.lowerBound, schema: &schema)
            if isInTable, stretch.blocks.rowCount > 0 {
                stretch.cells = builder?.takeBatch(firstRow: 0)
                return stretch
            }
            position = stretch.end - range.lowerBound
        }
        return nil
    }

    /// The start of a line, or the end of an object or an array.
    private func guessBoundary(from position: Int) -> Int? {
        let rest = buffer.bytes[position...]
        let last =
            form == .lines
            ? rest.firstIndex(where: \.isLineEnd)
            : rest.firstIndex { $0 | 0x20 == UInt8(ascii: "}") }
        return last.map { $0 + (rest[$0...].starts(with: [.carriageReturn, .lineFeed]) ? 2 : 1) }
    }

    /// Records that soon end without a comma were probably nested in one of the table's.
    private func read(
        from start: Int, upTo end: Int, offset: Int, schema: inout JSONSchema
    ) throws
        -> (stretch: Stretch, isInTable: Bool)
    {
        var scanner = JSONScanner(bytes: buffer.bytes, isFinal: false, position: start)
        var stretch = Stretch(
            start: offset + start, end: offset + start)
        let places = builder?.places ?? 0..<0
        let columnCount = schema.columnCount
        do {
            while scanner.position < end {
                if form != .lines, try !(isInArray ? scanner.skip(",") : scanner.peek().opensJSON) {
                    return (stretch, false)
                }
                let recordStart = scanner.position
                let outcome = try parser.read(from: &scanner, schema: &schema, places: places)
                switch outcome {
                case .familiarRecord, .record:
                    guard outcome.isFamiliar || isUnremarkable(scanner, schema: schema) else {
                        return (stretch, true)
                    }
                    builder?.add(
                        from: parser, isFamiliar: outcome.isFamiliar, schema: schema,
                        bytes: scanner.bytes)
                    stretch.blocks.add(
                        offset &+ recordStart..<offset &+ scanner.position, columnCount: columnCount
                    )
                case .blankLine: break
                case .invalidLine, .end: return (stretch, true)
                }
                stretch.lineCount &+= 1
                stretch.end = offset &+ scanner.position
            }
        } catch JSONScanner.Stop.needsMore {
        } catch is JSONScanner.Stop {
            return (stretch, false)
        }
        return (stretch, true)
    }

    private func isUnremarkable(_ scanner: JSONScanner, schema: JSONSchema) -> Bool {
        !scanner.hasLoneSurrogate && parser.leaves.allSatisfy(schema.knows)
            && !repeats.isAny(among: parser.leaves, schema: schema)
    }
}

/// Tells whether a record has two values for one column.
struct RepeatedKeyFinder {
    /// For each column, the last record that gave it a value.
    private var lastRecords: [Int] = []
    private var record = 0

    mutating func isAny(among leaves: [JSONSchema.Leaf], schema: JSONSchema) -> Bool {
        lastRecords += repeatElement(0, count: max(schema.columnCount - lastRecords.count, 0))
        record += 1
        return leaves.contains { leaf in
            schema.column(of: leaf).map { exchange(&lastRecords[$0], with: record) == record }
                ?? false
        }
    }
}
