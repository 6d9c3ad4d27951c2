import RowanFiles
import RowanTables

/// Where a record is in a file that has one on each line.
package struct LineSpan: Sendable {
    package let content: Range<Int>
    /// Empty if the file ends without one.
    let lineEnd: [UInt8]

    package init(content: Range<Int>, lineEnd: [UInt8]) {
        self.content = content
        self.lineEnd = lineEnd
    }

    package var end: Int { content.upperBound + lineEnd.count }
}

/// What `LineWriter` needs to know of a format.
package protocol LineFormat: AnyObject {
    func span(ofRow row: Int) throws -> LineSpan
    /// Writes a record with its edits, and without its line end.
    func write(_ record: RecordID) throws
    /// Whether an unedited row has to be written again, when it gets new neighbours.
    func isFragile(row: Int) throws -> Bool
    /// What reading a record back has to give. Nil if that passes over it.
    func digest(of record: RecordID) throws -> RecordDigest?
    /// A quicker way to write many records, if the format has one.
    var blocks: (any BlockFormat)? { get }

    /// Whether the edits change every record, though they set no cell of it.
    var editsEveryRow: Bool { get }
}

extension LineFormat {
    package var blocks: (any BlockFormat)? { nil }

    package var editsEveryRow: Bool { false }
}

/// Writes the records of a file that has one on each line.
///
/// A record takes its own line end along. What lies between records, such as empty lines and lines
/// that are not valid, stays where it is. A file that had no final line end still has none.
package final class LineWriter {
    /// Rows with changes that are nearer than this are written together, if they span as many.
    private static let denseRowCount = 1000

    private let format: any LineFormat
    private let splicer: Splicer
    private let readBack: ReadBack
    private let job: SaveJob
    private let usualLineEnd: [UInt8]
    /// The end of the line written last, which waits until it is known whether more follows.
    private var pendingLineEnd: [UInt8] = []
    /// All of the old file before this offset and this row has been dealt with.
    private var offset: Int
    private var nextRow = 0
    /// Those of the last two blocks that were written.
    private var margins: [RecordStretch] = []

    /// `header` has been written, all but its line end. Without one, `start` is where the records begin.
    package init(
        _ format: any LineFormat, job: SaveJob, splicer: Splicer, readBack: ReadBack,
        header: LineSpan?, start: Int
    )
        throws
    {
        self.format = format
        self.job = job
        self.splicer = splicer
        self.readBack = readBack
        let first = job.table.stored.rowCount > 0 ? try format.span(ofRow: 0) : nil
        usualLineEnd =
            [first, header].compactMap { $0?.lineEnd }.first { !$0.isEmpty } ?? [.lineFeed]
        offset = header?.end ?? start
        if let header { pendingLineEnd = lineEnd(like: header) }
    }

    package func writeRecords(upTo size: Int, endsInLineEnd: Bool) throws {
        // New records at the top go under any empty lines there.
        if job.table.stored.rowCount > 0 {
            try copyGap(upTo: format.span(ofRow: 0).content.lowerBound)
        }
        let blocks = format.blocks
        let breaks = job.request.extraLines.keys.sorted()
        // New records all over the file leave no stretch long enough to be written in blocks.
        let insertionCount = job.table.edits.rows.runs.count {
            !RecordID(number: $0.lowerBound).isStored
        }
        let stretches = RowPlan.stretches(
            of: job.table,
            isCoarse: blocks != nil && insertionCount * Self.denseRowCount <= job.table.rowCount,
            editsEveryRow: format.editsEveryRow,
            breaks: breaks)
        let placed = try PlacedRecords(
            in: stretches, splicer: splicer, readBack: readBack, progress: job.progress,
            digest: format.digest, spell: spell)
        var rest = stretches[...]
        var row = 0
        for end in breaks {
            let count = rest.prefix { stretch in
                guard row < end else { return false }
                row += stretch.rowCount
                return true
            }.count
            try write(rest.prefix(count), blocks: blocks, placed: placed)
            rest.removeFirst(count)
            try write(extraLines: job.request.extraLines[end] ?? [])
        }
        try write(rest, blocks: blocks, placed: placed)
        try readBack.check()
        try skip(toRow: job.table.stored.rowCount)
        try copyGap(upTo: size)
        if endsInLineEnd { try flushLineEnd() }
    }

    private func write(extraLines: [String]) throws {
        for line in extraLines {
            try flushLineEnd()
            try readBack.pass(0)
            try splicer.write(Array(line.utf8))
            pendingLineEnd = usualLineEnd
        }
        // Git takes a marker for one only if its line is ended.
        try flushLineEnd()
    }

    private func write(
        _ stretches: ArraySlice<RowPlan.Stretch>, blocks: (any BlockFormat)?, placed: PlacedRecords
    ) throws {
        var next = stretches.startIndex
        while next < stretches.endIndex {
            let dense = Self.nearbyRows(atStartOf: stretches[next...])
            let some = stretches[next...].prefix(max(dense.stretchCount, 1))
            if let blocks, let first = dense.rows.first, let last = dense.rows.last,
                last.upperBound - first.lowerBound >= Self.denseRowCount
            {
                try write(dense.rows, in: blocks)
            } else if let blocks, case .placed(let numbers)? = some.first, !placed.isSpooled,
                numbers.count >= Self.denseRowCount, !RecordID(number: numbers.lowerBound).isStored
            {
                try write(new: numbers, in: blocks, placed: placed)
            } else {
                for stretch in some { try write(stretch, placed: placed) }
            }
            next = some.endIndex
        }
    }

    /// The rows of the first stretches, for as long as those stay in place and no long one can simply be copied.
    private static func nearbyRows(atStartOf stretches: ArraySlice<RowPlan.Stretch>) -> (
        rows: [Range<Int>], stretchCount: Int
    ) {
        var found = (rows: [Range<Int>](), stretchCount: 0)
        for stretch in stretches {
            switch stretch {
            case .edited(let rows), .untouched(let rows):
                if case .untouched = stretch, rows.count >= denseRowCount { return found }
                found.rows.extend(with: rows)
                found.stretchCount += 1
            case .placed: return found
            }
        }
        return found
    }

    private func write(_ stretch: RowPlan.Stretch, placed: PlacedRecords) throws {
        switch stretch {
        case .untouched(var rows):
            if try format.isFragile(row: rows.lowerBound) { try writeInPlace(rows.removeFirst()) }
            let last = try rows.last.flatMap {
                try format.isFragile(row: $0) ? rows.removeLast() : nil
            }
            try copy(rows)
            try last.map(writeInPlace)
        case .edited(let rows): try rows.forEach(writeInPlace)
        case .placed(let numbers):
            for number in numbers {
                try flushLineEnd()
                pendingLineEnd = try placed.write(RecordID(number: number))
            }
        }
    }

    private func write(_ rows: [Range<Int>], in blocks: any BlockFormat) throws {
        try blocks.spell(rows) { [self] rows, lines in
            guard let lines, let first = rows.first, let last = rows.last else {
                return try rows.joined().forEach(writeInPlace)
            }
            margins = margins.suffix(1) + lines.margins
            try skip(toRow: first.lowerBound)
            try copyGap(upTo: lines.start)
            try flushLineEnd()
            try readBack.pass(rows.reduce(0) { $0 + $1.count })
            try splicer.write(scannable: lines.bytes)
            pendingLineEnd = lineEnd(like: lines.last)
            offset = lines.last.end
            nextRow = last.upperBound
        }
    }

    private func write(new numbers: Range<Int>, in blocks: any BlockFormat, placed: PlacedRecords)
        throws
    {
        for start in stride(from: numbers.lowerBound, to: numbers.upperBound, by: ValuePage.size) {
            let some = (start..<numbers.upperBound).prefix(ValuePage.size)
            try job.progress.checkCancellation()
            guard let lines = blocks.lines(ofNew: some, lineEnd: usualLineEnd) else {
                try write(.placed(some), placed: placed)
                continue
            }
            try flushLineEnd()
            try readBack.pass(some.count)
            try splicer.write(scannable: lines)
            pendingLineEnd = usualLineEnd
        }
    }

    private func copy(_ rows: Range<Int>) throws {
        guard !rows.isEmpty else { return }
        try skip(toRow: rows.lowerBound)
        try copyGap(upTo: format.span(ofRow: rows.lowerBound).content.lowerBound)
        try flushLineEnd()
        try readBack.copy(rows, digest: format.digest) { try format.span(ofRow: $0).content }
        let last = try format.span(ofRow: rows.upperBound - 1)
        pendingLineEnd = lineEnd(like: last)
        offset = last.end
        nextRow = rows.upperBound
    }

    private func writeInPlace(_ row: Int) throws {
        try skip(toRow: row)
        let span = try format.span(ofRow: row)
        try copyGap(upTo: span.content.lowerBound)
        try flushLineEnd()
        try readBack.willWrite(format.digest(of: RecordID(row: row)))
        pendingLineEnd = try spell(RecordID(row: row))
        offset = span.end
        nextRow = row + 1
    }

    /// Returns the record's line end.
    private func spell(_ record: RecordID) throws -> [UInt8] {
        try format.write(record)
        return lineEnd(like: try record.storedRow.map(format.span))
    }

    /// Passes over rows that were deleted or moved, and keeps what is between them.
    private func skip(toRow end: Int) throws {
        while let known = margins.first(where: {
            $0.rows.lowerBound == nextRow && $0.rows.upperBound <= end
        }) {
            try copyGap(upTo: known.bytes.lowerBound)
            offset = known.bytes.upperBound
            nextRow = known.rows.upperBound
        }
        for row in nextRow..<end {
            if row.isMultiple(of: 4096) { try job.progress.checkCancellation() }
            let span = try format.span(ofRow: row)
            try copyGap(upTo: span.content.lowerBound)
            offset = span.end
        }
        nextRow = end
    }

    private func copyGap(upTo end: Int) throws {
        guard offset < end else { return }
        try flushLineEnd()
        try splicer.copy(offset..<end)
        offset = end
    }

    private func lineEnd(like span: LineSpan?) -> [UInt8] {
        span.flatMap { $0.lineEnd.isEmpty ? nil : $0.lineEnd } ?? usualLineEnd
    }

    private func flushLineEnd() throws {
        try splicer.write(pendingLineEnd)
        pendingLineEnd = []
    }
}
