import CScan
import FileSupport
import TableCore

/// Finds the cells of a block's records where they lie, and copies none. It is for the usual
/// dialects and for records of ordinary length; `RecordSplitter` takes any.
struct QuickSplitter {
    let grid: BlockGrid
    let dialect: Dialect
    let codePage: CodePage?
    let cellLimit: Int
    var keepsLinesWhole = false
    var kernel = scan_best_kernel()

    /// Nil for what it does not take, such as a block with a blank line or one that has changed.
    func batch(of block: SparseIndex.Block) throws -> RecordBatch? {
        guard !dialect.hasBackslashEscapes, !dialect.skipsLeadingSpaces else { return nil }
        return try batch(of: block, overrun: grid.blockSize / 32)
            ?? batch(of: block, overrun: grid.blockSize * 2)
    }

    /// Nil if the last record runs on for more than `overrun` bytes.
    private func batch(of block: SparseIndex.Block, overrun: Int) throws -> RecordBatch? {
        let start = grid.start(ofBlock: block.number)
        var text = try grid.source.bytes(in: start..<start + grid.blockSize + overrun)
        let endsFile = text.count < grid.blockSize + overrun
        var blockLength = min(grid.blockSize, text.count)
        if let codePage {
            let inside = codePage.decode(text[..<blockLength])
            let beyond = codePage.decode(text[blockLength...])
            text = inside + beyond
            blockLength = inside.count
        }
        let marks = UnsafeMutablePointer<ScanMarks>.allocate(capacity: text.count / 64 + 1)
        defer { marks.deallocate() }
        let state = scan_delimited(kernel, dialect.syntax, block.state, text, text.count, marks)
        if keepsLinesWhole {
            return try lines(
                of: block, in: text, marks: marks, blockLength: blockLength,
                isEnd: endsFile && state != .quoted)
        }
        let tally = scan_tally(kernel, marks, (text.count + 63) / 64, 0)
        let capacity = Int(tally.records + tally.delimiters + UInt32(SCAN_CUT_SLACK)) + 1
        // Rows this wide are counted against the limit on columns.
        guard capacity <= Limits.columns else { return nil }
        let quoted = UnsafeMutablePointer<Int>.allocate(capacity: capacity)
        defer { quoted.deallocate() }
        var cut = ScanCut()
        var recordBounds = [Int](repeating: 0, count: Int(tally.records) + 1)
        var spans = [Range<Int>](unsafeUninitializedCapacity: capacity) { spans, count in
            spans.withMemoryRebound(to: Int.self) { ends in
                recordBounds.withUnsafeMutableBufferPointer { firsts in
                    cut = scan_cut(
                        kernel, text, text.count, marks, blockLength,
                        ScanCells(
                            spans: ends.baseAddress, firstOfRecords: firsts.baseAddress,
                            quoted: quoted))
                }
            }
            count = cut.ends
        }
        guard cut.isWhole || endsFile && state != .quoted else { return nil }
        guard cut.records == block.rows.count else { return nil }
        recordBounds[cut.records...] = [cut.ends]
        text.withUnsafeMutableBufferPointer { text in
            for index in 0..<cut.quoted {
                spans[quoted[index]] = Self.unquote(spans[quoted[index]], in: text)
            }
        }
        if cellLimit < text.count { spans = spans.map { $0.prefix(cellLimit) } }
        return RecordBatch(
            firstRow: block.rows.lowerBound, text: text, spans: spans, recordBounds: recordBounds)
    }

    private func lines(
        of block: SparseIndex.Block, in text: [UInt8], marks: UnsafePointer<ScanMarks>,
        blockLength: Int, isEnd: Bool
    ) throws -> RecordBatch? {
        let words = (text.count + 63) / 64
        var starts = [Int](unsafeUninitializedCapacity: text.count + 1) { starts, count in
            for word in 0..<words {
                var bits = marks[word].recordStarts
                // Writing one too many costs less than a branch that cannot be predicted.
                repeat {
                    starts[count] = word &* 64 &+ bits.trailingZeroBitCount
                    count &+= bits == 0 ? 0 : 1
                    bits &= bits &- 1
                } while bits != 0
            }
        }
        let count = starts.lastIndex { $0 < blockLength }.map { $0 + 1 } ?? 0
        if isEnd { starts.append(text.count) }
        guard starts.count > count else { return nil }
        guard count == block.rows.count else { return nil }
        return RecordBatch(
            firstRow: block.rows.lowerBound, text: text,
            spans: (0..<count).map { starts[$0]..<starts[$0 + 1] }, recordBounds: Array(0...count))
    }

    /// Rewrites a quoted cell in its place, and returns where its text then is.
    private static func unquote(_ span: Range<Int>, in text: UnsafeMutableBufferPointer<UInt8>)
        -> Range<Int>
    {
        let start = span.lowerBound
        let end = span.upperBound
        let quote = text[span.lowerBound]
        var read = start + 1
        while read < end, text[read] != quote { read &+= 1 }
        var written = read
        while read < end {
            let byte = text[read]
            read &+= 1
            if byte == quote {
                guard read < end, text[read] == quote else { break }
                read &+= 1
            }
            text[written] = byte
            written &+= 1
        }
        guard read < end else { return start + 1..<written }
        // In `"Big" box` the quotes turn out to be text.
        let keepsQuotes = !text[read..<end].allSatisfy(\.isBlank)
        for index in read - (keepsQuotes ? 1 : 0)..<end {
            text[written] = text[index]
            written += 1
        }
        return (keepsQuotes ? start : start + 1)..<written
    }
}
