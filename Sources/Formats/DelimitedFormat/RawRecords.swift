import CScan
import RowanFormatKit
import RowanSupport

/// Some consecutive records of delimited text as they are written, with where each cell lies.
struct RawRecords {
    private(set) var rows = 0..<0
    /// Whether the last record ends the file inside quotes.
    private(set) var endsInsideQuotes = false
    private var bytes: [UInt8] = []
    private var firstOffset = 0
    private var isOneColumn = false
    /// For each record the offset before its first cell, of each delimiter, and of its end.
    private var bounds: [Int] = []
    private var firstBounds: [Int] = []

    init() {}

    init(_ block: SparseIndex.Block, grid: BlockGrid, dialect: Dialect) throws {
        rows = block.rows
        firstOffset = grid.start(ofBlock: block.number)
        isOneColumn = dialect.isOneColumn
        let scanner = BlockScanner(source: grid.source, dialect: dialect, capacity: grid.blockSize)
        var state = block.state
        var isInRecord = false
        var isDone = false
        for number in block.number... {
            let range = try grid.bytes(inBlock: number)
            guard !range.isEmpty, !isDone else { break }
            state = try scanner.scan(range, from: state)
            try scanner.unmarkBlankLines()
            bytes += scanner.bytes
            for (word, mark) in scanner.marks.enumerated() {
                var events = mark.recordStarts | mark.delimiters | mark.markup
                while events != 0, !isDone {
                    let bit = events & (0 &- events)
                    let offset = range.lowerBound + word * 64 + events.trailingZeroBitCount
                    events ^= bit
                    if mark.recordStarts & bit != 0 {
                        isDone = firstBounds.count == rows.count
                        guard !isDone else { break }
                        firstBounds.append(bounds.count)
                        bounds.append(offset - 1)
                        isInRecord = true
                    }
                    let endsLine = mark.markup & bit != 0 && bytes[offset - firstOffset].isLineEnd
                    if isInRecord, endsLine || mark.delimiters & bit != 0 { bounds.append(offset) }
                    if endsLine { isInRecord = false }
                }
            }
        }
        guard firstBounds.count == rows.count else { throw DataError.fileChanged }
        if isInRecord { bounds.append(firstOffset + bytes.count) }
        endsInsideQuotes = isInRecord && (state == .quoted || state == .quotedAfterBackslash)
        firstBounds.append(bounds.count)
    }

    func cellCount(inRow row: Int) -> Int {
        firstBounds[row - rows.lowerBound + 1] - firstBounds[row - rows.lowerBound] - 1
    }

    /// With its quotes, and any spaces before them.
    func range(ofCell cell: Int, inRow row: Int) -> Range<Int> {
        let index = firstBounds[row - rows.lowerBound] + cell
        return bounds[index] + 1..<bounds[index + 1]
    }

    subscript(range: Range<Int>) -> ArraySlice<UInt8> { bytes[range.shifted(by: -firstOffset)] }

    func span(ofRow row: Int) -> LineSpan {
        let end = range(ofCell: cellCount(inRow: row) - 1, inRow: row).upperBound
        let rest = bytes[(end - firstOffset)...]
        let length = rest.withUnsafeBufferPointer { $0.lengthOfLineEnd(isOneColumn: isOneColumn) }
        return LineSpan(
            content: range(ofCell: 0, inRow: row).lowerBound..<end,
            lineEnd: Array(rest.prefix(length)))
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// For the bytes that follow a record.
    func lengthOfLineEnd(isOneColumn: Bool) -> Int {
        !isOneColumn && starts(with: [.carriageReturn, .carriageReturn, .lineFeed])
            ? 3 : starts(with: [.carriageReturn, .lineFeed]) ? 2 : Swift.min(count, 1)
    }
}
