import RowanSupport
import RowanTables
import Translation

/// Cuts DuckDB's reply into batches, and leaves each cell where it lies. The reply is CSV in which all but nulls are quoted, followed by a mark.
package struct ReplyParser {
    static let endMark = "end"
    private static let bytesPerBatch = 96 << 10

    private var nextRow: Int
    private let places: [Int]
    private let blobs: Set<Int>
    /// What has come since the last whole record.
    private var text: [UInt8] = []
    /// A long record is tried again only once it has doubled, so that it costs no more than its length.
    private var enoughBytes = bytesPerBatch
    private(set) var isFinished = false

    /// The reply's columns go to these rising `places`, or side by side. `blobs` are the indices of those in
    /// hexadecimal.
    package init(firstRow: Int = 0, places: [Int] = [], blobs: Set<Int> = []) {
        nextRow = firstRow
        self.places = places
        self.blobs = blobs
    }

    /// Returns a batch once it has enough for one.
    mutating func take(_ bytes: [UInt8]) throws -> RecordBatch? {
        if text.count < Self.bytesPerBatch { text.reserveCapacity(text.count + bytes.count + 16) }
        text += bytes
        let ending = Array((Self.endMark + "\n").utf8)
        guard text.count >= enoughBytes || text.suffix(ending.count).elementsEqual(ending) else {
            return nil
        }
        let length = text.count
        // The search for quotes reads whole words, and ends here at the latest.
        text += repeatElement(.doubleQuote, count: 16)
        var cut = try text.withUnsafeBufferPointer { try self.cut($0, length: length) }
        let rest = Array(text[cut.end..<length])
        var whole = exchange(&text, with: rest)
        enoughBytes = max(Self.bytesPerBatch, 2 * text.count)
        isFinished = text == ending
        guard [nil, .doubleQuote, .comma].contains(text.first) || ending.starts(with: text) else {
            throw Self.strayOutput
        }
        guard cut.recordBounds.count > 1 else { return nil }
        for cell in cut.escapedCells where cell < cut.spans.count {
            cut.spans[cell] = Self.undoubleQuotes(in: cut.spans[cell], of: &whole)
        }
        let batch = RecordBatch(
            firstRow: nextRow, text: whole, spans: cut.spans, recordBounds: cut.recordBounds,
            firstColumn: places.first ?? 0, kinds: cut.kinds)
        nextRow = batch.rows.upperBound
        return batch
    }

    /// The whole records at the start of the text.
    private struct Cut {
        var spans: [Range<Int>] = []
        var kinds: [Field.Kind] = []
        var recordBounds = [0]
        var escapedCells: [Int] = []
        var end = 0

        mutating func markLast(as kind: Field.Kind) {
            kinds += repeatElement(.text, count: spans.count - 1 - kinds.count)
            kinds.append(kind)
        }
    }

    private func cut(_ text: UnsafeBufferPointer<UInt8>, length: Int) throws -> Cut {
        var cut = Cut()
        cut.spans.reserveCapacity(length / 8)
        let hasGaps = places.last.map { $0 - places[0] >= places.count } == true
        var index = 0
        var column = 0
        while index < length {
            if text[index] == .doubleQuote {
                let start = index &+ 1
                index = Self.nextQuote(in: text, from: start) &+ 1
                while index < length, text[index] == .doubleQuote {
                    if cut.escapedCells.last != cut.spans.count {
                        cut.escapedCells.append(cut.spans.count)
                    }
                    index = Self.nextQuote(in: text, from: index &+ 1) &+ 1
                }
                guard index < length else { break }
                cut.spans.append(Range(uncheckedBounds: (start, index &- 1)))
                if !blobs.isEmpty, blobs.contains(column) { cut.markLast(as: .blob) }
            } else {
                cut.spans.append(index..<index)
                cut.markLast(as: .null)
            }
            column &+= 1
            if text[index] == .lineFeed {
                guard column <= Limits.columns else { throw DataError.tooManyColumns }
                cut.recordBounds.append(cut.spans.count)
                cut.end = index &+ 1
                column = 0
            } else if text[index] != .comma {
                guard index == cut.end else { throw Self.strayOutput }
                break
            } else if hasGaps, column < places.count {
                cut.spans += repeatElement(
                    index..<index, count: places[column] - places[column - 1] - 1)
            }
            index &+= 1
        }
        cut.spans.removeLast(cut.spans.count - cut.recordBounds[cut.recordBounds.count - 1])
        cut.kinds.removeLast(max(cut.kinds.count - cut.spans.count, 0))
        return cut
    }

    @inline(__always)
    private static func nextQuote(in text: UnsafeBufferPointer<UInt8>, from start: Int) -> Int {
        let ones: UInt64 = 0x0101_0101_0101_0101
        var index = start
        while true {
            let word =
                UnsafeRawBufferPointer(text).loadUnaligned(fromByteOffset: index, as: UInt64.self)
                .littleEndian ^ (ones &* UInt64(UInt8.doubleQuote))
            let zeros = (word &- ones) & ~word & (ones &* 0x80)
            if zeros != 0 { return index &+ zeros.trailingZeroBitCount &>> 3 }
            index &+= 8
        }
    }

    private static func undoubleQuotes(in span: Range<Int>, of text: inout [UInt8]) -> Range<Int> {
        var read = span.lowerBound
        var written = read
        while read < span.upperBound {
            text[written] = text[read]
            read += text[read] == .doubleQuote ? 2 : 1
            written += 1
        }
        return span.lowerBound..<written
    }

    private static var strayOutput: SQLError {
        SQLError(tr("DuckDB wrote something other than rows"))
    }
}
