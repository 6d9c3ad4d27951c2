import RowanCharts
import RowanEdits
import RowanExecution
import RowanExport
import RowanPlans
import RowanSupport
import RowanTables
import TestSupport
import Testing

/// The numbers from 0, and their squares. It reverses itself when asked, as a database with an index would.
private struct Squares: Table, QueryAnswering {
    struct Reversed: QueryResult {
        let query: Query
        let count: Int

        func record(at position: Int) -> RecordID { RecordID(row: count - 1 - position) }

        func position(of record: RecordID) -> Int? { count - 1 - record.number }

        func rows(at positions: RangeSet<Int>?, from current: any Table) -> RowSubset {
            let all = (positions ?? RangeSet(0..<count)).ranges.joined()
            return RowSubset(current, rows: .list(all.map { UInt32(record(at: $0).number) }))
        }
    }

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

    func answer(_ query: Query, progress: WorkProgress) -> (any QueryResult)? {
        query.sort == [SortColumn(0, isDescending: true)] && !query.isNarrowing
            ? Reversed(query: query, count: rowCount) : nil
    }
}

struct TableTests {
    private var descending: Query {
        var query = Query()
        query.sort = [SortColumn(0, isDescending: true)]
        return query
    }

    @Test func aTableCanAnswerAQueryThatIsTooLargeToScan() throws {
        let table = EditedTable(Squares(extent: .exactly(2_000_000_000)))
        var runner = QueryRunner()
        let result = try runner.run(descending, on: table, progress: WorkProgress())
        #expect(result is Squares.Reversed)
        #expect(try table.read(result.record(at: 1)).fields[0].text == "1999999998")
    }

    @Test func itsOwnAnswerIsExportedAndGivesWayToAnEdit() throws {
        let table = EditedTable(Squares(extent: .exactly(3)))
        func exported(_ table: EditedTable) throws -> String {
            try Export(table.result(of: descending), of: table, style: ExportStyle(.tsv)).text()
        }
        #expect(try exported(table) == "n\tsquare\n2\t4\n1\t1\n0\t0\n")
        var history = EditHistory()
        history.perform(try table.setting(Field("7"), column: 0, of: RangeSet(0..<1)))
        #expect(try exported(table.withEdits(history.current)) == "n\tsquare\n7\t0\n2\t4\n1\t1\n")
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
        #expect(moved.columnIDs == [1, 0] && moved.place(of: 1) == 0)
        let found = try moved.result(of: Query(filter: Filter(1, .compares(.equal, "4"))))
        #expect((0..<found.count).map(found.record) == [RecordID(row: 2)])
    }
}
