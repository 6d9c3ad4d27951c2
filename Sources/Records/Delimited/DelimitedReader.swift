/// Reads CSV and its relatives through a sparse index.
struct DelimitedReader: RecordReader {
    let format: FormatSummary
    let board = StatusBoard()
    private let grid: BlockGrid
    private let indexer: Indexer

    init(source: any ByteSource, layout: DelimitedLayout, grid: BlockGrid? = nil) {
        format = FormatSummary(
            name: layout.dialect.delimiter == .tab ? "tsv" : "csv", encoding: "UTF-8",
            delimiter: Character(Unicode.Scalar(layout.dialect.delimiter)),
            quote: layout.dialect.quote.map { Character(Unicode.Scalar($0)) },
            hasHeader: !layout.columns.isEmpty)
        self.grid = grid ?? BlockGrid(bytes: layout.records)
        indexer = Indexer(source: source, layout: layout, grid: self.grid, board: board)
    }

    func start() throws {
        try indexer.start()
    }

    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch {
        guard let block = indexer.block(containing: row) else {
            preconditionFailure("Row \(row) has not been counted")
        }
        var splitter = RecordSplitter(
            builder: .init(
                firstRow: block.rows.lowerBound, cellLimit: cellLimit, expectedBytes: grid.blockSize
            ),
            recordCount: block.rows.count)
        let batch = try splitter.split(
            grid, from: block.number, state: block.state, using: indexer.makeScanner())
        // If the file is as it was indexed, the next record starts in a later block.
        let blockEnd = grid.bytes(inBlock: block.number).upperBound
        guard batch.rows == block.rows, splitter.endOffset ?? blockEnd >= blockEnd else {
            throw RecordsError.fileChanged
        }
        return batch
    }
}
