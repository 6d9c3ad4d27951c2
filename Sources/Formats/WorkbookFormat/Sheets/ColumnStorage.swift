import RowanTables

/// Which of the filled cells in one column of a sheet are stored as text. The others are values: numbers, dates, truth values
/// and errors.
struct ColumnStorage: Sendable {
    private(set) var firstRow = Int.max
    private(set) var lastRow = -1
    private(set) var lastValueRow = -1
    /// The last row whose text is a code that could be read as a number with an exponent.
    private(set) var lastCodeRow = -1
    /// The last rows that have a number, and a text, that is written like 1.234.
    private var lastThousandthsRows = (stored: -1, typed: -1)
    private var lastTypedThousandths = ""
    /// The rows at which the cells turn from text to values, or back. They start as text.
    private var turns: [Int32] = []

    /// The runs of rows that are filled, while they are few. The last one goes on to `lastRow`.
    private var filledRows: [Range<Int>] = []

    /// The cells come row by row.
    @inline(__always)
    mutating func add(_ cell: UnsafeBufferPointer<UInt8>, isText: Bool, row: Int) {
        if isText != turns.count.isMultiple(of: 2) { turns.append(Int32(clamping: row)) }
        if row != lastRow + 1 || lastRow < 0 { noteGap(before: row) }
        firstRow = min(firstRow, row)
        lastRow = row
        if cell.mayMarkThousands, cell.last != 0x30 {
            if isText {
                lastThousandthsRows.typed = row
                lastTypedThousandths = String(decoding: cell, as: UTF8.self)
            } else {
                lastThousandthsRows.stored = row
            }
        }
        if !isText {
            lastValueRow = row
        } else if cell.isCodeLikeExponent {
            lastCodeRow = row
        }
    }

    /// The first of some rows in which it may have anything.
    func firstRow(among rows: RangeSet<Int>) -> Int? {
        let last = (filledRows.last?.lowerBound ?? 0)..<lastRow + 1
        return (filledRows.dropLast() + [last]).lazy.compactMap {
            rows.ranges(overlapping: $0).first?.lowerBound
        }.first
    }

    private mutating func noteGap(before row: Int) {
        guard filledRows.count < 1000 else { return }
        if let last = filledRows.popLast() { filledRows.append(last.lowerBound..<lastRow + 1) }
        filledRows.append(row..<row + 1)
    }

    func thousandths(from row: Int) -> Thousandths {
        lastThousandthsRows.typed < row
            ? .stored
            : lastThousandthsRows.stored < row ? .typed : .both(example: lastTypedThousandths)
    }

    func isText(row: Int) -> Bool {
        guard let first = turns.first, first <= row else { return true }
        return !turns.indices.lastValue { turns[$0] <= row }.isMultiple(of: 2)
    }
}
