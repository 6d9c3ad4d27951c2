/// Finds the dialect under which a sample looks most like a table: rows of one width, and cells that
/// are values or words rather than pieces of some other punctuation.
struct DialectDetector {
    /// With how much each is believed when it explains a sample perfectly.
    private static let delimiters: [(byte: UInt8, weight: Double)] = [
        (.comma, 1), (.semicolon, 1.02), (.tab, 1.04), (UInt8(ascii: "|"), 0.97), (0x1F, 1.05),
        (0x01, 1.05), (UInt8(ascii: "^"), 0.85),
        (UInt8(ascii: "~"), 0.85), (UInt8(ascii: "#"), 0.78), (UInt8(ascii: ":"), 0.72),
        (.space, 0.74),
    ]
    private static let commonDelimiters: [UInt8] = [.comma, .semicolon, .tab, UInt8(ascii: "|")]
    private static let oneColumnWeight = 0.55

    let bytes: [UInt8]
    let isWhole: Bool
    let fileExtension: String
    let options: ReadOptions

    /// The best dialect, and another delimiter if that fits as well.
    func detect() -> (dialect: Dialect, rival: UInt8?) {
        let scored = candidates.map {
            (dialect: $0.dialect, score: $0.weight * fit(of: $0.dialect))
        }
        guard let best = scored.max(by: { $0.score < $1.score }) else { return (Dialect(), nil) }
        let rival = scored.first {
            !$0.dialect.isOneColumn && !best.dialect.isOneColumn
                && $0.dialect.delimiter != best.dialect.delimiter && $0.score > best.score * 0.91
        }
        return (best.dialect, rival?.dialect.delimiter)
    }

    private var candidates: [(dialect: Dialect, weight: Double)] {
        var isPresent = [Bool](repeating: false, count: 256)
        for byte in bytes { isPresent[Int(byte)] = true }
        let favourite: UInt8? = ["tsv": .tab, "tab": .tab, "psv": UInt8(ascii: "|")][fileExtension]
        var bases =
            (options.delimiter.map { [($0, 1)] }
            ?? Self.delimiters.filter { isPresent[Int($0.byte)] }).map { byte, weight in
                (
                    dialect: Dialect(
                        delimiter: byte,
                        skipsLeadingSpaces: byte == .space && options.delimiter == nil),
                    weight: weight + (byte == favourite ? 0.05 : 0)
                )
            }
        if options.delimiter.map({ !isPresent[Int($0)] }) ?? true {
            bases.append(
                (
                    Dialect(delimiter: options.delimiter ?? .comma, isOneColumn: true),
                    options.delimiter == nil ? Self.oneColumnWeight : 2
                ))
        }
        return bases.flatMap { base in
            variations(of: base.dialect, isPresent: isPresent).map {
                ($0.dialect, $0.weight * base.weight)
            }
        }
    }

    /// The ways of quoting that the bytes give any reason to try. The plainer one wins a tie.
    private func variations(of base: Dialect, isPresent: [Bool]) -> [(
        dialect: Dialect, weight: Double
    )] {
        func follows(_ first: UInt8, _ second: UInt8) -> Bool {
            zip(bytes, bytes.dropFirst()).contains { $0 == first && $1 == second }
        }
        var quotes: [(UInt8?, Double)] = [(.doubleQuote, 1)]
        if isPresent[Int(UInt8.singleQuote)],
            bytes.first == .singleQuote || follows(base.delimiter, .singleQuote)
                || follows(.lineFeed, .singleQuote)
        {
            quotes.append((.singleQuote, 0.995))
        }
        if isPresent[Int(UInt8.doubleQuote)], hasBrokenQuotes(under: base) {
            quotes.append((nil, 0.96))
        }
        if let chosen = options.quote { quotes = [(chosen.byte, 1)] }
        return quotes.flatMap { quote, weight in
            var dialect = base
            dialect.quote = quote
            var found = [(dialect: dialect, weight: weight)]
            guard let quote else { return found }
            if isPresent[Int(UInt8.backslash)],
                follows(.backslash, quote) || follows(.backslash, base.delimiter)
            {
                var escaped = dialect
                escaped.hasBackslashEscapes = true
                found.append((escaped, weight * 0.9999))
            }
            if !dialect.skipsLeadingSpaces, !dialect.isOneColumn,
                bytes.firstRange(of: [base.delimiter, .space, quote]) != nil
            {
                dialect.skipsLeadingSpaces = true
                found.append((dialect, weight * 0.999))
            }
            return found
        }
    }

    private func hasBrokenQuotes(under dialect: Dialect) -> Bool {
        SampleRows(bytes, isWhole: isWhole, dialect: dialect).rows.contains {
            $0.cells.contains { $0.quoting == .broken }
        }
    }

    private func fit(of dialect: Dialect) -> Double {
        let sample = SampleRows(bytes, isWhole: isWhole, dialect: dialect)
        let width = sample.usualWidth
        let rows = sample.uncommentedRows
        guard !rows.isEmpty else { return 1 }
        // Titles are not held against a dialect, as long as they are few.
        let titles = rows.prefix { $0.cells.count < width }.count
        let table = Array(rows.dropFirst(titles))
        let cells = table.flatMap { $0.cells.prefix(60) }
        let cleanliness =
            cells.reduce(0) { $0 + Self.cleanliness(of: $1, in: dialect) }
            / Double(max(cells.count, 1))
        // Apostrophes are common, so they are quotes only if they enclose something.
        if dialect.quote == .singleQuote, options.quote == nil,
            cells.count(where: { $0.quoting == .proper && !$0.text.isEmpty })
                <= cells.count(where: { $0.quoting == .broken })
        {
            return 0
        }
        guard !dialect.isOneColumn else { return cleanliness }

        let agreement =
            table.reduce(0) { $0 + ($1.cells.count == width ? 1 : $1.cells.count > 1 ? 0.6 : 0.15) }
            / Double(max(table.count, 1))
        guard width > 1 else {
            // Mostly short rows under a header are still a table.
            return rows[0].cells.count > 1
                && Self.commonDelimiters.contains(dialect.delimiter)
                && rows[0].cells[1].text.first != .space ? 0.56 * cleanliness : 0.01
        }
        if !Self.commonDelimiters.contains(dialect.delimiter), dialect.delimiter >= .space,
            options.delimiter == nil,
            !Self.isConvincing(
                table, titles: titles, agreement: agreement, delimiter: dialect.delimiter)
        {
            return 0
        }
        let breadth = width == 2 ? 0.94 : width == 3 ? 0.98 : 1
        return agreement * cleanliness * breadth
            * Self.credibility(ofTitles: titles, in: rows, dialect: dialect)
    }

    private static func credibility(
        ofTitles titles: Int, in rows: [SampleRows.Row], dialect: Dialect
    ) -> Double {
        guard titles > 0 else { return 1 }
        if isListUnderItsName(rows, titles: titles, dialect: dialect) { return 0.4 }
        // The line just above the table is more likely its header, if another delimiter splits it.
        let above = rows[titles - 1].cells
        let hasOtherDelimiter =
            above.count == 1 && above[0].quoting == .none
            && zip(above[0].text, above[0].text.dropFirst()).contains {
                commonDelimiters.contains($0) && $1 != .space
            }
        return (hasOtherDelimiter && !rows[titles].followsEmptyLine ? 0.55 : 1)
            * (1 - 0.1 * Double(titles) / Double(rows.count))
    }

    /// Spaces, colons and the like are everywhere in text, and delimit only a regular table with
    /// something other than words in it.
    private static func isConvincing(
        _ table: [SampleRows.Row], titles: Int, agreement: Double, delimiter: UInt8
    ) -> Bool {
        guard table.count > 1, agreement > 0.9,
            titles == 0 || table.count > 5 * titles && table[0].cells.count > 3
        else { return false }
        let body = table.dropFirst().flatMap(\.cells)
        switch delimiter {
        case .space:
            let hasValues = table[0].cells.indices.contains { column in
                table.dropFirst().allSatisfy { column < $0.cells.count && $0.cells[column].isValue }
            }
            return hasValues || body.count { $0.quoting == .proper } * 5 > body.count
        case UInt8(ascii: ":"):
            return !table[0].cells.allSatisfy { $0.text.last?.isDigit == true }
                && !body.contains { $0.text.starts(with: "//".utf8) || $0.text.first == .space }
        default:
            return table.contains { !$0.cells[0].text.isEmpty }
        }
    }

    /// One name over lines such as "Smith, Jo" or "1,5" is a column, not a title over a table.
    private static func isListUnderItsName(_ rows: [SampleRows.Row], titles: Int, dialect: Dialect)
        -> Bool
    {
        guard dialect.delimiter == .comma, titles > 0, rows[0].cells.count == 1,
            !rows[titles].followsEmptyLine
        else { return false }
        let body = rows.dropFirst(titles)
        return body.allSatisfy { $0.cells.dropFirst().allSatisfy { $0.text.first == .space } }
            || titles == 1
                && body.allSatisfy {
                    $0.cells.count <= 2
                        && $0.cells.allSatisfy { $0.isNumber && $0.quoting == .none }
                }
    }

    /// 1 for a cell that looks whole, and less for each sign that it was cut in the wrong place.
    private static func cleanliness(of cell: SampleRows.Cell, in dialect: Dialect) -> Double {
        let text = cell.text.prefix(300)
        switch cell.quoting {
        case .broken: return 0.1
        // Even a proper cell can be a run of others, between two quotes that were text.
        case .proper where dialect.quote == .singleQuote && cell.text.contains(where: \.isLineEnd):
            return 0
        case .proper:
            return text.contains(where: \.isLineEnd) && text.count { $0 == dialect.delimiter } > 8
                ? 0.7 : 1
        case .none: break
        }
        let trimmed = cell.text.drop(while: \.isBlank)
        guard let first = trimmed.first, let last = trimmed.last else { return 1 }
        var score = 1.0
        let isQuote = { (byte: UInt8) in byte == .doubleQuote || byte == .singleQuote }
        if isQuote(first),
            first == last || first == .doubleQuote && text.count(where: { $0 == first }) == 1
        {
            score *= 0.4
        } else if first == .singleQuote
            || last == .doubleQuote && text.count(where: { $0 == last }) == 1
                && !(trimmed.dropLast().last?.isDigit ?? false)
        {
            score *= first == .singleQuote ? 0.97 : 0.8
        }
        if text.contains(where: { $0 == 0x1F || $0 == 0x01 }) { score *= 0.3 }
        if last == .backslash { score *= 0.9 }
        guard text.contains(where: commonDelimiters.contains), !cell.isValue else { return score }
        for byte in commonDelimiters where text.contains(byte) {
            let isProse = zip(text, text.dropFirst().map { $0 } + [0]).allSatisfy {
                $0 != byte || $1 == .space
            }
            score *=
                byte == .tab
                ? 0.3 : isProse ? (byte == .comma ? 0.95 : 0.75) : byte == .comma ? 0.6 : 0.5
        }
        return score
    }
}

extension ReadOptions.Quote {
    var byte: UInt8? {
        if case .character(let byte) = self { byte } else { nil }
    }
}
