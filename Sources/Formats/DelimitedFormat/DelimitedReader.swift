import RowanEdits
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Reads CSV and its relatives through a sparse index.
final class DelimitedReader: RecordWriter, RawTextSearching, CountingReading, Surrounded,
    TextReading, LaidOut, LayoutLending
{
    let tracker = LoadTracker()
    /// A large file may show its encoding only far down. The rows before that are ASCII, and so stay as they were.
    private let currentText: Mutex<ScannableText>
    /// The whole file may call for another layout than its first rows did, and so for another index.
    private let currentIndexer: Mutex<Indexer>
    /// The rows with a cell that may be many records.
    let swallowingRows = Mutex<[Int]>([])

    private let tables: Mutex<TextTables?>
    private let isTableChosen: Bool
    /// Whether the layout is another file's, and has not been detected.
    private let isLayoutBorrowed: Bool

    private let oddLines = Mutex(OddLines())

    init(
        _ text: ScannableText, layout: DelimitedLayout, tables: TextTables? = nil,
        isTableChosen: Bool = false, isLayoutBorrowed: Bool = false, grid: BlockGrid? = nil
    ) {
        self.tables = Mutex(tables)
        self.isTableChosen = isTableChosen
        self.isLayoutBorrowed = isLayoutBorrowed
        currentText = Mutex(text)
        currentIndexer = Mutex(
            Indexer(
                grid: grid ?? BlockGrid(source: text.source, start: layout.start), layout: layout,
                looksForStrayBytes: !text.encoding.isProven, tracker: tracker))
    }

    var text: ScannableText { currentText.withLock { $0 } }
    var layout: DelimitedLayout { indexer.layout }
    private var indexer: Indexer { currentIndexer.withLock { $0 } }

    var summary: FormatSummary {
        let layout = layout
        let dialect = layout.dialect
        var summary =
            dialect.alignment != nil
            ? FormatSummary(identifier: "txt", title: tr("Text in columns"))
            : FormatSummary(
                identifier: dialect.delimiter == .tab ? "tsv" : "csv",
                title: dialect.hasBackslashEscapes
                    ? tr("Delimited text, with backslash escapes") : tr("Delimited text"))
        summary.table = tables.withLock { $0?.chosenName }
        summary.encoding = text.encoding.name
        summary.delimiter =
            dialect.alignment != nil ? " " : Character(Unicode.Scalar(dialect.delimiter))
        summary.quote = dialect.quote.map { Character(Unicode.Scalar($0)) }
        summary.headerRows = layout.header.rowCount
        summary.skippedLines = layout.skippedLines
        summary.footerLines = layout.footerLines
        summary.isFreeForm = true
        summary.hasLines = true
        summary.details = .init(
            isOneColumn: dialect.isOneColumn, hasBackslashEscapes: dialect.hasBackslashEscapes,
            skipsLeadingSpaces: dialect.skipsLeadingSpaces, skipsBlankLines: dialect.skipsBlankLines
        )
        layout.region.describe(in: &summary.details)
        summary.details.gutters = dialect.alignment?.gutters
        return summary
    }

    var layoutHints: LayoutHints {
        let layout = layout
        let odd = oddLines.withLock { $0 }
        var hints = LayoutHints()
        hints.titles = layout.titles
        hints.footer = layout.footer
        hints.header = layout.headerTexts
        hints.suspects = layout.region.hasNeighbours ? nil : odd.suspects
        hints.rowsAfterGaps = Set(odd.gaps.map(\.row))
        return hints
    }

    /// Only a plain table lends its layout, and only to a text with the same header.
    func reader(for input: SourceInput) throws -> (any RecordReader)? {
        let text = text
        let layout = layout
        let head = 0..<layout.start
        guard layout.header.rowCount == 1, layout.columns.count > 1, layout.end == nil,
            !layout.isCropped,
            layout.dialect.alignment == nil, !layout.dialect.isSpaced,
            !layout.dialect.hasBackslashEscapes, layout.dialect.quote != nil,
            tracker.status.readWarnings.isEmpty, text.encoding.isUTF8,
            try text.source.bytes(in: head).last == .lineFeed,
            try text.source.bytes(in: head) == input.bytes.bytes(in: head)
        else { return nil }
        // Indexing finds any byte that is not UTF-8.
        let other = try ScannableText(
            input.bytes, encoding: TextEncoding(of: input.bytes, chosen: text.encoding.name))
        return DelimitedReader(other, layout: layout, isLayoutBorrowed: true)
    }

    func lineCount(above row: Int) throws -> Int {
        try text.source.bytes(
            in: text.start..<rawRecords(containing: row).span(ofRow: row).content.lowerBound
        ).lineEndCount
    }

    func lineCount(below row: Int) throws -> Int {
        try text.source.lineCount(from: rawRecords(containing: row).span(ofRow: row).end)
    }

    /// The shortcuts that read whole lines would see the cells of other tables, or the spaces between cells.
    func capability<Capability>(_ type: Capability.Type) -> Capability? {
        let readsLines = type == (any RawTextSearching).self || type == (any CountingReading).self
        return readsLines && (layout.isCropped || layout.dialect.alignment != nil)
            ? nil : self as? Capability
    }

    func start() throws {
        let layout = layout
        tracker.post {
            $0.columns = Array(
                layout.columns[layout.region.columns.clamped(to: layout.columns.indices)])
            $0.tables = tables.withLock { $0?.names } ?? []
            $0.readWarnings = text.warnings + layout.warnings
        }
        try indexer.start(didIndex)
    }

    @Sendable private func didIndex(_ progress: Indexer.Progress) throws {
        if let block = progress.firstStrayBlock, text.encoding.isAssumed {
            let guessed = try text.guessingEncoding(from: block)
            currentText.withLock { $0 = guessed }
            tracker.post { $0.readWarnings = guessed.warnings + $0.readWarnings }
        }
        let gaps = progress.oddLines.gaps
        let end = try findTables { try $0.judge(gaps) }
        guard !progress.isFinished else { return try finish(at: progress, end: end) }
        // The rows of the next table are indexed too, until the layout is reviewed.
        let rowOfNextTable =
            layout.end == nil ? end.flatMap { end in gaps.last { $0.offset <= end }?.row } : nil
        let settled = min(
            LayoutReview.settledRowCount(of: layout, at: progress), rowOfNextTable ?? .max)
        // A row that is in doubt must not add columns.
        post(
            rowCount: settled,
            width: progress.shapes.doubts.isEmpty && rowOfNextTable == nil
                ? progress.shapes.widestCells : 0)
        tracker.post { $0.phase = .loading(fraction: progress.fraction) }
    }

    /// Returns where the table ends, if the text has another after it. The lock is not held meanwhile, since that may take long.
    @discardableResult
    private func findTables(_ find: (inout TextTables) throws -> Void) rethrows -> Int? {
        guard var found = tables.withLock({ $0 }) else { return nil }
        try find(&found)
        tables.withLock { $0 = found }
        return found.chosen.end
    }

    private func finish(at progress: Indexer.Progress, end: Int?) throws {
        let isEndKnown = layout.end != nil
        if isEndKnown { try findTables { try $0.findAll(tracker: tracker) } }
        let review = try LayoutReview(
            of: indexer, at: progress, end: isEndKnown || isTableChosen ? nil : end,
            source: text.source, codePage: text.codePage)
        if isLayoutBorrowed {
            let shapes = progress.shapes
            guard review.indexer === indexer, progress.oddLines.gaps.isEmpty,
                shapes.unevenCount == 0, shapes.doubts.isEmpty, progress.firstStrayBlock == nil
            else { throw DataError.refused(tr("It is not written like the other files")) }
        }
        oddLines.withLock { $0 = review.progress.oddLines }
        var shapes = review.progress.shapes
        if !text.encoding.isUTF8 { shapes.forgetStrayBytes() }
        currentIndexer.withLock { $0 = review.indexer }
        swallowingRows.withLock { $0 = shapes.swallowingRows }
        post(rowCount: review.progress.rowCount, width: shapes.widestCells)
        let names = tables.withLock { $0?.names } ?? []
        let others = isTableChosen ? [] : names.filter { [own = summary.table] in $0 != own }
        let warnings =
            text.warnings + layout.warnings + shapes.warnings + text.closingWarnings
            + (others.isEmpty ? [] : [Finding(otherTables: others)])
        tracker.post { status in
            status.readWarnings = warnings
            status.tables = names
        }
        try tracker.complete()
    }

    private func post(rowCount: Int, width: Int) {
        let width = layout.region.columns.clamped(to: 0..<width).count
        tracker.post { status in
            status.rowCount = max(status.rowCount, rowCount)
            guard rowCount > 0, width > status.columns.count else { return }
            status.columns += repeatElement(Column(name: ""), count: width - status.columns.count)
        }
    }

    var abilities: EditAbilities {
        let layout = layout
        if layout.region.hasNeighbours {
            return EditAbilities().refusing(
                [.addRows, .moveRows, .addColumns, .changeColumns],
                because: tr(
                    "Another table shares these lines, and would be shifted. Export this one to change its rows or columns"
                ))
        }
        if layout.dialect.alignment != nil {
            return EditAbilities().refusing(
                [.addColumns, .changeColumns, .nameColumns],
                because: tr(
                    "The columns are lined up with spaces. Export the table as CSV to change them"))
        }
        if layout.header.hasSpans {
            return EditAbilities().refusing(
                [.addColumns, .changeColumns, .nameColumns],
                because: tr(
                    "Names in the header span several columns. To change columns, read it as one row"
                ))
        }
        return EditAbilities()
    }

    func rawRecords(containing row: Int) throws -> RawRecords {
        let indexer = indexer
        return try RawRecords(
            block(containing: row, in: indexer), grid: indexer.grid, dialect: indexer.layout.dialect
        )
    }

    /// The stored rows that are read together with one.
    func rows(around row: Int) -> Range<Int> { block(containing: row, in: indexer).rows }

    /// Those rows with their cells as they are written, and where the batch's text is in the file. Nil if they are
    /// not plain enough to be cut where they lie.
    func rawCells(containing row: Int) throws -> (batch: RecordBatch, offset: Int)? {
        let indexer = indexer
        let block = block(containing: row, in: indexer)
        let quick = QuickSplitter(
            grid: indexer.grid, dialect: indexer.layout.dialect, codePage: nil, cellLimit: .max,
            keepsQuotes: true)
        return try quick.batch(of: block).map { ($0, indexer.grid.start(ofBlock: block.number)) }
    }

    private func block(containing row: Int, in indexer: Indexer) -> SparseIndex.Block {
        guard let block = indexer.block(containing: row) else {
            preconditionFailure("Row \(row) has not been counted")
        }
        return block
    }

    func surroundings() throws -> [UInt8] {
        let layout = layout
        let bytes =
            try text.source.bytes(in: text.start..<max(layout.tableStart, text.start))
            + "\n...\n".utf8 + (layout.end.map { try text.source.bytes(in: $0..<Int.max) } ?? [])
        return text.codePage?.decode(bytes[...]) ?? bytes
    }

    func canFindInLines(_ text: String) -> Bool {
        let marks = [layout.dialect.delimiter, layout.dialect.quote].compactMap { $0 }
        // Blanks after a closing quote join the cell, with the quote no longer between.
        return !marks.contains(where: \.isLetter)
            && !text.utf8.contains { $0.isLineEnd || marks.contains($0) }
            && text.utf8.last?.isBlank == false
    }

    func lines(containing row: Int) throws -> RecordBatch? {
        let indexer = indexer
        let quick = QuickSplitter(
            grid: indexer.grid, dialect: indexer.layout.dialect, codePage: text.codePage,
            cellLimit: .max,
            shape: .lines)
        return try quick.batch(of: block(containing: row, in: indexer))
    }

    func countingPass(columns: ColumnSet, keepsLinesWhole: Bool) -> Pass {
        CountingPass(
            indexer: indexer, shape: .init(columns, keepsLinesWhole: keepsLinesWhole),
            codePage: text.codePage,
            listener: didIndex
        ) { try self.read($0..<$0 + 1, columns: columns) }.run
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let own = indexer.layout.region.columns
        guard own != TableRegion.allColumns else {
            return try readUncropped(rows, columns: columns)
        }
        let batch = try readUncropped(rows, columns: ColumnSet(cellLimit: columns.cellLimit))
        return try batch.cropped(to: batch.rows, columns: own)
    }

    /// With the cells on either side of the table.
    func readUncropped(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let row = rows.lowerBound
        let cellLimit = columns.cellLimit
        let indexer = indexer
        let block = block(containing: row, in: indexer)
        let grid = indexer.grid
        let dialect = indexer.layout.dialect
        let quick = QuickSplitter(
            grid: grid, dialect: dialect, codePage: text.codePage, cellLimit: cellLimit,
            shape: .init(columns))
        if let batch = try quick.batch(of: block) { return batch }
        var splitter = RecordSplitter(
            builder: .init(
                firstRow: block.rows.lowerBound,
                cellLimit: dialect.alignment == nil ? cellLimit : .max,
                expectedBytes: grid.blockSize
            ),
            dialect: dialect, recordCount: block.rows.count)
        let batch = try splitter.split(
            grid, from: block.number, state: block.state, codePage: text.codePage)
        // If the file is as it was indexed, the next record starts in a later block.
        let blockEnd = grid.start(ofBlock: block.number + 1)
        guard batch.rows == block.rows, splitter.endOffset ?? blockEnd >= blockEnd else {
            throw DataError.fileChanged
        }
        return try dialect.cut(batch, cellLimit: cellLimit)
    }
}
