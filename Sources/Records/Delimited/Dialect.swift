import CScan

/// The punctuation of delimited text.
struct Dialect: Equatable, Sendable {
    var delimiter: UInt8 = .comma
    var quote: UInt8? = .doubleQuote
    /// In a file of one column, an empty line is an empty cell.
    var keepsEmptyLines: Bool = false

    var syntax: ScanSyntax {
        ScanSyntax(
            delimiter: delimiter, quote: quote ?? 0, hasQuote: quote != nil,
            keepsEmptyLines: keepsEmptyLines)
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
    /// The bytes after the header.
    var records: Range<Int>
}
