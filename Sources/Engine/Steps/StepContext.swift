import RowanEdits
import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables

/// What a step is worked out on: a table, and the rows of its scope.
///
/// A step waits for rows that are still being counted only by asking for them here, so an edit of one cell never does.
package final class StepContext {
    /// It gains rows when those are asked for.
    package private(set) var table: EditedTable
    /// What is left for the step's own work.
    package private(set) var progress: WorkProgress
    let scope: Scope
    /// What the scope's conditions could not judge.
    private(set) var findings: [Finding] = []
    private let shown: (any QueryResult)?

    package init(
        _ table: EditedTable, scope: Scope, shown: (any QueryResult)?, progress: WorkProgress
    ) {
        self.table = table
        self.scope = scope
        self.shown = shown
        self.progress = progress
    }

    package func countedTable() throws -> EditedTable {
        if !table.extent.isExact { table = try table.whenCounted(progress: takeShare()) }
        return table
    }

    /// The scope's cells, with the numbers of records for rows. Rows of totals are among them only if they were selected.
    package func bands() throws -> [CellBand] {
        try (scope.selection ?? [Scope.Area(nil, columns: table.columnIDs)]).map { area in
            CellBand(rows: try area.records?.numbers ?? allRecords(), columns: area.columns)
        }
    }

    /// The numbers of the rows that have any of those cells.
    package func records() throws -> RangeSet<Int> { RangeSet(try bands().flatMap(\.rows.ranges)) }

    /// The scope's records in its order, for a scan.
    package func rows() throws -> RowSubset {
        _ = try countedTable()
        let isPicked = scope.selection?.allSatisfy { $0.records != nil } == true
        return try ordered(isPicked ? records() : nil).withoutNonRecords
    }

    /// The selected cells, or else these columns of the scope's records, for a scan.
    package func areas(or columns: [ColumnID]) throws -> [CellArea] {
        guard let selection = scope.selection else {
            return [CellArea(columns: columns, rows: try rows())]
        }
        _ = try countedTable()
        return try selection.map {
            CellArea(columns: $0.columns, rows: try ordered($0.records?.numbers).withoutNonRecords)
        }
    }

    /// Some rows, or for nil all that the query shows, in the query's order.
    func ordered(_ numbers: RangeSet<Int>?) throws -> RowSubset {
        if let shown { return shown.rows(at: numbers.map(shown.positions), from: table) }
        guard let numbers else {
            let result = try planner().result(of: scope.query)
            if scope.query.isNarrowing { findings = result.findings }
            return result.rows(at: nil, from: table)
        }
        guard scope.query.isOrdering else {
            return RowSubset(table, rows: RowList(table.rows(of: numbers)))
        }
        var query = scope.query.ordering
        query.records = RecordChoice(title: "", numbers: numbers)
        return try Planner(table, progress: takeShare()).result(of: query).rows(
            at: nil, from: table)
    }

    private func allRecords() throws -> RangeSet<Int> {
        table = try table.holding(scope.query, progress: takeShare())
        let found = try planner().records(shownBy: scope.query)
        findings = found.findings
        return found.numbers(at: RangeSet(0..<found.count))
    }

    /// What finds the rows that meet a condition. A server knows nothing of the edits, so with any the engine does.
    func planner() throws -> Planner {
        Planner(
            table.hasOwnRules && !table.edits.isEmpty ? try countedTable().ignoringFormulas : table,
            progress: takeShare())
    }

    private func takeShare() -> WorkProgress {
        defer { progress = progress.part(0.1, 1) }
        return progress.part(0, 0.1)
    }
}

/// Some columns of some records, which are in the order that the user sees.
package struct CellArea: Sendable {
    package let columns: [ColumnID]
    package let rows: RowSubset
}
