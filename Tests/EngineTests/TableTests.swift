import RowanEdits
import RowanExport
import RowanPlans
import RowanSteps
import RowanTables
import TestSupport
import Testing

/// The numbers from 0, and their squares. It totals the first column by a formula, as an executor would without reading.
private struct Squares: Table, Executor {
    let schema = Schema([
        Column(name: "n", declaredType: .integer), Column(name: "square", declaredType: .integer),
    ])
    let extent: Extent

    func read(_ rows: Range<Int>, columns: ColumnSet) throws -> RecordBatch {
        var builder = RecordBatch.Builder(firstRow: rows.lowerBound, cellLimit: columns.cellLimit)
        for row in rows.prefix(100) {
            try builder.addCell(String(row))
            try builder.addCell(String(row * row))
            builder.endRecord()
        }
        return builder.batch
    }

    func totals(for request: TotalsRequest) throws -> Batches? {
        guard request.pivot == Pivot(totals: [Total(.sum, of: 0)]), !request.query.isNarrowing
        else { return nil }
        let skipped = request.skippedRows.ranges.joined()
        var builder = RecordBatch.Builder(firstRow: 0, cellLimit: .max)
        try builder.addCell(String(rowCount * (rowCount - 1) / 2 - skipped.reduce(0, +)))
        try builder.addCell(String(rowCount - skipped.count))
        builder.endRecord()
        var rest = [builder.batch]
        return { rest.popLast() }
    }
}

struct TableTests {
    private var descending: Query {
        var query = Query()
        query.sort = [SortColumn(0, isDescending: true)]
        return query
    }

    @Test func anExecutorTotalsTheStoredRowsAndTheEngineTheEditedOnes() throws {
        let stored = EditedTable(Squares(extent: .exactly(2_000_000_000)))
        func sum(_ edits: Edits) throws -> String {
            try stored.withEdits(edits).pivot(Pivot(totals: [Total(.sum, of: 0)])).figures.text(
                line: 0, column: 0)
        }
        var history = EditHistory()
        #expect(try sum(history.current) == "1999999999000000000")
        history.perform(try stored.setting(Field("1005"), column: 0, of: RangeSet(5..<6)))
        history.perform(try stored.withEdits(history.current).deleting(RangeSet(7..<8)))
        history.perform(try stored.withEdits(history.current).duplicating(RangeSet(20..<21)))
        #expect(try sum(history.current) == "1999999999000001013")
    }

    @Test func aResultIsATableThatCanBeQueriedAgain() throws {
        let table = Squares(extent: .exactly(500))
        let large = try table.result(of: Query(filter: Filter(1, .compares(.atLeast, "248000"))))
            .rows(at: nil, from: table)
        #expect(large.extent == .exactly(2))
        let export = Export(try large.result(of: descending), of: large, style: ExportStyle(.tsv))
        #expect(try export.text() == "n\tsquare\n499\t249001\n498\t248004\n")
    }

    @Test func aColumnKeepsItsIdentityWhenItsPlaceChanges() throws {
        let table = EditedTable(Squares(extent: .exactly(3)))
        var history = EditHistory()
        history.perform(try table.moving(column: 1, to: 0))
        let moved = table.withEdits(history.current)
        #expect(moved.columnIDs == [1, 0])
        #expect(moved.place(of: 1) == 0)
        let found = try moved.result(of: Query(filter: Filter(1, .compares(.equal, "4"))))
        #expect((0..<found.count).map(found.record) == [RecordID(row: 2)])
    }
}
