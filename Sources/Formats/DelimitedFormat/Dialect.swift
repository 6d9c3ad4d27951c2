import CScan
import RowanTables

/// The punctuation of delimited text. See `ScanSyntax` for what the options mean.
struct Dialect: Equatable, Sendable {
    var delimiter: UInt8 = .comma
    var quote: UInt8? = .doubleQuote
    var isOneColumn: Bool = false
    var hasBackslashEscapes: Bool = false
    var skipsLeadingSpaces: Bool = false
    /// Whether a line of nothing but blanks is no record. The kernels do not know of this.
    var skipsBlankLines: Bool = false

    /// For text that is lined up with spaces. To the kernels each line of it is one cell.
    var alignment: Alignment?

    /// Whether a run of spaces is one delimiter, so that nothing between two is no cell.
    var isSpaced: Bool { skipsLeadingSpaces && delimiter == .space }

    /// Whether a line of only this byte is as good as empty.
    func isPadding(_ byte: UInt8) -> Bool { byte.isBlank && (byte != delimiter || isSpaced) }

    /// Whether its cells can be found from the marks alone.
    var isCutInPlace: Bool { !hasBackslashEscapes && !skipsLeadingSpaces && alignment == nil }

    var syntax: ScanSyntax {
        ScanSyntax(
            delimiter: delimiter, quote: quote ?? 0, hasQuote: quote != nil,
            isOneColumn: isOneColumn,
            hasBackslashEscapes: hasBackslashEscapes, skipsLeadingSpaces: skipsLeadingSpaces)
    }

    /// Lines with no quotes and no delimiter, since text has no zero bytes.
    static func aligned(_ alignment: Alignment) -> Dialect {
        Dialect(delimiter: 0, quote: nil, skipsBlankLines: true, alignment: alignment)
    }

    /// Finishes cutting what a splitter has made, which for lined-up text is whole lines.
    func cut(_ batch: RecordBatch, cellLimit: Int) throws -> RecordBatch {
        try alignment?.cut(batch, cellLimit: cellLimit) ?? batch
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
