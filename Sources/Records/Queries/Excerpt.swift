/// Some rows of a table in some order, made ready to be read in the file's.
struct Excerpt: Sendable {
    let table: EditedTable
    let rows: RowList

    /// The records at some of an arrangement's positions, or at all, with the cells that `table` has now.
    init(_ arrangement: Arrangement, of table: EditedTable, at positions: RangeSet<Int>? = nil) {
        let (source, rows) = (
            arrangement.source(updatedTo: table),
            arrangement.rows(at: positions ?? RangeSet(0..<arrangement.count))
        )
        self.init(source, rows: rows)
    }

    init(_ table: EditedTable, rows: RowList) {
        guard table.edits.rows.isScattered else {
            (self.table, self.rows) = (table, rows)
            return
        }
        let gathered = table.reordered(table.edits.rows.inOrderOfNumbers)
        (self.table, self.rows) = (
            gathered,
            .list(rows.compactMap { gathered.row(of: table.record(at: $0)).map { UInt32($0) } })
        )
    }

    var ascendingRows: RowList {
        guard !rows.isAscending else { return rows }
        var bits = RowBits(count: table.rowCount)
        for row in rows { bits.insert(row) }
        return .list(bits.ascending)
    }
}
