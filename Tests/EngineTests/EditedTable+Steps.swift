import RowanEdits
import RowanExecution
import RowanFormatKit
import RowanPlans
import RowanSQL
import RowanSteps
import RowanSupport
import RowanTables

// Short ways to ask for the commonest steps and answers.

extension EditedTable {
    func proposal(_ step: any Step, in scope: Scope = Scope()) throws -> Proposal {
        try ScopedStep(step, in: scope).propose(in: self).proposal
    }

    func command(_ step: any Step, on records: RangeSet<Int>? = nil, columns: [ColumnID] = [])
        throws -> EditCommand
    {
        try proposal(step, in: records.map { Scope(records: $0, columns: columns) } ?? Scope())
            .command
    }

    func setting(_ field: Field, column: ColumnID, of records: RangeSet<Int>) throws -> EditCommand
    {
        try command(SetCells(to: field), on: records, columns: [column])
    }

    func pasting(_ block: [[String]], over records: [RecordID], columns: [ColumnID]) throws
        -> EditCommand
    {
        try command(
            Paste(block), on: RangeSet(records.map { $0.number..<$0.number + 1 }), columns: columns)
    }

    func insertingRow(at row: Int) throws -> EditCommand { try command(InsertRow(at: row)) }
    func deleting(_ records: RangeSet<Int>) throws -> EditCommand {
        try command(DeleteRows(), on: records)
    }
    func duplicating(_ records: RangeSet<Int>) throws -> EditCommand {
        try command(DuplicateRows(), on: records)
    }
    func moving(_ records: RangeSet<Int>, to row: Int) throws -> EditCommand {
        try command(MoveRows(to: row), on: records)
    }
    func addingColumn(named name: String, at index: Int) throws -> EditCommand {
        try command(AddColumn(named: name, at: index))
    }
    func renaming(column: ColumnID, to name: String) throws -> EditCommand {
        try command(RenameColumn(column, to: name))
    }
    func moving(column: ColumnID, to index: Int) throws -> EditCommand {
        try command(MoveColumn(column, to: index))
    }
}

extension Table {
    func result(of query: Query) throws -> any QueryResult { try Planner(self).result(of: query) }

    func matches(of query: Query) throws -> any QueryResult {
        try Planner(self).records(shownBy: query.matching)
    }

    func records(shownBy query: Query) throws -> RangeSet<Int> {
        let shown = try Planner(self).records(shownBy: query)
        return shown.numbers(at: RangeSet(0..<shown.count))
    }

    func pivot(_ pivot: Pivot, shownBy query: Query = Query(), totalsAcross: Bool = false) throws
        -> PivotTable
    {
        try Planner(self).pivot(pivot, shownBy: query, totalsAcross: totalsAcross)
    }

    /// The table as another table's step names it.
    var ref: TableRef {
        get throws {
            let stored = unedited
            let reader = WholeTableReader(
                stored, summary: FormatSummary(identifier: "test", title: ""))
            let format = Format(name: "test", recognizes: { _ in false }, open: { _ in reader })
            let source = try TableSource(location: .untitled, format: format, reader: reader)
            return TableRef(
                "other", source: source, edits: (self as? EditedTable)?.edits ?? Edits())
        }
    }

}

extension TableSource {
    func sqlTable(named name: String, edits: Edits = Edits()) -> SQLTable {
        SQLTable(name: name, ref: TableRef(name, source: self, edits: edits))
    }
    func answer(_ request: PlanRequest, isCounting: Bool, needsTypes: Bool) throws -> Answer {
        var request = request
        request.isCounting = isCounting
        var (answer, status) = try answer(request, needsTypes: needsTypes)
        answer.findings += status.warnings
        return answer
    }
}

/// A view, or its totals, as the SQL that the user is shown.
func shownSQL(of table: any Table, for query: Query = Query(), totalledAs pivot: PivotTable? = nil)
    throws -> String
{
    var writer = SQLWriter(showing: table, as: "t")
    return try pivot.map { try writer.text(for: $0, shownBy: query) } ?? writer.text(for: query)
}

extension StepRun {
    init(_ text: String, named name: String = "data.csv") throws {
        let source = try TableSource.opening(text, named: name)
        try source.waitUntilCounted()
        self.init(of: source)
    }

    /// The names, and then each row, with bars between the cells.
    var lines: [String] {
        get throws {
            try ([table.columns.map(\.name)] + table.cells()).map { $0.joined(separator: "|") }
        }
    }

    @discardableResult
    mutating func take(_ step: any Step, in scope: Scope = Scope()) throws -> Proposal {
        try perform(ScopedStep(step, in: scope), progress: WorkProgress())
    }
}
