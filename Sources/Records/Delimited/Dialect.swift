import CScan

/// The punctuation of delimited text. See `ScanSyntax` for what the options mean.
struct Dialect: Equatable, Sendable {
    var delimiter: UInt8 = .comma
    var quote: UInt8? = .doubleQuote
    var isOneColumn: Bool = false
    var hasBackslashEscapes: Bool = false
    var skipsLeadingSpaces: Bool = false

    var syntax: ScanSyntax {
        ScanSyntax(
            delimiter: delimiter, quote: quote ?? 0, hasQuote: quote != nil,
            isOneColumn: isOneColumn,
            hasBackslashEscapes: hasBackslashEscapes, skipsLeadingSpaces: skipsLeadingSpaces)
    }

    /// The state after `byte`, supposing that it is not inside quotes.
    func likelyState(after byte: UInt8) -> ScanState {
        switch byte {
        case .lineFeed: .lineStart
        case .carriageReturn: .afterCarriageReturn
        case delimiter: .cellStart
        default: .unquoted
        }
    }
}

/// Where a file's records are, and how they are written.
struct DelimitedLayout: Equatable, Sendable {
    var dialect: Dialect
    var columns: [Column]
    /// Where the first record starts.
    var start: Int
    /// Where the header starts, or the first record if there is none.
    var tableStart: Int = 0
    var hasHeader: Bool = true
    var skippedLines: Int = 0
    var warnings: [Warning] = []
}
