import RowanPlans
import RowanTables
import TestSupport
import Testing

@testable import Documents
@testable import RowanSteps

struct ReshapingTests {
    @Test func unpivotingSkipsEmptyCellsAndTakesFurtherSteps() throws {
        var run = try StepRun("town;2023;2024\nAlby;1,5;2\nBorne; ;4\n")
        try run.take(Unpivot(keeping: [0], names: "year", values: "n"))
        #expect(run.table.columns.map(\.typeText) == ["text", "integer:point", "decimal:comma"])
        try run.take(DeleteRows(), in: Scope(Query(filter: Filter(2, .compares(.equal, "2")))))
        #expect(try run.lines == ["town|year|n", "Alby|2023|1,5", "Borne|2024|4"])
    }

    @Test func splittingIntoRowsKeepsEveryRow() throws {
        var run = try StepRun("id,tags\n1,\"a, b,,c \"\n2,\n3,d\n")
        try run.take(SplitRows(1, by: .separator(text: ",")))
        #expect(try run.lines == ["id|tags", "1|a", "1|b", "1|c", "2|", "3|d"])
    }

    @Test func transposingTwiceGivesTheTableBack() throws {
        var run = try StepRun("item,Jan,Feb\ntea,1,2\nrice,3,\n")
        try run.take(Transpose())
        #expect(try run.lines == ["item|tea|rice", "Jan|1|3", "Feb|2|"])
        try run.take(Transpose())
        #expect(try run.lines == ["item|Jan|Feb", "tea|1|2", "rice|3|"])
    }

    @Test(arguments: [
        (Cut.places(after: [2, -1]), "AÉ|12|x"),
        (.pattern(text: "(?<=\\D)(?=\\d)|(?<=\\d)(?=\\D)"), "AÉ|12|x"),
        (.pattern(text: "\\d+"), "AÉ|x"),
    ])
    func aColumnIsSplitByPlaceOrPattern(cut: Cut, pieces: String) throws {
        var run = try StepRun("n,code\n1,AÉ12x\n")
        try run.take(SplitColumn(1, by: cut))
        #expect(try run.lines[1] == "1|AÉ12x|" + pieces)
    }

    @Test func spacesAreSqueezedAndEmptyRowsRemoved() throws {
        var run = try StepRun("a,b\n x \u{A0} y\tz ,1\n, \nq,2\n")
        try run.take(SqueezeSpaces(in: [0]))
        try run.take(RemoveEmptyRows())
        #expect(try run.lines == ["a|b", "x y z|1", "q|2"])
    }

    @Test func theFirstRuleThatARowMeetsCounts() throws {
        var run = try StepRun("payee,sum\nCORNER SHOP,400\nRent,500\nfee,1\n")
        let proposal = try run.take(
            Categorize(
                "kind",
                by: [
                    .init(when: Filter(0, .contains("shop")), gives: "Food"),
                    .init(when: Filter(1, .compares(.greater, "100")), gives: "Home"),
                ]))
        #expect(
            try run.lines == ["payee|sum|kind", "CORNER SHOP|400|Food", "Rent|500|Home", "fee|1|"])
        #expect(proposal.findings.map(\.message) == ["1 row meets no rule: “fee”"])
    }

    @Test(arguments: 0..<12) func aJoinOnTwoKeysIsAsANaiveOneHasIt(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        func rows(_ count: Int, _ mark: String) -> [[String]] {
            (0..<count).map {
                [
                    random.pick(["a", "b", "c", "d", ""]), random.pick(["1", "2", "3", "4", ""]),
                    "\(mark)\($0)",
                ]
            }
        }
        let ours = rows(seed == 0 ? 9000 : 30, "o")
        let theirs = rows(25, "t")
        let kind = JoinTables.Kind.allCases[seed % 4]
        func matches(_ one: [String], _ other: [String]) -> Bool {
            one[..<2] == other[..<2] && one[..<2] != ["", ""]
        }
        var expected = ours.flatMap { own -> [[String]] in
            let found = theirs.filter { matches(own, $0) }.map { own + [$0[2]] }
            return kind == .unmatched
                ? (found.isEmpty ? [own] : [])
                : found.isEmpty && kind != .matched ? [own + [""]] : found
        }
        if kind == .all {
            expected += theirs.filter { other in !ours.contains { matches($0, other) } }.map {
                [$0[0], $0[1], "", $0[2]]
            }
        }
        let texts = [ours, theirs].map {
            "k,n,v\n" + $0.map { $0.joined(separator: ",") + "\n" }.joined()
        }
        var run = try StepRun(texts[0])
        try run.take(
            JoinTables(
                with: EditedFile(texts[1]).table.ref,
                on: [KeyPair(0, equals: "k"), KeyPair(1, equals: "n")], keep: kind))
        #expect(try run.table.cells() == expected)
        #expect(
            run.table.columns.map(\.name) == ["k", "n", "v"] + (kind == .unmatched ? [] : ["v (2)"])
        )
    }

    @Test func anAppendCanMapAColumn() throws {
        var run = try StepRun("k,amount\nx,1\n")
        try run.take(
            AppendRows(
                of: [EditedFile("k,revenue\ny,2\n").table.ref],
                aliases: [ColumnAlias("amount", other: "revenue")]))
        #expect(try run.lines == ["k|amount", "x|1", "y|2"])
    }

    @Test func jsonTakesNewColumnsButNotOverAnObject() throws {
        let file = try EditedFile(#"[{"k": "a-b", "at": {"x": 1}}]"#, named: "a.json")
        try file.apply(SplitColumn(0, at: "-"))
        try file.apply(ComputeColumn(named: "n", as: "1 + 1"))
        try file.save()
        #expect(file.text == #"[{"k": "a-b", "at": {"x": 1}, "k 1": "a", "k 2": "b", "n": 2}]"#)
        var run = StepRun(of: file.source)
        #expect(failure { try run.take(AddColumn(named: "at", at: 0)) } == "The name “at” is taken")
    }

    @Test func aDatabaseTakesNewColumns() throws {
        let folder = try TemporaryFolder()
        let database = try TestDatabase(
            in: folder,
            "CREATE TABLE t (id INTEGER PRIMARY KEY, n); INSERT INTO t VALUES (1, 2), (2, NULL)")
        let file = try EditedFile(in: folder, path: database.path)
        try file.apply(ComputeColumn(named: "half", as: "n / 4"))
        try file.apply(Categorize("zip", by: [.init(gives: "01234")]))
        try file.save()
        #expect(
            try database.rows("SELECT typeof(half) || ' ' || ifnull(half, '') || ' ' || zip FROM t")
                == ["real 0.5 01234", "null  01234"])
        file.history.undo()
        try file.set(1, 2, "7")
        try file.save()
        #expect(
            try database.rows(
                "SELECT count(*) || ' ' || (SELECT half FROM t WHERE id = 2) FROM pragma_table_info('t')"
            ) == ["3 7.0"])
    }
}
