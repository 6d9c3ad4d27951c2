import RowanExport
import RowanPlans
import RowanSupport
import RowanTables
import Translation

extension Report {
    /// Paper is no place for more.
    package static let mostPrinted: (rows: Int, cells: Int) = (100_000, 2_000_000)
    /// Beyond so many rows, the window asks before it prints.
    package static let longRowCount: Int = 2000

    /// Its rows as they are printed.
    package func texts(progress: WorkProgress) throws -> [[String]] {
        guard export.rowCount <= Self.mostPrinted.rows,
            export.rowCount * headings.count <= Self.mostPrinted.cells
        else {
            throw DataError.refused(
                tr(
                    "Rowan prints at most %s and %s. Filter or total the rows first",
                    Self.mostPrinted.rows.counting(.rows), Self.mostPrinted.cells.counting(.cells)))
        }
        let subset = export.rows
        let table = subset.table
        let formats = table.unedited.capability((any CellFormatting).self)
        let readers = headings.map { CellReader(table.columns[$0.place]) }
        var texts: [Int: [String]] = [:]
        try table.forEach(of: subset.ascendingRows, cellLimit: 4000) { row, batch in
            try progress.report(texts.count, of: subset.rowCount)
            texts[row] = zip(headings, readers).map { heading, reader in
                let field = batch.field(row: row, column: heading.place)
                guard field.kind == .text else {
                    return field.kind == .null ? field.text : tr("(Binary)")
                }
                let id = table.columnIDs[heading.place]
                return formats?.formatted(
                    field.text, of: table.record(at: row), column: id,
                    isEdited: !table.record(at: row).isStored)
                    ?? heading.text(for: field.text, readBy: reader) ?? field.text
            }
        }
        return subset.rows.compactMap { texts[$0] }
    }
}

extension Report.Heading {
    /// A number in the column's look. Nil for any other cell, and for a workbook's number whose own format shows no unit.
    fileprivate func text(for cell: String, readBy reader: CellReader) -> String? {
        guard let look, let number = cell.withBytes(reader.number), !number.hasLeadingZero,
            formatCode == nil || look.unit.isEmpty
        else { return nil }
        return look.text(for: number.plain)
    }
}
