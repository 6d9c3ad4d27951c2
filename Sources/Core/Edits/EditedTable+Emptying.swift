import RowanPlans
import RowanSupport
import RowanTables

extension EditedTable {
    /// Empties the cells of some bands of records. A null stays a null: it has no text to take away, and an
    /// empty text in its place would be another value.
    package func emptying(_ bands: [CellBand], progress: WorkProgress) throws -> EditCommand {
        guard abilities.hasNulls else { return try setting(Field(""), in: bands) }
        let filled = try bands.flatMap { try filledCells(in: $0, progress: progress) }
        return try setting(Field(""), in: filled)
    }

    /// The cells of a band that have any text. Columns that are filled in the same records share a band.
    private func filledCells(in band: CellBand, progress: WorkProgress) throws -> [CellBand] {
        try band.columns.forEach(abilities.requireEditable)
        var storedRecords = StoredRecords(stored)
        var filled = [[Range<Int>]](repeating: [], count: band.columns.count)
        let count = band.rows.numberCount
        for (done, number) in band.rows.ranges.joined().enumerated() {
            try progress.report(done, of: count)
            let record = RecordID(number: number)
            for (index, column) in band.columns.enumerated() {
                let field =
                    try editedValue(of: record, column: column)
                    ?? storedRecords.field(of: record, column: column)
                if !field.text.isEmpty { filled[index].extend(with: number..<number + 1) }
            }
        }
        return Dictionary(grouping: filled.indices) { filled[$0] }.map { rows, indices in
            CellBand(rows: RangeSet(rows), columns: indices.map { band.columns[$0] })
        }
    }
}
