import FileSupport
import FormatSupport
import Synchronization
import TableCore
import TableEditing
import Translation

/// Reads one sheet of any kind of workbook. Its cells are spooled as they are parsed, since a sheet can only be read
/// from its start.
final class SheetReader: RecordReader, FormulaKeeping, Surrounded {
    /// Sendable because only the holder of the lock around it uses it.
    private struct Parsing: @unchecked Sendable {
        let parser: any SheetParser
        let builder: SheetBuilder
        var hasMore = true

        mutating func step() throws {
            hasMore = try parser.step()
            if !hasMore { try builder.finish() }
        }
    }

    private struct Staleness {
        var graph: FormulaGraph?
        var answers: [(edited: [SheetCells], results: [ColumnID: ValueRuns])] = []
    }

    let summary: FormatSummary
    let tracker = LoadTracker()
    let layout: SheetLayout
    let sheetIndex: Int
    private let spool: BatchSpool
    private let parsing: Mutex<Parsing>
    private let finalFacts = Mutex<SheetFacts?>(nil)
    private let staleness = Mutex(Staleness())

    /// `textFormat` finds the titles and the header.
    init(
        as kind: FormatSummary, options: ReadOptions, textFormat: Format,
        makeParser: (SheetBuilder) throws -> any SheetParser
    ) throws {
        let builder = try SheetBuilder()
        var parsing = Parsing(parser: try makeParser(builder), builder: builder)
        spool = builder.spool
        while parsing.hasMore,
            builder.filledRowCount < 30 || spool.rowCount - 30 < options.skippedLines ?? 0
        { try parsing.step() }
        let sheets = parsing.parser.sheets
        sheetIndex = try parsing.parser.chosen ?? sheets.index(ofSheet: options.table)
        layout = try SheetLayout(of: spool, options: options, textFormat: textFormat)
        var summary = kind
        summary.table = sheets[sheetIndex].name
        summary.headerRows = layout.headerRows
        summary.skippedLines = layout.skippedRows
        summary.footerLines = layout.footerRows
        summary.isFreeForm = true
        self.summary = summary
        self.parsing = Mutex(parsing)
    }

    /// Waits until the whole sheet has been read.
    func facts() throws -> SheetFacts {
        tracker.setPaused(false)
        try tracker.wait { $0.phase == .complete }
        return finalFacts.withLock { $0 } ?? SheetFacts()
    }

    func start() throws {
        tracker.post { status in
            status.columns = layout.columns
            status.readWarnings = layout.warnings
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
        let batch = try spool.batch(
            containing: rows.lowerBound + first, cellLimit: columns.cellLimit)
        let records = batch.rows.clamped(
            to: first..<first + max(tracker.status.rowCount, rows.lowerBound + 1))
        guard records != batch.rows else { return batch.renumbered(from: batch.firstRow - first) }
        var builder = RecordBatch.Builder(firstRow: records.lowerBound - first, cellLimit: .max)
        for row in records {
            try builder.copyRecord(of: batch, row: row, cellCount: batch.cellCount(inRow: row))
        }
        return builder.batch
    }

    /// Some rows as the sheet numbers them, which may be titles or the header. The row must have been read.
    func sheetRows(around row: Int) throws -> RecordBatch {
        try spool.batch(containing: row, cellLimit: .max)
    }

    /// The titles and the footer, as CSV.
    func surroundings() throws -> [UInt8] {
        let end = min(layout.firstRow + tracker.status.rowCount, spool.rowCount)
        let parts = try [0..<min(layout.skippedRows, end), end..<spool.rowCount].map { rows in
            try rows.map { row in
                try spool.batch(containing: row, cellLimit: .max).cells(inRow: row).map {
                    "\"" + $0.replacing("\"", with: "\"\"") + "\""
                }.joined(separator: ",")
            }.joined(separator: "\n")
        }
        return Array(parts.joined(separator: "\n...\n").utf8)
    }

    func formula(of record: RecordID, column: ColumnID) -> String? {
        guard record.isStored, let place = column.storedPlace else { return nil }
        return finalFacts.withLock {
            $0?.formulas.text(at: CellAddress(row: record.number + layout.firstRow, column: place))
        }
    }

    func staleResults(after edits: Edits) -> [ColumnID: ValueRuns] {
        guard let facts = finalFacts.withLock({ $0 }), !facts.formulas.isEmpty else { return [:] }
        let replaced = SheetCells(setBy: edits, layout: layout, facts: facts)
        let edited = [
            replaced.includingRows(shiftedBy: edits, layout: layout, facts: facts), replaced,
        ]
        return staleness.withLock { staleness in
            if let known = staleness.answers.last(where: { $0.edited == edited }) {
                return known.results
            }
            // If the other sheets cannot be read, any result may be stale.
            staleness.graph =
                staleness.graph ?? (try? graph(needsOtherSheets: facts.formulas.refersElsewhere))
            let stale =
                staleness.graph?.staleCells(
                    after: edited[0], replaced: replaced, inSheet: sheetIndex)[sheetIndex]
                ?? (staleness.graph == nil
                    ? facts.formulas.cells.subtracting(replaced) : SheetCells())
            let records = RangeSet(layout.firstRow..<max(facts.rowCount, layout.firstRow))
            var results: [ColumnID: ValueRuns] = [:]
            for (column, rows) in stale.rowsByColumn where column < facts.columnCount {
                results[ColumnID(place: column)] = ValueRuns(
                    rows.intersection(records).ranges.map {
                        ValueRun($0.shifted(by: -layout.firstRow), .awaiting)
                    })
            }
            // One answer is for the edits as they are, and one for those that were saved.
            staleness.answers = staleness.answers.suffix(2) + [(edited, results)]
            return results
        }
    }

    /// The whole sheet must have been read.
    func graph(needsOtherSheets: Bool) throws -> FormulaGraph {
        try parsing.withLock { parsing in
            var formulas = try parsing.parser.formulas(needsOtherSheets: needsOtherSheets)
            formulas.sheets[sheetIndex] = parsing.builder.facts.formulas
            return FormulaGraph(formulas, sheetNames: parsing.parser.sheets.map(\.name))
        }
    }

    /// What the user should know of a sheet's stored results.
    private static func doubts(about facts: SheetFacts) -> [String] {
        var messages: [String] = []
        if case let count = facts.awaitingCount, count > 0 {
            messages.append(
                trn(
                    "%s formula has no stored result, until a spreadsheet calculates and saves the workbook",
                    "%s formulas have no stored result, until a spreadsheet calculates and saves the workbook",
                    count: count, count.grouped))
        }
        if facts.isOutOfDate, !facts.formulas.isEmpty {
            messages.append(
                tr(
                    "The workbook is set to manual calculation and was saved without calculating it, so its results may be out of date"
                ))
        }
        return messages
    }

    /// Posts how far the reading has come, and returns whether there is more.
    private func report() throws -> Bool {
        let (facts, sheets, fraction, hasMore) = parsing.withLock {
            ($0.builder.facts, $0.parser.sheets, $0.parser.fraction, $0.hasMore)
        }
        tracker.post { status in
            status.rowCount = max(spool.rowCount - layout.firstRow - layout.footerRows, 0)
            status.columns += repeatElement(
                Column(name: ""), count: max(facts.columnCount - status.columns.count, 0))
            for (place, storage) in facts.columns.enumerated() {
                status.columns[place].hasDecimalPoint = storage.lastValueRow >= layout.firstRow
                if storage.lastCodeRow >= layout.firstRow { status.columns[place].typeHint = .text }
            }
            status.tables = sheets.map(\.name)
            status.hiddenTables = Set(sheets.filter(\.isHidden).map(\.name))
            status.phase = .loading(fraction: fraction)
            guard !hasMore else { return }
            status.readWarnings += Self.doubts(about: facts).map { Finding(.doubt, $0) }
        }
        guard !hasMore else { return true }
        finalFacts.withLock { $0 = facts }
        try tracker.complete()
        return false
    }
}

extension SheetReader: StorageTelling {
    func readWithNotations(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        let storage = try facts().columns
        let batch = try read(rows, columns: columns)
        var builder = RecordBatch.Builder(firstRow: batch.firstRow, cellLimit: .max)
        try batch.withCells { cells in
            for row in batch.rows {
                for (place, column) in storage.prefix(batch.cellCount(inRow: row)).enumerated() {
                    let filled: Notation =
                        column.isText(row: layout.firstRow + row) ? .string : .bare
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
