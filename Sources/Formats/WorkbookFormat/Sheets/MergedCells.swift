import RowanEdits
import RowanTables

/// The values that cells which are merged down their columns give to the rows that they cover.
struct MergedCells: Sendable {
    /// By the column's place in the table, and then by record.
    private var values: [Int: ValueRuns] = [:]
    /// For each column, the table's rows of each merged cell, in rising order.
    private var ranges: [Int: [Range<Int>]] = [:]

    init() {}

    /// A row with nothing of its own gets nothing, or a record that is only drawn two rows high would count twice.
    init(in spool: BatchSpool, layout: SheetLayout, facts: SheetFacts) throws {
        let rows = (0..<layout.rowCount(in: facts)).shifted(by: layout.firstRow)
        let merged = facts.mergedRanges.filter {
            $0.rows.count > 1 && rows.contains($0.first.row)
                && layout.region.columns.contains($0.first.column)
        }
        var batch = RecordBatch(firstRow: 0)
        for range in merged.sorted(by: { $0.first.row < $1.first.row }) {
            let place = range.first.column - layout.firstColumn
            let own = range.rows.clamped(to: rows).shifted(by: -layout.firstRow)
            if !batch.rows.contains(range.first.row) {
                batch = try spool.batch(containing: range.first.row, cellLimit: .max)
            }
            let field = batch.field(row: range.first.row, column: range.first.column)
            // Ranges that overlap are a fault of the file.
            guard !field.text.isEmpty, ranges[place]?.last?.upperBound ?? 0 <= own.lowerBound else {
                continue
            }
            ranges[place, default: []].append(own)
            let empty = facts.emptyRows.overlapping(range.rows).map {
                $0.shifted(by: -layout.firstRow)
            }
            for covered in RangeSet(own.dropFirst()).subtracting(RangeSet(empty)).ranges {
                values[place, default: ValueRuns()].append(covered, RawField(field))
            }
        }
    }

    /// The places of the columns that have any.
    var columns: [Int] { values.keys.sorted() }

    /// `batch` has the table's own rows and columns.
    func filling(_ batch: RecordBatch, cellLimit: Int) throws -> RecordBatch {
        guard values.values.contains(where: { $0.touches(batch.rows) }),
            let last = values.keys.max()
        else { return batch }
        var builder = RecordBatch.Builder(firstRow: batch.firstRow, cellLimit: cellLimit)
        for row in batch.rows {
            for place in 0..<max(batch.cellCount(inRow: row), last + 1) {
                if let field = values[place]?[RecordID(row: row)] {
                    try builder.addCell(field.text, kind: field.kind)
                } else {
                    try builder.copyCell(of: batch, row: row, column: place)
                }
            }
            builder.endRecord()
        }
        return builder.batch
    }

    /// What the covered cells show where edits have changed the cell above them, and have left them alone.
    func following(_ edits: Edits) -> [ColumnID: ValueRuns] {
        var following: [ColumnID: ValueRuns] = [:]
        for (place, covered) in values {
            let edited = edits.values(in: ColumnID(place: place))
            guard !edited.isEmpty else { continue }
            for range in ranges[place] ?? [] {
                guard let value = edited.value(of: RecordID(row: range.lowerBound)) else {
                    continue
                }
                covered.forEach(in: range) { numbers, old in
                    guard old != nil else { return }
                    edited.forEach(in: numbers) { numbers, own in
                        if own == nil {
                            following[ColumnID(place: place), default: ValueRuns()].append(
                                numbers, value)
                        }
                    }
                }
            }
        }
        return following
    }
}
