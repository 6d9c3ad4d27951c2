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

    /// The cells come row by row.
    @inline(__always)
    mutating func add(_ cell: UnsafeBufferPointer<UInt8>, isText: Bool, row: Int) {
        if isText != turns.count.isMultiple(of: 2) { turns.append(Int32(clamping: row)) }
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
