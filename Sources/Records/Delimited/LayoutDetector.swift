import Translation

/// Works out how a delimited file is written, from its first rows and whatever the user has said.
enum LayoutDetector {
    private static let nameLimit = 64 << 10

    static func layout(of text: ScannableText, fileExtension: String, options: ReadOptions) throws
        -> DelimitedLayout
    {
        var options = options
        var start = try offset(
            afterLines: options.skippedLines ?? 0, from: text.start, in: text.source)
        if let hint = try separatorHint(at: start, in: text.source) {
            options.delimiter = options.delimiter ?? hint
            start = try offset(afterLines: 1, from: start, in: text.source)
        }
        let (bytes, isWhole) = try sample(at: start, in: text.source)
        let (dialect, rival) = DialectDetector(
            bytes: bytes, isWhole: isWhole, fileExtension: fileExtension, options: options
        ).detect()
        let sample = SampleRows(bytes, isWhole: isWhole, dialect: dialect)
        let detector = HeaderDetector(sample)
        let (first, areTitlesDoubtful) = options.skippedLines == nil ? detector.titles : (0, false)
        start += first < sample.rows.count ? sample.rows[first].start : bytes.count

        var layout = DelimitedLayout(dialect: dialect, columns: [], start: start, tableStart: start)
        layout.hasHeader =
            first < sample.rows.count && options.hasHeader ?? detector.isHeader(first)
        layout.skippedLines =
            try options.skippedLines ?? text.source.bytes(in: text.start..<start).lineEndCount
        var splitter = RecordSplitter(
            builder: .init(firstRow: 0, cellLimit: nameLimit), dialect: dialect, recordCount: 1)
        let batch = try splitter.split(
            BlockGrid(source: text.source, start: start), from: 0, state: .lineStart,
            codePage: text.codePage)
        let names = batch.rows.flatMap(batch.cells(inRow:))
        layout.columns = names.map { Column(name: layout.hasHeader ? $0 : "") }
        if layout.hasHeader {
            layout.start = try splitter.endOffset ?? text.source.size(upTo: .max)
        }
        if let warning = runawayQuote(in: sample.rows.dropFirst(first), hasHeader: layout.hasHeader)
        {
            layout.warnings.append(warning)
        }
        if areTitlesDoubtful {
            let message =
                tr(
                    "The table is taken to start at line %s, and what is above that is left out as titles",
                    layout.skippedLines + 1)
            layout.warnings.append(Warning(message: message, row: nil))
        }
        if let rival {
            let message =
                tr(
                    "The delimiter is not certain: the rows are split at %s, and could be split at %s",
                    name(of: dialect.delimiter), name(of: rival))
            layout.warnings.append(Warning(message: message, row: nil))
        }
        return layout
    }

    /// A quote that was left open and ran into a later one. One that runs to the end of the file is
    /// found by the index, unless it is in the header.
    private static func runawayQuote(in rows: ArraySlice<SampleRows.Row>, hasHeader: Bool)
        -> Warning?
    {
        let found = rows.firstIndex {
            $0.cells.contains {
                $0.quoting == .broken && $0.text.dropLast(2).contains(where: \.isLineEnd)
            }
        }
        guard let index = found, case let row = index - rows.startIndex - (hasHeader ? 1 : 0),
            row < 0 || index < rows.endIndex - 1
        else { return nil }
        let place = row < 0 ? tr("the header") : tr("row %s", (row + 1).grouped)
        return Warning(
            message: tr(
                "A quote in %s is not closed properly, and takes in the lines after it", place),
            row: row < 0 ? nil : row)
    }

    private static func name(of delimiter: UInt8) -> String {
        delimiter == .tab
            ? tr("tabs") : delimiter == .space ? tr("spaces") : "“\(Unicode.Scalar(delimiter))”"
    }

    /// Enough bytes for several rows, even very long ones.
    private static func sample(at start: Int, in source: any ByteSource) throws -> (
        bytes: [UInt8], isWhole: Bool
    ) {
        var length = 32 << 10
        while true {
            let bytes = try source.bytes(in: start..<start + length)
            if bytes.count < length || bytes.lineEndCount > 12 || length >= 2 << 20 {
                return (bytes, bytes.count < length)
            }
            length *= 4
        }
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

    private static func offset(afterLines count: Int, from start: Int, in source: any ByteSource)
        throws -> Int
    {
        var (offset, left, previous) = (start, count, UInt8(0))
        while count > 0 {
            let bytes = try source.bytes(in: offset..<offset + (64 << 10))
            guard !bytes.isEmpty else { break }
            for byte in bytes {
                let endsPair = byte == .lineFeed && previous == .carriageReturn
                guard left > 0 || endsPair else { return offset }
                if byte.isLineEnd, !endsPair { left -= 1 }
                (offset, previous) = (offset + 1, byte)
            }
        }
        return offset
    }
}
