import RowanFiles
import RowanFormatKit
import RowanTables
import Translation

/// Settles, once a whole file is indexed, what its first rows left open: whether quotes further down are
/// text or escaped, and whether it ends in a footer. Each answer that changes the layout costs a new index.
struct LayoutReview {
    /// So many lines that each fit the table are no coincidence.
    private static let convincingLineCount = 10

    private(set) var indexer: Indexer
    private(set) var progress: Indexer.Progress

    /// `end` is where another table has been found to start. `source` is the whole text.
    init(
        of indexer: Indexer, at progress: Indexer.Progress, end: Int?, source: any ByteSource,
        codePage: CodePage?
    ) throws {
        self.indexer = indexer
        self.progress = progress
        if let end, end != indexer.layout.end {
            var layout = indexer.layout
            try layout.end(at: end, of: source)
            (self.indexer, self.progress) = try indexer.reindexed(as: layout)
        }
        try reviewQuotes()
        try reviewFooter(in: source, codePage: codePage)
    }

    /// How many rows can be shown while indexing goes on, because no review would renumber or drop them.
    static func settledRowCount(of layout: DelimitedLayout, at progress: Indexer.Progress) -> Int {
        let beforeFooter =
            layout.openQuestions.contains(.footer)
            ? progress.rowCountBeforeLastBlock : progress.rowCount
        return min(beforeFooter, rival(to: layout, in: progress.shapes)?.row ?? .max)
    }

    /// Another layout, and the first row that it would read otherwise.
    private static func rival(to layout: DelimitedLayout, in shapes: RowShapes) -> (
        layout: DelimitedLayout, row: Int
    )? {
        guard let (row, doubt) = shapes.doubts.first else { return nil }
        var rival = layout
        switch doubt {
        case .escapedQuote where layout.openQuestions.contains(.backslashEscapes):
            rival.dialect.hasBackslashEscapes = true
        case .swallowsRecords(let lineCount, let isMalformed)
        where layout.openQuestions.contains(.quotesAreText):
            rival.dialect.quote = nil
            // Only among tabs is it usual for quotes to be text, even where they pair up.
            guard !isMalformed, layout.dialect.delimiter != .tab else { break }
            guard lineCount >= convincingLineCount else { return nil }
            let message = tr(
                "Quotes are read as text, because one in row %s would take in the rows after it",
                (row + 1).grouped)
            rival.warnings.append(Finding(.doubt, message, row: row))
        default:
            return nil
        }
        return (rival, row)
    }

    private mutating func reviewQuotes() throws {
        guard let (layout, row) = Self.rival(to: indexer.layout, in: progress.shapes) else {
            return
        }
        let rival = try indexer.reindexed(as: layout)
        let old = progress.shapes
        let new = rival.progress.shapes
        let blocks = [indexer, rival.indexer].map { $0.block(containing: row) }
        guard new.unevenCount <= old.unevenCount, new.doubts.count < old.doubts.count,
            blocks[0]?.number == blocks[1]?.number,
            blocks[0]?.rows.lowerBound == blocks[1]?.rows.lowerBound
        else { return }
        (indexer, progress) = rival
    }

    private mutating func reviewFooter(in source: any ByteSource, codePage: CodePage?) throws {
        var layout = indexer.layout
        guard layout.openQuestions.contains(.footer), let (offset, bytes) = try lastRecords() else {
            return
        }
        func rows(in text: [UInt8]) -> [SampleRow] {
            SampleRows(
                text, isWhole: true, dialect: layout.dialect, cellLimit: .max, region: layout.region
            ).rows
        }
        let width = layout.region.columns.clamped(to: layout.columns.indices).count
        guard
            let start = FooterDetector(
                rows(in: bytes), width: width, valueColumns: layout.valueColumns
            ).footerStart,
            bytes.count - start <= indexer.grid.blockSize
        else { return }
        layout.footer = LayoutHints.Margin(
            rows(in: codePage?.decode(bytes[start...]) ?? Array(bytes[start...])))
        try layout.end(at: offset + start, of: source)
        (indexer, progress) = try indexer.reindexed(as: layout)
    }

    /// The end of the file, from the start of a record. Nil if the last ones are too long for a footer.
    private func lastRecords() throws -> (offset: Int, bytes: [UInt8])? {
        let grid = indexer.grid
        let rowCount = progress.rowCount
        let size = try grid.source.size(upTo: .max)
        let nearEnd = [max(rowCount - FooterDetector.rowsNeeded, 0), rowCount - 1].lazy
            .compactMap { row in indexer.block(containing: row).map { (row: row, block: $0) } }
            .first { size - grid.start(ofBlock: $0.block.number) <= 16 * grid.blockSize }
        guard let (row, block) = nearEnd else { return nil }
        let first =
            row == rowCount - 1 ? max(block.rows.lowerBound, row - FooterDetector.rowsNeeded) : row
        let offset = try RawRecords(block, grid: grid, dialect: indexer.layout.dialect).span(
            ofRow: first
        ).content.lowerBound
        return (offset, try grid.source.bytes(in: offset..<size))
    }
}
