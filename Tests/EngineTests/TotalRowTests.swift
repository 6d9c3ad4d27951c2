import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanPlans
@testable import RowanSteps
@testable import RowanSupport

struct TotalRowTests {
    /// Rows are parted by slashes.
    private func file(_ rows: String) throws -> EditedFile {
        try EditedFile(rows.replacing("/", with: "\n") + "\n")
    }

    private func sheet(_ rows: [[String]]) throws -> EditedFile {
        try EditedFile(
            bytes: TestWorkbook(sheets: [TestWorkbook.rows(rows)]).bytes(), named: "data.xlsx")
    }

    private func labels(in file: EditedFile) throws -> String {
        try file.source.recordCells().map { $0[0] }.joined(separator: " ")
    }

    @Test(arguments: [
        ("k,v/a,10/b,20/Total,30", "a b"),
        ("k,v/Total,60/a,10/b,20/c,30", "a b c"),
        ("k,v/All areas,450/North total,350/a,300/b,50/South total,100/c,60/d,40", "a b c d"),
        ("k,s,v/N,a,10/N,b,20/N Total,,30/S,c,5/S Total,,5/Grand Total,,35", "N N S"),
        ("k,s,v/W,a,4/N,a,10/N,b,20/N Total,,30", "W N N"),
        ("k,v/a,10.00/b,50.00/Subtotal,60.00/Tax,12.00/Discount,-2.00/Total,70.00", "a b"),
        (
            "k,v/a,500/b,100/Total income,600/c,200/Tax,50/Total costs,250/Net profit,350",
            "a b c Tax"
        ),
        ("k,v/a,10/b,20/c,33/Average,21", "a b c"),
        ("k,v/a,10/b,20/c,33//Total,63/Max,33/Count,3", "a b c"),
        ("k;v/a;1.200,50/b;99,50/Summe;1.300,00", "a b"),
        ("k,v/а,10/б,25/ИТОГО,35", "а б"),
        (
            "d,t,v,b/Opening balance,,,9/2024-03-01,a,1,10/2024-03-02,b,2,12/Closing balance,,,12",
            "2024-03-01 2024-03-02"
        ),
        ("k,v,p/a,120,38.7%/b,95,30.6%/c,95,30.6%/Total,310,100.0%", "a b c"),
        (
            "d,t,v/,Opening balance,9/2024-03-01,a,1/2024-03-02,b,2/,Closing balance,12",
            "2024-03-01 2024-03-02"
        ),
        ("k,v/a,10/b,20/Carried forward,30/k,v/Brought forward,30/c,40/Total,70", "a b c"),
        ("k,v/East,300/a,100/b,200/West,120/c,50/d,70/Grand Total,420", "a b c d"),
        ("k,s,v/a,x,8/b,x,7/Week 1,,15/c,x,8/d,x,6/Week 2,,14/Total,,29", "a b c d"),
        ("k,v/a,1/b,2/c,3//Summary,/Total,6/Count,3/Checked by,Ann", "a b c"),
        (
            "d,t,v/2024-03-01,Opening balance,9/2024-03-02,a,1/2024-03-03,b,2",
            "2024-03-01 2024-03-02 2024-03-03"
        ),
        ("k,v,w/a,0,0/b,0,0/Colgate Total,0,0/c,3,1", "a b Colgate Total c"),
        ("k,v/Best,12/Good,30/Average,21/Poor,8", "Best Good Average Poor"),
        ("k,v/a,10/b,20/c,30", "a b c"),
        ("k,v/a,10/Total,10/b,7", "a Total b"),
        ("id,k,v/1,a,10/2,b,25/3,Total,30/4,c,20", "1 2 3 4"),
        ("k,v/a,10/Total,40/b,15/c,25", "a Total b c"),
        ("k,v/a,10/b,20//Tax,5/Shipping,7", "a b Tax Shipping"),
    ])
    func aTotalNeedsALabelAndArithmeticThatAgrees(rows: String, records: String) throws {
        let file = try file(rows)
        #expect(try labels(in: file) == records)
        #expect(!file.source.status.warnings.contains { $0.kind == .doubtfulLayout })
    }

    @Test(arguments: [
        ("k,v/a,10/b,25/c,20/Total,40", "a b c Total", "counted as a record"),
        ("k,v/a,10/b,25/,35", "a b ", "counted as a record"),
        ("k,v/a,12.5/b,7.5/Total Fitness,20/c,500", "a b Total Fitness c", "counted as a record"),
        (
            "k,v/a,100/b,50/Subtotal,140/c,10/d,20/Subtotal,35", "a b c d",
            "2 rows are left out as totals"
        ),
        ("k,s,v/N,a,10/N,b,25/Total,,30", "N N", "left out as a total"),
        ("k,v/a,33.3/b,33.3/c,33.3/Total,100.0", "a b c", "left out as a total"),
        ("k,v,w/a,10,1.5/b,25,2.5/,35,4.0", "a b", "left out as a total"),
    ])
    func mixedEvidenceIsSaid(rows: String, records: String, words: String) throws {
        let file = try file(rows)
        #expect(try labels(in: file) == records)
        #expect(file.source.status.warnings.sentences.contains(words))
    }

    @Test func aSumOfTheRowsBesideItIsATotalWhateverItsResult() throws {
        let file = try sheet([
            ["k", "v", "running"], ["a", "1", "=SUM(B$2:B2)→1"], ["b", "2", "=SUM(B$2:B3)→3"],
            ["x", "=SUM(B2:B3)→9"],
            ["c", "4"], ["d", "=B5*2→8"], ["y", "=SUBTOTAL(9,B5:B6)→12"], ["z", "=B4+B7→21"],
        ])
        #expect(try labels(in: file) == "a b c d")
    }

    @Test func plusSignsBetweenTheRowsAboveMakeATotal() throws {
        #expect(
            try labels(
                in: sheet([["k", "v"], ["a", "10"], ["b", "20"], ["Owed", "=B2+B3→30"]])) == "a b")
        #expect(
            try labels(
                in: sheet([
                    ["k", "v"], ["a", "10"], ["b", "20"], ["Kit", "=B2+B3→30"], ["c", "7"],
                ])) == "a b Kit c")
    }

    @Test func aTablesOwnTotalsRowIsOne() throws {
        var book = TestWorkbook(sheets: [
            TestWorkbook.rows([["k", "v"], ["a", "1"], ["b", "2"], ["Largest", "2"]])
        ])
        book.addTable(#"<table name="T" ref="A1:B4" totalsRowCount="1"/>"#)
        #expect(try labels(in: EditedFile(bytes: book.bytes(), named: "data.xlsx")) == "a b")
    }

    @Test func keptTotalsAreRecordsAndEditsStillApply() throws {
        let file = try file("k,v/a,10/b,20/Total,30")
        try file.set(0, 0, "x")
        try file.source.chooseToKeepTotals(true)
        #expect(file.table.recordCount == 3)
        #expect(try file.table.cells()[0] == ["x", "10"])
    }

    @Test func queriesAndCleaningLeaveThemOutAndAPlainQueryKeepsThem() throws {
        let file = try file("k,v/b,20/,/ ,10/k,v/Total,30")
        var sorted = Query()
        sorted.sort = [SortColumn(1)]
        var runner = QueryCache()
        #expect(file.table.columns[1].type == .integer)
        #expect(try file.table.result(of: Query()).count == 5)
        #expect(try file.table.matches(of: Query()).count == 2)
        #expect(try file.table.result(of: sorted).count == 2)
        #expect(try runner.run(sorted, on: file.table, progress: WorkProgress()).count == 2)
        try file.apply(FillBlanks(in: [0]))
        try file.apply(ChangeCase(in: [0], to: .upper))
        try file.perform { try $0.proposal(SortRows(), in: Scope(sorted)).command }
        try file.perform { try $0.command(ComputeColumn(named: "w", as: "v * 2")) }
        try file.save()
        #expect(file.text == "k,v,w\nB,10,20\n,,\nB,20,40\nk,v,w\nTotal,30,\n")
    }

    @Test func anEmptyRowBecomesARecordWhenItIsFilled() throws {
        let file = try file("k,v/a,1/,/b,2")
        #expect(file.table.recordCount == 2)
        try file.set(1, 0, "new")
        #expect(file.table.recordCount == 3)
    }

    @Test func anEditThatMakesATypedTotalUntrueIsNoticedAndCanBeMended() throws {
        let file = try file(
            "k,s,v/N,a,$10.50/N,b,$20.00/N Total,,$30.50/S,c,$5.00/S,d,$1.00/S Total,,$6.00/Total,,$36.50"
        )
        func untrue() throws -> UntrueTotals? {
            try UntrueTotals(in: file.table, progress: WorkProgress())
        }
        try file.set(0, 1, "x")
        #expect(try untrue() == nil)
        try file.perform { try $0.insertingRow(at: 2) }
        try file.set(2, 2, "$4.00")
        #expect(try untrue()?.finding.count == 2)
        file.history.perform(try #require(try untrue()).correction)
        #expect(
            try file.table.cells().filter { $0[0].contains("Total") }.map { $0[2] } == [
                "$34.50", "$6.00", "$40.50",
            ])
        #expect(try untrue() == nil)
    }

    @Test func aLargeFileHasItsSubtotalsAndItsRepeatedHeadersFoundThroughout() throws {
        var text = "k,s,v\n"
        for group in 0..<30 {
            text +=
                (1...1000).map { "g\(group),c\($0),\($0)\n" }.joined() + "g\(group) Total,,500500\n"
            if group == 14 { text += "\u{FEFF}k,s,v\n,,\n" }
        }
        let found = try EditedFile(text).table.nonRecords
        #expect(found[.total].numberCount == 30)
        #expect(found[.repeatedHeader] == RangeSet(15_015..<15_016))
        #expect(found[.empty] == RangeSet(15_016..<15_017))
    }

    @Test func theReportIsOneShortLine() throws {
        let warnings = try file("Sales/2024 to date/In euros/k,v/a,10/b,20/Total,30").source.status
            .warnings
        #expect(warnings.sentences == "3 title rows and 1 total row are not records.")
        #expect(warnings.first?.message.hasSuffix("“Sales”, “Total 30”") == true)
    }
}
