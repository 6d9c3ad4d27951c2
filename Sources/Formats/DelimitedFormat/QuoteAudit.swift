import CScan
import RowanFiles

/// A sign that the quotes of a record do not mean what the dialect says.
enum QuoteDoubt: Equatable, Sendable {
    /// A cell of several lines that may each be a record. It `isMalformed` if its quote is never closed,
    /// or has text after it.
    case swallowsRecords(lineCount: Int, isMalformed: Bool)
    /// A quote that closes its cell too early, and has a backslash before it.
    case escapedQuote
}

/// Looks for stray quotes wherever the kernel has marked something odd.
struct QuoteAudit: Sendable {
    struct Findings {
        /// Whether the record that began in an earlier block needs a look.
        var doubtsOpenRecord = false
        /// The records count from the first that starts in the block.
        var doubts: [(record: Int, doubt: QuoteDoubt)] = []
    }

    /// A longer record is judged by its start.
    private static let excerptSize = 64 << 10

    let source: any ByteSource
    let dialect: Dialect
    let width: Int

    func findings(in scanner: BlockScanner) throws -> Findings {
        guard scanner.siftOddities(expectedCells: width) else { return Findings() }
        let bytes = scanner.bytes
        let marks = scanner.marks
        var findings = Findings()
        var examined = -1
        var recordCount = 0
        var countedWords = 0
        for word in marks.indices {
            var oddities = marks[word].oddities
            while oddities != 0 {
                let position = word &* 64 &+ oddities.trailingZeroBitCount
                oddities &= oddities &- 1
                guard isSuspect(at: position, in: bytes) else { continue }
                guard let start = scanner.recordStart(atOrBefore: position) else {
                    findings.doubtsOpenRecord = true
                    continue
                }
                guard start != examined else { continue }
                examined = start
                let reading = read(.init(rebasing: bytes[start...]))
                let found =
                    reading.isWhole
                    ? doubt(about: reading) : try doubt(at: scanner.range.lowerBound + start)
                guard let found else { continue }
                recordCount += marks[countedWords..<start / 64].reduce(0) {
                    $0 + $1.recordStarts.nonzeroBitCount
                }
                countedWords = start / 64
                let earlier = marks[countedWords].recordStarts & (1 << UInt64(start % 64) - 1)
                findings.doubts.append((recordCount + earlier.nonzeroBitCount, found))
            }
        }
        return findings
    }

    /// About the record that starts at `offset`.
    func doubt(at offset: Int) throws -> QuoteDoubt? {
        // Most records end within the shorter of these.
        for length in [1 << 10, Self.excerptSize] {
            let bytes = try source.bytes(in: offset..<offset + length)
            var reading = bytes.withUnsafeBufferPointer(read)
            guard reading.isWhole || bytes.count < length || length == Self.excerptSize else {
                continue
            }
            if bytes.count < length, reading.isInQuotes { reading.isMalformed = true }
            return doubt(about: reading)
        }
        return nil
    }

    /// Whether the line that follows could be a record, or text follows a closing quote.
    @inline(__always)
    private func isSuspect(at position: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        guard bytes[position].isLineEnd else { return !bytes[position].isBlank }
        var index = position &+ 1
        var delimiters = 0
        while index < bytes.count, !bytes[index].isLineEnd {
            if isDelimiter(at: index, in: bytes) { delimiters &+= 1 }
            index &+= 1
        }
        return index == bytes.count || index > position &+ 1 && delimiters == width &- 1
    }

    @inline(__always)
    private func isDelimiter(at index: Int, in bytes: UnsafeBufferPointer<UInt8>) -> Bool {
        bytes[index] == dialect.delimiter && !dialect.isOneColumn
            && !(dialect.isSpaced && (index == 0 || bytes[index &- 1] <= .space))
    }

    private struct Reading {
        var lineCount = 0
        /// The lines that would have the table's width if quotes were text.
        var fittingLineCount = 0
        /// Whether a delimiter inside quotes has no space after it, as it would in a sentence.
        var hasBareDelimiter = false
        var isMalformed = false
        var hasEscapedQuote = false
        var isInQuotes = false
        var isWhole = false
    }

    private func doubt(about record: Reading) -> QuoteDoubt? {
        let isTabular =
            width == 1
            ? record.lineCount > 2
            : record.fittingLineCount * 5 >= record.lineCount * 4
                && (record.hasBareDelimiter || dialect.skipsLeadingSpaces
                    || dialect.delimiter == .tab
                    || record.lineCount > 4)
        if record.hasEscapedQuote { return .escapedQuote }
        guard record.lineCount > 1, isTabular || record.isMalformed else { return nil }
        return .swallowsRecords(lineCount: record.lineCount, isMalformed: record.isMalformed)
    }

    /// Follows the kernels' rules through the record that `bytes` start with.
    private func read(_ bytes: UnsafeBufferPointer<UInt8>) -> Reading {
        var record = Reading()
        var index = 0
        var lineStart = 0
        var delimiters = 0
        var mayOpen = true
        var isMultiline = false
        func endLine() {
            if index > lineStart {
                record.lineCount += 1
                if delimiters == width - 1 { record.fittingLineCount += 1 }
            }
            lineStart = index + 1
            delimiters = 0
        }
        while index < bytes.count {
            let byte = bytes[index]
            let next = index + 1 < bytes.count ? bytes[index + 1] : .lineFeed
            if byte.isLineEnd {
                record.isWhole = !record.isInQuotes
                guard !record.isWhole else { break }
                endLine()
                isMultiline = true
            } else if byte == .backslash, dialect.hasBackslashEscapes, !next.isLineEnd {
                index += 1
                mayOpen = false
            } else if isDelimiter(at: index, in: bytes) {
                delimiters += 1
                if record.isInQuotes, next != .space { record.hasBareDelimiter = true }
                mayOpen = !record.isInQuotes
            } else if byte == dialect.quote, record.isInQuotes {
                record.isInQuotes = next == byte
                if next == byte {
                    index += 1
                } else if !next.isLineEnd, !next.isBlank, next != dialect.delimiter {
                    if isMultiline { record.isMalformed = true }
                    if bytes[index - 1] == .backslash, !dialect.hasBackslashEscapes {
                        record.hasEscapedQuote = true
                    }
                }
            } else if byte == dialect.quote, mayOpen {
                record.isInQuotes = true
                mayOpen = false
                isMultiline = false
            } else if byte != .space || !dialect.skipsLeadingSpaces {
                mayOpen = false
            }
            index += 1
        }
        endLine()
        return record
    }
}
