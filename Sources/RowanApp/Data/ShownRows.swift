import Records

/// The records on show, in their order, at one moment. Positions count them from 0.
struct ShownRows: Sendable {
    let table: EditedTable
    /// Without one, they are all the table's rows.
    let grouping: Grouping?

    init(_ table: EditedTable) {
        (self.table, grouping) = (table, nil)
    }

    init(_ grouping: Grouping) {
        (table, self.grouping) = (grouping.table, grouping)
    }

    var count: Int { grouping?.rowCount ?? table.rowCount }

    func record(at position: Int) -> RecordID {
        table.record(at: grouping?.row(at: position) ?? position)
    }

    func numbers(at positions: RangeSet<Int>) -> RangeSet<Int> {
        table.edits.rows.numbers(at: grouping?.rows(at: positions) ?? positions)
    }

    func positions(of numbers: RangeSet<Int>) -> RangeSet<Int> {
        let rows = table.rows(of: numbers)
        return grouping?.positions(ofRows: rows) ?? rows
    }
}
