import RowanTables

extension Table {
    /// The format that its file gives most of a column's cells, as a spreadsheet's code.
    package func formatCode(of id: ColumnID) -> String? {
        unedited.capability((any CellFormatting).self)?.formatCode(of: id)
    }

    package func look(of id: ColumnID) -> NumberLook {
        column(id).flatMap { $0.type.isNumber ? NumberLook(of: $0, code: formatCode(of: id)) : nil }
            ?? NumberLook(places: nil)
    }
}
