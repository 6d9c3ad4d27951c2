import RowanSupport

/// Whether a format that quotes only its strings had this value in quotes. An export keeps that.
@usableFromInline
package enum Notation: UInt8, Sendable, BitwiseCopyable {
    case unknown, string, bare, absent
}

/// The cells of some consecutive records, as UTF-8 in one buffer.
package struct RecordBatch: Sendable {
    package private(set) var firstRow: Int
    private var text: [UInt8] = []
    /// Where the cells are in `text`, in rising order.
    private var spans: [Range<Int>] = []
    /// Record `n` has the cells `recordBounds[n]..<recordBounds[n + 1]`.
    private var recordBounds: [Int] = [0]

    /// The place of each record's first cell. Those before it were not asked for.
    private var firstColumn = 0

    /// Each cell's kind, as far as the last that is not text.
    private var kinds: [Field.Kind] = []
    /// Empty unless the format tells quoted values from bare ones.
    private var notations: [Notation] = []

    package init(firstRow: Int) {
        self.firstRow = firstRow
    }

    package init(
        firstRow: Int, text: [UInt8], spans: [Range<Int>], recordBounds: [Int],
        firstColumn: Int = 0, kinds: [Field.Kind] = [], notations: [Notation] = []
    ) {
        self.firstRow = firstRow
        self.firstColumn = firstColumn
        self.kinds = kinds
        self.notations = notations
        self.text = text
        self.spans = spans
        self.recordBounds = recordBounds
    }

    package func withCells<Result>(_ body: (BatchCells) throws -> Result) rethrows -> Result {
        try text.withUnsafeBufferPointer { text in
            try spans.withUnsafeBufferPointer { spans in
                try recordBounds.withUnsafeBufferPointer { recordBounds in
                    try kinds.withUnsafeBufferPointer {
                        try body(
                            BatchCells(
                                firstRow: firstRow, firstColumn: firstColumn, text: text,
                                spans: spans, recordBounds: recordBounds, kinds: $0,
                                notations: notations))
                    }
                }
            }
        }
    }

    package var rows: Range<Int> { firstRow..<firstRow + recordBounds.count - 1 }

    package func renumbered(from row: Int) -> RecordBatch {
        var result = self
        result.firstRow = row
        return result
    }

    /// Roughly the memory that the batch takes.
    package var byteCount: Int {
        text.capacity + (2 * spans.capacity + recordBounds.capacity) * MemoryLayout<Int>.size
    }

    package func cellCount(inRow row: Int) -> Int {
        firstColumn + recordBounds[row - firstRow + 1] - recordBounds[row - firstRow]
    }

    private func cell(row: Int, column: Int) -> Int? {
        column >= firstColumn && column < cellCount(inRow: row)
            ? recordBounds[row - firstRow] + column - firstColumn : nil
    }

    /// A cell's text. A stray byte becomes U+FFFD, and a cell that a short row lacks is empty.
    package func text(row: Int, column: Int) -> String {
        withBytes(row: row, column: column) { String(decoding: $0, as: UTF8.self) }
    }

    package func kind(row: Int, column: Int) -> Field.Kind {
        cell(row: row, column: column).flatMap { $0 < kinds.count ? kinds[$0] : nil } ?? .text
    }

    package func field(row: Int, column: Int) -> Field {
        Field(text(row: row, column: column), kind: kind(row: row, column: column))
    }

    package func fields(inRow row: Int, count: Int) -> [Field] {
        (0..<count).map { field(row: row, column: $0) }
    }

    /// `rewrite` gets each cell's bytes, and appends what they become.
    package func rewritingCells(_ rewrite: (UnsafeBufferPointer<UInt8>, inout [UInt8]) -> Void)
        -> RecordBatch
    {
        var result = self
        result.text = []
        result.text.reserveCapacity(text.count)
        text.withUnsafeBufferPointer { text in
            for cell in spans.indices {
                let start = result.text.count
                rewrite(.init(rebasing: text[spans[cell]]), &result.text)
                result.spans[cell] = start..<result.text.count
            }
        }
        return result
    }

    /// Some of its rows, with only some of their columns, of which the first gets the place 0.
    package func cropped(to rows: Range<Int>, columns: Range<Int>) throws -> RecordBatch {
        var builder = Builder(firstRow: rows.lowerBound, cellLimit: .max)
        for row in rows {
            for column in columns.clamped(to: 0..<cellCount(inRow: row)) {
                try builder.copyCell(of: self, row: row, column: column)
            }
            builder.endRecord()
        }
        return builder.batch
    }

    package func cells(inRow row: Int) -> [String] {
        (0..<cellCount(inRow: row)).map { text(row: row, column: $0) }
    }

    package func withBytes<Result>(
        row: Int, column: Int, _ body: (UnsafeBufferPointer<UInt8>) throws -> Result
    ) rethrows -> Result {
        let range = cell(row: row, column: column).map { spans[$0] } ?? 0..<0
        return try text.withUnsafeBufferPointer { try body(.init(rebasing: $0[range])) }
    }
}

extension RecordBatch {
    /// Fills a batch, a piece of text at a time.
    package struct Builder {
        package private(set) var batch: RecordBatch
        private let cellLimit: Int
        private var roomInCell: Int
        private var cellsInRecord = 0

        package init(firstRow: Int, firstColumn: Int = 0, cellLimit: Int, expectedBytes: Int = 0) {
            batch = RecordBatch(firstRow: firstRow)
            batch.firstColumn = firstColumn
            batch.text.reserveCapacity(expectedBytes)
            self.cellLimit = cellLimit
            roomInCell = cellLimit
        }

        package mutating func append(_ bytes: UnsafeBufferPointer<UInt8>) {
            let kept = UnsafeBufferPointer(
                start: bytes.baseAddress, count: min(bytes.count, roomInCell))
            batch.text.append(contentsOf: kept)
            roomInCell -= kept.count
        }

        package var cellLength: Int { cellLimit - roomInCell }
        package var isCellFull: Bool { roomInCell == 0 }

        /// Puts quotes around the start of the cell, unless only blanks come after that.
        package mutating func enclose(first length: Int, in quote: UInt8) {
            let start = batch.text.count - cellLength
            guard !batch.text[(start + length)...].allSatisfy(\.isBlank) else { return }
            batch.text.insert(quote, at: start + length)
            batch.text.insert(quote, at: start)
        }

        package mutating func addCell(_ text: String, kind: Field.Kind = .text) throws {
            text.withBytes { append($0) }
            try endCell(kind: kind)
        }

        package mutating func endCell(kind: Field.Kind = .text, notation: Notation = .unknown)
            throws
        {
            if notation != .unknown {
                while batch.notations.count < batch.spans.count { batch.notations.append(.unknown) }
                batch.notations.append(notation)
            }
            if kind != .text {
                batch.kinds += repeatElement(
                    .text, count: batch.spans.count - batch.kinds.count)
                batch.kinds.append(kind)
            }
            cellsInRecord += 1
            guard cellsInRecord <= Limits.columns else { throw DataError.tooManyColumns }
            batch.spans.append((batch.spans.last?.upperBound ?? 0)..<batch.text.count)
            roomInCell = cellLimit
        }

        /// Adds a cell of another batch, with its kind and notation.
        package mutating func copyCell(of other: RecordBatch, row: Int, column: Int) throws {
            other.withBytes(row: row, column: column) { append($0) }
            try endCell(
                kind: other.kind(row: row, column: column),
                notation: other.withCells { $0.notation(row: row, column: column) })
        }

        /// Adds a record with the first cells of another batch's.
        package mutating func copyRecord(of other: RecordBatch, row: Int, cellCount: Int) throws {
            for column in 0..<cellCount { try copyCell(of: other, row: row, column: column) }
            endRecord()
        }

        package mutating func endRecord() {
            batch.recordBounds.append(batch.spans.count)
            cellsInRecord = 0
        }
    }
}
