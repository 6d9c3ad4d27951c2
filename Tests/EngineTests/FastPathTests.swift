import Documents
import RowanEdits
import RowanPlans
import RowanSupport
import RowanTables
import TestSupport
import Testing

@testable import RowanExecution
@testable import WorkbookFormat

/// The cache, the executors and the quick readers give what a plain scan does, with edits or without.
struct FastPathTests {
    private func rows(_ count: Int) -> String {
        var random = SeededRandom(seed: 27)
        return "id,town,amount,day\n"
            + (0..<count).map {
                "\($0),\(random.pick(["Oslo", "Bergen", "Zürich", "Zu\u{308}rich", "", " "])),\($0 % 97 == 50 ? "n/a" : "\(random.number(0...40)).5"),2024-0\(random.number(1...3))-1\(random.number(0...9))\n"
            }.joined()
    }

    @Test func aPivotOfCachedColumnsIsThatOfAScan() throws {
        let file = try EditedFile(rows(9000))
        for id in file.table.columnIDs {
            _ = try Planner(file.table).valueCounts(of: id, shownBy: Query())
        }
        try file.set(4500, 2, "1000")
        try file.set(10, 1, "Tromsø")
        let totals = [
            Total.count, Total(.sum, of: 2), Total(.mean, of: 2), Total(.median, of: 2),
            Total(.max, of: 2), Total(.distinct, of: 1),
        ]
        let pivot = Pivot(keys: [GroupColumn(3, period: .month), GroupColumn(1)], totals: totals)
        for query in [Query(), Query(filter: Filter(2, .compares(.greater, "20")))] {
            #expect(
                try BoundPivot(pivot, in: file.table).isMostlyCached(
                    in: file.table, narrowedBy: query))
            let cached = try Planner(file.table).pivot(pivot, shownBy: query)
            let scanned = try Planner(EditedTable(file.table.stored, edits: file.table.edits))
                .pivot(pivot, shownBy: query)
            #expect(try cached.lines() == scanned.lines())
            #expect(cached.findings.map(\.message) == scanned.findings.map(\.message))
        }
    }

    @Test func distinctTextsAreCountedInEveryUnion() throws {
        let words = (0..<60_000).map { "\($0 % 3),word \($0 * $0 % 20_011)" }
        let file = try EditedFile("group,word\n" + words.joined(separator: "\n") + "\n")
        let table = try Planner(file.table).pivot(
            Pivot(keys: [GroupColumn(0)], totals: [Total(.distinct, of: 1)]))
        let expected = (0..<3).map { group in
            ["\(group)", "\(Set(words.filter { $0.hasPrefix("\(group)") }).count)"]
        }
        #expect(try Array(table.lines().dropFirst()) == expected)
        let outline = try PivotOutline(of: table, shown: Arrangement(table), depth: 0)
        #expect(
            outline.figure(of: PivotOutline.root, place: 1)
                == "\(Set(words.map { $0.dropFirst() }).count)")
    }

    @Test(arguments: ["n % 3", "['a', 'é', 'e' || chr(769), '', NULL][1 + n % 5]"])
    func duckDBCountsDistinctValuesAsTheEngineDoes(key: String) throws {
        let file = try EditedFile(
            bytes: parquet(
                of:
                    "SELECT \(key) AS k, ['é', 'e' || chr(769), ' ', NULL, ' x', 'x', n % 7][1 + n % 7]::VARCHAR AS v, n % 11 AS m FROM range(500) t(n)"
                    .replacing("n % 7][", with: "(n % 13)::VARCHAR][")),
            named: "t.parquet")
        let pivot = Pivot(
            keys: [GroupColumn(0)], totals: [Total(.distinct, of: 1), Total(.distinct, of: 2)])
        var planner = Planner(file.table)
        planner.wantsOnlyText = true
        #expect(
            try planner.pivot(pivot).lines()
                == Planner(TableCopy(of: file.table)).pivot(pivot).lines())
    }

    @Test(arguments: [
        "n * n % 101", "(n * n % 101 / 8)::DECIMAL(9, 3)", "n * n % 101 / 7",
        "if(n = 9, 'nan'::DOUBLE, n / 3)", "if(n % 9 < 2, NULL, -n)",
    ])
    func duckDBFindsTheMediansOfTheEngine(value: String) throws {
        let file = try EditedFile(
            bytes: parquet(
                of:
                    "SELECT n % 9 AS k, ['é', 'e' || chr(769)][1 + n % 2] AS t, \(value) AS v FROM range(500) t(n)"
            ), named: "t.parquet")
        var planner = Planner(file.table)
        planner.wantsOnlyText = true
        for keys in [[], [GroupColumn(0)], [GroupColumn(1)]] {
            let pivot = Pivot(keys: keys, totals: [Total(.median, of: 2), Total(.median, of: 0)])
            let (pushed, scanned) = try (
                planner.pivot(pivot), Planner(TableCopy(of: file.table)).pivot(pivot)
            )
            #expect(try pushed.lines() == scanned.lines())
            #expect(pushed.findings.map(\.message) == scanned.findings.map(\.message))
        }
    }

    @Test(arguments: [
        ("(n * n % 1009 - 500) / 100", true), ("n % 9 / 8", true),
        ("if(n % 9 < 2, NULL, (n + 100) / 1e6)", true), ("n / 1e6", false),
        ("999999999 - n / 1e6::DOUBLE", true),
        ("n / 7", false), ("if(n = 9, 'nan'::DOUBLE, n)", false), ("if(n = 9, 1e17, n)", false),
        ("if(n % 2 = 0, '-0.0', '0.0')", false),
    ])
    func duckDBTotalsDoublesAsTheEngineDoes(value: String, isPushedDown: Bool) throws {
        let file = try EditedFile(
            bytes: parquet(of: "SELECT n % 9 AS k, (\(value))::DOUBLE AS v FROM range(500) t(n)"),
            named: "t.parquet")
        let pivot = Pivot(
            keys: [GroupColumn(0)], totals: [.sum, .mean, .min, .max].map { Total($0, of: 1) })
        let request = TotalsRequest(pivot, among: Query(), limit: 100, columns: file.table.columns)
        #expect(try (file.table.executor?.totals(for: request) != nil) == isPushedDown)
        let (pushed, scanned) = try (
            Planner(file.table).pivot(pivot), Planner(TableCopy(of: file.table)).pivot(pivot)
        )
        #expect(try pushed.lines() == scanned.lines())
        #expect(pushed.findings.map(\.message) == scanned.findings.map(\.message))
    }

    @Test(arguments: ["csv", "jsonl", "parquet"]) func aSearchSeesEditsAmongManyUntouchedRows(
        ending: String
    ) throws {
        let towns = (0..<12_000).map { $0 % 100 == 0 ? "Oslo" : "Bergen" }
        let bytes =
            switch ending {
            case "csv":
                Array(("id,town\n" + towns.enumerated().map { "\($0),\($1)\n" }.joined()).utf8)
            case "jsonl":
                Array(
                    towns.enumerated().map { "{\"id\":\($0),\"town\":\"\($1)\"}\n" }.joined().utf8)
            default:
                try parquet(
                    of:
                        "SELECT n AS id, if(n % 100 = 0, 'Oslo', 'Bergen') AS town FROM range(12000) t(n)"
                )
            }
        let file = try EditedFile(bytes: bytes, named: "t." + ending)
        try file.set(5000, 1, "Bodø")
        try file.set(7001, 1, "oslo")
        var edits = file.table.edits
        edits.apply([.removeRows(RangeSet(100..<150))])
        let table = file.table.withEdits(edits)
        let query = Query(search: Search(TextPattern("osl")))
        let expected = try table.lines().dropFirst().enumerated().filter {
            $1[1].lowercased() == "oslo"
        }.map(\.offset)
        #expect(
            Array(
                try Matches(
                    for: query, among: .range(0..<table.rowCount), in: table,
                    progress: WorkProgress()
                ).rows) == expected)
        let isQuick =
            try table.pushedMatches(of: query) != nil
            || table.capability((any RawTextSearching).self) != nil
        #expect(isQuick)
    }

    @Test(arguments: [
        (#"<c t="inlineStr"><is><t>Zürich</t></is></c>"#, "Zürich"),
        (#"<c t="inlineStr"><is><t>a &amp; b</t></is></c>"#, "a & b"),
        (#"<c t='inlineStr'><is><t>a &gt; b</t></is></c>"#, "a > b"),
        (#"<c t="inlineStr"><is><t>a\#r\#nb</t></is></c>"#, "a\nb"),
        (#"<!-- </row><row><c><v>9</v></c></row> --><c ><v>5</v></c>"#, "5"),
        (
            #"<c t="inlineStr"><is><t><![CDATA[</row><row><c/></row>]]></t></is></c>"#,
            "</row><row><c/></row>"
        ),
    ])
    func anyRowMayStandAmongPlainOnes(cell: String, text: String) throws {
        let cells = (0..<4000).map { $0 % 7 == 6 ? (cell, text) : ("<c><v>\($0)</v></c>", "\($0)") }
        let book = TestWorkbook(sheets: [cells.map { "<row><c><v>1</v></c>\($0.0)</row>" }.joined()]
        )
        let file = try EditedFile(bytes: book.bytes(), named: "data.xlsx") { $0.hasHeader = false }
        #expect(try file.column(1) == cells.map(\.1))
    }

    @Test(arguments: [
        "<c><v>1</c></v>", "<c><v>1</v>", "<c r=A9><v>1</v></c>", "<c><v>\u{1}</v></c>",
    ])
    func aMistakeAmongPlainRowsIsStillOne(cell: String) throws {
        let plain = String(repeating: "<row><c><v>1</v></c></row>", count: 5)
        let book = TestWorkbook(sheets: [plain + "<row>\(cell)</row>" + plain])
        #expect(
            failure { _ = try EditedFile(bytes: book.bytes(), named: "data.xlsx") }.contains(
                "damaged"))
    }

    @Test func theIndexOfFormulasFindsWhatALookAtEachDoes() {
        var random = SeededRandom(seed: 27)
        func range(limit: Int) -> Range<Int> {
            (0..<random.number(1...limit / 3)).shifted(by: random.number(0...limit))
        }
        let bound = Formula.Bound(value: 0, isFixed: false)
        let readings = (0..<300).map {
            ReaderIndex.Reading(
                node: $0, span: .init(first: bound, last: bound), sheets: range(limit: 3),
                columns: range(limit: 20), rows: range(limit: 90))
        }
        var index = ReaderIndex(readings)
        var dropped = Set<Int>()
        var steps = 0
        for _ in 0..<200 {
            let rows = range(limit: 90)
            let column = random.number(0...25)
            let sheet = random.number(0...3)
            let expected = readings.filter {
                $0.rows.overlaps(rows) && $0.columns.contains(column) && $0.sheets.contains(sheet)
            }
            var found = Set<Int>()
            index.visitReadings(of: rows, column: column, sheet: sheet, steps: &steps) {
                found.insert($0.node)
                return !$0.node.isMultiple(of: 5)
            }
            #expect(found.subtracting(dropped) == Set(expected.map(\.node)).subtracting(dropped))
            dropped.formUnion(found.filter { $0.isMultiple(of: 5) })
        }
    }
}
