import CScan

/// Turns marked blocks into cells. It takes whole records only: it skips what comes before the
/// first record start, and goes on over as many blocks as the last record needs.
struct RecordSplitter {
    private var builder: RecordBatch.Builder
    private var recordsToStart: Int
    private var isInRecord = false

    /// Where the record after the last wanted one starts, once that has been seen.
    private(set) var endOffset: Int?

    init(builder: consuming RecordBatch.Builder, recordCount: Int) {
        self.builder = builder
        recordsToStart = recordCount
    }

    /// Splits from the start of `firstBlock` until the records are whole or the bytes end.
    mutating func split(
        _ grid: BlockGrid, from firstBlock: Int, state: ScanState, using scanner: BlockScanner
    ) throws -> RecordBatch {
        var state = state
        for block in firstBlock..<grid.blockCount {
            let range = grid.bytes(inBlock: block)
            state = try scanner.scan(range, from: state)
            if let end = try split(scanner.bytes, marks: scanner.marks) {
                endOffset = range.lowerBound + end
                break
            }
        }
        try endRecord()
        return builder.batch
    }

    private mutating func split(
        _ bytes: UnsafeBufferPointer<UInt8>, marks: UnsafeBufferPointer<ScanMarks>
    ) throws -> Int? {
        var textStart = 0
        for (word, mark) in marks.enumerated() {
            var events = mark.recordStarts | mark.delimiters | mark.markup
            while events != 0 {
                let bit = events & (0 &- events)
                let position = word * 64 + events.trailingZeroBitCount
                events ^= bit
                appendText(bytes, textStart..<position)
                if mark.recordStarts & bit != 0 {
                    try endRecord()
                    guard recordsToStart > 0 else { return position }
                    recordsToStart -= 1
                    isInRecord = true
                }
                if mark.delimiters & bit != 0, isInRecord { try builder.endCell() }
                textStart = (mark.delimiters | mark.markup) & bit != 0 ? position + 1 : position
            }
        }
        appendText(bytes, textStart..<bytes.count)
        return nil
    }

    private mutating func appendText(_ bytes: UnsafeBufferPointer<UInt8>, _ range: Range<Int>) {
        if isInRecord, !range.isEmpty { builder.append(.init(rebasing: bytes[range])) }
    }

    private mutating func endRecord() throws {
        guard isInRecord else { return }
        try builder.endCell()
        builder.endRecord()
        isInRecord = false
    }
}

extension RecordSplitter {
    /// The first `count` records of `range`, and where the next one starts. Needs no index.
    static func leadingRecords(
        _ count: Int, of source: any ByteSource, in range: Range<Int>, dialect: Dialect,
        cellLimit: Int
    ) throws -> (batch: RecordBatch, end: Int) {
        let grid = BlockGrid(bytes: range)
        let scanner = BlockScanner(source: source, dialect: dialect, blockSize: grid.blockSize)
        var splitter = RecordSplitter(
            builder: .init(firstRow: 0, cellLimit: cellLimit), recordCount: count)
        let batch = try splitter.split(grid, from: 0, state: .lineStart, using: scanner)
        return (batch, splitter.endOffset ?? range.upperBound)
    }
}
