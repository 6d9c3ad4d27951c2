import CScan
import RowanSupport
import RowanTables

/// Spells rows in one format, as UTF-8.
struct RowWriter: Sendable {
    /// It holds no references, because threads that count the same one slow each other down.
    private struct Part {
        /// The column's place in the table.
        let place: Int
        let type: ColumnType
        let hasDecimalComma: Bool
        let codes: ExponentCodes
        /// Whether its source says that each cell is JSON, so that `1` and `"s"` are a number and a string.
        var holdsJSON: Bool = false
        /// What comes before the cell, in `prefixes`.
        let prefix: Range<Int>
        /// Whether a cell that is spelled as JSON spells numbers is one.
        var holdsPlainNumbers: Bool = false
    }

    /// The bits of a byte's class.
    private static var needsEscaping: UInt8 { 1 }
    private static var isNotASCII: UInt8 { 2 }
    /// These three are set only if formulas are looked for. They spare nearly every cell a second reading.
    private static var mayBeSign: UInt8 { 4 }
    private static var mayOpenFormula: UInt8 { 8 }
    private static var maySplitCell: UInt8 { 16 }

    private let style: ExportStyle
    private let isJSON: Bool
    private let names: [String]
    private let spellings: [Spelling]
    private let classes: [UInt8]
    private var parts: [Part] = []
    private var prefixes: [UInt8] = []

    init(_ style: ExportStyle, places: [Int], in table: any Table) {
        self.style = style
        isJSON = style.isJSON
        names = places.map { table.columns[$0].name }
        spellings = table.columns.map(\.spelling)
        let marks =
            style.isJSON
            ? "\"\\" : style.format == .csv ? "\"," : style.format == .tsv ? "\"" : "\\|<>*_[]`~&"
        let seeksFormulas = style.formulas != .keep && !style.format.isTyped
        classes = (0...UInt8.max).map { byte in
            let needsEscaping = byte < .space || marks.utf8.contains(byte)
            let own = byte >= 0x80 ? Self.isNotASCII : needsEscaping ? Self.needsEscaping : 0
            return seeksFormulas ? own | Self.formulaBits(of: byte) : own
        }
        for (place, key) in zip(
            places,
            places.map { table.columns[$0] }.distinctNames(mindingCase: true, places: places))
        {
            let start = prefixes.count
            if !parts.isEmpty {
                prefixes.append(
                    style.format == .tsv ? .tab : style.format == .markdown ? .space : .comma)
            }
            if style.format == .markdown { prefixes += "| ".utf8 }
            if style.isJSON { prefixes += JSONText.quoted(key) + ":".utf8 }
            parts.append(
                Part(
                    place: place, type: table.columns[place].type,
                    hasDecimalComma: table.columns[place].spelling.hasDecimalComma,
                    codes: table.columns[place].profile.exponentCodes,
                    holdsJSON: table.columns[place].declaredType == .nested
                        && table.columns[place].type == .nested,
                    prefix: start..<prefixes.count,
                    holdsPlainNumbers: table.columns[place].type.isNumber
                        && !table.columns[place].spelling.hasDecimalComma))
        }
        prefixes += repeatElement(0, count: 32)
    }

    /// What comes before the rows.
    func opening(hasNames: Bool, tally: inout ExportTally) throws -> [UInt8] {
        guard !style.isJSON else { return style.format == .json ? Array("[".utf8) : [] }
        guard !parts.isEmpty, hasNames || style.format == .markdown else { return [] }
        var header = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        var writer = self
        var sink = ByteSink()
        for name in names { try header.addCell(name) }
        header.endRecord()
        writer.parts = zip(parts, 0...).map {
            Part(place: $1, type: .text, hasDecimalComma: false, codes: $0.codes, prefix: $0.prefix)
        }
        try header.batch.withCells {
            try writer.write(row: 0, of: $0, at: -1, to: &sink, tally: &tally)
        }
        let rule =
            style.format == .markdown
            ? parts.map { $0.type.isNumber ? "| ---: " : "| --- " }.joined() + "|\n" : ""
        return sink.bytes + Array(rule.utf8)
    }

    var closing: [UInt8] { style.format == .json ? Array("\n]\n".utf8) : [] }

    /// `position` is the row's place in the export, and -1 for the header.
    func write(
        row: Int, of cells: BatchCells, at position: Int, to sink: inout ByteSink,
        tally: inout ExportTally
    ) throws {
        sink.reserve(8)
        if style.format == .json { sink.put(position == 0 ? "\n  " : ",\n  ") }
        if isJSON { sink.put("{") }
        let start = sink.count
        parts.withUnsafeBufferPointer { parts in
            prefixes.withUnsafeBufferPointer { prefixes in
                var rest = parts
                while case let done = writeOrdinary(
                    rest, prefixes: prefixes, row: row, of: cells, to: &sink), done < rest.count
                {
                    write(
                        rest[done], prefixes: prefixes, row: row, of: cells, at: position,
                        to: &sink, tally: &tally)
                    rest = .init(rebasing: rest[(done + 1)...])
                }
            }
        }
        sink.reserve(8)
        switch style.format {
        case .json: sink.put("}")
        case .jsonl: sink.put("}\n")
        case .markdown: sink.put(" |\n")
        case .csv, .tsv:
            // Readers skip an empty line, so a lone empty cell needs its quotes.
            if sink.count == start, !style.isForClipboard { sink.put("\"\"") }
            sink.put(style.format == .csv ? "\r\n" : "\n")
        }
        if tally.formulaCount > 0, case .refuse = style.formulas {
            throw FormulaFound(example: tally.firstFormula?.text ?? "")
        }
    }

    private func isBare(_ cell: UnsafeBufferPointer<UInt8>, _ notation: Notation, in part: Part)
        -> Bool
    {
        switch notation {
        case .string, .absent: false
        case .bare:
            [.decimal, .toggle, .nested].contains {
                Escaping.isJSON(cell, of: $0)
            }
        case .unknown where part.holdsJSON: Escaping.isJSONValue(cell)
        case .unknown where part.type.isNumber:
            (part.hasDecimalComma
                ? spellings[part.place].isPlainNumber(cell) : JSONScanner.isNumber(cell))
                && !part.codes.contains(cell)
        case .unknown: Escaping.isJSON(cell, of: part.type)
        }
    }

    /// Writes cells for as long as they need no escaping in CSV or JSON and cannot be formulas, as most cannot, and returns how many.
    /// It calls nothing, so that all it needs stays in registers.
    @inline(__always)
    private func writeOrdinary(
        _ parts: UnsafeBufferPointer<Part>, prefixes: UnsafeBufferPointer<UInt8>, row: Int,
        of cells: BatchCells,
        to sink: inout ByteSink
    ) -> Int {
        guard style.format != .markdown, let text = cells.text.baseAddress,
            let prefixes = prefixes.baseAddress
        else { return 0 }
        let isJSON = isJSON
        let own = cells.cells(inRow: row)
        let shift = own.lowerBound &- cells.firstColumn
        let spans = cells.spans
        let lastEnd = cells.text.count &- 32
        let limit = sink.limit
        var end = sink.end
        defer { sink.end = end }
        for done in parts.indices {
            let index = shift &+ parts[done].place
            let prefix = parts[done].prefix
            guard own.contains(index), case let span = spans[index], span.upperBound <= lastEnd,
                case let length = span.upperBound &- span.lowerBound, length &+ 80 <= limit - end,
                prefix.upperBound &- prefix.lowerBound <= 32
            else { return done }
            let cell = text + span.lowerBound
            var next = end + (prefix.upperBound &- prefix.lowerBound)
            Self.copy32(prefixes + prefix.lowerBound, to: end)
            var isQuoted = false
            if isJSON {
                let notation = cells.notation(ofCell: index)
                if notation == .absent || cells.kind(ofCell: index) == .null {
                    UnsafeMutableRawPointer(next).storeBytes(
                        of: UInt32(0x6E75_6C6C).bigEndian, as: UInt32.self)
                    end = next + 4
                    continue
                }
                if notation == .bare || notation == .unknown && parts[done].holdsPlainNumbers,
                    length > 0
                {
                    guard Self.isShortJSONNumber(cell, length: length) else { return done }
                    Self.copy32(cell, to: next)
                    end = next + length
                    continue
                }
                let type = parts[done].type
                guard
                    notation == .string || length == 0 || type == .text || type == .date
                        || type == .datetime
                else { return done }
                isQuoted = true
                next.pointee = .doubleQuote
                next += 1
            }
            guard
                length == 0 || isJSON || cell[0].isDigit || cell[0].isLetter
                    || Self.isShortJSONNumber(cell, length: length),
                scan_copy_ordinary(next, cell, length)
            else { return done }
            next[length] = .doubleQuote
            end = next + length + (isQuoted ? 1 : 0)
        }
        return parts.count
    }

    @inline(__always)
    private static func copy32(
        _ source: UnsafePointer<UInt8>, to target: UnsafeMutablePointer<UInt8>
    ) {
        UnsafeMutableRawPointer(target).copyMemory(from: source, byteCount: 32)
    }

    /// False too for a number with an exponent, or with over 16 digits on a side of its point. It reads up to 16 bytes too many.
    @inline(__always)
    private static func isShortJSONNumber(_ cell: UnsafePointer<UInt8>, length: Int) -> Bool {
        let sign = cell[0] == UInt8(ascii: "-") ? 1 : 0
        let whole = min(scan_count_digits(cell + sign), length &- sign)
        let places = length &- sign &- whole &- 1
        guard length <= 32, whole == 1 || whole > 1 && cell[sign] != 0x30 else { return false }
        return places < 0
            || places > 0 && cell[sign &+ whole] == .period
                && scan_count_digits(cell + (length &- places)) >= places
    }

    /// Writes any cell, with what comes before it.
    @inline(never)
    private func write(
        _ part: Part, prefixes: UnsafeBufferPointer<UInt8>, row: Int, of cells: BatchCells,
        at position: Int,
        to sink: inout ByteSink, tally: inout ExportTally
    ) {
        let cell = cells[row, part.place]
        sink.reserve(part.prefix.count &+ cell.count &+ 128)
        sink.put(.init(rebasing: prefixes[part.prefix]), within: prefixes)
        let notation = isJSON ? cells.notation(row: row, column: part.place) : .unknown
        guard notation != .absent, !isJSON || cells.kind(row: row, column: part.place) != .null
        else {
            return sink.put("null")
        }
        classes.withUnsafeBufferPointer {
            write(
                cell, isBare: !isJSON || isBare(cell, notation, in: part), classes: $0.baseAddress,
                at: position,
                to: &sink, tally: &tally)
        }
    }

    /// It copies the cell, and goes back only if that was not enough.
    @inline(__always)
    private func write(
        _ cell: UnsafeBufferPointer<UInt8>, isBare: Bool, classes: UnsafePointer<UInt8>?,
        at position: Int, to sink: inout ByteSink, tally: inout ExportTally
    ) {
        let start = sink.count
        if !isBare { sink.put(.doubleQuote) }
        let found = sink.put(cell, classes: classes)
        if !isBare { sink.put(.doubleQuote) }
        let isValid = found & Self.isNotASCII == 0 || (try? UTF8Span(validating: cell.span)) != nil
        var isFormula = false
        if found & Self.mayBeSign != 0, let classes,
            Self.hasLeadingSign(cell, maySplit: found & Self.maySplitCell != 0, classes: classes),
            Escaping.hasFormula(cell)
        {
            tally.countFormula(cell, at: position)
            isFormula = style.formulas == .protect
        }
        guard found & Self.needsEscaping != 0 || !isValid || isFormula else { return }
        sink.count = start
        if isValid {
            escape(cell, isBare: isBare, isFormula: isFormula, to: &sink)
        } else {
            tally.repairedCount += 1
            String(decoding: cell, as: UTF8.self).withBytes {
                escape($0, isBare: isBare, isFormula: isFormula, to: &sink)
            }
        }
    }

    /// Whether a sign may start the cell or a piece of it, as those in a date, an address or "well-known" do not.
    @inline(__always)
    private static func hasLeadingSign(
        _ cell: UnsafeBufferPointer<UInt8>, maySplit: Bool, classes: UnsafePointer<UInt8>
    ) -> Bool {
        guard maySplit else { return classes[Int(cell[0])] & mayOpenFormula != 0 }
        var previous = maySplitCell
        for byte in cell {
            let own = classes[Int(byte)]
            if own & mayBeSign != 0, previous & (mayOpenFormula | maySplitCell) != 0 { return true }
            previous = own
        }
        return false
    }

    private static func formulaBits(of byte: UInt8) -> UInt8 {
        (Escaping.mayBeFormulaSign(byte) ? mayBeSign | mayOpenFormula : 0)
            | (byte <= .space || byte == .doubleQuote ? mayOpenFormula : 0)
            | (Escaping.splitsCell(byte) ? maySplitCell : 0)
    }

    private func escape(
        _ cell: UnsafeBufferPointer<UInt8>, isBare: Bool, isFormula: Bool, to sink: inout ByteSink
    ) {
        sink.reserve(Escaping.maximumBytesPerByte * cell.count + 16)
        switch style.format {
        case .csv, .tsv: Escaping.delimited(cell, style: style, isProtected: isFormula, to: &sink)
        case .markdown: Escaping.markdown(cell, to: &sink)
        // Outside its strings, where none can be, a line break in JSON is only a space.
        case .json where isBare, .jsonl where isBare:
            for byte in cell { sink.put(byte.isLineEnd ? .space : byte) }
        case .json, .jsonl: JSONText.quote(cell, to: &sink)
        }
    }

}
