import RowanFiles
import RowanFormatKit
import RowanTables
import Translation

/// Works out how a delimited file is written, from its first rows and whatever the user has said.
enum LayoutDetector {
    private static let nameLimit = 64 << 10

    /// With a `region`, it is the layout of that one of the text's tables.
    static func layout(
        of text: ScannableText, fileExtension: String, options: ReadOptions,
        region chosen: TableRegion? = nil
    ) throws -> DelimitedLayout {
        var options = options
        let (top, hint) = try top(of: text, options: options)
        options.delimiter = options.delimiter ?? hint
        var region = chosen ?? TableRegion(start: top)
        if options.skippedLines != nil { region.start = top }
        region.adopt(options.details)
        let start = region.start
        let end =
            try options.footerLines.map {
                $0 == 0 ? nil : try text.source.offset(beforeLastLines: $0, after: start)
            } ?? region.end.map { max($0, start) }
        let source = BlockGrid(source: text.source, start: start).ending(at: end).source
        let finder = PreambleFinder(source: source) { [options, region] in
            try TextSample(
                at: $0, in: source, fileExtension: fileExtension, options: options, region: region)
        }
        let sample =
            try options.skippedLines == nil && !region.hasNeighbours
            ? finder.tableSample(from: start) : finder.sample(start)

        var layout = DelimitedLayout(
            dialect: sample.dialect, columns: [], start: sample.offset + sample.tableStart)
        layout.region = region
        if let end { try layout.end(at: end, of: text.source) }
        layout.footerLines = options.footerLines ?? layout.footerLines
        layout.skippedLines =
            try options.skippedLines ?? source.bytes(in: text.start..<layout.start).lineEndCount
        if options.skippedLines == nil {
            layout.titles = titles(
                in: try source.bytes(in: region.top..<layout.start), of: layout,
                codePage: text.codePage)
            layout.titles.isDoubtful = layout.titles.isDoubtful || sample.titles.isDoubtful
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

    /// Where the text starts after the lines that the user skips and any `sep=` line, and the delimiter which that names.
    static func top(of text: ScannableText, options: ReadOptions) throws -> (
        offset: Int, delimiter: UInt8?
    ) {
        let start = try text.source.offset(afterLines: options.skippedLines ?? 0, from: text.start)
        guard let hint = try separatorHint(at: start, in: text.source) else { return (start, nil) }
        return (try text.source.offset(afterLines: 1, from: start), hint)
    }

    private static func readHeader(
        of layout: inout DelimitedLayout, from sample: TextSample, options: ReadOptions,
        source: any ByteSource, codePage: CodePage?
    ) throws {
        let detector = sample.detector
        let first = sample.titles.count
        layout.header = detector.header(at: first, options: options)
        if let row = sample.rows.first {
            // In "# time volts" the sign is no name.
            if layout.hasHeader, options.hasHeader != true || options.headerRows != nil,
                layout.dialect.isSpaced, row.startsWithLoneHash, row.cells.count > detector.width
            {
                layout.start += 2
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
        let batch = try layout.dialect.cut(
            splitter.split(
                BlockGrid(source: source, start: layout.start), from: 0, state: .lineStart,
                codePage: codePage), cellLimit: nameLimit)
        let rows = batch.rows.map(batch.cells(inRow:))
        guard layout.hasHeader else {
            layout.columns = rows.joined().map { _ in Column(name: "") }
            return
        }
        let own = layout.region.columns
        layout.headerStart = Array(
            try source.bytes(in: layout.start..<layout.start + 64).prefix { !$0.isLineEnd })
        layout.headerTexts = rows.map { $0[own.clamped(to: $0.indices)].map { String($0.trimmed) } }
        layout.columns = layout.header.columns(from: rows)
        if layout.isCropped {
            let names = layout.header.columns(
                from: rows.map { Array($0[own.clamped(to: $0.indices)]) })
            layout.columns.replaceSubrange(own.clamped(to: layout.columns.indices), with: names)
        }
        layout.start = try splitter.endOffset ?? source.size(upTo: .max)
    }

    private static func openQuestions(
        about layout: DelimitedLayout, rows: ArraySlice<SampleRow>, options: ReadOptions
    )
        -> DelimitedLayout.OpenQuestions
    {
        var questions: DelimitedLayout.OpenQuestions = []
        let quotedRows = rows.filter { row in
            row.cells.contains { $0.quoting == .proper && !$0.text.contains(where: \.isLineEnd) }
        }
        // The header has been read, and must stay as it is.
        let isHeaderQuoted = quotedRows.first?.start == rows.first?.start && layout.hasHeader
        if options.quote == nil, layout.dialect.alignment == nil, quotedRows.count * 4 < rows.count,
            !isHeaderQuoted
        {
            questions.insert(.quotesAreText)
        }
        if options.details.hasBackslashEscapes == nil, layout.dialect.alignment == nil,
            options.details.skipsBlankLines == nil
        {
            questions.insert(.backslashEscapes)
        }
        if options.footerLines == nil, layout.columns.count > 1 { questions.insert(.footer) }
        return questions
    }

    private static func titles(in bytes: [UInt8], of layout: DelimitedLayout, codePage: CodePage?)
        -> LayoutHints.Margin
    {
        let text = codePage?.decode(bytes[...]) ?? bytes
        let rows = SampleRows(text, isWhole: true, dialect: layout.dialect, region: layout.region)
            .rows
        var titles = LayoutHints.Margin(rows)
        // A sample stops short of the end of a long preamble.
        if let last = rows.last, rows.count == SampleRows.rowLimit {
            titles.add(uncounted: text[last.start...].lineEndCount - 1)
        }
        return titles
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
        if layout.header.endsInComments, !sample.rows[sample.titles.count + 1].isRule {
            add(
                tr(
                    "The comment under the header is left out: “%s”",
                    sample.rows[sample.titles.count + 1].excerpt), isNote: true)
        }
        warnings += layout.header.notes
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
