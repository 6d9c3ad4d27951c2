import RowanFormatKit
import RowanSupport
import RowanTables
import Synchronization
import Translation

/// Reads one table of a sheet in any kind of workbook. Its cells are spooled as they are parsed, since a sheet can only be
/// read from its start.
final class SheetReader: RecordReader, Surrounded, LaidOut {
    /// What is known only once the whole sheet has been read.
    private struct Ending {
        let facts: SheetFacts
        let footer: LayoutHints.Margin
        let merged: MergedCells
    }

    let tracker = LoadTracker()
    let layout: SheetLayout
    let sheetIndex: Int
    let staleness = Mutex(Staleness())
    let formatCodes = Mutex<[String: FormatCode]>([:])
    /// Whether it is saved with its formulas, and not as a copy of its values.
    let keepsFormulas: Bool
    private let firstSummary: FormatSummary
    private let options: ReadOptions
    /// Whether the table is the one that the sheet's own name stands for, whose end may be still to find.
    private let isMain: Bool
    private let namedTables: [NamedTable]
    private let openingFindings: [Finding]
    /// The rows that were read before the header was known, and so were not watched for it.
    private let unwatchedRowCount: Int
    private let spool: BatchSpool
    private let parsing: Mutex<SheetParsing>
    private let tables: Mutex<SheetTables>
    private let ending = Mutex<Ending?>(nil)
    /// By whether they have the formulas of the other sheets.
    private let graphs = Mutex<[Bool: FormulaGraph]>([:])

    /// `sheet` is the one that has the table which the options name.
    init(
        as kind: FormatSummary, options: ReadOptions, sheet: String?,
        makeParser: (_ sheet: String?, SheetBuilder) throws -> any SheetParser
    ) throws {
        let choice = try SheetChoice(sheet: sheet, makeParser: makeParser)
        var parsing = choice.parsing
        try parsing.read(past: options.skippedLines ?? 0)
        let sheets = parsing.parser.sheets
        let index = try parsing.parser.chosen ?? sheets.index(ofSheet: options.table)
        let name = options.table ?? sheets[index].name
        let own = parsing.parser.namedTables.filter { $0.sheet == index }
        let isMain = name == sheets[index].name
        var tables = try SheetTables(
            of: parsing.sampler, called: sheets[index].name, named: own,
            from: isMain ? options.skippedLines ?? 0 : 0,
            separates: !isMain || options.findsEnd && options.separatesTables)

        var region = options.hasHeader != false ? tables.main : TableRegion(start: 0)
        var reading = options
        var namedStart: Int?
        if let named = isMain
            ? options.skippedLines == nil ? tables.mainNamedTable : nil
            : own.first(where: { $0.name == name })
        {
            region = named.region
            namedStart = region.start
            reading.hasHeader = options.hasHeader ?? named.hasHeader
            try parsing.read(past: region.start)
        } else if !isMain {
            try parsing.read(past: .max)
            try tables.judgeGaps(in: parsing.sampler)
            guard let found = tables.others.first(where: { $0.name == name }) else {
                throw DataError.noSuchTable(
                    name, among: sheets.map(\.name) + tables.others.map(\.name))
            }
            region = found.region
        } else if let named = tables.onlyNamedTable, named.hasHeader, options.skippedLines == nil,
            options.hasHeader == nil, options.headerRows == nil
        {
            // It starts where the workbook says, and goes on if it has been outgrown.
            namedStart = named.range.rows.lowerBound
            reading.hasHeader = true
            let next = try parsing.sampler.rows(
                in: named.range.rows.upperBound..<named.range.rows.upperBound + 1
            ).rows.first
            if options.findsEnd, options.separatesTables,
                next?.cells.contains(where: \.isData) == false, next?.filledCount != 0,
                next?.filledCount != named.range.columns.count
            {
                region.end = named.range.rows.upperBound
            }
        }
        if !region.hasNeighbours,
            try parsing.sampler.firstRow(
                in: region.start..<(region.end ?? .max), filling: 0..<region.columns.lowerBound)
                != nil
        {
            region.columns = 0..<region.columns.upperBound
        }
        layout = try SheetLayout(
            of: region, startingAt: namedStart, in: parsing.sampler, options: reading)
        parsing.builder.watchedText = Array(
            (layout.headerTexts.first?.first { !$0.isEmpty } ?? "").utf8)

        var summary = kind
        summary.table = name
        summary.container = sheets[index].name
        summary.headerRows = layout.header.rowCount
        summary.skippedLines = layout.skippedRows
        summary.isFreeForm = true
        layout.region.describe(in: &summary.details)
        firstSummary = summary
        sheetIndex = index
        keepsFormulas = parsing.parser is ExcelParser
        self.options = options
        self.isMain = isMain
        namedTables = parsing.parser.namedTables
        openingFindings = choice.findings + layout.header.notes
        spool = parsing.builder.spool
        unwatchedRowCount = parsing.builder.currentRow + 1
        self.tables = Mutex(tables)
        self.parsing = Mutex(parsing)
    }

    var summary: FormatSummary {
        var summary = firstSummary
        summary.footerLines =
            options.footerLines ?? finalFacts.map { $0.rowCount - ($0.tableEnd ?? $0.rowCount) }
            ?? 0
        return summary
    }

    /// Nil until the whole sheet has been read.
    var finalFacts: SheetFacts? { ending.withLock { $0?.facts } }
    var mergedCells: MergedCells { ending.withLock { $0?.merged } ?? MergedCells() }

    var layoutHints: LayoutHints {
        var hints = LayoutHints()
        hints.titles = layout.titles
        hints.header = layout.headerTexts
        guard let ending = ending.withLock({ $0 }) else { return hints }
        let facts = ending.facts
        func inTable(_ rows: some Sequence<Int>) -> Set<Int> {
            Set(rows.map { $0 - layout.firstRow }.filter { $0 >= 0 })
        }
        let sums = facts.formulas.totalRows(in: layout.region.columns) {
            layout.columns.dropFirst($0 - layout.firstColumn).first?.name ?? ""
        }
        let declared = namedTables.filter {
            $0.sheet == sheetIndex && $0.range.columns.overlaps(layout.region.columns)
        }.flatMap(\.totalsRows)
        hints.footer = ending.footer
        hints.declaredTotals = inTable(sums.union(declared))
        hints.rowsWithResults = inTable(facts.formulas.rowsThatMayAdd)
        if !layout.region.hasNeighbours {
            hints.suspects = ([0..<unwatchedRowCount] + facts.emptyRows + facts.watchedRows).map {
                $0.shifted(by: -layout.firstRow)
            }
        }
        return hints
    }

    func lineCount(above row: Int) -> Int { layout.firstRow + row }
    func lineCount(below row: Int) -> Int { spool.rowCount - layout.firstRow - row - 1 }

    /// Waits until the whole sheet has been read.
    func facts() throws -> SheetFacts {
        tracker.setPaused(false)
        try tracker.wait { $0.phase == .complete }
        return finalFacts ?? SheetFacts()
    }

    func start() throws {
        tracker.post { status in
            status.columns = layout.columns
            status.readWarnings = openingFindings
        }
        guard try report() else { return }
        tracker.loadInBackground { [self] in
            while tracker.shouldKeepLoading() {
                try parsing.withLock { try $0.step() }
                guard try report() else { return }
            }
        }
    }

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let first = layout.firstRow
        var batch = try spool.batch(
            containing: rows.lowerBound + first, cellLimit: columns.cellLimit)
        let own = batch.rows.clamped(
            to: first..<first + max(tracker.status.rowCount, rows.lowerBound + 1))
        if own != batch.rows || layout.region.columns != TableRegion.allColumns {
            batch = try batch.cropped(to: own, columns: layout.region.columns)
        }
        return try mergedCells.filling(
            batch.renumbered(from: own.lowerBound - first), cellLimit: columns.cellLimit)
    }

    /// Some rows as the sheet numbers them, which may be titles or the header. The row must have been read.
    func sheetRows(around row: Int) throws -> RecordBatch {
        try spool.batch(containing: row, cellLimit: .max)
    }

    /// The titles and the footer, as CSV.
    func surroundings() throws -> [UInt8] {
        let end = min(layout.firstRow + tracker.status.rowCount, spool.rowCount)
        var batch = RecordBatch(firstRow: 0)
        let parts = try [0..<min(layout.skippedRows, end), end..<spool.rowCount].map { rows in
            try rows.map { row in
                if !batch.rows.contains(row) { batch = try sheetRows(around: row) }
                return batch.cells(inRow: row).map {
                    "\"" + $0.replacing("\"", with: "\"\"") + "\""
                }.joined(separator: ",")
            }.joined(separator: "\n")
        }
        return Array(parts.joined(separator: "\n...\n").utf8)
    }

    /// The whole sheet must have been read.
    func graph(needsOtherSheets: Bool) throws -> FormulaGraph {
        try graphs.withLock { graphs in
            if let known = graphs[true] ?? graphs[needsOtherSheets] { return known }
            let graph = try parsing.withLock { parsing in
                var formulas = try parsing.parser.formulas(needsOtherSheets: needsOtherSheets)
                formulas.sheets[sheetIndex] = parsing.builder.facts.formulas
                return FormulaGraph(formulas, sheetNames: parsing.parser.sheets.map(\.name))
            }
            graphs[needsOtherSheets] = graph
            return graph
        }
    }

    var sheetNames: [String] { parsing.withLock { $0.parser.sheets.map(\.name) } }

    /// Posts how far the reading has come, and returns whether there is more.
    private func report() throws -> Bool {
        let (sheet, sheets, fraction) = parsing.withLock {
            ($0.sampler, $0.parser.sheets, $0.parser.fraction)
        }
        let found = try tables.withLock { tables in
            try tables.judgeGaps(in: sheet)
            return tables
        }
        var facts = sheet.facts
        let end =
            options.footerLines.map { max(spool.rowCount - $0, 0) } ?? layout.region.end
            ?? (isMain ? found.main.end : nil)
        // Until the end, the last rows may turn out to be notes or another table.
        facts.tableEnd =
            sheet.isComplete
            ? end.map { min($0, spool.rowCount) }
            : min(end ?? .max, spool.rowCount - SheetSampler.rowLimit - 1)
        var findings: [Finding] = []
        if sheet.isComplete {
            findings = try finish(&facts, of: sheet, others: found.others.map(\.name))
        } else {
            let shown = layout.skippedRows..<layout.firstRow + layout.rowCount(in: facts)
            facts.tableWidth = (facts.columns.lastIndex { shown.contains($0.firstRow) } ?? -1) + 1
        }
        let names = tableNames(among: sheets, own: found.others.map(\.name))
        tracker.post { status in
            status.rowCount = max(layout.rowCount(in: facts), status.rowCount)
            let width = layout.columnCount(in: facts)
            status.columns += repeatElement(
                Column(name: ""), count: max(width - status.columns.count, 0))
            for (place, storage) in zip(
                status.columns.indices, facts.columns.dropFirst(layout.firstColumn))
            {
                status.columns[place].hasDecimalPoint = storage.lastValueRow >= layout.firstRow
                status.columns[place].thousandths = storage.thousandths(from: layout.firstRow)
                if storage.lastCodeRow >= layout.firstRow { status.columns[place].typeHint = .text }
            }
            status.tables = names
            status.hiddenTables = Set(sheets.filter(\.isHidden).map(\.name))
            status.phase = .loading(fraction: fraction)
            status.mayFillBlanks = !sheet.isComplete
            status.readWarnings += findings
        }
        guard sheet.isComplete else { return true }
        try tracker.complete()
        return false
    }

    /// Settles where the table ends, and returns what the user should know of it.
    private func finish(_ facts: inout SheetFacts, of sheet: SheetSampler, others: [String]) throws
        -> [Finding]
    {
        let footer =
            try options.findsEnd
            ? layout.footer(before: facts.tableEnd ?? facts.rowCount, in: sheet) : nil
        facts.tableEnd = footer?.start ?? facts.tableEnd
        let rows = layout.skippedRows..<layout.firstRow + layout.rowCount(in: facts)
        facts.tableWidth = max(
            try sheet.width(of: rows, isWhole: facts.tableEnd == nil && layout.region.top == 0),
            layout.firstColumn + tracker.status.columns.count)
        let merged = try MergedCells(in: spool, layout: layout, facts: facts)
        ending.withLock { [facts] in
            $0 = Ending(
                facts: facts, footer: footer?.margin ?? LayoutHints.Margin(), merged: merged)
        }
        var findings = facts.warnings + facts.doubts
        if options.table == nil, !others.isEmpty { findings.append(Finding(otherTables: others)) }
        if !layout.region.hasNeighbours,
            let row = try sheet.firstRow(in: rows, filling: 0..<layout.firstColumn)
        {
            findings.append(
                Finding(
                    .doubtfulLayout,
                    tr(
                        "Row %s of the sheet has cells to the left of the table, which are left out",
                        (row + 1).grouped)))
        }
        // Numbers that are merged at the start of a row are keys, such as years.
        for (rank, place) in merged.columns.enumerated()
        where place > rank
            && facts.columns[layout.firstColumn + place].lastValueRow >= layout.firstRow
        {
            let label = (layout.columns.dropFirst(place).first ?? Column(name: "")).label(
                number: place + 1)
            findings.append(
                Finding(.doubt, tr("A merged cell in %s counts once for each of its rows", label)))
        }
        return findings
    }

    /// Each sheet, and after it the other tables that it is known to have.
    private func tableNames(among sheets: [Sheet], own: [String]) -> [String] {
        let named = Dictionary(grouping: options.separatesTables ? namedTables : [], by: \.sheet)
        return sheets.indices.flatMap { index -> [String] in
            let listed =
                index == sheetIndex
                ? own : named[index].flatMap { $0.count > 1 ? $0.map(\.name) : nil } ?? []
            let isUnlisted =
                index == sheetIndex && !isMain && !listed.contains(firstSummary.table ?? "")
            return [sheets[index].name] + listed + (isUnlisted ? [firstSummary.table ?? ""] : [])
        }
    }
}

extension SheetReader: StorageTelling {
    func readWithNotations(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let storage = try facts().columns
        let text: Notation = try facts().isUntyped ? .unknown : .string
        let batch = try read(rows, columns: columns)
        var builder = RecordBatch.Builder(firstRow: batch.firstRow, cellLimit: .max)
        try batch.withCells { cells in
            for row in batch.rows {
                for (place, column) in storage.prefix(batch.cellCount(inRow: row)).enumerated() {
                    let filled: Notation =
                        column.isText(row: layout.firstRow + row) ? text : .bare
                    builder.append(cells[row, place])
                    try builder.endCell(
                        kind: cells.kind(row: row, column: place),
                        notation: cells[row, place].isEmpty ? .absent : filled)
                }
                builder.endRecord()
            }
        }
        return builder.batch
    }
}
