import CScan
import Synchronization
import Translation

/// Reads JSON and JSON Lines. Keys become columns, in the order in which they are first seen.
final class JSONReader: RecordReader {
    private struct Index {
        var blocks: [JSONIndexer.Block] = []
        var schema = JSONSchema()
    }

    private static let bytesPerStep = 1 << 20

    let format: FormatSummary
    let board = StatusBoard()
    let text: ScannableText
    let form: JSONForm
    private let isInArray: Bool
    private let indexer: Mutex<JSONIndexer>
    private let index = Mutex(Index())

    init(_ text: ScannableText, form: JSONForm, options: ReadOptions) throws {
        (self.text, self.form) = (text, form)
        let isWhole = options.table == ReadOptions.wholeObject
        let choice =
            form == .lines || isWhole ? nil : try JSONTableChoice.make(in: text, options: options)
        format = FormatSummary(
            kind: form == .lines ? .jsonl : .json, encoding: text.encoding.name,
            table: isWhole
                ? options.table : choice.flatMap { $0.table.path.isEmpty ? nil : $0.table.path },
            details: .init(isKeyed: choice?.table.isKeyed ?? false))
        indexer = Mutex(JSONIndexer(text, form: form, choice: choice))
        isInArray = choice != nil
    }

    func start() throws {
        board.post { $0.warnings = text.warnings }
        // The table may start far into the file.
        repeat { try step() } while board.status.isLoading && board.status.rowCount == 0
        guard board.status.isLoading else { return }
        board.loadInBackground { [self] in
            while board.shouldKeepLoading() { try step() }
        }
    }

    var schema: JSONSchema { index.withLock { $0.schema } }

    var abilities: EditAbilities {
        let abilities = EditAbilities(hasNulls: true)
            .refusing(
                [.changeColumns, .nameColumns],
                because: tr("Columns can be changed only in delimited text"))
        let isLoneObject = form == .document && !isInArray && board.status.rowCount == 1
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

    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch {
        let block = extent(containing: row)
        let batch = try records(
            in: text.source.bytes(in: block.bytes), firstRow: block.rows.lowerBound,
            cellLimit: cellLimit)
        guard batch.rows == block.rows else { throw RecordsError.fileChanged }
        return batch
    }

    /// `text` has whole records of this table, and only what belongs between them.
    func records(in text: [UInt8], firstRow: Int = 0, cellLimit: Int = .max) throws -> RecordBatch {
        var schema = schema
        var builder = RecordBatch.Builder(firstRow: firstRow, cellLimit: cellLimit)
        try text.withUnsafeBufferPointer { bytes in
            var (scanner, leaves) = (JSONScanner(bytes: bytes, isFinal: true), [JSONSchema.Leaf]())
            do {
                while try readRecord(from: &scanner, schema: &schema, into: &leaves) {
                    try Self.add(
                        leaves, of: bytes, schema: schema, cellLimit: cellLimit, to: &builder)
                }
            } catch is JSONScanner.Stop {
                throw RecordsError.fileChanged
            }
        }
        return builder.batch
    }

    func sieve(containing row: Int, for wanted: String) throws -> (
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
            if board.status.rowCount == 0 { indexer.schema.dropPlaceholders() }
            let schema = indexer.schema
            index.withLock {
                $0.blocks += blocks
                $0.schema = schema
            }
            board.post { status in
                status.rowCount = blocks.last?.rows.upperBound ?? status.rowCount
                status.columns += (status.columns.count..<schema.columnCount).map {
                    Column(name: schema.name(ofColumn: $0))
                }
                status.tables = indexer.tables
                status.phase = .loading(fraction: text.source.fraction(at: indexer.offset))
                if indexer.isFinished { status.warnings += indexer.warnings + text.closingWarnings }
            }
            return indexer.isFinished
        }
        if isFinished { try board.complete() }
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
        guard try scanner.skip(",") == needsComma else { throw RecordsError.fileChanged }
        guard try scanner.peekIfAny() != nil else { return false }
        try schema.readRecord(from: &scanner, into: &leaves)
        return true
    }

    private static func add(
        _ leaves: [JSONSchema.Leaf], of bytes: UnsafeBufferPointer<UInt8>, schema: JSONSchema,
        cellLimit: Int, to builder: inout RecordBatch.Builder
    ) throws {
        var cells = [JSONSchema.Leaf?](
            repeating: nil, count: leaves.reduce(0) { max($0, (schema.column(of: $1) ?? -1) + 1) })
        for leaf in leaves { schema.column(of: leaf).map { cells[$0] = leaf } }
        for cell in cells {
            var (kind, notation) = (Field.Kind.text, Notation.absent)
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
                        text.unescapedJSON(limit: cellLimit).withUnsafeBufferPointer {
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
