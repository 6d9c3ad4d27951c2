import CScan
import RowanFiles
import RowanTables

/// Reads a block's records, and cuts them where they lie. It is for the usual
/// dialects and for records of ordinary length; `RecordSplitter` takes any.
struct QuickSplitter {
    let grid: BlockGrid
    let dialect: Dialect
    let codePage: CodePage?
    let cellLimit: Int
    var shape = CellCutter.Shape.allCells
    var kernel = scan_best_kernel()
    var keepsQuotes = false

    /// Nil for what it does not take, such as a block with a blank line or one that has changed.
    func batch(of block: SparseIndex.Block) throws -> RecordBatch? {
        guard dialect.isCutInPlace else { return nil }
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
        let marks = UnsafeMutablePointer<ScanMarks>.allocate(capacity: text.count / 64 + 2)
        defer { marks.deallocate() }
        marks[(text.count + 63) / 64] = ScanMarks()
        let state = scan_delimited(kernel, dialect.syntax, block.state, text, text.count, marks)
        let cut = text.withUnsafeMutableBufferPointer {
            CellCutter(
                kernel: kernel, text: $0, marks: marks, end: blockLength,
                recordCount: block.rows.count,
                isEnd: endsFile && state != .quoted, keepsQuotes: keepsQuotes
            ).cut(shape)
        }
        guard let (spans, recordBounds) = cut else { return nil }
        return RecordBatch(
            firstRow: block.rows.lowerBound, text: text,
            spans: cellLimit < text.count ? spans.map { $0.prefix(cellLimit) } : spans,
            recordBounds: recordBounds, firstColumn: shape.firstColumn)
    }
}
