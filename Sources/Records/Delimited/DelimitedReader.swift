import Translation

/// Reads CSV and its relatives through a sparse index.
struct DelimitedReader: RecordReader {
    let format: FormatSummary
    let board = StatusBoard()
    let text: ScannableText
    let layout: DelimitedLayout
    private let grid: BlockGrid
    private let indexer: Indexer

    init(_ text: ScannableText, layout: DelimitedLayout, grid: BlockGrid? = nil) {
        (self.text, self.layout) = (text, layout)
        let dialect = layout.dialect
        format = FormatSummary(
            kind: dialect.delimiter == .tab ? .tsv : .csv, encoding: text.encoding.name,
            delimiter: Character(Unicode.Scalar(dialect.delimiter)),
            quote: dialect.quote.map { Character(Unicode.Scalar($0)) },
            hasBackslashEscapes: dialect.hasBackslashEscapes, hasHeader: layout.hasHeader,
            skippedLines: layout.skippedLines)
        self.grid = grid ?? BlockGrid(source: text.source, start: layout.start)
        indexer = Indexer(
            grid: self.grid, layout: layout, looksForStrayBytes: !text.encoding.isProven,
            board: board)
    }

    func start() throws {
        board.post { ($0.columns, $0.warnings) = (layout.columns, text.warnings + layout.warnings) }
        try indexer.start()
    }

    var abilities: EditAbilities {
        layout.hasHeader || layout.columns.isEmpty
            ? EditAbilities()
            : EditAbilities().refusing(
                [.nameColumns], because: tr("The file has no header to hold names"))
    }

    func save(_ job: SaveJob) throws -> SaveReceipt {
        var receipt = try job.saveText(text) {
            try DelimitedRewriter(self, job: job, splicer: $0).run()
        }
        if receipt.stamp != nil { receipt.warnings += misreadings(after: job) }
        return receipt
    }

    /// Nothing in such a file says how it is written, so an edit can change what it looks like.
    private func misreadings(after job: SaveJob) -> [String] {
        var (options, location) = (job.table.document.options, job.request.destination)
        if job.request.convertsToUTF8 { options.encoding = nil }
        guard job.table.rowCount > 0,
            let next = try? Origin(location).makeReader(named: location.name, options: options)
                .format
        else { return [] }
        let differences = [
            next.delimiter != format.delimiter && job.table.columns.count > 1
                ? "--delimiter \(format.delimiter.map { String($0).debugDescription } ?? "")" : nil,
            next.quote != format.quote && format.quote != "\""
                || next.quote == nil && format.quote != nil
                ? "--quote \(format.quote.map { String($0).debugDescription } ?? "none")" : nil,
            next.skippedLines != format.skippedLines ? "--skip \(format.skippedLines)" : nil,
            next.hasHeader != format.hasHeader && !layout.columns.isEmpty
                ? (format.hasHeader ? "--header" : "--no-header") : nil,
        ].compactMap { $0 }
        return differences.isEmpty
            ? []
            : [
                tr(
                    "The file is saved, but now looks as if it were written another way. To read it as before, choose its format, as with %s",
                    differences.joined(separator: " "))
            ]
    }

    func rawRecords(containing row: Int) throws -> RawRecords {
        try RawRecords(block(containing: row), grid: grid, dialect: layout.dialect)
    }

    private func block(containing row: Int) -> SparseIndex.Block {
        guard let block = indexer.block(containing: row) else {
            preconditionFailure("Row \(row) has not been counted")
        }
        return block
    }

    func canFindInLines(_ text: String) -> Bool {
        let marks = [layout.dialect.delimiter, layout.dialect.quote].compactMap { $0 }
        // Blanks after a closing quote join the cell, with the quote no longer between.
        return !marks.contains(where: \.isLetter)
            && !text.utf8.contains { $0.isLineEnd || marks.contains($0) }
            && text.utf8.last?.isBlank == false
    }

    func lines(containing row: Int) throws -> RecordBatch {
        let quick = QuickSplitter(
            grid: grid, dialect: layout.dialect, codePage: text.codePage, cellLimit: .max,
            keepsLinesWhole: true)
        return try quick.batch(of: block(containing: row))
            ?? batch(containing: row, cellLimit: .max)
    }

    func batch(containing row: Int, cellLimit: Int) throws -> RecordBatch {
        let block = block(containing: row)
        let quick = QuickSplitter(
            grid: grid, dialect: layout.dialect, codePage: text.codePage, cellLimit: cellLimit)
        if let batch = try quick.batch(of: block) { return batch }
        var splitter = RecordSplitter(
            builder: .init(
                firstRow: block.rows.lowerBound, cellLimit: cellLimit, expectedBytes: grid.blockSize
            ),
            dialect: layout.dialect, recordCount: block.rows.count)
        let batch = try splitter.split(
            grid, from: block.number, state: block.state, codePage: text.codePage)
        // If the file is as it was indexed, the next record starts in a later block.
        let blockEnd = grid.start(ofBlock: block.number + 1)
        guard batch.rows == block.rows, splitter.endOffset ?? blockEnd >= blockEnd else {
            throw RecordsError.fileChanged
        }
        return batch
    }
}
