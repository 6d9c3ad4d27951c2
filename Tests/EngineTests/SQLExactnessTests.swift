import Foundation
import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanSQL
@testable import RowanSupport
@testable import RowanTables

/// A query rounds no number, and loses no cell.
struct SQLExactnessTests {
    private static let tables = [
        "d": "qty,price,rate\n2,9.5,0.125\n3,10.5,0.075\n1,,0.333\n",
        "sales":
            "invoice,amount,day\n1001,1.5,2024-01-01\n1002,n/a,2024-01-02\nC1005,1.50,2024-01-03\n1003,20,TBD\n999,3,2024-02-01\n1004,4,2024-02-02\n",
        "later": "invoice,amount,day\n2001,0.125,2024-03-01\n2002,1,2024-03-02\n",
        "renamed": "number,total,date\n3001,0.500,2024-04-01\n",
        "refunds": "invoice,why\nC1005,torn\n1001,late\n0999,lost\nX1,odd\n",
        "paid":
            "paid,n\n2024-02-29T23:30:00-05:00,1\n2024-03-01T00:15:00-04:00,2\n2024-03-01T10:00:00Z,3\n",
        "fine":
            "t,z\n2024-01-01T00:00:00.123456789,2024-01-01T00:00:01.123456789Z\n2024-01-01T00:00:00.123456001,2024-01-01T00:00:03.123456789Z\n",
        "padded": "id, amount \n1, 4.50\n2, 3.25\n",
    ]

    private func answer(_ query: String) throws -> SQLQuery.Answer {
        let tables = try Self.tables.filter { query.contains($0.key) }.map {
            try TableSource.opening($1).sqlTable(named: $0)
        }
        return try SQLQuery(query, over: tables).run(in: DuckDB(), progress: WorkProgress())
    }

    /// Rows are parted by semicolons, and cells by commas.
    private func text(of query: String) throws -> String {
        try EditedTable(answer(query).table).cells().map { $0.joined(separator: ",") }.joined(
            separator: ";")
    }

    @Test(arguments: [
        ("select case when qty > 1 then price * 0.85 else price end from d where qty = 2", "8.075"),
        ("select coalesce(price, rate) * qty from d where qty = 1", "0.333"),
        ("select sum(price) from d union all select sum(rate) from d", "20.000;0.533"),
        ("select if(qty = 2, price * qty * 0.85, price * qty) from d where qty = 2", "16.150"),
        ("select least(sum(price) over (), 9.25) from d limit 1", "9.25"),
        (
            "select price * qty, coalesce(price * qty, max(rate)) from d where qty = 1 group by price * qty",
            ",0.333"
        ),
        ("select sum(rate)::decimal(38, 1), [sum(price), 0.25] from d", "0.5,[20.00,0.25]"),
        ("select median(rate), median(qty) from d where qty < 3", "0.2290,1.5"),
        ("select median(price * 0 + rate * qty) from d", "0.2375"),
        ("select quantile_cont(price, 0.25) from d", "9.75"),
    ])
    func decimalsAreNotRounded(query: String, result: String) throws {
        #expect(try text(of: query) == result)
    }

    @Test(arguments: [
        ("select invoice from sales where day = '2024-01-03'", "C1005"),
        (
            "select * from sales where amount > 2 order by amount desc",
            "1003,20.00,TBD;1004,4.00,2024-02-02;999,3.00,2024-02-01"
        ),
        ("select amount a from sales order by a desc", "20.00;4.00;3.00;1.50;1.50;n/a"),
        ("select invoice from sales order by 1 limit 2", "999;1001"),
        ("select * from sales order by 2 desc limit 1", "1003,20.00,TBD"),
        ("select amount, invoice from sales order by all desc limit 1", "20.00,1003"),
        ("select count(amount), sum(amount) from (from sales union all from renamed)", "7,30.500"),
        ("select {'i': invoice} from sales where day = '2024-01-03'", #"{"i":"C1005"}"#),
        (
            "select amount, count(*) from sales group by amount order by 2 desc, 1 limit 2",
            "1.50,2;3.00,1"
        ),
        (
            "select count(amount), sum(amount), max(invoice), max(day) from sales",
            "6,30.00,1004,2024-02-02"
        ),
        ("select count(*) from sales where invoice <> 1001 and amount is not null", "5"),
        ("select amount from sales where invoice like 'C%' or invoice in ('C9', 999)", "1.50;3.00"),
        ("select invoice from sales where day = 'TBD' or amount = 1.5", "1001;C1005;1003"),
        ("select count(*) from sales where amount = 1.504", "0"),
        (
            "select s.invoice, why from sales s join refunds r on s.invoice = r.invoice order by why",
            "1001,late;C1005,torn"
        ),
        (
            "select invoice, why from sales join refunds using (invoice) order by why",
            "1001,late;C1005,torn"
        ),
        (
            "select why from refunds where invoice in (select invoice from sales) order by 1",
            "late;torn"
        ),
        ("select count(*) from later l join refunds r on l.invoice = trim(r.invoice)", "0"),
        ("select count(*) from sales a join sales b using (invoice)", "6"),
        ("with c(x) as (select amount from sales) select sum(x), count(x) from c", "30.00,6"),
        ("select sum(amount), count(invoice) from (from sales union all from later)", "31.125,8"),
        (
            "select invoice, amount from sales where amount > 4 union all select 'All', sum(amount) from sales",
            "1003,20.00;All,30.00"
        ),
        (
            "select amount from sales union select amount from later order by amount desc limit 2",
            "20.000;4.000"
        ),
        (
            "select strftime(day, '%m') as day, sum(amount) amount from sales group by 1 order by day, amount",
            "01,3.00;02,7.00;,20.00"
        ),
        (
            "select coalesce(a.invoice, b.invoice) from later a full join sales b on a.invoice = b.invoice where b.amount = 1.5 order by 1",
            "1001;C1005"
        ),
    ])
    func cellsThatDoNotFitAreKept(query: String, result: String) throws {
        #expect(try text(of: query) == result)
    }

    @Test func aRewrittenQueryKeepsItsNames() throws {
        let table = try answer("select invoice, amount * 2, amount + 1 more from sales").table
        #expect(table.columns.map(\.name) == ["invoice", "(amount * 2)", "more"])
    }

    @Test func onlyCalculatingLeavesCellsOut() throws {
        #expect(try answer("select * from sales").findings.isEmpty)
        #expect(
            try answer("select invoice, amount + 1 from sales").findings.map(\.example) == ["n/a"])
    }

    @Test(arguments: [
        ("select paid::date, hour(paid) from paid", "2024-02-29,23;2024-03-01,0;2024-03-01,10"),
        ("select n from paid where paid < '2024-03-01'", "1"),
        ("select n from paid where paid < '2024-03-01 04:20:00Z'", "2"),
        ("select paid from paid order by paid limit 1", "2024-03-01 00:15:00-04:00"),
        (
            "select max(paid) - min(paid), (min(paid + interval 1 day))::date from paid",
            "05:45:00,2024-03-02"
        ),
        (
            "select count(distinct t), max(z), max(z) - min(z) from fine",
            "2,2024-01-01 00:00:03.123456789+00,00:00:02"
        ),
    ])
    func timesKeepTheirDayAndTheirNanoseconds(query: String, result: String) throws {
        #expect(try text(of: query) == result)
    }

    @Test func spacesAroundANameDoNotMatter() throws {
        #expect(try text(of: #"select sum(amount), max(" amount ") from padded"#) == "7.75,4.50")
    }

    @Test func aWarningIsNoRow() throws {
        #expect(try text(of: "select count(*) from d group by qty > 0 limit 5 offset 1") == "")
    }

    @Test func linesInACellAreNoRows() throws {
        let note = (0..<300).map { "line\($0),text\($0)" }.joined(separator: "\\n")
        let lines = (0..<2200).map { #"{"k":"k\#($0)","note":"\#(note)"}"# + "\n" }.joined()
        let query = SQLQuery(
            "select count(k), count(distinct note) from t",
            over: [try TableSource.opening(lines, named: "t.jsonl").sqlTable(named: "t")])
        #expect(
            try EditedTable(query.run(in: DuckDB(), progress: WorkProgress()).table).cells() == [
                ["2200", "1"]
            ])
    }

    @Test(arguments: [
        ("a,b\n1,10\n2,20\n", "list_sum([*columns(*)])", ["11", "22"]),
        ("a,b\n1,10\n2,20\n", "greatest(*columns('.*')) - least(*columns('.*'))", ["9", "18"]),
        ("rowid,b\n7,10\n5,20\n", "rowid + b", ["17", "25"]),
        ("a,b\n2,10\n1,20\n", "sum(b) over (order by a)", ["30", "20"]),
    ])
    func aComputedColumnSeesOnlyTheTablesColumns(text: String, expression: String, values: [String])
        throws
    {
        let file = try EditedFile(text)
        try file.apply(ComputeColumn(named: "new", as: expression))
        #expect(try file.column(2) == values)
    }
}
