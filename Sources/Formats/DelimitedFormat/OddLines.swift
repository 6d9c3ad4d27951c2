import CScan
import RowanFiles

/// The records of a text that are not just one more row of its table. Indexing notes them, so that finding a large file's
/// layout takes no pass of its own.
struct OddLines: Sendable {
    /// A record that follows an empty line or row, or the first of some empty rows.
    struct Gap {
        var row: Int
        let offset: Int
    }

    /// In a text with more than this, gaps are only its spacing.
    private static let mostGaps = 100_000

    /// The rows that are empty, or may be the header again.
    private(set) var suspects: [Range<Int>] = []
    private(set) var gaps: [Gap] = []

    /// Adds those of the next block, whose first record has this row.
    mutating func add(_ block: OddLines, from firstRow: Int) {
        for rows in block.suspects { suspects.extend(with: rows.shifted(by: firstRow)) }
        guard gaps.count < Self.mostGaps else { return }
        gaps += block.gaps.map { Gap(row: firstRow + $0.row, offset: $0.offset) }
    }

    /// Looks at a few bytes around the start of each record, and closer only where those are suspicious.
    struct Finder: Sendable {
        private let source: any ByteSource
        private let dialect: Dialect
        /// The first bytes of the header's line. It is empty if there is no header.
        private let header: [UInt8]

        init(source: any ByteSource, layout: DelimitedLayout) {
            self.source = source
            dialect = layout.dialect
            header = layout.headerStart
        }

        func lines(in scanner: BlockScanner, recordCount: Int) throws -> OddLines {
            var found = OddLines()
            guard !dialect.isOneColumn, recordCount > 0 else { return found }
            let bytes = scanner.bytes
            // A header is told by its first four bytes, unless it is shorter.
            let opening = header.prefix(4).reversed().reduce(UInt32(0)) { $0 << 8 | UInt32($1) }
            let mask = header.count < 4 ? (1 << (8 * UInt32(header.count))) - 1 : UInt32.max
            let isHeaded = !header.isEmpty
            let delimiter = dialect.delimiter
            var lastEmptyRow = -2
            try scanner.withRecordStarts(count: recordCount) { starts in
                let raw = UnsafeRawPointer(bytes.baseAddress)
                for row in starts.indices {
                    let start = starts[row]
                    if let raw, start >= 3, start &+ 4 <= bytes.count, row != lastEmptyRow &+ 1 {
                        let first = raw.loadUnaligned(fromByteOffset: start, as: UInt32.self)
                        let before = raw.loadUnaligned(fromByteOffset: start &- 3, as: UInt32.self)
                        let isAfterText =
                            UInt8(truncatingIfNeeded: before >> 8) > .space
                            || UInt8(truncatingIfNeeded: before >> 8) == .carriageReturn
                                && UInt8(truncatingIfNeeded: before) > .space
                        let lead = UInt8(truncatingIfNeeded: first)
                        if isAfterText, first & mask != opening || !isHeaded, lead != delimiter,
                            lead != 0xEF, UInt16(truncatingIfNeeded: first) != 0x2222
                        {
                            continue
                        }
                    }
                    let offset = scanner.range.lowerBound + start
                    let isEmpty = try isEmptyLine(at: start, in: scanner)
                    if try isEmpty || isHeader(at: start, in: scanner) {
                        found.suspects.extend(with: row..<row + 1)
                    }

                    let isAfterEmpty = row == lastEmptyRow + 1
                    if try isEmpty != isAfterEmpty || followsEmptyLine(at: start, in: scanner) {
                        found.gaps.append(Gap(row: row, offset: offset))
                    }
                    if isEmpty { lastEmptyRow = row }
                }
            }
            return found
        }

        /// Some bytes of the text around a place in a block, which may be in the blocks beside it.
        private func withBytes<Result>(
            _ range: Range<Int>, of scanner: BlockScanner,
            _ body: (UnsafeBufferPointer<UInt8>) -> Result
        ) throws -> Result {
            guard range.clamped(to: scanner.bytes.indices) != range else {
                return body(.init(rebasing: scanner.bytes[range]))
            }
            return try source.bytes(
                in: range.shifted(by: scanner.range.lowerBound).clamped(to: 0..<Int.max)
            ).withUnsafeBufferPointer(body)
        }

        /// A line that is too long to see whole is only a suspect anyway.
        private func isEmptyLine(at start: Int, in scanner: BlockScanner) throws -> Bool {
            func isFiller(_ byte: UInt8) -> Bool {
                byte == dialect.delimiter || byte == dialect.quote || byte.isBlank
            }
            if let end = scanner.bytes[start...].first(where: { !isFiller($0) }) {
                return end.isLineEnd
            }
            return try withBytes(start..<start + 4096, of: scanner) {
                $0.first { !isFiller($0) }?.isLineEnd != false
            }
        }

        private func isHeader(at start: Int, in scanner: BlockScanner) throws -> Bool {
            try !header.isEmpty
                && withBytes(start..<start + header.count + 3, of: scanner) {
                    $0.dropFirst($0.starts(with: TextEncoding.utf8BOM) ? 3 : 0).starts(with: header)
                }
        }

        /// A doubled carriage return before each line feed is not an empty line.
        private func followsEmptyLine(at start: Int, in scanner: BlockScanner) throws -> Bool {
            try withBytes(start - (start < 3 ? 64 : min(start, 64))..<start, of: scanner) {
                before in
                let ends = before.suffix(
                    before.reversed().prefix { $0.isLineEnd || $0.isBlank }.count
                ).drop(while: \.isBlank)
                return ends.lineEndCount > 1
                    && !ends.elementsEqual([.carriageReturn, .carriageReturn, .lineFeed])
            }
        }
    }
}
