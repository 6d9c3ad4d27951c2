import RowanFiles
import RowanFormatKit
import RowanSupport

/// The first rows of a file as one dialect would read them, with how each cell was quoted.
///
/// It follows the same rules as the kernels, a byte at a time, and also notes what they do not:
/// the signs that a dialect is the wrong one.
struct SampleRows {
    static let rowLimit = 150

    private(set) var rows: [SampleRow] = []
    private let bytes: [UInt8]
    private let dialect: Dialect
    private var reachesEnd = false
    private var position = 0

    /// Unless `isWhole`, the bytes stop in the middle of the file, and a row that is cut off is dropped.
    init(
        _ bytes: [UInt8], isWhole: Bool, dialect: Dialect, cellLimit: Int = 60_000,
        region: TableRegion? = nil
    ) {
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
            if let alignment = dialect.alignment { cells = Self.cut(cells[0].text, by: alignment) }
            let row = SampleRow(start: start, followsEmptyLine: isAfterGap, cells: cells)
            rows.append(region.map(row.cropped) ?? row)
            cellCount += cells.count
        }
    }

    /// The rows from an offset of a text on, with their own offsets in it, and whether they are all that is left.
    static func rows(
        from offset: Int, in source: any ByteSource, dialect: Dialect, byteCount: Int = 32 << 10
    ) throws -> (rows: [SampleRow], isWhole: Bool) {
        let bytes = try source.bytes(in: offset..<offset + byteCount)
        let sample = SampleRows(bytes, isWhole: bytes.count < byteCount, dialect: dialect)
        var rows = sample.rows
        if dialect.alignment != nil {
            // Another table has gutters of its own, so a block with a line that these ones would miscut is cut loosely.
            let loose = SampleRows(
                bytes, isWhole: bytes.count < byteCount, dialect: .aligned(.loose)
            ).rows
            let starts = rows.indices.filter { $0 == 0 || rows[$0].followsEmptyLine }
            for (start, end) in zip(starts, starts.dropFirst() + [rows.count])
            where end <= loose.count {
                let first = (start..<end).first { loose[$0].filledCount > 1 }
                if let first,
                    rows[first].cells.count != (dialect.alignment?.gutters.count ?? 0) + 1
                        || rows[first].filledCount < loose[first].filledCount
                {
                    rows[start..<end] = loose[start..<end]
                }
            }
        }
        for index in rows.indices { rows[index].start += offset }
        return (rows, sample.reachesEnd)
    }

    var detector: HeaderDetector { HeaderDetector(rows, width: usualWidth) }

    private static func cut(_ line: ArraySlice<UInt8>, by alignment: Alignment) -> [SampleCell] {
        line.withUnsafeBufferPointer { line in
            alignment.slots(in: line, isUTF8: line.countUTF8(isExcerpt: false).invalid == 0).map {
                SampleCell(
                    text: ArraySlice(UnsafeBufferPointer(rebasing: line[$0]).trimmed),
                    quoting: .none)
            }
        }
    }

    /// Without the lines that start with `#`, unless the table is made of those, and without notes
    /// that are set apart at the end.
    var rowsWithoutNotes: [SampleRow] {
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

    private mutating func takeCell() -> SampleCell {
        while dialect.skipsLeadingSpaces, position < bytes.count, bytes[position] == .space {
            position += 1
        }
        let start = position
        guard let quote = dialect.quote, position < bytes.count, bytes[position] == quote else {
            skipToCellEnd()
            return SampleCell(text: bytes[start..<position], quoting: .none)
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
                    ? SampleCell(text: bytes[start + 1..<end - 1], quoting: .proper)
                    : SampleCell(text: bytes[start..<position], quoting: .broken)
            }
            position += 1
        }
        return SampleCell(text: bytes[start...], quoting: .broken)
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
