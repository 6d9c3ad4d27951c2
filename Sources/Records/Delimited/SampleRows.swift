/// The first rows of a file as one dialect would read them, with how each cell was quoted.
///
/// It follows the same rules as the kernels, a byte at a time, and also notes what they do not:
/// the signs that a dialect is the wrong one.
struct SampleRows {
    struct Cell {
        enum Quoting {
            case none, proper
            /// Text after the closing quote, or no closing quote.
            case broken
        }

        /// Without its quotes, and with any escapes left in.
        let text: ArraySlice<UInt8>
        let quoting: Quoting
    }

    struct Row {
        let start: Int
        let followsEmptyLine: Bool
        let cells: [Cell]

        var isComment: Bool {
            cells[0].quoting == .none && cells[0].text.first == UInt8(ascii: "#")
        }
        var filledCount: Int { cells.count { !$0.text.allSatisfy(\.isBlank) } }
    }

    private static let rowLimit = 150
    private static let cellLimit = 60_000

    private(set) var rows: [Row] = []
    private let bytes: [UInt8]
    private let dialect: Dialect
    private var position = 0

    /// Unless `isWhole`, the bytes stop in the middle of the file, and a row that is cut off is dropped.
    init(_ bytes: [UInt8], isWhole: Bool, dialect: Dialect) {
        (self.bytes, self.dialect) = (bytes, dialect)
        var cellCount = 0
        while rows.count < Self.rowLimit, cellCount < Self.cellLimit || rows.count < 3 {
            let ends = bytes[position...].prefix(while: \.isLineEnd)
            position += ends.count
            guard position < bytes.count else { break }
            let start = position
            var cells = [takeCell()]
            while position < bytes.count, !bytes[position].isLineEnd, cells.count <= Limits.columns
            {
                position += 1
                cells.append(takeCell())
            }
            guard isWhole || position < bytes.count || rows.isEmpty else { break }
            // A doubled carriage return before each line feed is not an empty line.
            let isAfterGap =
                ends.lineEndCount > 1
                && !ends.elementsEqual([.carriageReturn, .carriageReturn, .lineFeed])
            rows.append(Row(start: start, followsEmptyLine: isAfterGap, cells: cells))
            cellCount += cells.count
        }
    }

    /// Without the lines that start with `#`, unless the table is made of those.
    var uncommentedRows: [Row] {
        let others = rows.filter { !$0.isComment }
        return others.count > 1 ? others : rows
    }

    /// The number of cells that most rows have. Titles above a short table do not outvote it.
    var usualWidth: Int {
        let rows = uncommentedRows
        var votes: [Int: Int] = [:]
        for row in rows { votes[row.cells.count, default: 0] += 1 }
        let tail = rows.suffix(2).map(\.cells.count)
        if rows.count < 20, tail.count == 2, tail[0] == tail[1], tail[0] == votes.keys.max(),
            votes[tail[0], default: 0] * 4 >= rows.count
        {
            return tail[0]
        }
        return votes.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key ?? 0
    }

    private mutating func takeCell() -> Cell {
        while dialect.skipsLeadingSpaces, position < bytes.count, bytes[position] == .space {
            position += 1
        }
        let start = position
        guard let quote = dialect.quote, position < bytes.count, bytes[position] == quote else {
            skipToCellEnd()
            return Cell(text: bytes[start..<position], quoting: .none)
        }
        position += 1
        while position < bytes.count {
            guard bytes[position] == quote else {
                step()
                continue
            }
            position += 1
            guard position < bytes.count, bytes[position] == quote else {
                let end = position
                skipToCellEnd()
                let isProper = bytes[end..<position].allSatisfy(\.isBlank)
                return isProper
                    ? Cell(text: bytes[start + 1..<end - 1], quoting: .proper)
                    : Cell(text: bytes[start..<position], quoting: .broken)
            }
            position += 1
        }
        return Cell(text: bytes[start...], quoting: .broken)
    }

    private mutating func skipToCellEnd() {
        while position < bytes.count, !bytes[position].isLineEnd,
            dialect.isOneColumn || bytes[position] != dialect.delimiter
        { step() }
    }

    private mutating func step() {
        let escapes =
            dialect.hasBackslashEscapes && bytes[position] == .backslash
            && position + 1 < bytes.count && !bytes[position + 1].isLineEnd
        position += escapes ? 2 : 1
    }
}

extension SampleRows.Cell {
    /// Whether the cell is a number or a date, in any spelling.
    var isValue: Bool { isNumber || isDate }

    /// Whether the cell is anything that a column's name would not be.
    var isData: Bool {
        let isTime =
            (4...8).contains(text.count) && text.contains(UInt8(ascii: ":"))
            && text.allSatisfy { $0.isDigit || $0 == UInt8(ascii: ":") }
        return isValue || isTime || isAddress
            || text.count < 6 && ["true", "false", "yes", "no"].contains(string.lowercased())
    }

    /// Whether the cell spans lines that each have a tab, as rows of a TSV between two stray quotes would.
    var swallowsTabbedRows: Bool {
        text.contains(where: \.isLineEnd) && text.contains(.tab)
            && text.split(whereSeparator: \.isLineEnd).dropFirst().allSatisfy { $0.contains(.tab) }
    }

    var isAddress: Bool {
        guard !text.contains(.space) else { return false }
        return text.firstRange(of: "://".utf8) != nil
            || text.dropFirst().drop { $0 != UInt8(ascii: "@") }.contains(.period)
    }

    var isNumber: Bool {
        text.count < 60
            && text.withUnsafeBufferPointer { bytes in
                bytes.contains(where: \.isDigit)
                    && [false, true].contains {
                        NumberParser.parse(bytes, hasDecimalComma: $0) != nil
                    }
            }
    }

    var isDate: Bool {
        (6..<60).contains(text.count)
            && text.withUnsafeBufferPointer { bytes in
                DateParser.parse(bytes, order: .dayFirst) != nil
                    || DateParser.parse(bytes, order: .monthFirst) != nil
            }
    }

    var string: String { String(decoding: text.prefix(200), as: UTF8.self) }
}
