import Foundation
import TestSupport
import Testing

struct QuestionTests {
    private static let sales =
        "shop,day,v\na,2024-12-29,1\na,2024-12-30,2.5\na,2025-02-01,4\nb,2024-12-31,10\nb,2025-04-01,-2.5\nc,2025-04-02,5\n"

    private let folder: TemporaryFolder

    init() throws { folder = try TemporaryFolder() }

    private func lines(_ command: String, _ text: String, _ arguments: [String]) throws -> String {
        let run = try rowan([command, folder.write(text)] + arguments)
        try #require(run.status == 0, "\(run.errors)")
        return run.output.split(whereSeparator: \.isNewline).joined(separator: " ")
    }

    @Test(arguments: [
        (["--where", "t starts al"], "1 4"), (["--where", "t ends AA"], "3"),
        (["--where", "t lacks n"], "1 3 5"),
        (["--where", "t starts Al", "--or", "n > 10", "--where", "n > 0"], "1 2"),
        (["--where", "n = 0", "--or", "n = 1", "--or", "n = 2"], "1 3 4"),
    ])
    func filters(arguments: [String], ids: String) throws {
        #expect(
            try lines(
                "export", "id,t,n\n1,Alby,1\n2,Borne,50\n3,aaa,2\n4, Alton,0\n5,,\n",
                arguments + ["--columns", "id"]) == "id " + ids)
    }

    @Test func todayMovesWithTheCalendar() throws {
        let days = [-40, -30, -10, 5].map {
            Date.now.addingTimeInterval(86_400 * Double($0)).formatted(
                Date.ISO8601FormatStyle(timeZone: .current).year().month().day())
        }
        #expect(
            try lines(
                "export", "day\n" + days.map { $0 + "\n" }.joined(),
                ["--where", "day >= today-32", "--where", "day <= today"])
                == "day \(days[1]) \(days[2])")
    }

    @Test(arguments: [
        ("--by day:week --total count", "day,count 2024-W52,1 2025-W01,2 2025-W05,1 2025-W14,2"),
        (
            "--by day:quarter --total sum:v --show share",
            "day,share(sum(v)) 2024-Q4,0.675 2025-Q1,0.2 2025-Q2,0.125"
        ),
        ("--by v:2.5 --total count", "v,count -2.5,1 0.0,1 2.5,2 5.0,1 10.0,1"),
        ("--by v:10 --total count", "v,count -10,1 0,4 10,1"),
        (
            "--by day:month --total sum:v --show change --total sum:v --show running",
            "day,change(sum(v)),running(sum(v)) 2024-12,,13.5 2025-02,-9.5,17.5 2025-04,-1.5,20.0"
        ),
        (
            "--by shop --by day:year --total sum:v --show running",
            "shop,day,running(sum(v)) a,2024,3.5 a,2025,7.5 b,2024,10 b,2025,7.5 c,2025,5"
        ),
        ("--by day:year --by shop --total sum:v --top 1", "day,shop,sum(v) 2024,b,10 2025,c,5"),
        ("--by day:year --total count --show share --top 1", "day,share(count) 2024,0.5"),
        (
            "--by shop --across day:year --total count --total max:v",
            "shop,2024 count,2024 max(v),2025 count,2025 max(v) a,2,2.5,1,4 b,1,10,1,-2.5 c,,,1,5"
        ),
    ])
    func pivots(arguments: String, result: String) throws {
        #expect(
            try lines("pivot", Self.sales, arguments.split(separator: " ").map(String.init))
                == result)
    }

    @Test func thereIsNoChangeFromOrToWhatIsUnknown() throws {
        let text = "m,v\n2024-01-01,10\n2024-02-01,\n2024-03-01,5\n2024-04-01,25\n,7\n"
        #expect(
            try lines("pivot", text, ["--by", "m:month", "--total", "sum:v", "--show", "change"])
                == "m,change(sum(v)) 2024-01, 2024-02, 2024-03, 2024-04,20 ,")
    }

    @Test func bandsOfADecimalCommaArePlain() throws {
        #expect(
            try lines(
                "pivot", "k;v\na;10,25\nb;-0,25\nc;2,75\n", ["--by", "v:0,5", "--total", "count"])
                == "v,count -0.5,1 2.5,1 10.0,1")
    }

    @Test(arguments: ["day = 2025-W01", "day = 2025-Q2"])
    func aPeriodOfAPivotFindsItsRows(condition: String) throws {
        #expect(try lines("export", Self.sales, ["--where", condition, "--count"]) == "2")
    }

    @Test(arguments: [
        ["--or", "v > 1"], ["--show", "share"], ["--total", "count", "--show", "half"],
        ["--top", "0"],
    ])
    func wrongUsage(arguments: [String]) throws {
        #expect(
            try rowan(["pivot", folder.write(Self.sales)] + arguments + ["--total", "count"]).status
                == 2)
    }

    @Test func aProfileHasARowForEachColumn() throws {
        #expect(
            try lines("profile", "n,t\n3,b\n,a\n10,b\nten,\n4,c\n3.0,a\n", [])
                == "column,type,filled,empty,misfit,distinct,min,max n,decimal,5,1,1,4,3,10 t,text,5,1,0,3,a,c"
        )
    }

    @Test(arguments: [
        (#"=first & " " & last"#, "Ann Lee|Bo "), (#"IF(qty>2;"many";"few")"#, "few|many"),
        ("[qty] × 2", "4|6"), ("qty & 1", "0|1"),
        (#"=IF(qty>2,"first","last")"#, "last|first"), (#"=IF(last="",1,0)"#, "0|1"),
        (#"=IF(AND(qty>1,qty<3),qty,"")&"x""#, "2x|x"), ("qty*1,5", "3.0|4.5"),
        ("=SUM(qty;0,5)*10%", "0.250|0.350"), ("=MOD(-qty,2)", "0|1"),
    ])
    func aSpreadsheetsFormulaIsUnderstood(formula: String, values: String) throws {
        let run = try rowan(
            "edit", folder.write("first,last,qty\nAnn,Lee,2\nBo,,3\n"), "--compute", "x=" + formula,
            "--drop", "first,last,qty", "-o", "-")
        #expect(
            run.output.split(whereSeparator: \.isNewline).dropFirst().map {
                $0.replacing("\"", with: "")
            }.joined(separator: "|") == values, "\(run.errors)")
    }

    @Test func aFormulaKeepsDecimalCommasAndLeavesADivisionByZeroEmpty() throws {
        let run = try rowan(
            "edit", folder.write("a;b\n1,50;0\n3,25;2\n"), "--compute", #"t=a & " kg""#,
            "--compute", "q==a/b", "-o", "-")
        #expect(run.output == "a;b;t;q\n1,50;0;1,50 kg;\n3,25;2;3,25 kg;1,625\n", "\(run.errors)")
    }

    @Test func aStepTakesAlternatives() throws {
        let run = try rowan(
            "edit", folder.write("k,n\na,1\nb,2\nc,3\nd,4\ne,5\n"), "--delete-where", "k = a",
            "--or", "n = 2",
            "--put", "k=x", "--only", "n = 3", "--or", "n = 5", "-o", "-")
        #expect(run.output == "k,n\nx,3\nd,4\nx,5\n", "\(run.errors)")
    }

    @Test func longIntegersAreUniqueByAllTheirDigits() throws {
        let long = String(repeating: "7", count: 45)
        let run = try rowan(
            "check", folder.write("n\n\(long)1\n\(long)2\n0\(long)1\n"),
            folder.write(
                #"{"fields":[{"name":"n","type":"integer","constraints":{"unique":true}}]}"#,
                to: "s.json"))
        #expect(run.output == "row,column,rule,value\r\n3,n,unique,0\(long)1\r\n")
    }

    @Test(arguments: [
        ("2023-12-05 2024-01-09 2024-03-01", "d:month", "from 2024-01 to 2024-03"),
        ("2023-12-29 2024-01-02 2024-01-16", "d:week", "from 2024-W01 to 2024-W03"),
        ("Jan Feb Apr", "d", "from Feb to Apr"),
        ("2023-12-05 2024-01-09 2024-04-01", "d:quarter", ""),
    ])
    func aChangeThatPassesOverAPeriodIsTold(days: String, key: String, gap: String) throws {
        let folder = try TemporaryFolder()
        let file = try folder.write(
            "d,n\n" + days.split(separator: " ").map { "\($0),2\n" }.joined())
        let errors = try rowan("pivot", file, "--by", key, "--total", "sum:n", "--show", "change")
            .errors
        #expect(
            gap.isEmpty
                ? errors.isEmpty
                : errors.contains("1 change passes over a period with no rows: " + gap), "\(errors)"
        )
    }

    @Test func changesAcrossAddUpWhereAValueHasNoRowsForAWhile() throws {
        let folder = try TemporaryFolder()
        let file = try folder.write(
            "d,g,v\n2025-01-01,a,1\n2025-01-01,b,10\n2025-02-01,a,2\n2025-03-01,a,4\n2025-03-01,b,30\n"
        )
        let change = ["--total", "sum:v", "--show", "change"]
        let across = try rowan(["pivot", file, "--by", "d:month", "--across", "g"] + change)
        #expect(across.output.hasSuffix("\r\n2025-01,,\r\n2025-02,1,-10\r\n2025-03,2,30\r\n"))
        let below = try rowan(["pivot", file, "--by", "g", "--by", "d:month"] + change)
        #expect(below.errors.contains("from 2025-01 to 2025-03 (b)"))
    }

    @Test func runningTotalsAcrossGoOnThroughPeriodsWithNoRows() throws {
        let folder = try TemporaryFolder()
        let file = try folder.write(
            "y,m,g,v\nx,1,a,1\nx,2,b,10\nx,3,b,5\nx,4,a,2\nx,5,b,1\ny,1,b,7\ny,2,a,3\n")
        let run = try rowan(
            "pivot", file, "--by", "y", "--by", "m", "--across", "g", "--total", "sum:v", "--show",
            "running")
        #expect(
            run.output.split(separator: "\r\n").dropFirst() == [
                "x,1,1,", "x,2,1,10", "x,3,1,15", "x,4,3,15", "x,5,3,16", "y,1,,7", "y,2,3,7",
            ])
    }

    @Test func underAKeyAcrossAPeriodOfOnlyEmptyAmountsChangesLikeOneWithNoRows() throws {
        let folder = try TemporaryFolder()
        let file = try folder.write("m,g,v\n1,a,1\n1,b,10\n2,a,2\n2,b,\n3,a,4\n3,b,30\n")
        let run = try rowan(
            "pivot", file, "--by", "m", "--across", "g", "--total", "sum:v", "--show", "change")
        #expect(run.output.hasSuffix("\r\n1,,\r\n2,1,-10\r\n3,2,30\r\n"))
    }

    @Test func monthsByNameChangeByTheCalendarAndATieAtTheCutIsTold() throws {
        let folder = try TemporaryFolder()
        let file = try folder.write("month,n\nApr,9\nJan,1\nFeb,4\nMar,4\n")
        #expect(
            try rowan("pivot", file, "--by", "month", "--total", "sum:n", "--show", "change").output
                == "month,change(sum(n))\r\nJan,\r\nFeb,3\r\nMar,0\r\nApr,5\r\n")
        #expect(
            try rowan("pivot", file, "--by", "month", "--total", "sum:n", "--top", "2").errors
                .contains("tie"))
        #expect(
            try rowan("pivot", file, "--by", "month", "--total", "sum:n", "--top", "3").errors == ""
        )
    }

    @Test func aSpreadsheetsFormulaComparesTextsInAnyCase() throws {
        let folder = try TemporaryFolder()
        let file = try folder.write("city,n\nLondon,1\nLeeds,2\n")
        #expect(
            try rowan("edit", file, "--compute", #"x==IF(city="london",1,0)"#, "-o", "-").output
                == "city,n,x\nLondon,1,1\nLeeds,2,0\n")
        #expect(
            try rowan("edit", file, "--compute", "x==E2*2", "-o", "-").errors.contains(
                "not the addresses"))
    }

    @Test func aJoinTellsOfARowThatIsThereTwice() throws {
        let folder = try TemporaryFolder()
        let rows = (1...12).map { "\($0).50,x\n" }.joined()
        let bank = try folder.write("sum,payee\n" + rows + "3.50,x\n", to: "bank.csv")
        let ledger = try folder.write("sum,note\n" + rows, to: "ledger.csv")
        let run = try rowan(
            "edit", bank, "--join", ledger, "--on", "sum=sum", "--keep", "unmatched", "-o", "-")
        #expect(run.errors.contains("1 row has the same match as an earlier one"))
    }
}
