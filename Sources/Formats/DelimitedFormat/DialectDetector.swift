import RowanFormatKit

/// Tries each dialect that a sample gives reason to, and picks the one that fits it best.
struct DialectDetector {
    /// With how much each is believed when it explains a sample perfectly.
    private static let delimiters: [(byte: UInt8, weight: Double)] = [
        (.comma, 1), (.semicolon, 1.02), (.tab, 1.04), (UInt8(ascii: "|"), 0.97), (0x1F, 1.05),
        (0x01, 1.05), (UInt8(ascii: "^"), 0.85),
        (UInt8(ascii: "~"), 0.85), (UInt8(ascii: "#"), 0.78), (UInt8(ascii: ":"), 0.72),
        (.space, 0.74),
    ]
    private static let oneColumnWeight = 0.55

    let bytes: [UInt8]
    let isWhole: Bool
    let fileExtension: String
    let options: ReadOptions

    /// The best dialect, and another delimiter if that fits as well.
    func detect() -> (dialect: Dialect, rival: UInt8?) {
        if let gutters = options.details.gutters {
            return (.aligned(Alignment(gutters: gutters)), nil)
        }
        let fit = DialectFit(bytes: bytes, isWhole: isWhole, options: options)
        let scored = candidates.map {
            (dialect: $0.dialect, score: $0.weight * fit.score(of: $0.dialect))
        }
        guard let best = scored.max(by: { $0.score < $1.score }) else { return (Dialect(), nil) }
        if options.delimiter == nil, options.quote == nil, mayBeAligned,
            let alignment = AlignmentDetector(bytes, isWhole: isWhole).alignment(
                betterThan: best.dialect)
        {
            return (.aligned(alignment), nil)
        }
        let rival = scored.first {
            !$0.dialect.isOneColumn && !best.dialect.isOneColumn
                && $0.dialect.delimiter != best.dialect.delimiter && $0.score > best.score * 0.91
        }
        return (best.dialect, rival?.dialect.delimiter)
    }

    /// Most samples have no two spaces together, and need not be looked at for columns.
    private var mayBeAligned: Bool {
        zip(bytes, bytes.dropFirst()).contains { $0 == .space && $1 == .space }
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
                        skipsLeadingSpaces: options.details.skipsLeadingSpaces
                            ?? (byte == .space && options.delimiter == nil),
                        skipsBlankLines: options.details.skipsBlankLines ?? true),
                    weight: weight + (byte == favourite ? 0.05 : 0)
                )
            }
        if options.details.isOneColumn == true { bases = [] }
        if options.details.isOneColumn ?? options.delimiter.map({ !isPresent[Int($0)] }) ?? true {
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
        func has(_ sequence: UInt8...) -> Bool {
            let starts = 0..<max(bytes.count - sequence.count + 1, 0)
            return starts.contains {
                bytes[$0] == sequence[0] && bytes[$0...].starts(with: sequence)
            }
        }
        var quotes: [(UInt8?, Double)] = [(.doubleQuote, 1)]
        if isPresent[Int(UInt8.singleQuote)],
            bytes.first == .singleQuote || has(base.delimiter, .singleQuote)
                || has(.lineFeed, .singleQuote)
                || has(base.delimiter, .space, .singleQuote)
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
            dialect.hasBackslashEscapes = options.details.hasBackslashEscapes ?? false
            var found = [(dialect: dialect, weight: weight)]
            guard let quote else { return found }
            if options.details.hasBackslashEscapes == nil, isPresent[Int(UInt8.backslash)],
                has(.backslash, quote) || has(.backslash, base.delimiter)
            {
                var escaped = dialect
                escaped.hasBackslashEscapes = true
                found.append((escaped, weight * 0.9999))
            }
            if options.details.skipsLeadingSpaces == nil, !dialect.skipsLeadingSpaces,
                !dialect.isOneColumn,
                has(base.delimiter, .space, quote)
            {
                dialect.skipsLeadingSpaces = true
                found.append((dialect, weight * 0.999))
            }
            return found
        }
    }

    private func hasBrokenQuotes(under dialect: Dialect) -> Bool {
        SampleRows(bytes, isWhole: isWhole, dialect: dialect).rows.contains {
            $0.cells.contains {
                $0.quoting == .broken || dialect.delimiter == .tab && $0.swallowsTabbedRows
            }
        }
    }
}
