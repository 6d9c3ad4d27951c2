import CScan
import RowanTables
import Translation

/// Adds up the blocks' tallies: how wide the widest row is, and which rows differ from the header.
struct RowShapes: Sendable {
    private let expectedCells: Int
    private(set) var rowCount = 0
    private var delimitersInOpenRow = 0
    private(set) var unevenCount = 0
    private var firstUnevenRow: Int?
    private var firstRowNearStrayBytes: Int?
    private var endsInsideQuotes = false
    private(set) var widestCells: Int
    /// In the order of their rows.
    private(set) var doubts: [(row: Int, doubt: QuoteDoubt)] = []

    init(expectedCells: Int) {
        self.expectedCells = expectedCells
        widestCells = expectedCells
    }

    mutating func add(_ tally: ScanTally, hasStrayBytes: Bool) {
        if hasStrayBytes { firstRowNearStrayBytes = firstRowNearStrayBytes ?? max(rowCount - 1, 0) }
        delimitersInOpenRow += Int(tally.delimitersBeforeFirst)
        widestCells = max(widestCells, delimitersInOpenRow + 1)
        if tally.records > 0 {
            closeOpenRow()
            if tally.uneven > 0 {
                noteUneven(count: Int(tally.uneven), first: rowCount + Int(tally.firstUneven))
            }
            widestCells = max(widestCells, Int(max(tally.widest, tally.delimitersInLast)) + 1)
            rowCount += Int(tally.records)
            delimitersInOpenRow = Int(tally.delimitersInLast)
        }
    }

    /// For when the text has turned out to be in another encoding.
    mutating func forgetStrayBytes() { firstRowNearStrayBytes = nil }

    mutating func note(_ doubt: QuoteDoubt, row: Int) {
        if doubts.last?.row != row { doubts.append((row, doubt)) }
    }

    /// The rows with a cell that may be many records.
    var swallowingRows: [Int] { doubts.filter { $0.doubt != .escapedQuote }.map(\.row) }

    mutating func finish(in state: ScanState) {
        closeOpenRow()
        endsInsideQuotes = state == .quoted || state == .quotedAfterBackslash
    }

    var warnings: [Finding] {
        var warnings: [Finding] = []
        if let row = firstUnevenRow {
            let cells = expectedCells.counting(.cells)
            let message =
                unevenCount == 1
                ? tr("Row %s does not have %s like the first line", (row + 1).grouped, cells)
                : tr(
                    "%s rows do not have %s like the first line; the first is row %s",
                    unevenCount.grouped, cells, (row + 1).grouped)
            warnings.append(Finding(.doubt, message, row: row))
        }
        if let warning = doubtWarning { warnings.append(warning) }
        if endsInsideQuotes {
            let message = tr("A quote in row %s is never closed", rowCount.grouped)
            warnings.append(Finding(.doubt, message, row: rowCount - 1))
        }
        if let row = firstRowNearStrayBytes {
            let message =
                row > 0
                ? tr(
                    "Some bytes are not UTF-8, and are shown as �; the first is soon after row %s",
                    (row + 1).grouped)
                : tr("Some bytes are not UTF-8, and are shown as �")
            warnings.append(Finding(.doubt, message, row: row > 0 ? row : nil))
        }
        return warnings
    }

    /// A quote that is never closed has a warning of its own.
    private var doubtWarning: Finding? {
        let doubts = doubts.filter { !endsInsideQuotes || $0.row != rowCount - 1 }
        guard let (row, doubt) = doubts.first(where: { $0.doubt != .escapedQuote }) ?? doubts.first
        else { return nil }
        let number = (row + 1).grouped
        let first =
            switch doubt {
            case .swallowsRecords(_, isMalformed: true):
                tr(
                    "A quote in row %s is not closed properly, and takes in the lines after it",
                    number)
            case .swallowsRecords:
                tr(
                    "A quoted cell in row %s takes in lines that look like records. If its quotes are only text, read the file with no quote",
                    number)
            case .escapedQuote:
                tr(
                    "A quote in row %s has a backslash before it, which is not read as an escape",
                    number)
            }
        let message =
            doubts.count == 1
            ? first : tr("%s. The quotes of %s are in doubt", first, doubts.count.counting(.rows))
        return Finding(.doubt, message, row: row)
    }

    private mutating func closeOpenRow() {
        if rowCount > 0, delimitersInOpenRow + 1 != expectedCells {
            noteUneven(count: 1, first: rowCount - 1)
        }
    }

    private mutating func noteUneven(count: Int, first: Int) {
        unevenCount += count
        firstUnevenRow = firstUnevenRow ?? first
    }
}
