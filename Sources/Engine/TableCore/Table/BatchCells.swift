/// A batch's cells without any checks, for loops over millions. It is valid only inside `withCells`.
@usableFromInline
package struct BatchCells {
    @usableFromInline package let firstRow: Int
    @usableFromInline package let text: UnsafeBufferPointer<UInt8>
    /// Where the cells are in `text`, in rising order. Other bytes may lie between them.
    @usableFromInline package let spans: UnsafeBufferPointer<Range<Int>>
    @usableFromInline let recordBounds: UnsafeBufferPointer<Int>
    @usableFromInline package let kinds: UnsafeBufferPointer<Field.Kind>
    @usableFromInline let notations: [Notation]

    /// The indices in `spans` of a record's cells.
    @inlinable package func cells(inRow row: Int) -> Range<Int> {
        Range(uncheckedBounds: (recordBounds[row - firstRow], recordBounds[row - firstRow + 1]))
    }

    @inlinable package subscript(cell: Int) -> UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(rebasing: text[spans[cell]])
    }

    /// A cell that a short row lacks is empty.
    @inlinable package subscript(row: Int, column: Int) -> UnsafeBufferPointer<UInt8> {
        let cells = cells(inRow: row)
        return column < cells.count ? self[cells.lowerBound + column] : .init(start: nil, count: 0)
    }

    @inlinable package func kind(ofCell cell: Int) -> Field.Kind {
        cell < kinds.count ? kinds[cell] : .text
    }

    @inlinable package func kind(row: Int, column: Int) -> Field.Kind {
        let cells = cells(inRow: row)
        return column < cells.count ? kind(ofCell: cells.lowerBound + column) : .text
    }

    @inlinable package func notation(row: Int, column: Int) -> Notation {
        let cells = cells(inRow: row)
        guard column < cells.count else { return notations.isEmpty ? .unknown : .absent }
        return cells.lowerBound + column < notations.count
            ? notations[cells.lowerBound + column] : .unknown
    }
}
