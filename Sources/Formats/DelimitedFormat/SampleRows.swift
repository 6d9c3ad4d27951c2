import FileSupport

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
        var startsWithLoneHash: Bool { isComment && cells[0].text.count == 1 }
        var filledCount: Int { cells.count { !$0.text.allSatisfy(\.isBlank) } }
        /// Its first words, for a message.
        var excerpt: String {
            cells.prefix(8).map(\.string).filter { !$0.isEmpty }.joined(separator: " ").excerpt
        }
    }

    private static let rowLimit = 150

    private(set) var rows: [Row] = []
    private let bytes: [UInt8]
    private let dialect: Dialect
    private var reachesEnd = false
    private var position = 0

    /// Unless `isWhole`, the bytes stop in the middle of the file, and a row that is cut off is dropped.
    init(_ bytes: [UInt8], isWhole: Bool, dialect: Dialect, cellLimit: Int = 60_000) {
        self.bytes = bytes
        self.dialect = dialect
        var cellCount = 0
        while rows.count < Self.rowLimit, cellCount < cellLimit || rows.count < 3 {
            let ends = takeEmptyLines()
            reachesEnd = isWhole && position == bytes.count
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

    /// Without the lines that start with `#`, unless the table is made of those, and without notes
    /// that are set apart at the end.
    var rowsWithoutNotes: [Row] {
        let others = rows.filter { !$0.isComment }
        let rows = others.count > 1 ? others : rows
        guard reachesEnd, let last = rows.lastIndex(where: { $0.cells.count > 1 }), last > 0,
            rows[last - 1].cells.count == rows[last].cells.count,
            rows[last...].dropFirst().first?.followsEmptyLine == true
        else { return rows }
        return Array(rows[...last])
    }

    /// The number of cells that most rows have. Titles above a short table do not outvote it.
    var usualWidth: Int {
        let rows = rowsWithoutNotes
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

    /// Goes to the start of the next record, and returns what it passed over.
    private mutating func takeEmptyLines() -> ArraySlice<UInt8> {
        var ends = bytes[position...].prefix {
            $0.isLineEnd || dialect.skipsBlankLines && dialect.isPadding($0)
        }
        // The blanks before a record are part of it.
        while ends.endIndex < bytes.count, ends.last?.isBlank == true { ends.removeLast() }
        position = ends.endIndex
        return ends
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
