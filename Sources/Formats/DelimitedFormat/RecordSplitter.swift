import CScan
import RowanFiles
import RowanTables

/// Turns marked blocks into cells. It takes whole records only: it skips what comes before the
/// first record start, and goes on over as many blocks as the last record needs.
struct RecordSplitter {
    private enum Quoting: Equatable {
        case none, open
        /// After a quote that closes the cell, unless another follows.
        case justClosed
        /// Text followed the closing quote, which came after so many bytes.
        case overrun(Int)
    }

    private var builder: RecordBatch.Builder
    private let dialect: Dialect
    private var recordsToStart: Int
    private var isInRecord = false
    private var quoting = Quoting.none

    /// Where the record after the last wanted one starts, once that has been seen.
    private(set) var endOffset: Int?

    init(builder: consuming RecordBatch.Builder, dialect: Dialect, recordCount: Int) {
        self.builder = builder
        self.dialect = dialect
        recordsToStart = recordCount
    }

    /// Splits from the start of `firstBlock` until the records are whole or the bytes end.
    mutating func split(
        _ grid: BlockGrid, from firstBlock: Int, state: ScanState, codePage: CodePage?
    ) throws -> RecordBatch {
        let scanner = BlockScanner(source: grid.source, dialect: dialect, capacity: grid.blockSize)
        var state = state
        for block in firstBlock... {
            let range = try grid.bytes(inBlock: block)
            guard !range.isEmpty else { break }
            state = try scanner.scan(range, from: state)
            try scanner.unmarkBlankLines()
            endOffset = try split(scanner.bytes, marks: scanner.marks).map { range.lowerBound + $0 }
            guard endOffset == nil else { break }
        }
        try endRecord()
        return dialect.hasBackslashEscapes || codePage != nil
            ? decoded(builder.batch, codePage: codePage) : builder.batch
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
                if mark.delimiters & bit != 0, isInRecord { try endCell() }
                if mark.markup & bit != 0, isInRecord, bytes[position] == dialect.quote {
                    quoting = quoting == .none ? .open : .justClosed
                }
                if mark.markup & bit != 0, bytes[position].isLineEnd { try endRecord() }
                textStart = (mark.delimiters | mark.markup) & bit != 0 ? position + 1 : position
            }
        }
        appendText(bytes, textStart..<bytes.count)
        return nil
    }

    private mutating func appendText(_ bytes: UnsafeBufferPointer<UInt8>, _ range: Range<Int>) {
        guard isInRecord, !range.isEmpty else { return }
        if quoting == .justClosed {
            quoting =
                bytes[range.lowerBound] == dialect.quote ? .open : .overrun(builder.cellLength)
        }
        builder.append(.init(rebasing: bytes[range]))
    }

    private mutating func endCell() throws {
        // In `"Big" box` the quotes turn out to be text.
        if case .overrun(let length) = quoting, let quote = dialect.quote {
            builder.enclose(first: length, in: quote)
        }
        quoting = .none
        try builder.endCell()
    }

    private mutating func endRecord() throws {
        guard isInRecord else { return }
        try endCell()
        builder.endRecord()
        isInRecord = false
    }

    /// A backslash before anything but a quote, the delimiter or another backslash stays.
    private func decoded(_ batch: RecordBatch, codePage: CodePage?) -> RecordBatch {
        let escapable =
            dialect.hasBackslashEscapes ? [dialect.quote, dialect.delimiter, .backslash] : []
        return batch.rewritingCells { cell, text in
            var rest = cell[...]
            while var byte = rest.popFirst() {
                if byte == .backslash, let next = rest.first, escapable.contains(next) {
                    byte = rest.removeFirst()
                }
                if let codePage { codePage.append(byte, to: &text) } else { text.append(byte) }
            }
        }
    }
}
