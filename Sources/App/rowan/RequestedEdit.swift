import RowanEdits
import RowanSupport
import RowanTables

/// An edit of one row on the command line. Its rows count from 1.
enum RequestedEdit {
    /// `assignment` is `COL=VALUE`.
    case set(row: Int, assignment: String)
    case insert(row: Int)
    case delete(row: Int)
    case move(row: Int, to: Int)

    static let options: Set<Option> = [.set, .insert, .delete, .move]

    init(_ use: Arguments.Use) throws(UsageError) {
        let text = try use.text()
        let parts = text.unicodeScalars.split(
            separator: ":", maxSplits: 1, omittingEmptySubsequences: false
        ).map(String.init)
        let rows = parts.map { Int($0).flatMap { $0 > 0 ? $0 : nil } }
        switch (use.option, rows[0], parts.count) {
        case (.set, let row?, 2) where parts[1].unicodeScalars.contains("="):
            self = .set(row: row, assignment: parts[1])
        case (.insert, let row?, 1): self = .insert(row: row)
        case (.delete, let row?, 1): self = .delete(row: row)
        case (.move, let row?, 2) where rows[1] != nil: self = .move(row: row, to: rows[1] ?? row)
        default:
            let form = [Option.set: "ROW:COL=VALUE", .move: "ROW:TO"][use.option] ?? "ROW"
            throw UsageError(
                message:
                    "\(use.option.spelling) takes \(form), with rows counted from 1, not '\(text)'")
        }
    }

    var row: Int {
        switch self {
        case .set(let row, _), .insert(let row), .delete(let row), .move(let row, _): row
        }
    }

    func perform(in script: inout EditScript, on table: EditedTable) throws {
        let rowCount = script.rowCount
        func index(_ row: Int, extra: Int = 0) throws -> Int {
            guard row <= rowCount + extra else {
                throw DataError.refused(
                    "There is no row \(row); the table has \(rowCount.counting(.rows))")
            }
            return row - 1
        }
        switch self {
        case .set(let row, let assignment):
            let (column, value) = try table.columns.split(assignment: assignment)
            try script.set(Field(value), row: index(row), column: table.columnIDs[column])
        case .insert(let row): try script.insertRow(at: index(row, extra: 1))
        case .delete(let row): try script.deleteRow(at: index(row))
        case .move(let row, let destination):
            try script.moveRow(at: index(row), to: index(destination))
        }
    }

}

extension [Column] {
    /// Reads `COL=VALUE`. Either may hold more signs, so the columns decide where it splits.
    func split(assignment: String) throws -> (column: Int, value: String) {
        let scalars = assignment.unicodeScalars
        let signs = scalars.indices.filter { scalars[$0] == "=" }
        let sign = signs.first { (try? index(of: String(scalars[..<$0]))) != nil } ?? signs[0]
        return (try index(of: String(scalars[..<sign])), String(scalars[sign...].dropFirst()))
    }
}
