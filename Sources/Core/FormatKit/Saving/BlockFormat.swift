import RowanSupport

/// Some stored records that have nothing between them, and their bytes with the last line end.
package struct RecordStretch: Sendable {
    let rows: Range<Int>
    let bytes: Range<Int>

    package init(rows: Range<Int>, bytes: Range<Int>) {
        self.rows = rows
        self.bytes = bytes
    }
}

/// Some records as they are to be saved, with all that lies between them.
package struct SpelledLines: Sendable {
    /// They are in the file's encoding, and lack the last line end.
    let bytes: [UInt8]
    /// Where the first record was in the old file.
    let start: Int
    let last: LineSpan
    /// The block's records before these and after them, so that leaving them out takes no second reading.
    package var margins: [RecordStretch] = []

    package init(bytes: [UInt8], start: Int, last: LineSpan) {
        self.bytes = bytes
        self.start = start
        self.last = last
    }
}

/// Spells many records at once, which is what makes saving a whole column quick.
package protocol BlockFormat: Sendable {
    /// The stored rows that are read together with one.
    func block(around row: Int) -> Range<Int>

    /// For rising rows of one block, which are read back before they are returned. Nil if they have to be written
    /// one by one.
    func lines(of rows: [Range<Int>]) throws -> SpelledLines?

    /// The same for records that the file does not have yet. The last one gets no line end.
    func lines(ofNew numbers: Range<Int>, lineEnd: [UInt8]) -> [UInt8]?
}

extension BlockFormat {
    private static var blocksPerTurn: Int { 128 * WorkPool.coreCount }

    /// Spells rising rows on all cores. Meanwhile `write` is given the earlier ones, in order and on one thread at a time.
    func spell(_ rows: [Range<Int>], write: @escaping ([Range<Int>], SpelledLines?) throws -> Void)
        throws
    {
        var rest = rows[...]
        let writer = Locked(write)
        var ready: [(rows: [Range<Int>], lines: SpelledLines?)] = []
        while !rest.isEmpty || !ready.isEmpty {
            let blocks = (0..<Self.blocksPerTurn).compactMap { _ in takeBlock(from: &rest) }
            let parts = WorkPool.coreCount
            ready = try WorkPool.share(0..<parts + 1, among: parts + 1) {
                [ready] numbers -> [(rows: [Range<Int>], lines: SpelledLines?)] in
                guard case let part = numbers.lowerBound - 1, part >= 0 else {
                    for block in ready { try writer.value(block.rows, block.lines) }
                    return []
                }
                return try blocks[blocks.count * part / parts..<blocks.count * (part + 1) / parts]
                    .map { ($0, try lines(of: $0)) }
            }.flatMap { $0 }
        }
    }

    private func takeBlock(from rows: inout ArraySlice<Range<Int>>) -> [Range<Int>]? {
        guard let end = rows.first.map({ block(around: $0.lowerBound).upperBound }) else {
            return nil
        }
        var taken: [Range<Int>] = []
        while let range = rows.first, range.lowerBound < end {
            taken.append(range.lowerBound..<min(range.upperBound, end))
            if range.upperBound > end {
                rows[rows.startIndex] = end..<range.upperBound
            } else {
                rows.removeFirst()
            }
        }
        return taken
    }
}
