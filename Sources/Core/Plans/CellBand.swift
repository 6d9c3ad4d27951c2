import RowanTables

/// The cells that some rows have in some columns. Any selection of cells is a few of these.
package struct CellBand: Equatable, Sendable {
    /// Positions in a query's result, or the numbers of records. Whoever holds the band says which.
    package var rows: RangeSet<Int>
    package var columns: [ColumnID]

    package init(rows: RangeSet<Int>, columns: [ColumnID]) {
        self.rows = rows
        self.columns = columns
    }

    package var cellCount: Int { rows.numberCount * columns.count }
}
