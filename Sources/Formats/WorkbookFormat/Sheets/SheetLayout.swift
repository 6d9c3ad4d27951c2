import RowanFormatKit
import RowanTables

/// Where one of a sheet's tables starts, and what its columns are called.
struct SheetLayout: Sendable {
    let region: TableRegion
    private(set) var skippedRows: Int
    private(set) var header = Header(rowCount: 0)
    /// The texts of the header's rows.
    private(set) var headerTexts: [[String]] = []
    private(set) var columns: [Column] = []
    private(set) var titles = LayoutHints.Margin()
    /// The places in the table of the columns that hold numbers or dates in its first rows.
    private var valueColumns: [Int] = []

    /// `start` is the row of the header, if the workbook says that.
    init(
        of found: TableRegion, startingAt start: Int?, in sheet: SheetSampler, options: ReadOptions
    ) throws {
        var region = found
        region.adopt(options.details)
        self.region = region
        let chosen = options.skippedLines ?? start
        skippedRows = min(chosen ?? region.start, sheet.spool.rowCount)
        let end = options.footerLines == nil ? max(region.end ?? .max, skippedRows) : .max
        var rows = try Self.rows(in: skippedRows..<end, of: sheet, region: region)
        if chosen == nil { rows = Array(rows.drop { $0.filledCount == 0 }) }
        guard rows.contains(where: { $0.filledCount > 0 }) else { return }

        let detector = HeaderDetector(rows, width: rows[0].cells.count)
        let (count, isDoubtful) = chosen == nil ? detector.titles : (0, false)
        let first = min(count, rows.count - 1)
        skippedRows = rows[first].start
        header = detector.header(at: first, options: options)
        valueColumns = detector.valueColumns(
            below: first + max(header.rowCount, 1) - 1, upTo: rows.count)
        let names = try (skippedRows..<firstRow).map { row in
            try sheet.spool.batch(containing: row, cellLimit: 64 << 10).cropped(
                to: row..<row + 1, columns: region.columns
            ).cells(inRow: row)
        }
        headerTexts = names.map { $0.map { String($0.trimmed) } }
        columns = header.columns(from: names)
        guard options.skippedLines == nil else { return }
        titles = LayoutHints.Margin(
            try Self.rows(in: min(region.top, skippedRows)..<skippedRows, of: sheet, region: region)
        )
        titles.isDoubtful = titles.isDoubtful || isDoubtful
    }

    /// The row of the sheet that has the first record.
    var firstRow: Int { skippedRows + header.rowCount }
    var firstColumn: Int { region.columns.lowerBound }

    func rowCount(in facts: SheetFacts) -> Int {
        max((facts.tableEnd ?? facts.rowCount) - firstRow, 0)
    }
    func columnCount(in facts: SheetFacts) -> Int {
        max(region.columns.clamped(to: 0..<facts.tableWidth).count, columns.count)
    }

    /// The notes at the end of the table's rows, which end before `end`.
    func footer(before end: Int, in sheet: SheetSampler) throws -> (
        start: Int, margin: LayoutHints.Margin
    )? {
        let rows = try Self.rows(
            in: (firstRow..<max(end, firstRow)).suffix(FooterDetector.rowsNeeded), of: sheet,
            region: region)
        guard let width = rows.first?.cells.count, width > 1,
            let start = FooterDetector(rows, width: width, valueColumns: valueColumns).footerStart
        else { return nil }
        return (start, LayoutHints.Margin(rows.drop { $0.start < start }))
    }

    private static func rows(in range: Range<Int>, of sheet: SheetSampler, region: TableRegion)
        throws -> [SampleRow]
    {
        try sheet.rows(in: range).rows.map { $0.cropped(to: region) }
    }
}
