import RowanTables

/// Tells how the cells of a table are stored in the sheet that it was read from, so that a copy can store them alike.
struct CellOrigins: Sendable {
    enum Storage {
        case text, value
    }

    private let table: any Table
    private let columns: [ColumnStorage]
    private let firstRow: Int
    /// By the places of the table's columns.
    private let editedValues: [ValueRuns]
    private let storedPlaces: [Int?]

    /// Nil unless the table is a sheet, with or without edits, whose cells say how they are stored.
    init?(of table: any Table) throws {
        let versioned = table as? any VersionedTable
        guard let reader = (versioned?.stored ?? table).capability(SheetReader.self),
            try !reader.facts().isUntyped
        else {
            return nil
        }
        self.table = table
        columns = Array(try reader.facts().columns.dropFirst(reader.layout.firstColumn))
        firstRow = reader.layout.firstRow
        editedValues = table.columnIDs.map { versioned?.editedValues(in: $0) ?? ValueRuns() }
        storedPlaces = table.columnIDs.map(\.storedPlace)
    }

    /// For a filled cell. Nil if it is new, and its column leaves that open.
    func storage(row: Int, column place: Int) -> Storage? {
        guard let stored = storedPlaces[place], stored < columns.count else { return nil }
        let record = table.record(at: row)
        if let storedRow = record.storedRow, editedValues[place].value(of: record) == nil {
            return columns[stored].isText(row: firstRow + storedRow) ? .text : .value
        }
        let holdsOnlyText =
            columns[stored].lastValueRow < firstRow && table.columns[place].profile.filledCount > 0
        return holdsOnlyText ? .text : nil
    }
}

extension SheetReader: TextMarking {
    func textMarks() throws -> @Sendable (_ row: Int, _ place: Int) -> Bool {
        let columns = Array(try facts().columns.dropFirst(layout.firstColumn))
        let firstRow = layout.firstRow
        return { row, place in place < columns.count && columns[place].isText(row: firstRow + row) }
    }
}
