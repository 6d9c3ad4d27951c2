import CScan
import FileSupport
import FormatSupport
import TableCore
import TableEditing

/// Writes a block of ordinary records with their edits, on any thread. It gives the bytes that `DelimitedRewriter`
/// would, and leaves to that whatever is unusual.
struct BlockRewriter: BlockFormat {
    /// A stretch of each new line.
    private enum Piece {
        /// Neighbouring cells of the old line, with the delimiters between them.
        case stored(first: Int, last: Int)
        /// The cell of the column at a place, which may have an edit. `old` is its place in the old line.
        case cell(place: Int, old: Int?)
    }

    private static let needsQuotes: UInt8 = 1
    private static let isSpecial: UInt8 = 2

    private let reader: DelimitedReader
    private let dialect: Dialect
    private let speller: CellSpeller
    private let values: [ValueRuns?]
    /// By place, the cell that a new one is written like.
    private let models: [ArraySlice<UInt8>]
    private let oldWidth: Int
    private let classes: [UInt8]
    private var pieces: [Piece] = []

    /// There is a model for each cell of a full row. Nil if the file is not plain enough.
    init?(_ reader: DelimitedReader, job: SaveJob, models: [ArraySlice<UInt8>]) {
        let (dialect, text) = (reader.layout.dialect, reader.text)
        oldWidth = reader.layout.columns.count
        guard dialect.isCutInPlace, !dialect.isOneColumn, models.count > 1,
            text.encoding.isUTF8 || text.codePage != nil && !job.request.convertsToUTF8
        else { return nil }
        self.reader = reader
        self.dialect = dialect
        self.models = models
        speller = CellSpeller(dialect: dialect, isList: false)
        values = job.table.columnIDs.map { job.table.edits.values[$0] }
        classes = (0...UInt8.max).map { byte in
            byte == dialect.quote || byte >= 0x80 && text.codePage != nil
                ? Self.isSpecial
                : byte == dialect.delimiter || byte.isLineEnd ? Self.needsQuotes : 0
        }
        for (place, id) in job.table.columnIDs.prefix(models.count).enumerated() {
            if id.number >= oldWidth || values[place] != nil {
                pieces.append(.cell(place: place, old: id.number < oldWidth ? id.number : nil))
            } else if case .stored(let first, id.number - 1)? = pieces.last {
                pieces[pieces.count - 1] = .stored(first: first, last: id.number)
            } else {
                pieces.append(.stored(first: id.number, last: id.number))
            }
        }
    }

    func block(around row: Int) -> Range<Int> { reader.rows(around: row) }

    func lines(of rows: [Range<Int>]) throws -> SpelledLines? {
        guard let first = rows.first?.lowerBound, let end = rows.last?.upperBound,
            !values.dropFirst(models.count).contains(where: { $0?.touches(first..<end) == true }),
            let (batch, offset) = try reader.rawCells(containing: first)
        else { return nil }
        let spreads = values.prefix(models.count).map { $0?.spread(over: first..<end) }
        return batch.withCells { cells in
            var sink = ByteSink()
            var encoder: TextEncoder?
            let start = cells.spans[cells.cells(inRow: first).lowerBound].lowerBound
            var previous = start..<start
            var next = first
            for range in rows {
                for row in next..<range.upperBound {
                    let old = cells.cells(inRow: row)
                    guard old.count == oldWidth else { return nil }
                    let content =
                        cells.spans[old.lowerBound]
                        .lowerBound..<cells.spans[old.upperBound - 1].upperBound
                    sink.append(cells.text, previous.upperBound..<content.lowerBound)
                    previous = content
                    if row < range.lowerBound {
                        // A record that is left out takes its line end along.
                        previous =
                            content.lowerBound..<content.upperBound
                            + Self.lineEnd(at: content.upperBound, in: cells).count
                    } else if !write(
                        old.lowerBound, of: cells, edits: spreads, index: row - first,
                        encoder: &encoder, to: &sink)
                    {
                        return nil
                    }
                }
                next = range.upperBound
            }
            guard readsBack(sink.bytes, as: rows.reduce(0) { $0 + $1.count }) else { return nil }
            let lineEnd = Array(Self.lineEnd(at: previous.upperBound, in: cells))
            return SpelledLines(
                bytes: Array(sink.bytes), start: offset + start,
                last: LineSpan(content: previous.shifted(by: offset), lineEnd: lineEnd))
        }
    }

    private static func lineEnd(at start: Int, in cells: BatchCells) -> Slice<
        UnsafeBufferPointer<UInt8>
    > {
        cells.text[start...].prefix(
            UnsafeBufferPointer(rebasing: cells.text[start...]).lengthOfLineEnd(isOneColumn: false))
    }

    /// Returns false if a value cannot be written.
    @inline(__always)
    private func write(
        _ firstCell: Int, of cells: BatchCells, edits: [ValueRuns.Spread?], index: Int,
        encoder: inout TextEncoder?, to sink: inout ByteSink
    ) -> Bool {
        for piece in pieces {
            switch piece {
            case .stored(let first, let last):
                sink.append(
                    cells.text,
                    cells.spans[firstCell + first]
                        .lowerBound..<cells.spans[firstCell + last].upperBound)
            case .cell(let place, let old):
                let span = edits[place]?.spans[index]
                if let old, span == nil {
                    sink.append(cells.text, cells.spans[firstCell + old])
                    break
                }
                let isWritten = (edits[place]?.text ?? []).withUnsafeBufferPointer { text in
                    write(
                        .init(rebasing: text[span ?? 0..<0]), place: place,
                        over: old.map { cells[firstCell + $0] }, encoder: &encoder, to: &sink)
                }
                guard isWritten else { return false }
            }
            sink.reserve(1)
            sink.put(dialect.delimiter)
        }
        sink.count -= 1
        return true
    }

    @inline(__always)
    private func write(
        _ text: UnsafeBufferPointer<UInt8>, place: Int, over old: UnsafeBufferPointer<UInt8>?,
        encoder: inout TextEncoder?, to sink: inout ByteSink
    ) -> Bool {
        var found = text.first == 0xEF || text.first == .singleQuote ? Self.isSpecial : 0
        for byte in text { found |= classes[Int(byte)] }
        let opening = old.map(\.first) ?? models[place].first
        let isQuoted = opening != nil && opening == dialect.quote
        // A cell with text after its closing quote may hold this very value, and then has to stay as it is.
        guard !isQuoted || old == nil || old?.last == opening else { return false }
        guard found == 0 || found == Self.needsQuotes && dialect.quote != nil else {
            guard old?.compare(text) != 0 || isQuoted,
                let spelled = spell(
                    text, like: old.map(ArraySlice.init) ?? models[place], encoder: &encoder)
            else { return false }
            spelled.withUnsafeBufferPointer { sink.append($0, $0.indices) }
            return true
        }
        sink.reserve(text.count + 2)
        if isQuoted || found != 0, let quote = dialect.quote { sink.put(quote) }
        sink.put(text)
        if isQuoted || found != 0, let quote = dialect.quote { sink.put(quote) }
        return true
    }

    /// Nil for a value that cannot be written. Saying why is left to the writer that knows where it is.
    private func spell(
        _ text: UnsafeBufferPointer<UInt8>, like model: ArraySlice<UInt8>,
        encoder: inout TextEncoder?
    ) -> [UInt8]? {
        let spelled = try? speller.spell(
            String(decoding: text, as: UTF8.self), like: model, mustShow: false)
        guard let spelled, reader.text.codePage != nil else { return spelled }
        encoder = encoder ?? (try? TextEncoder(to: reader.text.encoding))
        return try? encoder?.encode(spelled)
    }

    /// Whether the lines are so many records, each with all its cells.
    private func readsBack(_ lines: UnsafeBufferPointer<UInt8>, as count: Int) -> Bool {
        guard let start = lines.baseAddress else { return false }
        let words = (lines.count + 63) / 64
        let marks = UnsafeMutablePointer<ScanMarks>.allocate(capacity: words + 1)
        defer { marks.deallocate() }
        let state = scan_delimited(
            scan_best_kernel(), dialect.syntax, .lineStart, start, lines.count, marks)
        let tally = scan_tally(scan_best_kernel(), marks, words, UInt32(models.count - 1))
        return state != .quoted && tally.records == count && tally.uneven == 0
            && tally.delimitersInLast == models.count - 1
    }
}

extension ByteSink {
    @inline(__always)
    fileprivate mutating func append(_ text: UnsafeBufferPointer<UInt8>, _ range: Range<Int>) {
        reserve(range.count)
        copy(.init(rebasing: text[range]))
    }
}
