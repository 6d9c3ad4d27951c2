import CScan
import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Reads JSON and JSON Lines. Keys become columns, in the order in which they are first seen.
final class JSONReader: RecordWriter, RawTextSearching, CountingReading, Surrounded, TextSpanning {
    /// The name of the table whose one row is the whole top-level object, arrays and all.
    static let wholeObject = "."

    let summary: FormatSummary
    let tracker = LoadTracker()
    let text: ScannableText
    let form: JSONForm
    private let isInArray: Bool
    private let labels: JSONLabels?
    private let counter: JSONCounter
    /// Those that are not in use. What they have learnt holds until a column is added.
    private let parsers = Mutex<[(parser: JSONRecordParser, columnCount: Int)]>([])

    init(_ text: ScannableText, form: JSONForm, options: ReadOptions, chunkBytes: Int = 512 << 10)
        throws
    {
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
        summary.hasLines = form == .lines
        summary.hasNotations = true
        summary.table =
            isWhole ? options.table : choice.flatMap { $0.table.path.isEmpty ? nil : $0.table.path }
        if form == .document, summary.table != nil {
            summary.pseudoTables = [Self.wholeObject: tr("The whole object")]
        }
        summary.details.isKeyed = choice?.table.isKeyed ?? false
        summary.details.hasColumnList = choice?.columnList == nil ? nil : true
        labels = choice?.columnList?.labels
        self.summary = summary
        counter = JSONCounter(
            text, form: form, choice: choice, tracker: tracker, chunkBytes: chunkBytes,
            showsEmptyParents: options.showsEmptyParents)
        isInArray = choice != nil
    }

    func start() throws {
        tracker.post { $0.readWarnings = text.warnings }
        try counter.countFirstRows()
        guard tracker.status.isLoading else { return }
        for _ in 0..<WorkPool.coreCount {
            tracker.loadInBackground { [counter] in try counter.countChunks() }
        }
    }

    var schema: JSONSchema { counter.schema }

    /// Why rows cannot be added, deleted or moved: each has its label at the same place in another array. That may be found
    /// only at the end of the count.
    private var obstacleToChangingRows: String? {
        guard schema.columnList?.rowKey == "data", let path = summary.table,
            case let other = path.dropLast("data".count) + JSONColumnList.labelKey,
            labels != nil || tracker.status.tables.contains(String(other))
        else { return nil }
        return tr(
            "Rows cannot be added, deleted or moved, since “index” lists them by their places")
    }

    func requireStorable(_ table: EditedTable) throws {
        guard !table.edits.rows.isUnchanged, let obstacle = obstacleToChangingRows else { return }
        throw DataError.refused(obstacle)
    }

    var abilities: EditAbilities {
        var abilities = EditAbilities(hasNulls: true)
            .refusing(
                [.changeColumns, .nameColumns],
                because: tr(
                    "JSON takes new columns, but keeps those that it has. Export the table to change them"
                ))
        if summary.details.hasColumnList != nil {
            abilities = abilities.refusing(
                [.addColumns],
                because: tr(
                    "The columns are named by a list of their own. Export the table to add one"))
        }
        abilities.takesColumnsOfOthers = summary.details.hasColumnList == nil
        abilities.check = { [weak self] in
            try self?.requireStorable($0)
            try $0.requireNamesForNewColumns()
        }
        if labels != nil {
            abilities.lockedColumns[JSONSchema.keyColumn] = tr(
                "The labels of the rows can be changed in the table “index”")
        }
        if let obstacle = obstacleToChangingRows {
            return abilities.refusing([.addRows, .moveRows], because: obstacle)
        }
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
        receipt.warnings += warnings.map { Finding(.retyped, $0) }
        return receipt
    }

    /// In JSON Lines, that is the lines that are not valid.
    func surroundings() throws -> [UInt8] {
        let status = tracker.status
        let size = try text.source.size(upTo: .max)
        let isListed = form == .lines && !status.readWarnings.isEmpty
        guard isListed || summary.table != nil else { return [] }
        var bytes = [UInt8]()
        var offset = text.start
        var block = JSONBlock()
        for row in isListed ? Array(0..<status.rowCount) : Set([0, status.rowCount - 1]).sorted()
        where status.rowCount > 0 {
            if !block.rows.contains(row) { block = try self.block(containing: row) }
            let span = block.span(ofRow: row)
            if isListed || row == 0 {
                bytes += try text.source.bytes(in: offset..<max(span.content.lowerBound, offset))
            }
            offset = span.content.upperBound
        }
        return try bytes + text.source.bytes(in: offset..<max(size, offset))
    }

    func recordSpan() throws -> Range<Int>? {
        guard case let last = tracker.status.rowCount - 1, last >= 0 else { return nil }
        let start = try block(containing: 0).span(ofRow: 0).content.lowerBound
        return try start..<block(containing: last).span(ofRow: last).content.upperBound
    }

    func block(containing row: Int) throws -> JSONBlock {
        try JSONBlock(counter.block(containing: row), of: text.source, form: form, schema: schema)
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let block = counter.block(containing: rows.lowerBound)
        let batch = try records(
            in: text.source.bytes(in: block.bytes), rows: block.rows, columns: columns)
        guard batch.rows == block.rows else { throw DataError.fileChanged }
        return batch
    }

    func countingPass(columns: ColumnSet, keepsLinesWhole: Bool) -> Pass {
        let counted = Mutex(counter.blocks)
        return { [self] visit in
            while let block = counted.withLock({ $0.popLast() }) {
                try read(block.rows, columns: columns).withCells(visit)
            }
            try counter.countChunks(cutting: labels == nil ? columns : nil) { cut, others in
                try cut?.withCells(visit)
                for block in others { try read(block.rows, columns: columns).withCells(visit) }
            }
            guard tracker.status.phase == .complete, !schema.hasLateColumn else {
                throw DataError.cancelled
            }
        }
    }

    /// `text` has whole records of this table, and only what belongs between them. Without `rows` they have no labels.
    func records(in text: [UInt8], rows: Range<Int> = 0..<0, columns: ColumnSet = .all) throws
        -> RecordBatch
    {
        var schema = schema
        let builder = JSONBatchBuilder(columns: columns)
        let idle = parsers.withLock { $0.popLast() }
        let parser =
            idle.flatMap { $0.columnCount == schema.columnCount ? $0.parser : nil }
            ?? JSONRecordParser(form: form)
        defer { parsers.withLock { $0.append((parser, schema.columnCount)) } }
        var withLabels = text
        var labelCells = try (labels?.append(rows, of: self.text.source, to: &withLabels) ?? [])[
            ...]
        try withLabels.withUnsafeBufferPointer { bytes in
            var scanner = JSONScanner(bytes: .init(rebasing: bytes[..<text.count]), isFinal: true)
            do {
                while try findRecord(with: &scanner) {
                    let outcome = try parser.read(
                        from: &scanner, schema: &schema, places: builder.places)
                    guard outcome.isRecord else { continue }
                    builder.add(
                        from: parser, isFamiliar: outcome.isFamiliar, schema: schema,
                        label: labelCells.popFirst(), bytes: bytes)
                }
            } catch is JSONScanner.Stop {
                throw DataError.fileChanged
            }
        }
        return builder.takeBatch(firstRow: rows.lowerBound)
    }

    func rawText(containing row: Int, toFind wanted: String) throws -> (
        rows: Range<Int>, bytes: [UInt8]
    )? {
        guard labels == nil,
            !wanted.utf8.contains(where: { $0 < .space || "\"\\/".utf8.contains($0) })
        else {
            return nil
        }
        let block = counter.block(containing: row)
        let bytes = try text.source.bytes(in: block.bytes)
        // An escape by number can stand for any character.
        let isPlain =
            scan_find(scan_best_kernel(), bytes, bytes.count, Array("\\u".utf8), 2)
            == block.bytes.count
        return isPlain && bytes.count == block.bytes.count ? (block.rows, bytes) : nil
    }

    /// Passes over any comma. False at the end of the block.
    private func findRecord(with scanner: inout JSONScanner) throws -> Bool {
        guard form != .lines else { return scanner.position < scanner.bytes.count }
        let needsComma = isInArray && scanner.position > 0
        guard try scanner.peekIfAny() != nil else { return false }
        guard try scanner.skip(",") == needsComma else { throw DataError.fileChanged }
        return try scanner.peekIfAny() != nil
    }
}
