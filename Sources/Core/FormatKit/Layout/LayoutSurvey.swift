import RowanTables
import Translation

/// Finds the rows inside a table that are not records. It works on cells, and so serves text and sheets alike.
///
/// It takes two steps, because types are inferred best without such rows, and totals can be checked only with types.
package struct LayoutSurvey {
    private let hints: LayoutHints
    private let options: ReadOptions
    private var found = NonRecords()
    private var doubts: [Finding] = []
    private var summary: SummaryFinder?

    /// Finds the rows that need no arithmetic. Of a table that is still being counted, it looks only at the top.
    package init(of table: any Table, hints: LayoutHints, options: ReadOptions) throws {
        self.hints = hints
        self.options = options
        // In a list, an empty line is a value that is missing, and a total has no place for its label.
        if table.columns.count > 1 {
            found = try FillerFinder(hints).fillers(
                in: table, suspects: hints.suspects)
        }
        found.insert(
            RangeSet(hints.declaredTotals.filter { $0 < table.rowCount }.map { $0..<$0 + 1 }),
            as: .total)
        guard table.columns.count > 1, table.rowCount > 2, options.hasHeader != false else {
            return
        }
        if options.headerRows == nil, options.hasHeader == nil {
            try SummaryFinder.markDescriptions(in: table, among: &found)
        }
        guard table.extent.isExact, options.footerLines == nil else { return }
        summary = try SummaryFinder(endOf: table, rowsAfterGaps: hints.rowsAfterGaps)
        summary?.mark(among: &found)
    }

    /// The rows that have been found so far, whatever the user has said of totals.
    package var numbers: RangeSet<Int> { found.numbers }

    /// The table has been counted, and its columns have types.
    package mutating func findTotals(in table: any Table) throws {
        guard !options.keepsTotals, table.columns.count > 1,
            let figures = try RowFigures(of: table, besides: found, hints: hints)
        else { return }
        let finder = TotalFinder(figures)
        found.insert(RangeSet(finder.totals.map { $0.row..<$0.row + 1 }), as: .total)
        found.typedTotals = finder.typedTotals
        summary?.mark(among: &found, groupStarts: Set(finder.totals.map(\.parts.lowerBound)))
        doubts = try finder.doubts(in: table, leftOut: found.numbers)
    }

    package func nonRecords(in table: any Table) throws -> NonRecords {
        var result = found
        if options.keepsTotals { result.remove(found[.total]) }
        result.findings = try [report(on: result, in: table)].compactMap { $0 } + doubts
        return result
    }

    /// Such as "3 title rows and 1 total row are not records".
    private func report(on rows: NonRecords, in table: any Table) throws -> Finding? {
        func part(_ count: Int, _ wording: (Int) -> String) -> (count: Int, text: String)? {
            count == 0 ? nil : (count, wording(count))
        }
        let parts = [
            part(hints.titles.count) {
                trn("%s title row", "%s title rows", count: $0, $0.grouped)
            },
            part(rows[.total].numberCount) {
                trn("%s total row", "%s total rows", count: $0, $0.grouped)
            },
            part(rows[.repeatedHeader].numberCount) {
                trn("%s repeated header", "%s repeated headers", count: $0, $0.grouped)
            },
            part(rows[.empty].numberCount) {
                trn("%s empty row", "%s empty rows", count: $0, $0.grouped)
            },
            part(rows[.note].numberCount + hints.footer.count) {
                trn("%s row of notes", "%s rows of notes", count: $0, $0.grouped)
            },
        ].compactMap { $0 }
        guard let last = parts.last else { return nil }
        let count = parts.reduce(0) { $0 + $1.count }
        let list =
            parts.count == 1
            ? last.text
            : tr("%s and %s", parts.dropLast().map(\.text).joined(separator: ", "), last.text)
        let headline = trn("%s is not a record", "%s are not records", count: count, list)
        let inside = try [rows[.total], rows[.note]].compactMap(\.ranges.first?.lowerBound).map(
            table.excerpt)
        let examples =
            [hints.titles.example].compactMap { $0 } + inside
            + [hints.footer.example].compactMap { $0 }
        var finding = Finding(
            hints.titles.isDoubtful || hints.footer.isDoubtful ? .doubtfulLayout : .layout,
            examples.isEmpty
                ? headline : headline + ": " + examples.map { "“\($0)”" }.joined(separator: ", "),
            count: count, example: examples.first)
        finding.headline = headline
        return finding
    }
}

extension Table {
    /// The first words of a row, for a message.
    func excerpt(ofRow row: Int) throws -> String { try sampleRows(row..<row + 1)[0].excerpt }

    func sampleRows(_ rows: Range<Int>, afterGaps: Set<Int> = []) throws -> [SampleRow] {
        var sample: [SampleRow] = []
        try forEach(of: rows, cellLimit: 256) { row, batch in
            sample.append(
                SampleRow(
                    row: row, of: batch, width: min(columns.count, 100),
                    followsEmptyLine: afterGaps.contains(row)))
        }
        return sample
    }

    /// All the rows of a small table, and otherwise the first ones and the last.
    var rowsToSurvey: [Range<Int>] {
        let endCount = 50
        guard extent.isExact else { return [0..<min(rowCount, endCount)] }
        let isSmall = rowCount <= 2 * endCount || rowCount * columns.count <= 20_000
        return isSmall ? [0..<rowCount] : [0..<endCount, rowCount - endCount..<rowCount]
    }
}
