import Foundation
import RowanExecution
import RowanFiles
import RowanPlans
import RowanSupport
import RowanTables
import TestSupport
import Testing

@testable import Documents
@testable import RowanSteps

struct RecipeTests {
    private let folder: TemporaryFolder
    private let file: FileLocation

    init() throws {
        folder = try TemporaryFolder()
        file = FileLocation(folder.path + "/r.rowan")
    }

    private func start(_ text: String) throws -> StepRun {
        let source = try TableSource.opening(path: folder.write(text, to: "jan.csv"))
        try source.waitUntilCounted()
        return StepRun(of: source)
    }

    /// Saves a run's recipe, reads it again, and runs it on its own source or on another text.
    private func replay(_ run: StepRun, on text: String? = nil) throws -> RecipeRun {
        try folder.write(
            Recipe(of: run, progress: WorkProgress()).encoded(for: file), to: file.name)
        return try RecipeRun(
            Recipe(readFrom: file),
            on: text.map { FileLocation(try folder.write($0, to: "feb.csv")) },
            progress: WorkProgress())
    }

    @Test func aCorrectionFollowsItsKey() throws {
        var run = try start("name,id,city\nann,1,Leds\nbob,2,York\ncy,3,Hul\n")
        try run.take(
            EditRows([
                .set(row: 1, column: 2, text: "Leeds"), .set(row: 3, column: 2, text: "Hull"),
            ]))
        let result = try replay(run, on: "city,id,name\nBath,4,di\nLeds,1,anne\n")
        #expect(try result.run.lines == ["city|id|name", "Bath|4|di", "Leeds|1|anne"])
        #expect(result.run.notes[0].countText == "1 row; last time 2 rows")
        #expect(
            result.run.notes[0].findings.map(\.message) == [
                "1 correction is passed over, since its row is gone: Set city “Hull” in the row with id “3”"
            ])
        #expect(try replay(run, on: "name,id,city\nann,1,Leeds\n").failure == nil)
        let conflict = try replay(run, on: "name,id,city\nann,1,Rome\n").failure
        #expect(
            conflict.map { "\($0.error)" }
                == "The row with id “1” has city “Rome”, but was corrected by hand when it had city “Leds”"
        )
    }

    @Test func withoutAKeyTheWholeRowIsOneInAnySpelling() throws {
        var run = try start("day;payee;sum\n14.01.2024;Shop;1,50\n14.01.2024;Shop;2,50\n")
        try run.take(EditRows([.set(row: 2, column: 1, text: "Bakery")]))
        try run.take(
            Categorize("sum", by: [.init(gives: "9,5")]),
            in: Scope(Query(filter: Filter(2, .compares(.less, "2,0")))))
        let result = try replay(
            run,
            on: "day,payee,sum\n2024-01-14,Shop,2.5\n2024-02-14,Shop,2.5\n2024-02-15,Shop,1.75\n")
        #expect(
            try result.run.lines.dropFirst() == [
                "2024-01-14|Bakery|2.5", "2024-02-14|Shop|2.5", "2024-02-15|Shop|9.5",
            ])
    }

    @Test func aRowThatWasAddedByHandDoesNotTurnUpInAnotherMonth() throws {
        var run = try start("id,n\n1,5\n")
        try run.take(EditRows([.insert(row: 2), .set(row: 2, column: 0, text: "7")]))
        #expect(try replay(run, on: "id,n\n8,5\n").run.lines == ["id|n", "8|5"])
    }

    @Test func theOrderOfDayAndMonthAndTheDecimalMarkAreRemembered() throws {
        var run = try start("day,sum\n01/25/2024,\"1,5\"\n")
        try run.take(RewriteValues(in: [0, 1]))
        #expect(
            try replay(run, on: "day,sum\n02/03/2024,\"1,250\"\n").run.lines == [
                "day|sum", "2024-02-03|1.250",
            ])
    }

    @Test func allStepsAreCheckedBeforeAnyRunsAndARenameIsKept() throws {
        var run = try start("id,name,city\n1, ann, x\n")
        try run.take(TrimSpaces(in: [2]))
        try run.take(ComputeColumn(named: "big", as: "upper(name)"))
        let result = try replay(run, on: "id,city,client\n2, y,bob\n")
        #expect(
            result.run.notes.map(\.state) == [
                .waiting, .failed("The source has no column “name”. It may now be “client”"),
            ])
        var recipe = result.recipe
        recipe.reading.aliases = [ColumnAlias("name", other: "client")]
        let mended = try RecipeRun(recipe, progress: WorkProgress())
        #expect(
            try replay(mended.run, on: "id,city,client\n3,z,cy\n").run.lines == [
                "id|city|name|big", "3|z|cy|CY",
            ])
    }

    @Test func aRecipeAsksBeforeItLeavesItsFolder() throws {
        let outside = try TemporaryFolder()
        let secret = try outside.write("k\n1\n", to: "secret.csv")
        try folder.write("k\n1\n", to: "m/a.csv")
        try FileManager.default.createSymbolicLink(
            atPath: folder.path + "/link.csv", withDestinationPath: secret)
        func asked(_ path: String, allowed: [FileLocation] = []) throws -> [String] {
            try folder.write(
                #"{"recipe": 1, "source": {"file": {"path": "\#(path)"}}, "steps": []}"#,
                to: file.name)
            return try Recipe(readFrom: file).placesToAskAbout(
                for: file, includesSource: true, allowed: allowed
            ).map(\.name)
        }
        #expect(try asked("m") == [])
        #expect(try asked(secret) == ["secret.csv"])
        #expect(try asked(secret, allowed: [FileLocation(outside.path)]) == [])
        #expect(
            try asked("m/../../\(FileLocation(outside.path).name)/secret.csv") == ["secret.csv"])
        #expect(try asked("link.csv") == ["link.csv"])
        #expect(try asked("postgresql://me:hush@127.0.0.1/db") == ["db"])
        #expect(
            try !String(decoding: Recipe(readFrom: file).encoded(for: file), as: UTF8.self)
                .contains("hush"))
        try FileManager.default.createSymbolicLink(
            atPath: folder.path + "/m/b.csv", withDestinationPath: secret)
        #expect(try asked("m") == ["secret.csv"])
    }

    @Test(arguments: [
        (#"{"recipe": 2}"#, "later version"), ("id,name", "not valid JSON"),
        (#"{"recipe": 1, "steps": []}"#, "“source” is missing"),
    ])
    func whatIsNoRecipeIsRefusedPlainly(text: String, reason: String) throws {
        try folder.write(text, to: file.name)
        #expect(failure { _ = try Recipe(readFrom: file) }.contains(reason))
    }

    @Test(arguments: 0..<60) func aRecipeOfRandomStepsGivesTheSameTableOnItsOwnSource(seed: Int)
        throws
    {
        var random = SeededRandom(seed: seed)
        let words = [" ann lee", "Bo  Chan", "bo chan", "Boston", "Bostn", "", "x-y"]
        let rows = (1...12).map {
            "\(seed.isMultiple(of: 2) ? $0 : $0 / 5),\(random.pick(words)),\(random.number(1...3)).5,3/\(random.number(13...14))/2024\n"
        }
        var run = try start("id,name,sum,day\n" + rows.joined())
        let other = TableRef(
            FileLocation(try folder.write("id;city\n1;Oslo\n2;Rome\n", to: "other.csv")),
            formats: .builtIn)
        for number in 0..<10 where run.table.rowCount > 2 {
            let table = run.table
            let column = random.pick(table.columnIDs)
            let row = random.number(0...table.rowCount - 2)
            let picked = Scope(
                records: table.order.numbers(at: RangeSet(row..<row + 2)), columns: [column])
            var sorted = Query()
            sorted.sort = [SortColumn(column, isDescending: true)]
            let some = Scope(
                Query(filter: Filter(column, .contains(random.pick(["o", "1", "3"])))))
            let keys = [KeyPair(table.columnIDs[0], equals: "id")]
            let (step, scope): (any Step, Scope) = random.pick([
                (TrimSpaces(in: [column]), Scope()), (SqueezeSpaces(in: [column]), some),
                (ChangeCase(in: [column], to: .upper), picked),
                (FillBlanks(in: [column]), Scope(sorted)), (RewriteValues(in: [column]), Scope()),
                (MergeValues(in: column, nil), Scope()),
                (RemoveDuplicates(by: [column], matching: Matching(.loose)), Scope()),
                (RenameColumn(column, to: "c\(number)"), Scope()),
                (ReplaceText(Search(TextPattern("o"), column: column), with: "0"), Scope()),
                (SplitColumn(column, at: " "), Scope()),
                (JoinColumns([table.columnIDs[0], column], with: "-"), Scope()),
                (LookUp(in: other, on: keys, taking: ["city"]), Scope()),
                (AppendRows(of: [other]), Scope()), (SortRows(), Scope(sorted)),
                (InsertRow(at: row), Scope()), (SetCells(to: Field("x")), picked),
                (CopyDown(), picked), (ClearCells(), picked),
                (Paste([["p", "q"], ["r", "s"], ["t", "u"]]), picked), (DuplicateRows(), picked),
                (MoveRows(to: 0), picked), (DeleteRows(), picked), (DeleteRows(), some),
                (AddColumn(named: "n\(number)", at: 1), Scope()),
                (MoveColumn(column, to: 1), Scope()), (DeleteColumn(column), Scope()),
                (Categorize("kind", by: [.init(gives: "k")]), some),
                (RemoveEmptyRows(), Scope()), (Unpivot(keeping: [table.columnIDs[0]]), Scope()),
                (SplitRows(column, by: .separator(text: " ")), Scope()),
                (Transpose(), Scope()), (JoinTables(with: other, on: keys, keep: .all), Scope()),
            ])
            _ = try? run.take(step, in: scope)
        }
        #expect(run.notes.count > 0)
        let result = try replay(run)
        #expect(result.failure.map { "\($0.error)" } == nil)
        #expect(try result.run.lines == run.lines)
    }
}
