import RowanSupport

/// The styles of a sheet's cells, as runs down each column, and the number format of each style.
struct SheetStyles: Sendable {
    private struct Run: Sendable {
        let first: Int32
        var last: Int32
        let style: Int32
    }

    /// By style.
    var formats: [NumberFormat] = []

    private var columns: [[Run]] = []
    private var stylesByCode: [String: Int] = [:]

    /// The cells come row by row.
    @inline(__always) mutating func note(_ style: Int, at cell: CellAddress) {
        while columns.count <= cell.column { columns.append([]) }
        let row = Int32(clamping: cell.row)
        let style = Int32(clamping: style)
        let count = columns[cell.column].count
        if count > 0, columns[cell.column][count - 1].style == style {
            columns[cell.column][count - 1].last = row
        } else {
            columns[cell.column].append(Run(first: row, last: row, style: style))
        }
    }

    /// For a workbook whose styles have no numbers.
    mutating func note(_ format: NumberFormat, at cell: CellAddress) {
        guard cell.column < CellAddress.columnLimit else { return }
        if stylesByCode[format.code] == nil {
            stylesByCode[format.code] = formats.count
            formats.append(format)
        }
        note(stylesByCode[format.code] ?? 0, at: cell)
    }

    /// The style of a cell, or of the nearest above it that is not above `top`.
    func style(at cell: CellAddress, from top: Int) -> Int? {
        guard let runs = columns.dropFirst(cell.column).first, !runs.isEmpty else { return nil }
        let run = runs[runs.indices.lastValue { runs[$0].first <= cell.row }]
        return run.first <= cell.row && run.last >= top ? Int(run.style) : nil
    }

    /// How many rows of a column have each style.
    func rowCounts(inColumn column: Int, from top: Int) -> [Int: Int] {
        let counts = (columns.dropFirst(column).first ?? []).filter { $0.last >= top }.map {
            (Int($0.style), Int($0.last - $0.first) + 1)
        }
        return Dictionary(counts, uniquingKeysWith: +)
    }

    func commonestStyle(inColumn column: Int, from top: Int) -> Int? {
        rowCounts(inColumn: column, from: top).max {
            ($0.value, $0.key) < ($1.value, $1.key)
        }?.key
    }

    func format(ofStyle style: Int?) -> NumberFormat {
        style.flatMap { formats.dropFirst($0).first } ?? NumberFormat()
    }
}
