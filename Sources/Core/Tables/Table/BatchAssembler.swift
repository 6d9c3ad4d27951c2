import RowanSupport

/// Fills a batch with whole cells from other batches, for loops over millions.
@usableFromInline
package struct BatchAssembler: ~Copyable {
    @usableFromInline var text = ByteSink()
    /// Where each cell starts and ends, as a `Range<Int>` has it.
    @usableFromInline var spans = ByteSink()
    /// How many cells there are at the end of each record.
    @usableFromInline var recordEnds = ByteSink()
    @usableFromInline var kinds: [Field.Kind] = []
    @usableFromInline var notations: [Notation] = []

    package init(expectedBytes: Int, expectedCells: Int) {
        text.reserve(expectedBytes / 2)
        spans.reserve(8 * expectedCells)
    }

    @inlinable package var cellCount: Int { spans.count >> 4 }
    @inlinable package var byteCount: Int { text.count &+ spans.count }

    /// `whole` is a buffer that the cell is part of.
    @inlinable @inline(__always)
    package mutating func add(
        _ cell: UnsafeBufferPointer<UInt8>, within whole: UnsafeBufferPointer<UInt8>? = nil,
        kind: Field.Kind = .text, notation: Notation = .unknown
    ) {
        text.reserve(cell.count &+ 32)
        text.put(cell, within: whole ?? cell)
        if kind != .text || notation != .unknown { markNextCell(as: kind, notation) }
        spans.reserve(16)
        spans.put(value: SIMD2(text.count &- cell.count, text.count))
    }

    @inlinable @inline(__always)
    package mutating func addEmpty(kind: Field.Kind = .text) {
        add(.init(start: nil, count: 0), kind: kind)
    }

    /// Adds a cell of another batch, with its kind and its notation.
    @inlinable @inline(__always)
    package mutating func copy(row: Int, column: Int, of cells: BatchCells) {
        if !cells.kinds.isEmpty || !cells.notations.isEmpty {
            markNextCell(
                as: cells.kind(row: row, column: column), cells.notation(row: row, column: column))
        }
        add(cells[row, column], within: cells.text)
    }

    /// Adds neighbouring cells of a row. Plain ones are copied at once, with whatever lies between them.
    @inlinable @inline(__always)
    package mutating func copy(row: Int, columns: Range<Int>, of cells: BatchCells) {
        guard columns.count > 1, cells.kinds.isEmpty, cells.notations.isEmpty,
            let first = cells.cell(row: row, column: columns.lowerBound),
            let last = cells.cell(row: row, column: columns.upperBound &- 1)
        else {
            for column in columns { copy(row: row, column: column, of: cells) }
            return
        }
        let whole = cells.spans[first].lowerBound..<cells.spans[last].upperBound
        let shift = text.count &- whole.lowerBound
        text.reserve(whole.count &+ 32)
        text.put(UnsafeBufferPointer(rebasing: cells.text[whole]), within: cells.text)
        spans.reserve(16 &* columns.count)
        for span in UnsafeBufferPointer(rebasing: cells.spans[first...last]) {
            spans.put(value: SIMD2(span.lowerBound, span.upperBound) &+ shift)
        }
    }

    @inlinable @inline(__always)
    package mutating func endRecord() {
        recordEnds.reserve(8)
        recordEnds.put(value: cellCount)
    }

    package func batch(firstRow: Int, firstColumn: Int = 0, cellLimit: Int = .max) -> RecordBatch {
        var spans = Array(
            UnsafeRawBufferPointer(self.spans.bytes).assumingMemoryBound(to: Range<Int>.self))
        if cellLimit < text.count { spans = spans.map { $0.prefix(cellLimit) } }
        return RecordBatch(
            firstRow: firstRow, text: Array(text.bytes), spans: spans,
            recordBounds: [0] + recordEnds.values(of: Int.self),
            firstColumn: firstColumn, kinds: kinds, notations: notations)
    }

    @usableFromInline
    mutating func markNextCell(as kind: Field.Kind, _ notation: Notation) {
        if kind != .text {
            while kinds.count < cellCount { kinds.append(.text) }
            kinds.append(kind)
        }
        if notation != .unknown {
            while notations.count < cellCount { notations.append(.unknown) }
            notations.append(notation)
        }
    }
}

extension RecordBatch {
    /// A batch of one row.
    package init(_ fields: [Field]) {
        var assembler = BatchAssembler(expectedBytes: 0, expectedCells: fields.count)
        for field in fields { field.text.withBytes { assembler.add($0, kind: field.kind) } }
        assembler.endRecord()
        self = assembler.batch(firstRow: 0)
    }
}
