import FileSupport
import TableCore

/// Which of the filled cells in one column of a sheet are stored as text. The others are values: numbers, dates, truth values
/// and errors.
struct ColumnStorage: Sendable {
    private(set) var firstRow = Int.max
    private(set) var lastRow = -1
    private(set) var lastValueRow = -1
    /// The last row whose text is a code that could be read as a number with an exponent.
    private(set) var lastCodeRow = -1
    /// The rows at which the cells turn from text to values, or back. They start as text.
    private var turns: [Int32] = []

    /// The cells come row by row.
    @inline(__always)
    mutating func add(_ cell: UnsafeBufferPointer<UInt8>, isText: Bool, row: Int) {
        if isText != turns.count.isMultiple(of: 2) { turns.append(Int32(clamping: row)) }
        firstRow = min(firstRow, row)
        lastRow = row
        if !isText {
            lastValueRow = row
        } else if cell.isCodeLikeExponent {
            lastCodeRow = row
        }
    }

    func isText(row: Int) -> Bool {
        guard let first = turns.first, first <= row else { return true }
        return !turns.indices.lastValue { turns[$0] <= row }.isMultiple(of: 2)
    }
}
