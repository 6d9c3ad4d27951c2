import FileSupport
import FormatSupport
import TableCore
import Translation

/// Works out how a delimited file is written, from its first rows and whatever the user has said.
enum LayoutDetector {
    private static let nameLimit = 64 << 10

    static func layout(of text: ScannableText, fileExtension: String, options: ReadOptions) throws
        -> DelimitedLayout
    {
        var options = options
        var start = try text.source.offset(afterLines: options.skippedLines ?? 0, from: text.start)
        if let hint = try separatorHint(at: start, in: text.source) {
            options.delimiter = options.delimiter ?? hint
            start = try text.source.offset(afterLines: 1, from: start)
        }
        let end = try options.footerLines.flatMap {
            $0 == 0 ? nil : try text.source.offset(beforeLastLines: $0, after: start)
        }
        let source = BlockGrid(source: text.source, start: start).ending(at: end).source
        let finder = PreambleFinder(source: source) { [options] in
            try TextSample(at: $0, in: source, fileExtension: fileExtension, options: options)
        }
        let sample =
            try options.skippedLines == nil ? finder.tableSample(from: start) : finder.sample(start)

        var layout = DelimitedLayout(
            dialect: sample.dialect, columns: [], start: sample.offset + sample.tableStart)
        layout.end = end
        layout.footerLines = options.footerLines ?? 0
        layout.skippedLines =
            try options.skippedLines ?? source.bytes(in: text.start..<layout.start).lineEndCount
        if options.skippedLines == nil {
            layout.warnings += titleWarnings(
                about: try source.bytes(in: start..<layout.start), of: layout,
                isDoubtful: sample.titles.isDoubtful, codePage: text.codePage)
        }
        try readHeader(
            of: &layout, from: sample, options: options, source: source, codePage: text.codePage)
        layout.dialect.skipsBlankLines =
            options.details.skipsBlankLines
            ?? (layout.columns.count > 1 && !layout.dialect.isOneColumn)
        layout.openQuestions = openQuestions(about: layout, rows: sample.rows, options: options)
        layout.warnings += warnings(about: layout, sample: sample)
        return layout
    }

    private static func readHeader(
        of layout: inout DelimitedLayout, from sample: TextSample, options: ReadOptions,
        source: any ByteSource, codePage: CodePage?
    ) throws {
        let detector = sample.detector
        let first = sample.titles.count
        layout.header.rowCount = 0
        if let row = sample.rows.first {
            if options.hasHeader == true, options.headerRows == nil {
                layout.header = Header()
            } else if options.hasHeader
                ?? (options.headerRows != nil || detector.isHeader(first)
                    || detector.startsTable(first))
            {
                layout.header = detector.header(at: first, rowCount: options.headerRows)
                // In "# time volts" the sign is no name.
                if layout.dialect.isSpaced, row.startsWithLoneHash, row.cells.count > detector.width
                {
                    layout.start += 2
                }
            }
            let last = first + max(layout.header.rowCount, 1) - 1
            layout.valueColumns =
                layout.header.skipsFirstColumn && last + 2 < detector.rows.count
                ? detector.valueColumns(below: last + 1, upTo: detector.rows.count)
                : detector.valueColumns(below: last, upTo: detector.rows.count)
        }
        layout.tableStart = layout.start
        var splitter = RecordSplitter(
            builder: .init(firstRow: 0, cellLimit: nameLimit), dialect: layout.dialect,
            recordCount: max(layout.header.rowCount, 1))
        let batch = try splitter.split(
            BlockGrid(source: source, start: layout.start), from: 0, state: .lineStart,
            codePage: codePage)
        let rows = batch.rows.map(batch.cells(inRow:))
        guard layout.hasHeader else {
            layout.columns = rows.joined().map { _ in Column(name: "") }
            return
        }
        layout.columns = layout.header.columns(from: rows)
        layout.start = try splitter.endOffset ?? source.size(upTo: .max)
    }

    private static func openQuestions(
        about layout: DelimitedLayout, rows: ArraySlice<SampleRows.Row>, options: ReadOptions
    )
        -> DelimitedLayout.OpenQuestions
    {
        var questions: DelimitedLayout.OpenQuestions = []
        let quotedRows = rows.filter { row in
            row.cells.contains { $0.quoting == .proper && !$0.text.contains(where: \.isLineEnd) }
        }
        // The header has been read, and must stay as it is.
        let isHeaderQuoted = quotedRows.first?.start == rows.first?.start && layout.hasHeader
        if options.quote == nil, quotedRows.count * 4 < rows.count, !isHeaderQuoted {
            questions.insert(.quotesAreText)
        }
        if options.details.hasBackslashEscapes == nil, options.details.skipsBlankLines == nil {
            questions.insert(.backslashEscapes)
        }
        if options.footerLines == nil, layout.columns.count > 1 { questions.insert(.footer) }
        return questions
    }

    /// Nothing is said of lines that are empty.
    private static func titleWarnings(
        about titles: [UInt8], of layout: DelimitedLayout, isDoubtful: Bool, codePage: CodePage?
    ) -> [Finding] {
        let rows = SampleRows(
            codePage?.decode(titles[...]) ?? titles, isWhole: true, dialect: layout.dialect
        ).rows
        guard let first = rows.first(where: { $0.filledCount > 0 }) else { return [] }
        let message = tr(
            "The table is taken to start at line %s, and what is above that is left out, from “%s”",
            (layout.skippedLines + 1).grouped, first.excerpt)
        let isPlainlyTitles = !isDoubtful && rows.allSatisfy { $0.isComment || $0.filledCount <= 1 }
        return [Finding(isPlainlyTitles ? .note : .doubt, message)]
    }

    private static func warnings(about layout: DelimitedLayout, sample: TextSample) -> [Finding] {
        var warnings: [Finding] = []
        func add(_ message: String, isNote: Bool = false) {
            warnings.append(Finding(isNote ? .note : .doubt, message))
        }
        // In a record, the index finds this.
        let runsOn = sample.rows.first?.cells.contains {
            $0.quoting == .broken && $0.text.dropLast(2).contains(where: \.isLineEnd)
        }
        if layout.hasHeader, runsOn == true {
            add(tr("A quote in the header is not closed properly, and takes in the lines after it"))
        }
        if layout.header.endsInComments {
            add(
                tr(
                    "The comment under the header is left out: “%s”",
                    sample.rows[sample.titles.count + 1].excerpt), isNote: true)
        } else if layout.header.rowCount > 1 {
            add(
                tr(
                    "The names of the columns are joined from %s",
                    layout.header.rowCount.counting(.rows)), isNote: true)
        }
        if layout.header.skipsFirstColumn {
            add(
                tr(
                    "The header has one name too few, so the first column is taken for the labels of the rows"
                ))
        }
        if let rival = sample.rival {
            add(
                tr(
                    "The delimiter is not certain: the rows are split at %s, and could be split at %s",
                    name(of: layout.dialect.delimiter), name(of: rival)))
        }
        return warnings
    }

    private static func name(of delimiter: UInt8) -> String {
        delimiter == .tab
            ? tr("tabs") : delimiter == .space ? tr("spaces") : "“\(Unicode.Scalar(delimiter))”"
    }

    /// The delimiter that a spreadsheet's `sep=;` line names.
    private static func separatorHint(at start: Int, in source: any ByteSource) throws -> UInt8? {
        var line = try source.bytes(in: start..<start + 64).prefix { !$0.isLineEnd }
        if line.first == .doubleQuote, line.last == .doubleQuote {
            line = line.dropFirst().dropLast()
        }
        guard line.map(\.lowercased).starts(with: "sep=".utf8) else { return nil }
        let rest = line.dropFirst(4)
        if rest.elementsEqual("\\t".utf8) { return .tab }
        return rest.first.flatMap { first in
            first < 0x80 && first != .doubleQuote && rest.allSatisfy { $0 == first } ? first : nil
        }
    }

}
