import FileSupport
import JSONGrammar
import TableCore

/// Makes a batch of the records that a parser reads.
struct JSONBatchBuilder {
    /// The columns that the parser has to find.
    let places: Range<Int>
    private let columns: ColumnSet
    private let hasGaps: Bool
    private var builder: RecordBatch.Builder

    init(firstRow: Int, columns: ColumnSet) {
        self.columns = columns
        places = columns.storedPlaces ?? 0..<Limits.columns
        hasGaps = columns.ids.map { [places] in $0.count < places.count } ?? false
        builder = RecordBatch.Builder(
            firstRow: firstRow, firstColumn: places.lowerBound, cellLimit: columns.cellLimit)
    }

    var batch: RecordBatch { builder.batch }

    /// Adds the record that the parser has just read from `bytes`.
    mutating func add(
        from parser: JSONRecordParser, isFamiliar: Bool, schema: JSONSchema,
        bytes: UnsafeBufferPointer<UInt8>
    ) throws {
        guard !isFamiliar else { return try add(parser.familiarCells, of: bytes) }
        let cells = parser.leaves.compactMap { [places] leaf in
            schema.column(of: leaf).flatMap {
                places.contains($0)
                    ? JSONShapes.Cell(column: $0, range: leaf.range, shape: leaf.shape) : nil
            }
        }
        try cells.withUnsafeBufferPointer { try add($0, of: bytes) }
    }

    private mutating func add(
        _ cells: UnsafeBufferPointer<JSONShapes.Cell>, of bytes: UnsafeBufferPointer<UInt8>
    ) throws {
        guard cells.indices.dropFirst().allSatisfy({ cells[$0 &- 1].column < cells[$0].column })
        else {
            // Of a repeated key, the last value counts.
            let sorted = cells.sorted { $0.column < $1.column }
            let last = sorted.indices.filter {
                $0 + 1 == sorted.count || sorted[$0 + 1].column != sorted[$0].column
            }
            return try last.map { sorted[$0] }.withUnsafeBufferPointer { try add($0, of: bytes) }
        }
        var next = places.lowerBound
        for cell in cells where !hasGaps || columns.contains(ColumnID(place: cell.column)) {
            for _ in next..<cell.column { try builder.endCell(notation: .absent) }
            next = cell.column &+ 1
            switch cell.shape {
            case .null: try builder.endCell(kind: .null, notation: .absent)
            case .verbatim, .emptyObject:
                builder.append(.init(rebasing: bytes[cell.range]))
                try builder.endCell(notation: .bare)
            case .string(let hasEscapes):
                let text = UnsafeBufferPointer(
                    rebasing: bytes[cell.range.lowerBound &+ 1..<cell.range.upperBound &- 1])
                if hasEscapes {
                    text.unescapedJSON(limit: columns.cellLimit).withUnsafeBufferPointer {
                        builder.append($0)
                    }
                } else {
                    builder.append(text)
                }
                try builder.endCell(notation: .string)
            }
        }
        // A batch with no notation at all would not tell that this record lacks the keys.
        if next == places.lowerBound, !places.isEmpty, columns.ids != nil {
            try builder.endCell(notation: .absent)
        }
        builder.endRecord()
    }
}
