import RowanEdits
import RowanSteps
import RowanTables

/// Some rows as a command would leave them, where they do not fit into the table on show: it makes a new table, or adds rows or columns.
package struct PreviewGrid: Equatable, Sendable {
    private static let mostColumns = 40

    package let titles: [String]
    package let rows: [[String]]
    /// Which of the columns the command adds.
    package private(set) var addedColumns: [Int] = []

    /// Which of them hold numbers.
    package let numberColumns: [Int]

    /// The first rows of a new table.
    init(of table: any Table) throws {
        let width = min(table.columns.count, Self.mostColumns)
        var rows: [[String]] = []
        try table.forEach(of: (0..<table.rowCount).prefix(Proposal.exampleLimit), cellLimit: 200) {
            row, batch in
            rows.append(batch.fields(inRow: row, count: width).map { $0.placeholder ?? $0.text })
        }
        titles = (0..<width).map(table.columns.title)
        numberColumns = (0..<width).filter { table.columns[$0].type.isNumber }
        self.rows = rows
    }

    /// The rows of some examples, or the `shown` ones if it only adds columns. Of the columns before the new ones, it has only enough to tell
    /// the rows by, so that the new are in view.
    init?(
        showing examples: [Proposal.Example], or shown: [RecordID], in new: EditedTable,
        after old: EditedTable
    ) throws {
        var seen = Set<RecordID>()
        let wanted = new.rowCount == old.rowCount && !shown.isEmpty ? shown : examples.map(\.record)
        let records = wanted.filter { new.row(of: $0) != nil && seen.insert($0).inserted }
        guard !records.isEmpty, !examples.isEmpty else { return nil }
        let ids = new.columnIDs
        let firstAdded = ids.firstIndex { old.place(of: $0) == nil } ?? 0
        let places = ids.indices.filter {
            $0 == 0 || $0 >= firstAdded - 2 || examples[0].old.prefix(2).contains(ids[$0])
        }.prefix(Self.mostColumns)
        var stored = StoredRecords(new.stored)
        titles = places.map(new.columns.title)
        numberColumns = places.indices.filter { new.columns[places[$0]].type.isNumber }
        addedColumns = places.indices.filter { old.place(of: ids[places[$0]]) == nil }
        rows = try records.map { record in
            try places.map {
                let field =
                    try new.edits.value(of: record, column: ids[$0])
                    ?? stored.field(of: record, column: ids[$0])
                return field.placeholder ?? field.text.shortened(to: 200)
            }
        }
    }
}

/// What a command would do to the cells on show.
package struct CellPreview: Sendable {
    package enum Change: Equatable, Sendable { case changed, removed }

    private let old: Edits
    private let new: Edits

    /// Nil if it adds rows or changes the columns.
    init?(from old: EditedTable, to new: EditedTable) {
        guard old.columnIDs == new.columnIDs, new.rowCount <= old.rowCount else { return nil }
        self.old = old.edits
        self.new = new.edits
    }

    package func change(of record: RecordID, column: ColumnID) -> Change? {
        guard new.rows.position(of: record.number) != nil else { return .removed }
        return new.value(of: record, column: column) == old.value(of: record, column: column)
            ? nil : .changed
    }

    /// Nil if the cell keeps its value, or gets back the file's.
    func field(of record: RecordID, column: ColumnID) -> Field? {
        change(of: record, column: column) == .changed ? new.value(of: record, column: column) : nil
    }
}
