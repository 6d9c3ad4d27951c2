import RowanSupport
import RowanTables
import Translation

/// What is known of a sheet once all of it has been read.
struct SheetFacts: Sendable {
    /// As far as the last row and the last column that have a value.
    var rowCount = 0
    var columnCount = 0
    var columns: [ColumnStorage] = []
    var mergedRanges: [CellRange] = []
    /// In rising order.
    var emptyRows: [Range<Int>] = []
    /// The rows that start with the builder's `watchedText`.
    var watchedRows: [Range<Int>] = []
    /// The row after the table that is read, unless that goes on to the end of the sheet.
    var tableEnd: Int?
    /// The column after the last that has a value in the table's rows.
    var tableWidth = 0
    /// How many formulas have no stored result.
    var awaitingCount = 0
    /// Whether the workbook was saved without its formulas having been calculated again.
    var isOutOfDate = false
    var formulas = SheetFormulas()
    var styles = SheetStyles()
    /// Whether a cell that is stored as text may be of any type, as in delimited text.
    var isUntyped = false
    /// What the user should know of the file.
    var warnings: [Finding] = []

    /// What the user should know of the stored results.
    var doubts: [Finding] {
        var findings: [Finding] = []
        if awaitingCount > 0 {
            let message = trn(
                "%s formula has no stored result, until a spreadsheet calculates and saves the workbook",
                "%s formulas have no stored result, until a spreadsheet calculates and saves the workbook",
                count: awaitingCount, awaitingCount.grouped)
            findings.append(Finding(.unavailable, message, count: awaitingCount))
        }
        if isOutOfDate, !formulas.isEmpty {
            let message = tr(
                "The workbook is set to manual calculation and was saved without calculating it, so its results may be out of date"
            )
            findings.append(Finding(.doubt, message))
        }
        return findings
    }
}

/// Takes a sheet's cells row by row, and spools them as records with a cell for each column up to their last.
final class SheetBuilder {
    private static let bytesPerBatch = 128 << 10

    let spool: BatchSpool
    /// Some programs write more rows than Excel has.
    @exclusivity(unchecked) var rowLimit = 16 << 20
    /// The most that cells may take beyond what the size of their source explains.
    @exclusivity(unchecked) var byteLimit = 256 << 20
    @exclusivity(unchecked) var facts = SheetFacts()
    /// How much of the workbook the cells have come from. A few bytes can stand for billions of them.
    var sourceSize = 0
    /// The first name of the header, by which its repeats are noticed.
    @exclusivity(unchecked) var watchedText: [UInt8] = []
    /// How many of the spooled rows have a value.
    private(set) var filledRowCount = 0
    @exclusivity(unchecked) private var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
    @exclusivity(unchecked) private var next = CellAddress(row: 0, column: 0)
    @exclusivity(unchecked) private var size = 0
    private var spooledSize = 0
    private var waitingRowCount = 0

    init() throws { spool = try BatchSpool() }

    var currentRow: Int { next.row }

    func add(
        _ text: UnsafeBufferPointer<UInt8>, isText: Bool, kind: Field.Kind = .text,
        at cell: CellAddress
    ) throws {
        guard !text.isEmpty else { return }
        if cell.row != next.row { try move(to: cell) }
        if next.column == 0, text.count == watchedText.count, text.elementsEqual(watchedText) {
            facts.watchedRows.extend(with: cell.row..<cell.row + 1)
        }
        guard cell.column >= next.column else { throw Self.disorder(at: cell) }
        if cell.column >= facts.columnCount { try widen(to: cell.column + 1) }
        size &+= text.count &+ 4 &* (cell.column &- next.column &+ 1)
        guard size < byteLimit else { throw DataError.expandsTooMuch }
        for _ in next.column..<cell.column { try builder.endCell() }
        builder.append(text)
        try builder.endCell(kind: kind)
        next.column = cell.column &+ 1
        facts.columns[cell.column].add(text, isText: isText, row: cell.row)
    }

    func add(_ text: String, isText: Bool, at cell: CellAddress) throws {
        try text.withBytes { try add($0, isText: isText, at: cell) }
    }

    func addAwaiting(at cell: CellAddress) throws {
        facts.awaitingCount += 1
        try Field.awaiting.text.withBytes {
            try add($0, isText: false, kind: Field.awaiting.kind, at: cell)
        }
    }

    func finish() throws {
        if next.column > 0 { endRow() }
        facts.rowCount = next.row
        // A column of formulas is taken, even if all their results are empty.
        if let last = facts.formulas.runsByColumn.keys.max(), last >= facts.columnCount,
            next.row > 0
        {
            try widen(to: last + 1)
        }
        guard next.row * facts.columnCount < 500_000_000 + 100 * (spooledSize + size) else {
            throw DataError.refused(
                tr(
                    "The sheet has a few values over %s and %s. Delete the stray ones in a spreadsheet",
                    next.row.counting(.rows), facts.columnCount.counting(.columns)))
        }
        try flush()
    }

    private static func disorder(at cell: CellAddress) -> DataError {
        .damagedWorkbook(tr("cell %s is out of order", cell))
    }

    private func widen(to count: Int) throws {
        guard count <= CellAddress.columnLimit else { throw DataError.expandsTooMuch }
        facts.columns += repeatElement(ColumnStorage(), count: count - facts.columnCount)
        facts.columnCount = count
    }

    private func move(to cell: CellAddress) throws {
        guard cell.row > next.row else { throw Self.disorder(at: cell) }
        guard cell.row < rowLimit else { throw DataError.expandsTooMuch }
        if case let first = next.row + min(next.column, 1), first < cell.row {
            facts.emptyRows.append(first..<cell.row)
        }
        while next.row < cell.row {
            endRow()
            if size > Self.bytesPerBatch { try flush() }
        }
    }

    private func endRow() {
        if next.column > 0 { waitingRowCount += 1 }
        builder.endRecord()
        size += 16
        next = CellAddress(row: next.row + 1, column: 0)
    }

    private func flush() throws {
        spooledSize += exchange(&size, with: 0)
        guard spooledSize < byteLimit + 20 * sourceSize else { throw DataError.expandsTooMuch }
        try spool.append(builder.batch)
        builder = RecordBatch.Builder(
            firstRow: 0, cellLimit: .max, expectedBytes: Self.bytesPerBatch)
        filledRowCount += exchange(&waitingRowCount, with: 0)
    }
}
