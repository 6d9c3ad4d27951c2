import RowanSupport

/// Fills a batch with whole cells from other batches, for loops over millions.
@usableFromInline
package struct BatchAssembler: ~Copyable {
    @usableFromInline var text = ByteSink()
    /// Where each cell ends, and where each record does.
    @usableFromInline var cellEnds = ByteSink()
    @usableFromInline var recordEnds = ByteSink()
    @usableFromInline var kinds: [Field.Kind] = []
    @usableFromInline var notations: [Notation] = []

    package init(expectedBytes: Int, expectedCells: Int) {
        text.reserve(expectedBytes / 2)
        cellEnds.reserve(4 * expectedCells)
    }

    @inlinable package var cellCount: Int { cellEnds.count >> 3 }
    @inlinable package var byteCount: Int { text.count &+ 2 &* cellEnds.count }

    /// `whole` is a buffer that the cell is part of.
    @inlinable @inline(__always)
    package mutating func add(
        _ cell: UnsafeBufferPointer<UInt8>, within whole: UnsafeBufferPointer<UInt8>? = nil,
        kind: Field.Kind = .text, notation: Notation = .unknown
    ) {
        text.reserve(cell.count &+ 32)
        text.put(cell, within: whole ?? cell)
        if kind != .text || notation != .unknown { markNextCell(as: kind, notation) }
        cellEnds.reserve(8)
        cellEnds.put(value: text.count)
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

    @inlinable @inline(__always)
    package mutating func endRecord() {
        recordEnds.reserve(8)
        recordEnds.put(value: cellCount)
    }

    package func batch(firstRow: Int, firstColumn: Int = 0, cellLimit: Int = .max) -> RecordBatch {
        let ends = cellEnds.values(of: Int.self)
        let spans = [Range<Int>](unsafeUninitializedCapacity: ends.count) { spans, count in
            var start = 0
            for index in ends.indices {
                spans.initializeElement(
                    at: index,
                    to: Range(
                        uncheckedBounds: (start, start &+ min(ends[index] &- start, cellLimit))))
                start = ends[index]
            }
            count = ends.count
        }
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
