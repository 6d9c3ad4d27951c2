import RowanTables

extension Table {
    /// The format that its file gives most of a column's cells, as a spreadsheet's code.
    package func formatCode(of id: ColumnID) -> String? {
        unedited.capability((any CellFormatting).self)?.formatCode(of: id)
    }

    /// The currencies and units that those formats show, in any of its cells.
    package func formatUnits(of id: ColumnID) -> Set<String> {
        guard column(id)?.type.isNumber == true,
            let formats = unedited.capability((any CellFormatting).self)
        else { return [] }
        return Set(
            formats.formatCodes(in: id).compactMap { NumberLook.unit(ofCode: $0).nonEmpty })
    }

    package func look(of id: ColumnID) -> NumberLook {
        guard let column = column(id), column.type.isNumber, formatUnits(of: id).count < 2 else {
            return NumberLook(places: nil)
        }
        return NumberLook(of: column, code: formatCode(of: id))
    }
}
