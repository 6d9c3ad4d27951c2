import CScan
import RowanFiles
import RowanFormatKit
import RowanSupport
import RowanTables

/// Writes a block of ordinary records with their edits, on any thread. It gives the bytes that `DelimitedRewriter`
/// would, and leaves to that whatever is unusual.
struct BlockRewriter: BlockFormat {
    /// A stretch of each new line.
    private struct Piece {
        /// The neighbouring cells of the old line that it stands for. A new column has none.
        let old: Range<Int>
        /// The place of its one column, if that is new or has edits.
        var place: Int?
    }

    private static let needsQuotes: UInt8 = 1
    private static let isSpecial: UInt8 = 2
    private static let isQuote: UInt8 = 4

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
        let dialect = reader.layout.dialect
        let text = reader.text
        oldWidth = reader.layout.columns.count
        guard dialect.isCutInPlace, !dialect.isOneColumn, models.count > 1,
            text.encoding.isUTF8 || text.encoding.isUTF16
                || text.codePage != nil && !job.request.convertsToUTF8
        else { return nil }
        self.reader = reader
        self.dialect = dialect
        self.models = models
        speller = CellSpeller(dialect: dialect, isList: false)
        values = job.table.columnIDs.map { job.table.edits.values[$0] }
        classes = (0...UInt8.max).map { byte in
            byte >= 0x80 && text.codePage != nil
                ? Self.isSpecial
                : byte == dialect.quote
                    ? Self.isQuote
                    : byte == dialect.delimiter || byte.isLineEnd ? Self.needsQuotes : 0
        }
        for (place, id) in job.table.columnIDs.prefix(models.count).enumerated() {
            if id.number >= oldWidth || values[place] != nil {
                pieces.append(Piece(old: id.number < oldWidth ? id.numbers : 0..<0, place: place))
            } else if let last = pieces.last, last.place == nil, last.old.upperBound == id.number {
                pieces[pieces.count - 1] = Piece(old: last.old.lowerBound..<id.number + 1)
            } else {
                pieces.append(Piece(old: id.numbers))
            }
        }
    }

    func block(around row: Int) -> Range<Int> { reader.rows(around: row) }

    func lines(of rows: [Range<Int>]) throws -> SpelledLines? {
        guard let first = rows.first?.lowerBound, let end = rows.last?.upperBound,
            !hasEditsPastFullRow(in: first..<end),
            let (batch, offset) = try reader.rawCells(containing: first)
        else { return nil }
        return batch.withCells { cells in
            let isPlain = (first..<end).allSatisfy { cells.cells(inRow: $0).count == oldWidth }
            var spelled = ByteSink()
            var sink = ByteSink()
            sink.reserve(2 * cells.text.count)
            guard isPlain, let spans = spellNewCells(of: first..<end, in: cells, to: &spelled)
            else { return nil }
            let start = cells.spans[cells.cells(inRow: first).lowerBound].lowerBound
            var previous = start..<start
            var next = first
            for range in rows {
                for row in next..<range.upperBound {
                    let old = cells.cells(inRow: row)
                    let content = Self.content(ofRow: row, in: cells)
                    sink.append(cells.text, previous.upperBound..<content.lowerBound)
                    previous = content
                    guard row >= range.lowerBound else {
                        // A record that is left out takes its line end along.
                        previous =
                            content.lowerBound..<content.upperBound
                            + Self.lineEnd(at: content.upperBound, in: cells).count
                        continue
                    }
                    for (index, piece) in pieces.enumerated() {
                        if index > 0 { sink.append(dialect.delimiter) }
                        if let span = spans[(row - first) * pieces.count + index] {
                            sink.append(spelled.bytes, span)
                        } else {
                            sink.append(
                                cells.text,
                                cells.spans[old.lowerBound + piece.old.lowerBound]
                                    .lowerBound..<cells.spans[
                                        old.lowerBound + piece.old.upperBound - 1
                                    ].upperBound)
                        }
                    }
                }
                next = range.upperBound
            }
            guard readsBack(sink.bytes, as: rows.reduce(0) { $0 + $1.count }) else { return nil }
            let lineEnd = Array(Self.lineEnd(at: previous.upperBound, in: cells))
            var lines = SpelledLines(
                bytes: Array(sink.bytes), start: offset + start,
                last: LineSpan(content: previous.shifted(by: offset), lineEnd: lineEnd))
            lines.margins = [cells.rows.lowerBound..<first, end..<cells.rows.upperBound].compactMap
            { rows in
                Self.bytes(ofRows: rows, in: cells).map {
                    RecordStretch(rows: rows, bytes: $0.shifted(by: offset))
                }
            }
            return lines
        }
    }

    func lines(ofNew numbers: Range<Int>, lineEnd: [UInt8]) -> [UInt8]? {
        guard !hasEditsPastFullRow(in: numbers) else { return nil }
        let columns = values.prefix(models.count).map { ($0 ?? ValueRuns()).spread(over: numbers) }
        var sink = ByteSink()
        var encoder: TextEncoder?
        for line in 0..<numbers.count {
            if line > 0 { lineEnd.withUnsafeBufferPointer { sink.append($0, $0.indices) } }
            for (place, column) in columns.enumerated() {
                if place > 0 { sink.append(dialect.delimiter) }
                let isWritten = column.text.withUnsafeBufferPointer {
                    write(
                        .init(rebasing: $0[column.spans[line] ?? 0..<0]), over: nil,
                        at: place, opening: models[place].first, encoder: &encoder, to: &sink)
                }
                guard isWritten else { return nil }
            }
        }
        return readsBack(sink.bytes, as: numbers.count) ? Array(sink.bytes) : nil
    }

    private func hasEditsPastFullRow(in numbers: Range<Int>) -> Bool {
        values.dropFirst(models.count).contains { $0?.touches(numbers) == true }
    }

    private static func content(ofRow row: Int, in cells: BatchCells) -> Range<Int> {
        let own = cells.cells(inRow: row)
        return cells.spans[own.lowerBound].lowerBound..<cells.spans[own.upperBound - 1].upperBound
    }

    /// Nil if there are no such rows, or anything lies between them.
    private static func bytes(ofRows rows: Range<Int>, in cells: BatchCells) -> Range<Int>? {
        var found: Range<Int>?
        for row in rows {
            let content = content(ofRow: row, in: cells)
            guard content.lowerBound == found?.upperBound ?? content.lowerBound else { return nil }
            found =
                (found ?? content).lowerBound..<content.upperBound
                + lineEnd(at: content.upperBound, in: cells).count
        }
        return found
    }

    private static func lineEnd(at start: Int, in cells: BatchCells) -> Slice<
        UnsafeBufferPointer<UInt8>
    > {
        cells.text[start...].prefix(
            UnsafeBufferPointer(rebasing: cells.text[start...]).lengthOfLineEnd(isOneColumn: false))
    }

    /// Returns where each piece of each row is in `sink`, unless that is as in the old line. Nil if a value cannot be written.
    private func spellNewCells(of rows: Range<Int>, in cells: BatchCells, to sink: inout ByteSink)
        -> [Range<Int>?]?
    {
        var spans = [Range<Int>?](repeating: nil, count: rows.count * pieces.count)
        var encoder: TextEncoder?
        for (index, piece) in pieces.enumerated() {
            guard let place = piece.place else { continue }
            let edits = (values[place] ?? ValueRuns()).spread(over: rows)
            let opening = models[place].first
            let isWritten = edits.text.withUnsafeBufferPointer { texts in
                for (line, span) in edits.spans.enumerated() where span != nil || piece.old.isEmpty
                {
                    let text = UnsafeBufferPointer(rebasing: texts[span ?? 0..<0])
                    let start = sink.count
                    let old =
                        piece.old.isEmpty
                        ? nil : cells[rows.lowerBound + line, piece.old.lowerBound]
                    guard
                        write(
                            text, over: old, at: place, opening: opening, encoder: &encoder,
                            to: &sink)
                    else {
                        return false
                    }
                    spans[line * pieces.count + index] = start..<sink.count
                }
                return true
            }
            guard isWritten else { return nil }
        }
        return spans
    }

    /// Returns false for a value that has to be left to `DelimitedRewriter`. `opening` is the first byte of the place's model.
    @inline(__always)
    private func write(
        _ text: UnsafeBufferPointer<UInt8>, over old: UnsafeBufferPointer<UInt8>?,
        at place: Int, opening: UInt8?, encoder: inout TextEncoder?, to sink: inout ByteSink
    ) -> Bool {
        if writePlain(text, over: old, opening: old.map { $0.first } ?? opening, to: &sink) {
            return true
        }
        guard let bytes = spell(text, over: old, model: models[place], encoder: &encoder) else {
            return false
        }
        bytes.withUnsafeBufferPointer { sink.append($0, $0.indices) }
        return true
    }

    /// Returns false if the text needs more than quotes around it, and its own doubled. `opening` is the first byte of its model.
    @inline(__always)
    private func writePlain(
        _ text: UnsafeBufferPointer<UInt8>, over old: UnsafeBufferPointer<UInt8>?, opening: UInt8?,
        to sink: inout ByteSink
    ) -> Bool {
        var found = text.first == 0xEF || text.first == .singleQuote ? Self.isSpecial : 0
        classes.withUnsafeBufferPointer { classes in
            for byte in text { found |= classes[Int(byte)] }
        }
        let isQuoted = opening != nil && opening == dialect.quote
        guard found == 0 || found & Self.isSpecial == 0 && dialect.quote != nil,
            found & Self.isQuote == 0 || old?.compare(text) != 0,
            !isQuoted || old == nil || old?.last == opening
        else { return false }
        sink.reserve(2 * text.count + 2)
        if isQuoted || found != 0, let quote = dialect.quote { sink.put(quote) }
        if found & Self.isQuote == 0 {
            sink.copy(text)
        } else {
            for byte in text {
                if byte == dialect.quote { sink.put(byte) }
                sink.put(byte)
            }
        }
        if isQuoted || found != 0, let quote = dialect.quote { sink.put(quote) }
        return true
    }

    /// Nil for a value that cannot be written. Saying why is left to the writer that knows where it is.
    @inline(never) private func spell(
        _ text: UnsafeBufferPointer<UInt8>, over old: UnsafeBufferPointer<UInt8>?,
        model: ArraySlice<UInt8>, encoder: inout TextEncoder?
    ) -> [UInt8]? {
        // A cell with stray quotes may hold this very value, and then has to stay as it is.
        if let old, old.compare(text) == 0 || old.first == dialect.quote && old.last != old.first {
            return nil
        }
        let spelled = try? speller.spell(
            String(decoding: text, as: UTF8.self), like: old.map(ArraySlice.init) ?? model,
            mustShow: false)
        guard let spelled, reader.text.codePage != nil else { return spelled }
        encoder = encoder ?? (try? TextEncoder(to: reader.text.encoding))
        return try? encoder?.encode(spelled)
    }

    /// Whether the lines are so many records, each with all its cells, and stand for no bytes that were not valid.
    private func readsBack(_ lines: UnsafeBufferPointer<UInt8>, as count: Int) -> Bool {
        guard let start = lines.baseAddress else { return false }
        if reader.text.encoding.isUTF16, case let mark = Array("\u{FFFD}".utf8),
            scan_find(scan_best_kernel(), start, lines.count, mark, mark.count) < lines.count
        {
            return false
        }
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
    fileprivate mutating func append(_ byte: UInt8) {
        reserve(1)
        put(byte)
    }
    @inline(__always)
    fileprivate mutating func append(_ text: UnsafeBufferPointer<UInt8>, _ range: Range<Int>) {
        reserve(range.count &+ 32)
        put(.init(rebasing: text[range]), within: text)
    }
}
