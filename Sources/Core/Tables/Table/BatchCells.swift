/// A batch's cells without any checks, for loops over millions. It is valid only inside `withCells`.
@usableFromInline
package struct BatchCells {
    @usableFromInline package let firstRow: Int
    /// The place of each record's first cell.
    @usableFromInline package let firstColumn: Int
    @usableFromInline package let text: UnsafeBufferPointer<UInt8>
    /// Where the cells are in `text`, in rising order. Other bytes may lie between them.
    @usableFromInline package let spans: UnsafeBufferPointer<Range<Int>>
    @usableFromInline let recordBounds: UnsafeBufferPointer<Int>
    @usableFromInline package let kinds: UnsafeBufferPointer<Field.Kind>
    @usableFromInline let notations: [Notation]

    package init(
        firstRow: Int, firstColumn: Int, text: UnsafeBufferPointer<UInt8>,
        spans: UnsafeBufferPointer<Range<Int>>,
        recordBounds: UnsafeBufferPointer<Int>,
        kinds: UnsafeBufferPointer<Field.Kind> = .init(start: nil, count: 0),
        notations: [Notation] = []
    ) {
        self.firstRow = firstRow
        self.firstColumn = firstColumn
        self.text = text
        self.spans = spans
        self.recordBounds = recordBounds
        self.kinds = kinds
        self.notations = notations
    }

    @inlinable package var rows: Range<Int> { firstRow..<firstRow + recordBounds.count - 1 }

    /// The indices in `spans` of a record's cells.
    @inlinable package func cells(inRow row: Int) -> Range<Int> {
        Range(uncheckedBounds: (recordBounds[row &- firstRow], recordBounds[row &- firstRow &+ 1]))
    }

    /// Nil if the row lacks it.
    @inlinable @inline(__always) package func cell(row: Int, column: Int) -> Int? {
        let cells = cells(inRow: row)
        let cell = cells.lowerBound &+ column &- firstColumn
        return cell >= cells.lowerBound && cell < cells.upperBound ? cell : nil
    }

    @inlinable @inline(__always) package subscript(cell: Int) -> UnsafeBufferPointer<UInt8> {
        let span = spans[cell]
        assert(span.upperBound <= text.count)
        return UnsafeBufferPointer(
            start: text.baseAddress?.advanced(by: span.lowerBound),
            count: span.upperBound &- span.lowerBound)
    }

    /// A cell that a short row lacks is empty.
    @inlinable @inline(__always) package subscript(row: Int, column: Int) -> UnsafeBufferPointer<
        UInt8
    > {
        cell(row: row, column: column).map { self[$0] } ?? .init(start: nil, count: 0)
    }

    @inlinable package func kind(ofCell cell: Int) -> Field.Kind {
        cell < kinds.count ? kinds[cell] : .text
    }

    @inlinable package func kind(row: Int, column: Int) -> Field.Kind {
        cell(row: row, column: column).map(kind(ofCell:)) ?? .text
    }

    @inlinable @inline(__always) package func notation(row: Int, column: Int) -> Notation {
        guard let cell = cell(row: row, column: column) else {
            return notations.isEmpty ? .unknown : .absent
        }
        return notation(ofCell: cell)
    }

    @inlinable @inline(__always) package func notation(ofCell cell: Int) -> Notation {
        cell < notations.count ? notations[cell] : .unknown
    }
}
