import RowanFiles

/// Finds a table whose notes or settings are too long for a sample of the first rows to reach past.
struct PreambleFinder {
    private static let headSize = 256 << 10
    private static let commentLimit = 16 << 20
    /// Fewer comments than this are left to the header's detector.
    private static let longComment = 20
    private static let delimiters: [UInt8] = [.comma, .semicolon, .tab, UInt8(ascii: "|")]

    let source: any ByteSource
    /// Detects the dialect of the text from an offset on, and reads its first rows.
    let sample: (Int) throws -> TextSample

    /// The sample to take the table from.
    func tableSample(from start: Int) throws -> TextSample {
        let top = try sample(endOfLongComment(from: start))
        guard !Self.isLongTable(top) else { return top }
        let head = try source.bytes(in: top.offset..<top.offset + Self.headSize)
        let lines = Self.lines(of: head)
        for line in Self.candidates(among: lines) {
            let above = Array(head[..<lines[line].startIndex])
            guard above.count > top.tableStart,
                above.count(where: { $0 == .doubleQuote }).isMultiple(of: 2)
            else { continue }
            let later = try sample(top.offset + above.count)
            if Self.isTable(later, lineCount: lines.count - line, under: above, readAs: top) {
                return later
            }
        }
        return top
    }

    /// Names over many even rows of values are no preamble, whatever follows them.
    private static func isLongTable(_ sample: TextSample) -> Bool {
        let table = sample.detector
        let start = sample.titles.count
        let body = table.rows.dropFirst(start)
        return table.width > 2 && body.count >= 40
            && body.allSatisfy { $0.cells.count == table.width && $0.filledCount * 2 > table.width }
            && table.startsTable(start)
    }

    /// The last few comments are kept, since one of them may hold the names.
    private func endOfLongComment(from start: Int) throws -> Int {
        var starts = [Int]()
        var offset = start
        while offset - start < Self.commentLimit {
            let bytes = try source.bytes(
                in: offset..<offset + (offset == start ? 4096 : Self.headSize))
            let lines = Self.lines(of: bytes)
            // The last line may be cut off, so the next round starts with it.
            for line in lines.count > 1 ? lines.dropLast() : lines[...] where !line.isEmpty {
                guard line.first == UInt8(ascii: "#") else {
                    return starts.count < Self.longComment ? start : starts[starts.count - 3]
                }
                // "#fff" and "#12" may be cells.
                let second = line.dropFirst().first ?? .space
                guard second.isDigit || second.isLetter,
                    line.contains(where: Self.delimiters.contains)
                else {
                    starts.append(offset + line.startIndex)
                    continue
                }
                return starts.count < Self.longComment ? start : starts[starts.count - 1]
            }
            guard lines.count > 1, let last = lines.last else { break }
            offset += last.startIndex
        }
        return start
    }

    private static func lines(of bytes: [UInt8]) -> [ArraySlice<UInt8>] {
        let end: UInt8 = bytes.contains(.lineFeed) ? .lineFeed : .carriageReturn
        var lines = bytes.split(separator: end, omittingEmptySubsequences: false)
        for index in lines.indices {
            while lines[index].last?.isLineEnd == true { lines[index].removeLast() }
        }
        return lines
    }

    /// Where a table could start: with the longest run of lines that have as many cells, with the last
    /// such run, or after the last gap.
    private static func candidates(among lines: [ArraySlice<UInt8>]) -> [Int] {
        var runs: [Range<Int>] = []
        let counts = lines.map(delimiterCounts)
        for place in delimiters.indices {
            var start = 0
            for end in 1...lines.count
            where end == lines.count || counts[end][place] != counts[start][place] {
                if counts[start][place] > 0, end - start > 2 { runs.append(start..<end) }
                start = end
            }
        }
        let afterGap = lines.indices.dropLast(3).last {
            lines[$0].allSatisfy { $0.isBlank || delimiters.contains($0) }
        }
        let found = [
            runs.max { $0.count < $1.count }?.lowerBound,
            runs.max { $0.upperBound < $1.upperBound }?.lowerBound, afterGap.map { $0 + 1 },
        ]
        return found.reduce(into: []) {
            if let line = $1, line > 0, !$0.contains(line) { $0.append(line) }
        }
    }

    private static func delimiterCounts(in line: ArraySlice<UInt8>) -> SIMD4<Int32> {
        var counts = SIMD4<Int32>.zero
        var isQuoted = false
        for byte in line {
            switch byte {
            case .doubleQuote: isQuoted.toggle()
            case .comma where !isQuoted: counts[0] += 1
            case .semicolon where !isQuoted: counts[1] += 1
            case .tab where !isQuoted: counts[2] += 1
            case UInt8(ascii: "|") where !isQuoted: counts[3] += 1
            default: break
            }
        }
        return counts
    }

    /// It has to be plainly a table, and what is above it neither its own records nor a larger table.
    private static func isTable(
        _ later: TextSample, lineCount: Int, under above: [UInt8], readAs top: TextSample
    ) -> Bool {
        let table = later.detector
        guard table.width > 1, table.rows.count > 2, table.rows[0].cells.count == table.width,
            table.startsTable(0)
        else {
            return false
        }
        let rows = SampleRows(above, isWhole: true, dialect: later.dialect).rows
        guard
            !table.hasRecord(
                likeThoseUnder: 0, among: rows.filter { $0.cells.count == table.width })
        else { return false }
        // The upper row of a header of two is no preamble.
        if let last = rows.last, rows.count == 1, last.filledCount > 1, above.lineEndCount == 1 {
            return false
        }
        if rows.count == 2, top.detector.width == table.width, top.detector.isOverUnfilledRow(0) {
            return false
        }
        let first = SampleRows(above, isWhole: true, dialect: top.dialect).detector
        let titleCount = first.titles.count
        let isFirstATable =
            first.width > 2
            || titleCount < first.rows.count && first.width > 1 && first.startsTable(titleCount)
        return above.lineEndCount < lineCount * (isFirstATable ? 1 : 50)
    }
}
