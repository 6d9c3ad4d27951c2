import RowanExecution
import RowanSteps
import RowanTables

/// A step as the command line words it. Only the table that it is for can tell where the names in it end.
enum StepRequest {
    case step((any Table) throws -> any Step)
    /// Neighbouring edits of single rows make one step, which costs less.
    case rowEdit(row: Int, (any Table) throws -> RowEdit)
}

extension Option {
    /// The steps of `rowan edit`.
    static let steps: [Option] = [
        Option("set", "ROW:COL=VALUE", "Put VALUE in a cell, exactly as given") {
            use throws(UsageError) in
            let (row, rest) = try use.row(thenText: true)
            guard rest.unicodeScalars.contains("=") else { throw use.misspelled }
            return .rowEdit(row: row) {
                let (column, value) = try $0.split(assignment: rest)
                return .set(row: row, column: column, text: value)
            }
        },
        Option("insert", "ROW", "Add an empty row, which ends up at ROW") {
            use throws(UsageError) in
            let row = try use.row(thenText: false).row
            return .rowEdit(row: row) { _ in .insert(row: row) }
        },
        Option("delete", "ROW", "Delete a row") { use throws(UsageError) in
            let row = try use.row(thenText: false).row
            return .rowEdit(row: row) { _ in .delete(row: row) }
        },
        Option("move", "ROW:TO", "Move a row, which ends up at TO") { use throws(UsageError) in
            let (row, rest) = try use.row(thenText: true)
            guard let destination = Int(rest), destination > 0 else { throw use.misspelled }
            return .rowEdit(row: row) { _ in .move(row: row, to: destination) }
        },
        onColumn("trim", "Take the spaces from both ends of each cell") { TrimSpaces(in: [$0]) },
        onColumn("fill-down", "Give each empty cell the value above it") { FillBlanks(in: [$0]) },
        onColumn("rewrite", "Write dates as ISO and numbers plainly") { RewriteValues(in: [$0]) },
        Option("case", "COL=CASE", "CASE is upper, lower or title") { use throws(UsageError) in
            let text = try use.text()
            guard let letterCase = LetterCase.allCases.first(where: { text.hasSuffix("=\($0)") })
            else {
                throw UsageError(
                    message: "--case takes COL=upper, COL=lower or COL=title, not '\(text)'")
            }
            let name = String(text.dropLast(letterCase.rawValue.count + 1))
            return .step { ChangeCase(in: [try $0.column(named: name)], to: letterCase) }
        },
        Option("split", "COL=SEP", "Add the columns COL 1, COL 2 and so on after it") {
            use throws(UsageError) in
            let text = try use.text()
            guard text.unicodeScalars.dropLast().contains("=") else {
                throw UsageError(message: "--split takes COL=SEP, as in 'name=, ', not '\(text)'")
            }
            return .step {
                let (column, separator) = try $0.split(assignment: text)
                return SplitColumn(column, at: separator == "\\t" ? "\t" : separator)
            }
        },
        Option("dedupe", "COLS", "Of rows that are the same in these columns, keep the first") {
            use throws(UsageError) in
            let names = try use.text()
            return .step { table in
                RemoveDuplicates(
                    by: try table.columns.indices(ofList: names).map { table.columnIDs[$0] })
            }
        },
        Option("compute", "NAME=EXPRESSION", "Add a column with the values of one SQL expression") {
            use throws(UsageError) in
            let text = try use.text()
            guard let sign = text.firstIndex(of: "="),
                case let name = String(text[..<sign]).trimmed, !name.isEmpty
            else { throw use.misspelled }
            return .step { _ in
                ComputeColumn(named: String(name), as: String(text[sign...].dropFirst()))
            }
        },
        Option(
            "append", "OTHER", "Add another file's rows, by the names of the columns",
            completion: .files
        ) { use throws(UsageError) in
            guard !use.details.has(.on), !use.details.has(.take) else {
                throw UsageError(message: "--on and --take go with --lookup")
            }
            let other = try use.otherTable()
            return .step { _ in
                _ = try Failure.about(use.value) { try other.open() }
                return AppendRows(of: [other])
            }
        },
        Option(
            "lookup", "OTHER", "Add columns from the row of OTHER that has this row's key",
            completion: .files
        ) { use throws(UsageError) in
            guard let keys = use.details.text(.on), keys.unicodeScalars.contains("="),
                let taken = use.details.text(.take)
            else {
                throw UsageError(message: "--lookup takes --on COL=KEY and --take COLS")
            }
            let other = try use.otherTable()
            return .step { table in
                let (key, otherKey) = try table.split(assignment: keys)
                return try Failure.about(use.value) {
                    let columns = try other.open().table.columns
                    return LookUp(
                        key, in: other, by: columns.reference(at: try columns.index(of: otherKey)),
                        taking: try columns.indices(ofList: taken).map(columns.reference))
                }
            }
        },
    ]

    private static func onColumn(
        _ name: String, _ help: String, make: @escaping @Sendable (ColumnID) -> any Step
    ) -> Option {
        Option(name, "COL", help) { use throws(UsageError) in
            let name = try use.text()
            return .step { make(try $0.column(named: name)) }
        }
    }
}

extension Arguments.Use {
    fileprivate var misspelled: UsageError {
        let rows = option.value.hasPrefix("ROW") ? ", with rows counted from 1" : ""
        return UsageError(
            message: "\(option.spelling) takes \(option.value)\(rows), not '\(value)'")
    }

    /// Reads `ROW`, or `ROW:TEXT`.
    fileprivate func row(thenText: Bool) throws(UsageError) -> (row: Int, text: String) {
        let parts = try text().unicodeScalars.split(
            separator: ":", maxSplits: 1, omittingEmptySubsequences: false
        ).map(String.init)
        guard let row = Int(parts[0]), row > 0, parts.count == (thenText ? 2 : 1) else {
            throw misspelled
        }
        return (row, parts[parts.count - 1])
    }

    fileprivate func otherTable() throws(UsageError) -> TableRef {
        do {
            return TableRef(
                value, options: try details.ofOtherFile.readOptions(), formats: .builtIn)
        } catch {
            throw UsageError(message: error.message.replacing(/(^| )--/) { $0.1 + "--other-" })
        }
    }
}

extension Table {
    /// Reads `COL=VALUE`. Either may hold more signs, so the columns decide where it splits.
    fileprivate func split(assignment: String) throws -> (column: ColumnID, value: String) {
        let scalars = assignment.unicodeScalars
        let signs = scalars.indices.filter { scalars[$0] == "=" }
        let sign = signs.first { (try? column(named: String(scalars[..<$0]))) != nil } ?? signs[0]
        return (try column(named: String(scalars[..<sign])), String(scalars[sign...].dropFirst()))
    }
}
