import Foundation
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSQL
@testable import RowanSupport

struct SQLTests {
    private static let shop =
        "zip;day;sum;paid;note\n00420;27/01/2024;1.200,10;yes;a\n00420;03/02/2024;0,20;no;\n00999;28/02/2025;3,00;yes;\"x;\"\"y\"\"\n.quit\"\n"

    private func answer(
        _ query: String, over text: String = shop, installation: DuckDB.Installation = .standard
    ) throws -> SQLQuery.Answer {
        try SQLQuery(query, over: [TableSource.opening(text).sqlTable(named: "t")]).run(
            in: DuckDB(installation), progress: WorkProgress())
    }

    private func rows(_ query: String, over text: String = shop) throws -> [[String]] {
        try EditedTable(answer(query, over: text).table).cells()
    }

    @Test func aTableHasRowansTypes() throws {
        #expect(
            try rows("select zip, day, sum, paid, note is null, note from t") == [
                ["00420", "2024-01-27", "1200.10", "true", "false", "a"],
                ["00420", "2024-02-03", "0.20", "false", "true", ""],
                ["00999", "2025-02-28", "3.00", "true", "false", "x;\"y\"\n.quit"],
            ])
        #expect(
            try rows("select sum(v) from t", over: "v\n0.1\n0.2\n12345678901234567890.000000001\n")
                == [["12345678901234567890.300000001"]])
    }

    @Test func productsAndLongNumbersStayExact() throws {
        #expect(
            try rows("select a * b * b from t", over: "a,b\n1234567.89,1.234567\n") == [
                ["1881673.65878911522821"]
            ])
        #expect(
            try rows("select max(v) from t", over: "v\n0.1234567890123\n12345678901234567\n") == [
                ["12345678901234567.0000000000000"]
            ])
    }

    @Test func unsavedEditsAreSeen() throws {
        let file = try EditedFile("k,v\na,1\nb,2\n")
        try file.set(1, 1, "40.5")
        let query = SQLQuery(
            "select sum(v) from t",
            over: [
                SQLTable(
                    name: "t", ref: TableRef("t", source: file.source, edits: file.history.current))
            ])
        #expect(
            try EditedTable(query.run(in: DuckDB(), progress: WorkProgress()).table).cells() == [
                ["41.5"]
            ])
    }

    @Test(arguments: [
        ("select k from t", false), ("select count(*) from t", false),
        ("select * from (select k from t)", false), ("select sum(V) from t", true),
        ("from t", true), ("select v.abs() from t", true), ("select main.t from t", true),
        ("select t from t", true), ("select #2 from t", true),
        ("select b from t x(a, b)", true),
        ("select 1 from t natural join (select 1 as v)", true),
        ("select 1 from t join (select 1 as v) using (v)", true),
        ("select max(columns('^v')) from t", true),
    ])
    func onlyTheColumnsThatAreUsedAreHandedOver(query: String, usesValue: Bool) throws {
        let records = try EditedFile("k,v\na,1\n").table
        let parsed = try ParsedQuery(query, in: DuckDB(), progress: WorkProgress())
        let used = try QueriedTable(
            SQLTable(name: "t", ref: nil), holding: records, hasNulls: false, warnings: [],
            in: parsed)
        #expect(used.columns(asTable: 0).contains { $0.name == "v" } == usesValue)
        #expect(try rows(query, over: "k,v\na,1\nb,2\nc,three\nd,4\ne,5\nf,6\n").count > 0)
    }

    @Test func namesStayText() throws {
        let text = "\"a\"\"';\n.shell false\",A,a,\n1,2,3,4\n"
        let source = try TableSource.opening(text) { $0.hasHeader = true }
        let table = try SQLQuery("from \"x'\"\" y\"", over: [source.sqlTable(named: "x'\"\ny")])
            .run(in: DuckDB(), progress: WorkProgress()).table
        #expect(table.columns.map(\.name) == ["a\"';\n.shell false", "A", "a 2", "Column 4"])
    }

    @Test(arguments: [
        ("copy t to 'x.csv'", "only read"), ("install httpfs", "only read"),
        ("select 1; select 2", "one query"), (".help", "syntax"),
        ("with d as (delete from t returning *) from d", "only read"),
        ("from read_text('data.csv')", "cannot use read_text"),
        ("from 'data.csv'", "no table “data.csv”"), ("from enable_profiling()", "cannot use"),
        ("select getenv('HOME')", "disabled"),
        ("from u", "no table “u”; there are t"), ("-- nothing", "empty"),
    ])
    func aQueryOnlyReadsItsTables(query: String, cause: String) {
        #expect(failure { _ = try answer(query) }.contains(cause))
    }

    @Test func anErrorHasItsPlace() {
        #expect { try answer("select 'é', nope from t") } throws: {
            ($0 as? SQLError)?.place == 13..<17
        }
    }

    @Test func aMissingOrStarvedOrDeadDuckDBIsNamed() {
        var missing = DuckDB.Installation.standard
        var small = DuckDB.Installation.standard
        var dying = DuckDB.Installation.standard
        missing.program = FileLocation("/nowhere")
        small.megabytes = 32
        dying.program = FileLocation("/bin/false")
        #expect(
            failure { _ = try answer("select 1", installation: missing) }.contains(
                "pip install duckdb-cli"))
        #expect(
            failure {
                _ = try answer("from range(20000000) order by random()", installation: small)
            }.contains("32 MB"))
        #expect(
            failure { _ = try answer("select 1", installation: dying) }.contains("stopped before"))
    }

    private func computed(_ expression: String) throws -> [String] {
        let file = try EditedFile(Self.shop)
        try file.perform {
            try $0.command(ComputeColumn(named: "new", as: expression))
        }
        return try file.table.cells().map { $0[5] }
    }

    @Test func aComputedColumnFollowsTheTablesSpelling() throws {
        #expect(try computed("sum * 2 -- twice") == ["2400,20", "0,40", "6,00"])
        #expect(try computed("count(*) over (partition by zip)") == ["2", "2", "1"])
        #expect(try computed("note || '.'") == ["a.", "", "x;\"y\"\n.quit."])
    }

    @Test(arguments: [
        ("sum(sum)", "OVER"), ("unnest([1, 2])", "one value"), ("1), (2", "one expression"),
        ("nope", "nope"),
    ])
    func whatIsNotOneValueForEachRowIsRefused(expression: String, cause: String) {
        #expect(failure { _ = try computed(expression) }.contains(cause))
    }

    @Test(arguments: [
        ["sum > 1"], ["day = 2024-02"], ["day >= 2025"], ["note != a"], ["note = "],
        ["paid = yes", "zip = 00420"], ["note contains X;"], ["sum = 0,2"],
    ])
    func aViewAsSQLGivesTheSameRows(conditions: [String]) throws {
        let table = try TableSource.opening(Self.shop).table(with: Edits())
        var request = PlanRequest()
        request.conditions = conditions
        var query = try request.query(among: table.columns)
        query.sort = [SortColumn(2, isDescending: true)]
        query.columns = [0, 4]
        query.search = Search(TextPattern("00"))
        let shown = try EditedTable(table.result(of: query).rows(at: nil, from: table)).cells().map
        { [$0[0], $0[4]] }
        #expect(
            try rows(shownSQL(of: table, for: query)) == shown
                && !shown.isEmpty)
    }

    @Test func aPivotAsSQLGivesTheSameTotals() throws {
        let table = try TableSource.opening(Self.shop).table(with: Edits())
        let pivot = Pivot(
            keys: [GroupColumn(0)], across: GroupColumn(1, period: .year),
            totals: [Total(.sum, of: 2)])
        let result = try table.pivot(pivot, totalsAcross: true)
        #expect(
            try rows(shownSQL(of: table, totalledAs: result))
                == EditedTable(result).cells())
    }
}
