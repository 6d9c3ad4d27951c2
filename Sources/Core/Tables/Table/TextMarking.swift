/// A table whose file says of each cell whether it is text, however it looks.
package protocol TextMarking: Sendable {
    /// A test of whether the filled cell at a row and a place of the file is stored as text.
    func textMarks() throws -> @Sendable (_ row: Int, _ place: Int) -> Bool
}

/// A table whose file says how each cell is to look. Everything but drawing goes by what the cell holds.
package protocol CellFormatting: Sendable {
    /// Nil if the value is shown as it is. A record that was added looks like the last one.
    func formatted(_ value: String, of record: RecordID, column: ColumnID, isEdited: Bool)
        -> String?
    /// The format that most of a column's numbers have, as a spreadsheet's code.
    func formatCode(of column: ColumnID) -> String?
    /// The format of one cell.
    func formatCode(of record: RecordID, column: ColumnID) -> String?
    /// All the formats that a column's cells have.
    func formatCodes(in column: ColumnID) -> Set<String>
}
