import RowanSteps
import TestSupport
import Testing

@testable import Documents
@testable import RowanExecution
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

struct QueryTests {
    private func file(_ values: [String], type: String? = nil) throws -> EditedFile {
        let text = "id;v\n" + values.map { "x;\($0)\n" }.joined()
        return try EditedFile(bytes: Array(text.utf8)) { options in
            options.hasHeader = true
            options.delimiter = UInt8(ascii: ";")
            options.types = [type.flatMap { TypeChoice(column: "v", text: $0) }].compactMap { $0 }
        }
    }

    private func answer(
        _ values: [String], type: String? = nil, _ word: (inout PlanRequest) -> Void
    ) throws -> [String] {
        var request = PlanRequest()
        word(&request)
        let table = try file(values, type: type).table
        let shown = try table.result(of: request.query(among: table.columns))
        return shown.query.group != nil
            ? (0..<shown.sectionCount).compactMap(shown.title)
            : (0..<shown.count).map { values[shown.record(at: $0).number] }
    }

    @Test(arguments: [
        ["apple", "bin 9", "bin 10", "Éclair", "zinc", ""],
        ["-2", "9.5", "10", "n/a"],
        ["9007199254740992", "9007199254740993", "123456789012345678901234567890"],
        ["-1.200,50", "3,5", "1.000,25"],
        ["27/03/2024", "04/05/2024"],
    ])
    func valuesAreSortedAndGroupedByTheirType(sorted: [String]) throws {
        #expect(try answer(sorted.reversed()) { $0.sort = ["v"] } == sorted)
        #expect(try answer(sorted.reversed()) { $0.group = "v" } == sorted)
    }

    @Test(arguments: [
        ["£(1,200.00)", "£(3.00)", "£4.00", "£25.00"], ["30,00-", "4,00-", "5,00+", "1.000,00+"],
        ["90.00 Dr", "5.00 Dr", "7.00 Cr", "1,100.00 Cr"],
        ["KES 9.00", "KES 80.00", "KES 1,000.00"],
        ["9 zł", "80 zł", "100 zł"], ["-Infinity", "-2", "0.5", "1e9", "Infinity"],
        ["−3,5", "−0,5", "2,25", "10,0"],
        ["2 kg", "10 kg", "100.5 kg"], ["٩", "٨٠", "١٠٠"], ["  9", " 80", "100"],
        ["-7", "2", "10", ".."],
        ["12:05 am", "9:00 am", "12:30 pm", "1:15 pm"], ["9:05", "10:00", "23:59:30"],
        ["2024-03-01 12:00 JST", "2024-03-01 09:00 CET", "2024-03-01 04:00 EST"],
        ["3. März 2023", "1. Oktober 2023", "2. Januar 2024"],
        ["5 dic 2023", "9 ene 2024", "1 ago 2024"],
        ["7 декабря 2023", "1 февраля 2024", "3 мая 2024"], ["Dec 2022", "Feb 2023", "Aug 2023"],
        ["Sun Dec 31 23:00:00 UTC 2023", "Thu Feb  1 01:00:00 UTC 2024"],
    ])
    func amountsAndTimesAsPeopleWriteThemAreSortedByValue(sorted: [String]) throws {
        #expect(try answer(sorted.reversed()) { $0.sort = ["v"] } == sorted)
    }

    @Test func aYearOfTwoDigitsCanComeFirst() throws {
        #expect(
            try answer(["24/01/02", "23/02/03"], type: "date:ymd") { $0.sort = ["v"] } == [
                "23/02/03", "24/01/02",
            ])
    }

    @Test func paddingAndTheSpellingOfAnAccentMakeNoDifference() throws {
        let values = ["Zoe\u{308} ", " Zoë", "Zoe"]
        #expect(try answer(values) { $0.conditions = ["v = Zoë"] }.count == 2)
        #expect(try answer(values) { $0.search = "zoe\u{308}" }.count == 2)
    }

    @Test(arguments: [
        (["4", "9", "12", "3", "5", "ca. 7"], "1 cell is not a number: “ca. 7”", ColumnType.text),
        (
            ["10", "9", "big", "small"],
            "2 cells look like a number but were compared as text, such as “", .decimal
        ),
        (
            ["4 Mar 2024", "soon", "later"],
            "1 cell looks like a date but was compared as text: “4 Mar 2024”", .date
        ),
    ])
    func whatAQueryCannotCompareIsCounted(values: [String], words: String, offered: ColumnType)
        throws
    {
        let table = try file(values).table
        var sorting = Query()
        sorting.sort = [SortColumn(1, isDescending: false)]
        let caveats =
            try [sorting, Query(filter: Filter(1, .compares(.atLeast, "5")))].flatMap {
                try table.result(of: $0).findings
            }
            + ColumnSummary(
                of: Planner(table).valueCounts(of: 1, shownBy: Query()),
                column: 1, in: table,
                progress: WorkProgress()
            ).findings
        #expect(
            caveats.count == 3
                && caveats.allSatisfy { $0.message.contains(words) && $0.suggestedType == offered },
            "\(caveats)")
    }

    @Test func timesAreGroupedByDayMonthOrYear() throws {
        let times = [
            "2024-03-05 10:00", "2023-03-04 23:00", "2024-03-05 11:00", "2024-01-01 00:00",
        ]
        #expect(try answer(times) { $0.group = "v" } == ["2023-03-04", "2024-01-01", "2024-03-05"])
        #expect(try answer(times) { $0.group = "v:month" } == ["2023-03", "2024-01", "2024-03"])
        #expect(try answer(times) { $0.group = "v:year" } == ["2023", "2024"])
        #expect(try answer(times) { $0.conditions = ["v <= 2024-01-01"] } == [times[1], times[3]])
    }

    @Test func aComparisonTakesPlainNumbersWhateverTheSpelling() throws {
        for condition in ["v > 3.5", "v>3,5", "#2 >= 1000"] {
            #expect(
                try answer(["3,50", "1.000,25", ""], type: "decimal:comma") {
                    $0.conditions = [condition]
                } == ["1.000,25"])
        }
        #expect(
            try answer(["1.500", "2,5"], type: "decimal:comma") { $0.conditions = ["v = 1.500"] }
                == ["1.500"])
        #expect(
            failure { _ = try answer(["1", "2"]) { $0.conditions = ["v < soon"] } }.contains(
                "“soon” is not a number"))
    }

    @Test func searchLooksAtCellsAndNotAtSyntax() throws {
        #expect(try answer(["\"a\"", "\"b\"\"\"", "c"]) { $0.search = "\"" } == ["\"b\"\"\""])
        #expect(try answer(["y", "\"x;y\""]) { $0.search = "x;y" } == ["\"x;y\""])
        #expect(
            try answer(["İstanbul", "ISPARTA", "Kars"]) { $0.search = "is" } == [
                "İstanbul", "ISPARTA",
            ])
    }

    @Test func aBadOrRunawayPatternEndsWithAMessage() throws {
        #expect(
            failure { _ = try answer(["a"]) { $0.conditions = ["v matches ("] } }.contains(
                "parenthesis"))
        let long = String(repeating: "a", count: 60) + "!b"
        #expect(
            failure { _ = try answer([long]) { $0.conditions = ["v matches ^(a|aa)+b$"] } }
                .contains("too long"))
        let many = (0..<100_000).map { String(repeating: "a", count: 19) + "!\($0)" }
        #expect(
            failure { _ = try answer(many) { $0.conditions = ["v matches ^(a+)+$"] } }.contains(
                "too long"))
    }

    @Test func replacingIsOneStepAndTakesGroups() throws {
        let file = try file(["Ada King", "Bo", "Cy Lee"])
        let search = Search(TextPattern(#"(\w+) (\w+)"#, isRegex: true))
        try file.perform {
            try $0.command(ReplaceText(search, with: "$2, $1"), on: file.records(0..<3))
        }
        #expect(try file.table.cells().map { $0[1] } == ["King, Ada", "Bo", "Lee, Cy"])
        _ = file.history.undo()
        #expect(!file.history.hasUnsavedChanges)
    }

    @Test func sumsAreExact() throws {
        let table = try file(["0.1", "0.2", "90071992547409930.05", "-1"]).table
        let summary = try ColumnSummary(
            of: Planner(table).valueCounts(of: 1, shownBy: Query()),
            column: 1, in: table, progress: WorkProgress())
        #expect(
            [summary.sum, summary.mean] == [
                "90,071,992,547,409,929.35", "22,517,998,136,852,482.3375",
            ])
    }

    @Test func aKeptRecordStaysThoughItNoLongerMatches() throws {
        var query = Query()
        var runner = QueryCache()
        query.search = Search(TextPattern("b"))
        let shown = try runner.run(
            query, on: file(["a", "b", "c"]).table, keeping: RangeSet(2..<3),
            progress: WorkProgress())
        #expect((0..<shown.count).map(shown.record).map(\.number) == [1, 2])
        #expect(shown.matchCount == 1)
    }

    @Test func workCanBeCancelled() throws {
        var query = Query()
        let progress = WorkProgress()
        query.group = GroupColumn(0)
        progress.cancel()
        #expect(throws: DataError.cancelled) {
            try Planner(file(["a"]).table, progress: progress).result(of: query)
        }
    }

    @Test(arguments: [
        ("CAFÉ", #"caf\u00e9"#), ("a/b", #"a\/b"#), ("x\ny", #"x\ny"#), ("RARE", "rare"),
    ])
    func aRareWordIsFoundInJSONHoweverItIsWritten(text: String, written: String) throws {
        let filler = String(repeating: "{\"v\":\"nothing to see in this line\"}\n", count: 1500)
        let table = try EditedFile(
            filler + "{\"v\":\"\(written)\"}\n" + filler, named: "data.jsonl"
        ).table
        let shown = try table.result(of: Query(search: Search(TextPattern(text))))
        #expect((0..<shown.count).map(shown.record) == [RecordID(row: 1500)])
    }
}
