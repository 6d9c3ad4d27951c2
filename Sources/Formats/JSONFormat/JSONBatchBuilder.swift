import RowanSupport
import RowanTables

/// Makes a batch of the records that a parser reads.
///
/// It is for one thread and calls nothing back. Checking each access to its buffers would take a third of a search's time.
final class JSONBatchBuilder {
    /// The columns that the parser has to find.
    let places: Range<Int>
    private let columns: ColumnSet
    private let hasGaps: Bool
    @exclusivity(unchecked) private var text = ByteSink()
    /// Where each cell ends in `text`.
    @exclusivity(unchecked) private var ends = ByteSink()
    @exclusivity(unchecked) private var notations = ByteSink()
    @exclusivity(unchecked) private var recordBounds = ByteSink()
    @exclusivity(unchecked) private var nulls: [Int] = []

    init(columns: ColumnSet) {
        self.columns = columns
        places = columns.storedPlaces ?? 0..<Limits.columns
        hasGaps = columns.ids.map { [places] in $0.count < places.count } ?? false
    }

    /// Hands over the records so far, and starts again.
    func takeBatch(firstRow: Int) -> RecordBatch {
        defer { removeAll() }
        var start = 0
        var kinds = [Field.Kind](repeating: .text, count: nulls.last.map { $0 + 1 } ?? 0)
        for cell in nulls { kinds[cell] = .null }
        return RecordBatch(
            firstRow: firstRow, text: Array(text.bytes),
            spans: ends.values(of: Int.self).map {
                Range(uncheckedBounds: (exchange(&start, with: $0), $0))
            },
            recordBounds: [0] + recordBounds.values(of: Int.self), firstColumn: places.lowerBound,
            kinds: kinds,
            notations: Array(notations.values(of: Notation.self)))
    }

    func removeAll() {
        (text.count, ends.count, notations.count, recordBounds.count) = (0, 0, 0, 0)
        nulls = []
    }

    /// Adds the record that the parser has just read from `bytes`, where any `label` is too.
    func add(
        from parser: JSONRecordParser, isFamiliar: Bool, schema: JSONSchema,
        label: JSONShapes.Cell? = nil,
        bytes: UnsafeBufferPointer<UInt8>
    ) {
        guard !isFamiliar || label != nil else { return add(parser.familiarCells, of: bytes) }
        var cells =
            isFamiliar
            ? Array(parser.familiarCells)
            : parser.leaves.compactMap { [places] leaf in
                schema.column(of: leaf).flatMap {
                    places.contains($0)
                        ? JSONShapes.Cell(column: $0, range: leaf.range, shape: leaf.shape) : nil
                }
            }
        if let label, places.contains(label.column) { cells.insert(label, at: 0) }
        cells.withUnsafeBufferPointer { add($0, of: bytes) }
    }

    private func add(
        _ cells: UnsafeBufferPointer<JSONShapes.Cell>, of bytes: UnsafeBufferPointer<UInt8>
    ) {
        guard cells.indices.dropFirst().allSatisfy({ cells[$0 &- 1].column < cells[$0].column })
        else {
            // Of a repeated key, the last value counts.
            let sorted = cells.sorted { $0.column < $1.column }
            let last = sorted.indices.filter {
                $0 + 1 == sorted.count || sorted[$0 + 1].column != sorted[$0].column
            }
            return last.map { sorted[$0] }.withUnsafeBufferPointer { add($0, of: bytes) }
        }
        let most = (cells.last?.column ?? places.lowerBound) &- places.lowerBound &+ 1
        ends.reserve(most &* MemoryLayout<Int>.size)
        notations.reserve(most)
        var next = places.lowerBound
        for cell in cells where !hasGaps || columns.contains(ColumnID(place: cell.column)) {
            for _ in next..<cell.column { endCell(.absent) }
            next = cell.column &+ 1
            switch cell.shape {
            case .null:
                nulls.append(notations.count)
                endCell(.absent)
            case .verbatim, .emptyObject:
                append(cell.range, of: bytes)
                endCell(.bare)
            case .string(let hasEscapes):
                let inner = cell.range.lowerBound &+ 1..<cell.range.upperBound &- 1
                if hasEscapes {
                    let end = text.count + min(inner.count, columns.cellLimit)
                    UnsafeBufferPointer(rebasing: bytes[inner]).unescapeJSON(
                        to: &text, limit: columns.cellLimit)
                    text.count = min(text.count, end)
                } else {
                    append(inner, of: bytes)
                }
                endCell(.string)
            }
        }
        // A batch with no notation at all would not tell that this record lacks the keys.
        if next == places.lowerBound, columns.ids != nil { endCell(.absent) }
        recordBounds.reserve(MemoryLayout<Int>.size)
        recordBounds.put(value: notations.count)
    }

    @inline(__always)
    private func append(_ range: Range<Int>, of bytes: UnsafeBufferPointer<UInt8>) {
        let length = min(range.count, columns.cellLimit)
        text.reserve(length &+ 32)
        text.put(
            .init(start: bytes.baseAddress?.advanced(by: range.lowerBound), count: length),
            within: bytes)
    }

    @inline(__always)
    private func endCell(_ notation: Notation) {
        ends.put(value: text.count)
        notations.put(value: notation)
    }
}
