import CScan
import FileSupport
import FormatSupport
import JSONGrammar
import Synchronization
import TableCore
import TableEditing
import Translation

/// Reads JSON and JSON Lines. Keys become columns, in the order in which they are first seen.
final class JSONReader: RecordWriter, RawTextSearching {
    private struct Index {
        var blocks: [JSONIndexer.Block] = []
        var schema = JSONSchema()
    }

    /// The name of the table whose one row is the whole top-level object, arrays and all.
    static let wholeObject = "."

    private static let bytesPerStep = 1 << 20

    let summary: FormatSummary
    let tracker = LoadTracker()
    let text: ScannableText
    let form: JSONForm
    private let isInArray: Bool
    private let indexer: Mutex<JSONIndexer>
    private let index = Mutex(Index())

    init(_ text: ScannableText, form: JSONForm, options: ReadOptions) throws {
        self.text = text
        self.form = form
        let isWhole = options.table == Self.wholeObject
        let choice =
            form == .lines || isWhole ? nil : try JSONTableChoice.make(in: text, options: options)
        var summary =
            form == .lines
            ? FormatSummary(identifier: "jsonl", title: "JSON Lines")
            : FormatSummary(identifier: "json", title: "JSON")
        summary.encoding = text.encoding.name
        summary.table =
            isWhole ? options.table : choice.flatMap { $0.table.path.isEmpty ? nil : $0.table.path }
        if form == .document, summary.table != nil {
            summary.pseudoTables = [Self.wholeObject: tr("The whole object")]
        }
        summary.details.isKeyed = choice?.table.isKeyed ?? false
        self.summary = summary
        indexer = Mutex(JSONIndexer(text, form: form, choice: choice))
        isInArray = choice != nil
    }

    func start() throws {
        tracker.post { $0.readWarnings = text.warnings }
        // The table may start far into the file.
        repeat { try step() } while tracker.status.isLoading && tracker.status.rowCount == 0
        guard tracker.status.isLoading else { return }
        tracker.loadInBackground { [self] in
            while tracker.shouldKeepLoading() { try step() }
        }
    }

    var schema: JSONSchema { index.withLock { $0.schema } }

    var abilities: EditAbilities {
        let abilities = EditAbilities(hasNulls: true)
            .refusing(
                [.changeColumns, .nameColumns],
                because: tr("Columns can be changed only in delimited text"))
        let isLoneObject = form == .document && !isInArray && tracker.status.rowCount == 1
        return isLoneObject
            ? abilities.refusing(
                [.addRows], because: tr("The file is one JSON object, not a list of them"))
            : abilities
    }

    func save(_ job: SaveJob) throws -> SaveReceipt {
        var warnings: [String] = []
        var receipt = try job.saveText(text) {
            warnings = try JSONRewriter(self, job: job, splicer: $0).run()
        }
        receipt.warnings += warnings
        return receipt
    }

    func block(containing row: Int) throws -> JSONBlock {
        try JSONBlock(extent(containing: row), of: text.source, form: form, schema: schema)
    }

    private func extent(containing row: Int) -> JSONIndexer.Block {
        index.withLock { index in
            index.blocks[index.blocks.indices.lastValue { index.blocks[$0].rows.lowerBound <= row }]
        }
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let block = extent(containing: rows.lowerBound)
        let batch = try records(
            in: text.source.bytes(in: block.bytes), firstRow: block.rows.lowerBound,
            columns: columns)
        guard batch.rows == block.rows else { throw DataError.fileChanged }
        return batch
    }

    /// `text` has whole records of this table, and only what belongs between them.
    func records(in text: [UInt8], firstRow: Int = 0, columns: ColumnSet = .all) throws
        -> RecordBatch
    {
        var schema = schema
        var builder = RecordBatch.Builder(firstRow: firstRow, cellLimit: columns.cellLimit)
        try text.withUnsafeBufferPointer { bytes in
            var scanner = JSONScanner(bytes: bytes, isFinal: true)
            var leaves = [JSONSchema.Leaf]()
            do {
                while try readRecord(from: &scanner, schema: &schema, into: &leaves) {
                    try Self.add(
                        leaves, of: bytes, schema: schema, columns: columns, to: &builder)
                }
            } catch is JSONScanner.Stop {
                throw DataError.fileChanged
            }
        }
        return builder.batch
    }

    func rawText(containing row: Int, toFind wanted: String) throws -> (
        rows: Range<Int>, bytes: [UInt8]
    )? {
        guard !wanted.utf8.contains(where: { $0 < .space || "\"\\/".utf8.contains($0) }) else {
            return nil
        }
        let block = extent(containing: row)
        let bytes = try text.source.bytes(in: block.bytes)
        // An escape by number can stand for any character.
        let isPlain =
            scan_find(scan_best_kernel(), bytes, bytes.count, Array("\\u".utf8), 2)
            == block.bytes.count
        return isPlain && bytes.count == block.bytes.count ? (block.rows, bytes) : nil
    }

    private func step() throws {
        let isFinished = try indexer.withLock { indexer in
            let blocks = try indexer.index(byteCount: Self.bytesPerStep)
            if tracker.status.rowCount == 0 { indexer.schema.dropPlaceholders() }
            let schema = indexer.schema
            index.withLock {
                $0.blocks += blocks
                $0.schema = schema
            }
            tracker.post { status in
                status.rowCount = blocks.last?.rows.upperBound ?? status.rowCount
                status.columns += (status.columns.count..<schema.columnCount).map(
                    schema.column(at:))
                status.tables = indexer.tables
                status.phase = .loading(fraction: text.source.fraction(at: indexer.offset))
                if indexer.isFinished {
                    status.readWarnings += indexer.warnings + text.closingWarnings
                }
            }
            return indexer.isFinished
        }
        if isFinished { try tracker.complete() }
    }

    /// False at the end of the block.
    private func readRecord(
        from scanner: inout JSONScanner, schema: inout JSONSchema,
        into leaves: inout [JSONSchema.Leaf]
    ) throws -> Bool {
        while form == .lines {
            switch try schema.readLine(from: &scanner, into: &leaves) {
            case .record: return true
            case .end: return false
            case .blank, .invalid: continue
            }
        }
        let needsComma = isInArray && scanner.position > 0
        guard try scanner.peekIfAny() != nil else { return false }
        guard try scanner.skip(",") == needsComma else { throw DataError.fileChanged }
        guard try scanner.peekIfAny() != nil else { return false }
        try schema.readRecord(from: &scanner, into: &leaves)
        return true
    }

    private static func add(
        _ leaves: [JSONSchema.Leaf], of bytes: UnsafeBufferPointer<UInt8>, schema: JSONSchema,
        columns: ColumnSet, to builder: inout RecordBatch.Builder
    ) throws {
        var cells = [JSONSchema.Leaf?](
            repeating: nil, count: leaves.reduce(0) { max($0, (schema.column(of: $1) ?? -1) + 1) })
        for leaf in leaves {
            guard let place = schema.column(of: leaf), columns.contains(ColumnID(place: place))
            else {
                continue
            }
            cells[place] = leaf
        }
        for cell in cells {
            var kind = Field.Kind.text
            var notation = Notation.absent
            if let cell {
                switch cell.shape {
                case .null: kind = .null
                case .verbatim, .emptyObject:
                    notation = .bare
                    builder.append(.init(rebasing: bytes[cell.range]))
                case .string(let hasEscapes):
                    notation = .string
                    let text = UnsafeBufferPointer(
                        rebasing: bytes[cell.range.dropFirst().dropLast()])
                    if hasEscapes {
                        text.unescapedJSON(limit: columns.cellLimit).withUnsafeBufferPointer {
                            builder.append($0)
                        }
                    } else {
                        builder.append(text)
                    }
                }
            }
            try builder.endCell(kind: kind, notation: notation)
        }
        builder.endRecord()
    }
}
