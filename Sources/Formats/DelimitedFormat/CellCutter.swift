import CScan
import RowanSupport
import RowanTables

/// Finds cells where they lie in marked text, and copies none.
struct CellCutter {
    enum Shape: Equatable {
        case allCells
        case columns(Range<Int>)
        /// Each record is one cell, with all its punctuation.
        case lines

        init(_ columns: ColumnSet, keepsLinesWhole: Bool = false) {
            self = keepsLinesWhole ? .lines : columns.storedPlaces.map(Shape.columns) ?? .allCells
        }

        var firstColumn: Int {
            if case .columns(let places) = self { places.lowerBound } else { 0 }
        }
    }

    typealias Cut = (spans: [Range<Int>], recordBounds: [Int])

    let kernel: ScanKernel
    /// Quoted cells are rewritten in their places.
    let text: UnsafeMutableBufferPointer<UInt8>
    /// One more word than the text takes.
    let marks: UnsafePointer<ScanMarks>
    /// The records that start before this are cut.
    let end: Int
    let recordCount: Int
    /// Whether the text ends with the file, and outside quotes.
    let isEnd: Bool
    /// Whether cells stay as they are written.
    var keepsQuotes = false

    /// Nil if the last record runs on past the text, or if there are not as many as were counted.
    func cut(_ shape: Shape) -> Cut? {
        guard let bytes = text.baseAddress, recordCount > 0 else { return ([], [0]) }
        switch shape {
        case .allCells: return allCells(in: bytes)
        case .columns(let places): return starts().map { cells(of: places, in: bytes, starts: $0) }
        case .lines:
            return starts().map(lines)
        }
    }

    private func lines(starts: [Int]) -> Cut {
        let spans = [Range<Int>](unsafeUninitializedCapacity: recordCount) { spans, count in
            starts.withUnsafeBufferPointer { starts in
                for record in 0..<recordCount {
                    spans[record] = Range(uncheckedBounds: (starts[record], starts[record &+ 1]))
                }
            }
            count = recordCount
        }
        return (spans, [Int](counting: 0..<recordCount + 1))
    }

    private var words: Int { (text.count + 63) / 64 }

    /// Each record's start, and then the next one's.
    private func starts() -> [Int]? {
        var starts = [Int](unsafeUninitializedCapacity: recordCount + 66) { starts, count in
            count =
                starts.baseAddress.map {
                    scan_list_records(kernel, marks, words, recordCount + 1, $0)
                } ?? 0
        }
        if isEnd { starts.append(text.count) }
        return starts.count > recordCount && starts[recordCount - 1] < end
            && starts[recordCount] >= end
            ? starts : nil
    }

    private func cells(of places: Range<Int>, in bytes: UnsafePointer<UInt8>, starts: [Int]) -> Cut
    {
        cells(
            capacity: min(recordCount * places.count, text.count + recordCount),
            records: recordCount
        ) { cells in
            let quoted = scan_cut_columns(
                kernel, bytes, marks, starts, recordCount, places.lowerBound, places.count, cells)
            return (cells.firstOfRecords[recordCount], quoted)
        }
    }

    private func allCells(in bytes: UnsafePointer<UInt8>) -> Cut? {
        let tally = scan_tally(kernel, marks, words, 0)
        // Rows this wide are counted against the limit on columns.
        guard max(tally.widest, tally.delimitersInLast) < Limits.columns else { return nil }
        var found = ScanCut()
        var cut = cells(
            capacity: Int(tally.records + tally.delimiters), records: Int(tally.records)
        ) {
            found = scan_cut(kernel, bytes, text.count, marks, end, $0)
            // Nothing is rewritten in text that will be cut again.
            return (found.ends, isUsable(found) ? found.quoted : 0)
        }
        guard isUsable(found) else { return nil }
        cut.recordBounds[recordCount...] = [found.ends]
        return cut
    }

    private func isUsable(_ cut: ScanCut) -> Bool {
        (cut.isWhole || isEnd) && cut.records == recordCount
    }

    private func cells(
        capacity: Int, records: Int, _ fill: (ScanCells) -> (cells: Int, quoted: Int)
    ) -> Cut {
        let capacity = capacity + Int(SCAN_CUT_SLACK) + 1
        let quoted = UnsafeMutablePointer<Int>.allocate(capacity: capacity)
        defer { quoted.deallocate() }
        var recordBounds = [Int](repeating: 0, count: records + 1)
        let spans = [Range<Int>](unsafeUninitializedCapacity: capacity) { spans, count in
            let counts = spans.withMemoryRebound(to: Int.self) { ends in
                recordBounds.withUnsafeMutableBufferPointer {
                    fill(
                        ScanCells(
                            spans: ends.baseAddress, firstOfRecords: $0.baseAddress, quoted: quoted)
                    )
                }
            }
            count = counts.cells
            for index in 0..<(keepsQuotes ? 0 : counts.quoted) {
                spans[quoted[index]] = unquote(spans[quoted[index]])
            }
        }
        return (spans, recordBounds)
    }

    /// Rewrites a quoted cell in its place, and returns where its text then is.
    private func unquote(_ span: Range<Int>)
        -> Range<Int>
    {
        let start = span.lowerBound
        let end = span.upperBound
        let quote = text[span.lowerBound]
        var read = start + 1
        while read < end, text[read] != quote { read &+= 1 }
        var written = read
        while read < end {
            let byte = text[read]
            read &+= 1
            if byte == quote {
                guard read < end, text[read] == quote else { break }
                read &+= 1
            }
            text[written] = byte
            written &+= 1
        }
        guard read < end else { return start + 1..<written }
        // In `"Big" box` the quotes turn out to be text.
        let keepsQuotes = !text[read..<end].allSatisfy(\.isBlank)
        for index in read - (keepsQuotes ? 1 : 0)..<end {
            text[written] = text[index]
            written += 1
        }
        return (keepsQuotes ? start : start + 1)..<written
    }
}
