import RowanExecution
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanSQL
@testable import RowanSupport
@testable import RowanTables

/// Cells keep their meaning where a query puts them beside constants, texts and columns of other types.
struct SQLMixedCellTests {
    private static let tables = [
        "odd":
            "k,paid,t,p,amt,day\na,yes,09:00,10%,\"1,200\",13/01/2024 09:00\nb,no,10:00,50%,$5,14/01/2024 10:00\nc,partly,closed,n/a,TBC,TBC\nd,yes,09:00,20%,7,15/01/2024 00:00\ne,no,11:00,30%,8,16/01/2024 12:00\n",
        "jan": "k,amt\na,9\nb,100\nc,25\n",
        "feb": "k,sum\nd,\ne,NA\n",
        "mar": "k,amt\n",
        "apr": "k,amt\nf,5\ng,soon\nh,later\n",
        "refs": "r,ok,day\n\"1,001\",yes,13/01/2024\n1.5,no,14/01/2024\n2.25,no,15/01/2024\n",
        "notes": "r,ok,day\n\"1,001\",yes,13/01/2024\n1.5,perhaps,soon\nunknown,never,later\n",
        "codes": "code,name\n007,Bond\n9,Nine\n100,Ton\n",
        "ids": "id,code\n7,9\n3,100\n",
        "wells": "well\n1001\n1002\n1003\n12000\n12E3\n",
        "bills": "inv,q1,q2\n1001,1,5\n1002,2,6\n1003,0,7\n1004,4,8\nC1005,3,n/a\n",
        "zoned":
            "t,n\n2024-03-01T23:30:00-05:00,1\n2024-03-02T04:30:00Z,2\n2024-03-02T13:30:00+09:00,3\n2024-03-31T23:59:00-07:00,4\n",
        "padded": " id ,b\n1,2\n",
    ]

    /// Rows are parted by semicolons, and cells by bars.
    private func text(of query: String) throws -> String {
        let tables = try Self.tables.filter { query.contains($0.key) }.map {
            try TableSource.opening($1) { $0.hasHeader = true }.sqlTable(named: $0)
        }
        let answer = try SQLQuery(query, over: tables).run(in: DuckDB(), progress: WorkProgress())
        return try EditedTable(answer.table).cells().map { $0.joined(separator: "|") }.joined(
            separator: ";")
    }

    @Test(arguments: [
        ("paid in ('yes', 'partly')", "a;c;d"),
        ("paid not in ('yes', 'partly')", "b;e"),
        ("paid <> 'yes'", "b;c;e"),
        ("not paid = true", "b;c;e"),
        ("t in ('09:00', 'closed')", "a;c;d"),
        ("day in ('13/01/2024 09:00', 'TBC', '2024-01-15')", "a;c;d"),
        ("day <> date '2024-01-15'", "a;b;c;e"),
        ("p = .1", "a"),
        ("'10%' = p", "a"),
        ("p <> .5", "a;c;d;e"),
        ("p > '25%'", "b;e"),
        ("amt = '1,200'", "a"),
        ("amt not in (7, null)", ""),
        ("(paid, p) in (('yes', '10%'), ('partly', 'n/a'), (false, .5))", "a;b;c"),
        ("amt not in (select id from ids)", "a;b;c;e"),
    ])
    func aConstantIsReadByItsColumnsType(condition: String, keys: String) throws {
        #expect(try text(of: "select k from odd where \(condition) order by k") == keys)
    }

    @Test(arguments: [
        ("select max(amt), count(amt) from (from jan union all from feb)", "100|4"),
        ("select max(amt) from (from mar union all from jan)", "100"),
        ("select max(x) from (select sum(amt) x from jan union all select sum from feb)", "134"),
        ("select max(amt), count(amt) from (from jan union all by name from apr)", "100|6"),
        ("select amt from jan union select amt from apr order by 1 desc", "100;25;9;5;soon;later"),
        ("select amt from jan except select amt from apr where amt < 'm' order by 1", "9;25;100"),
        ("select r from refs except select r from notes", "2.25"),
        ("select r from refs intersect select r from notes order by 1", "1.5;1,001"),
        ("select b.r from refs a join notes b on a.r = b.r order by 1", "1,001;1.5"),
        ("select count(*) from refs join notes using (r)", "2"),
        ("select b.ok from refs a join notes b on a.ok = b.ok", "yes"),
        ("select a.day, b.day from refs a join notes b on a.day = b.day", "2024-01-13|13/01/2024"),
        ("select count(*) from refs natural join notes", "1"),
        ("select count(*) from refs where r in (select r from notes)", "2"),
        (
            "select max(ids.code), max(code), max(codes.code) from ids join codes using (code)",
            "100|100|9"
        ),
    ])
    func textMeetsOtherTypes(query: String, result: String) throws {
        #expect(try text(of: query) == result)
    }

    @Test(arguments: [
        ("select name from codes join (select max(id) m from ids) on code = m", ""),
        ("select name from codes c join ids on c.code = id + 0", ""),
        ("select name from codes join (values (7), (9)) v(x) on code = x", "Nine"),
        ("select name from codes where code = 7 or code in (select 7 union select 100)", "Ton"),
        ("select name from codes c join ids on c.code::int = id", "Bond"),
        ("select count(*) from ids where id = '007'", "0"),
        ("select well from wells where well = 12000", "12000"),
        ("select well from wells where well = '12E3'", "12E3"),
    ])
    func aCodeIsNoNumber(query: String, result: String) throws {
        #expect(try text(of: query) == result)
    }

    @Test(arguments: [
        ("select l::date from (select max(t) l from zoned)", "2024-03-31"),
        (
            "select max(t) l, hour(l) from zoned having l < '2024-04-01'",
            "2024-03-31 23:59:00-07:00|23"
        ),
        (
            "with c as (select t + interval 1 day u, n from zoned) select u::date from c where n = 1",
            "2024-03-02"
        ),
        ("select (t - interval 1 hour)::time from zoned where n = 4", "22:59:00"),
        ("select count(distinct t) from zoned", "2"),
        ("select count(*) from zoned group by t order by t", "3;1"),
        ("select count(*) from (select t from zoned except select t from zoned where n = 2)", "1"),
        ("select (select max(day(t) + range) from range(1)) from zoned order by n", "1;2;2;31"),
    ])
    func aTimeKeepsItsOffsetAndIsOneInstant(query: String, result: String) throws {
        #expect(try text(of: query) == result)
    }

    @Test(arguments: [
        ("select inv, value from (unpivot bills on q1) where value = 3", "C1005|3"),
        (
            "select value from (unpivot bills on columns('q.')) where inv = 'C1005' order by name",
            "3;n/a"
        ),
        ("select sum(value) from (unpivot bills on q1, q2)", "36"),
        ("pivot bills on q1 in (3) using first(q2) group by inv order by 2 limit 1", "C1005|n/a"),
        ("pivot (select inv, q1 from bills) on inv in (1001, 'C1005') using sum(q1)", "1|3"),
        ("select coalesce(inv, 0) from bills where q1 = 3", "C1005"),
        ("select sum(q1 + coalesce(q2, 0)) from bills", "36"),
        ("select sum(q1 + case when q2 is null then 0 else q2 end) from bills", "36"),
        ("select coalesce(q2, 0) + 1 from bills where q1 = 3 group by coalesce(q2, 0)", "1"),
        (
            "select format('No. {}', inv), printf('%s!', inv) from bills where q1 = 3",
            "No. C1005|C1005!"
        ),
        ("select format('{:05d}', inv) from bills where q1 = 1", "01001"),
        (
            "select array_to_string(list(inv order by q1), ' ') from bills where q1 > 2",
            "C1005 1004"
        ),
        ("select string_agg(distinct inv, ' ' order by inv) from bills where q1 > 2", "1004 C1005"),
        (
            "select case when q1 > 0 then inv else 0 end from bills where q2 is distinct from 5",
            "1002;0;1004;C1005"
        ),
        ("select max(x) from (select if(q1 > 0, q2, 8.5) x from bills)", "8.5"),
        ("select nullif(inv, 1001), nullif(q2, 'n/a') from bills where q1 in (1, 3)", "|5;C1005|"),
        ("select coalesce(inv, 0) || '!' from bills where q1 = 3", "C1005!"),
        ("select to_json(bills) from bills where q1 = 3", #"{"inv":"C1005","q1":3,"q2":"n/a"}"#),
        ("select null_percentage from (summarize bills) limit 1", "0.00"),
        ("select column_type from (describe bills) limit 1", "BIGINT"),
        ("select * like 'q%' from bills where q1 = 3", "3|n/a"),
        ("select max(inv) from (select first(columns(*)) from bills group by q1)", "1004"),
        (
            "select grouping(inv), inv from bills group by cube (inv) order by 2 offset 4",
            "0|C1005;1|"
        ),
        ("select inv + 1, v.inv * 2 from bills join (select 1001 inv) v using (inv)", "1002|2002"),
        (
            "select q1, lower(bills.inv) from bills join (values ('C1005')) v(inv) using (inv)",
            "3|c1005"
        ),
        ("select max(columns(*)) from bills", "1004|4|8"),
        ("select sum(q2) q2, first(inv) f from bills having q2 > 3 and f = 1001", "26|1001"),
        ("select lag(amt, 1, 0.5) over (order by k) from jan", "0.5;9.0;100.0"),
        ("select lead(q2, 1, 0.5) over (order by inv) from bills offset 3", "n/a;0.5"),
        (#"select * exclude (" id ") from padded"#, "2"),
        (#"select * replace (5 as " id ") from padded"#, "5|2"),
    ])
    func noConstructLosesACell(query: String, result: String) throws {
        #expect(try text(of: query) == result)
    }

    @Test(arguments: [
        ("from codes join (select max(id) code from ids) using (code)", "“code” is text"),
        ("from codes join range(9) on code = range", "“code” is text"),
        ("select m::date from (select median(t) m from zoned)", "from “t” has no offset"),
        ("select coalesce(columns(*), 0) from bills", "cells of “inv”"),
    ])
    func whatCannotBeExactIsRefused(query: String, words: String) {
        #expect(failure { _ = try text(of: query) }.contains(words))
    }
}
