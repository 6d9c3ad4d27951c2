import RowanSteps
import RowanTables

/// A step that Rowan does not have. It shows all that a new one takes.
struct RepeatText: Step {
    static let name = "repeat"

    let column: ColumnID
    let times: Int

    func propose(in context: StepContext) throws -> Proposal {
        try context.changeCells(in: context.areas(or: [column])) {
            "Repeated \($0)"
        } newCells: { columns, rows, progress in
            let places = try columns.map(rows.table.requirePlace)
            return try NewCells(reading: columns, of: rows, progress: progress) {
                { rows, cells, writer in
                    for (index, place) in places.enumerated() {
                        for row in rows where cells[row, place].hasContent {
                            let text = Array(
                                repeatElement(Array(cells[row, place]), count: times).joined())
                            text.withUnsafeBufferPointer { writer.set($0, row: row, column: index) }
                        }
                    }
                }
            }
        }
    }
}
