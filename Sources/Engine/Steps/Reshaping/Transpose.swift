import RowanSupport
import RowanTables
import Translation

/// Turns rows into columns. The first column becomes the header, and the header the first column.
package struct Transpose: Step {
    package static let name: String = "transpose"

    package init() {}

    package var takesScope: Bool { false }

    package func wording(in table: any Table) -> String? { tr("Transpose the table") }

    package func propose(in context: StepContext) throws -> Proposal {
        let table = try context.countedTable().onlyRecords
        let width = table.columns.count
        guard width > 0, table.rowCount < Limits.columns,
            table.rowCount * width <= Limits.transposedCells
        else {
            throw DataError.refused(
                tr(
                    "Rowan transposes a table of at most %s and %s",
                    (Limits.columns - 1).counting(.rows), Limits.transposedCells.counting(.cells)))
        }
        var copy = BatchAssembler(expectedBytes: 0, expectedCells: table.rowCount * width)
        let model =
            table.columns.dropFirst().first(where: \.profile.provesSpelling)
            ?? table.columns[width - 1]
        // The cells of one row end up in one column, which has one spelling.
        let conversions = [nil] + table.columns.dropFirst().map { Conversion(from: $0, to: model) }
        try table.forEachBatch(in: 0..<table.rowCount, columns: .all) { rows, cells in
            try context.progress.report(rows.lowerBound, of: 2 * table.rowCount)
            for row in rows {
                for place in 0..<width {
                    guard let text = conversions[place]?.text(for: cells[row, place]) else {
                        copy.copy(row: row, column: place, of: cells)
                        continue
                    }
                    text.withBytes { copy.add($0) }
                }
                copy.endRecord()
            }
        }
        let old = copy.batch(firstRow: 0)
        let hasNames = table.schema.hasHeader
        let spool = try BatchSpool()
        let rowsPerBatch = 8192 / (table.rowCount + 1) + 1
        for start in stride(from: 1, to: width, by: rowsPerBatch) {
            try context.progress.report(width + start, of: 2 * width)
            var assembler = BatchAssembler(expectedBytes: 0, expectedCells: 0)
            old.withCells { cells in
                for place in (start..<width).prefix(rowsPerBatch) {
                    if hasNames { table.columns[place].name.withBytes { assembler.add($0) } }
                    for row in old.rows { assembler.copy(row: row, column: place, of: cells) }
                    assembler.endRecord()
                }
            }
            try spool.append(assembler.batch(firstRow: 0))
        }
        let names =
            (hasNames ? [table.columns[0].name] : [])
            + old.rows.map { old.text(row: $0, column: 0) }
        let columns = names.map { name in
            var column = Column(name: name)
            column.spelling = model.spelling
            return column
        }
        let new = try RetypedTable(
            SpooledTable(spool, schema: Schema(columns)), inferringTypesAt: Array(columns.indices))
        return Proposal(reshaping: table, into: new, title: tr("Transposed the table"))
    }
}
