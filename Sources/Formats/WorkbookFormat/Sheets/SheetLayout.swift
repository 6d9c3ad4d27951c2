import FileSupport
import FormatSupport
import TableCore
import Translation

/// Where a sheet's table starts, and what its columns are called.
struct SheetLayout: Sendable {
    private static let sampleBytes = 128 << 10

    private(set) var skippedRows: Int
    private(set) var headerRows = 0
    let footerRows: Int
    private(set) var columns: [Column] = []
    private(set) var warnings: [Finding] = []

    /// The first rows are written out as text for `textFormat`, so that a sheet is read as its CSV would be.
    init(of spool: BatchSpool, options: ReadOptions, textFormat: Format) throws {
        footerRows = options.footerLines ?? 0
        let (start, rows) = try Self.sample(
            of: spool, from: options.skippedLines ?? 0, skipsBlankRows: options.skippedLines == nil)
        skippedRows = start
        guard let width = rows.map(\.count).max(), width > 0 else { return }

        var plain = ReadOptions()
        plain.delimiter = .comma
        plain.quote = .character(.doubleQuote)
        plain.encoding = "UTF-8"
        plain.hasHeader = options.hasHeader
        plain.headerRows = options.headerRows
        plain.skippedLines = options.skippedLines.map { _ in 0 }
        plain.footerLines = 0
        plain.details = .init(
            isOneColumn: false, hasBackslashEscapes: false, skipsLeadingSpaces: false,
            skipsBlankLines: false)
        let text = TextEncoding.utf8BOM + rows.flatMap { Self.line($0, width: width) }
        let reader = try textFormat.open(
            SourceInput(.stream(MemorySource(bytes: text)), at: .untitled, options: plain))
        try reader.start()
        let found = try reader.tracker.wait { !$0.isLoading }

        let titles = rows.prefix(reader.summary.skippedLines)
        skippedRows += titles.count
        headerRows = min(reader.summary.headerRows, rows.count - titles.count)
        columns = headerRows == 1 ? rows[titles.count].map { Column(name: $0) } : found.columns
        if let first = titles.joined().first(where: { !$0.isEmpty }) {
            let message = tr(
                "The table is taken to start at row %s of the sheet, and what is above that is left out, from “%s”",
                (skippedRows + 1).grouped, first.excerpt)
            warnings.append(
                Finding(found.readWarnings.allSatisfy(\.isNote) ? .note : .doubt, message)
            )
        }
        if headerRows > 1 {
            warnings.append(
                Finding(
                    .note,
                    tr(
                        "The names of the columns are joined from %s", headerRows.counting(.rows))))
        }
    }

    /// The row of the sheet that has the first record.
    var firstRow: Int { skippedRows + headerRows }

    func recordCount(in facts: SheetFacts) -> Int { max(facts.rowCount - firstRow - footerRows, 0) }

    private static func sample(of spool: BatchSpool, from row: Int, skipsBlankRows: Bool) throws
        -> (start: Int, rows: [[String]])
    {
        var (start, rows, size, width) = (min(row, spool.rowCount), [[String]](), 0, 1)
        var batch = RecordBatch(firstRow: 0)
        for row in start..<spool.rowCount {
            if !batch.rows.contains(row) {
                batch = try spool.batch(containing: row, cellLimit: 64 << 10)
            }
            let cells = batch.cells(inRow: row)
            if rows.isEmpty, cells.isEmpty, skipsBlankRows {
                start += 1
                continue
            }
            rows.append(cells)
            width = max(width, cells.count)
            size += cells.reduce(0) { $0 + $1.utf8.count }
            if rows.count > 12, rows.count >= 300 || size + width * rows.count > sampleBytes {
                break
            }
        }
        return (start, rows)
    }

    /// A line break becomes a space, so that lines count as rows do.
    private static func line(_ cells: [String], width: Int) -> [UInt8] {
        let spelled = (cells + repeatElement("", count: width - cells.count)).map {
            cell -> [UInt8] in
            let bytes = cell.utf8.flatMap {
                $0 == .doubleQuote ? [$0, $0] : [$0.isLineEnd ? .space : $0]
            }
            let needsQuotes =
                width == 1 && bytes.allSatisfy(\.isBlank)
                || bytes.contains { $0 == .comma || $0 == .doubleQuote }
            return needsQuotes ? [.doubleQuote] + bytes + [.doubleQuote] : bytes
        }
        return spelled.joined(separator: [.comma]) + [.lineFeed]
    }
}
