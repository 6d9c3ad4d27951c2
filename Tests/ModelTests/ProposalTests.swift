import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFiles
@testable import RowanModel
@testable import RowanPlans
@testable import RowanTables

@MainActor
struct ProposalTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    @Test func aPreviewChangesNothingAndApplyingItIsOneStep() async throws {
        let (tab, _) = try await desk.open(text: "a,b\n oak,x \nelm , y\n ash,z \n")
        tab.select(rows: 0...1, columns: 0...1)
        let model = tab.current.cleaning.propose(.trim, in: 0)
        try await wait { model.canApply }
        #expect(model.summary == "4 cells will change")
        #expect(model.examples.first == ChangeWording(place: "Row 1, a", old: "␣oak", new: "oak"))
        #expect(!tab.current.document.hasUnsavedChanges)
        try await tab.perform { _ in model.apply() }
        let review = ReviewModel(session: tab.current)
        try await wait { review.count == 4 }
        #expect(try tab.lines == ["oak x", "elm y", " ash z "])
        try await tab.perform { $0.editor.undo() }
        #expect(!tab.current.document.hasUnsavedChanges)
    }

    @Test func aLargeTableIsPreviewedByTheRowsInView() async throws {
        let (tab, _) = try await desk.open(
            text: "n,name\n" + (0..<30_000).map { "\($0),oak \($0)\n" }.joined())
        try await wait { tab.current.table.extent.isExact }
        tab.current.rows.state.resize(width: 600, height: 300)
        try await tab.perform { $0.navigator.go(toRow: 25_000) }
        let first = try #require(tab.current.rows.visibleItems.first).number
        #expect(first > 24_000)
        let model = tab.current.cleaning.propose(.changeCase, in: 1)
        try await wait { !model.examples.isEmpty }
        #expect(model.examples[0].new == "Oak \(first)")
        try await wait { model.canApply }
        #expect(model.summary == "30,000 cells will change")
        #expect(model.examples[0].new == "Oak \(first)")
    }

    @Test func fillingDownGoesByTheRowsAsTheyAreShown() async throws {
        let (tab, _) = try await desk.open(text: "n,g\n1,a\n2,\n3,b\n4,\n5,c\n")
        try await tab.perform {
            $0.changeQuery {
                $0.sort = [SortColumn(0, isDescending: true)]
                $0.add(Filter(0, .compares(.notEqual, "3")))
            }
        }
        let model = tab.current.cleaning.propose(.fillDown, in: 1)
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        #expect(try tab.lines == ["5 c", "4 c", "2 c", "1 a"])
    }

    @Test func onlyApprovedGroupsAreMerged() async throws {
        let (tab, _) = try await desk.open(text: "n,name\n1,Oak\n2,Oak\n3,OAK\n4,Elm\n5,elm.\n")
        let model = tab.current.cleaning.propose(.merge, in: 1)
        try await wait { model.summary == "2 groups of similar values" }
        try model.lines.click("OAK", inList: "Groups")
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        #expect(try tab.lines == ["1 OAK", "2 OAK", "3 OAK", "4 Elm", "5 elm."])
    }

    @Test func aMergeKeepsTheTrimmedSpellingThoughItIsRarer() async throws {
        let (tab, _) = try await desk.open(text: "n,name\n1,Oak \n2,Oak \n3,Oak\n")
        let model = tab.current.cleaning.propose(.merge, in: 1)
        try await wait { model.summary == "1 group of similar values" }
        try model.lines.click("Tick All")
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        #expect(try tab.lines == ["1 Oak", "2 Oak", "3 Oak"])
    }

    @Test func aJoinGuessesAKeyOfALikeName() async throws {
        let (other, _) = try await desk.open(text: "town,customer id\nalby,7\n", named: "b.csv")
        let tab = try #require(
            other.window?.open(FileLocation(desk.folder.write("customer,n\n7,1\n", to: "a.csv"))))
        try await wait { tab.session != nil }
        let model = tab.current.cleaning.proposeJoining(by: 0)
        try await wait { model.canApply }
        #expect(model.grid?.rows == [["7", "1", "alby"]])
    }

    @Test func aPreviewFollowsAnEditFromElsewhere() async throws {
        let (tab, _) = try await desk.open(text: "n,name\n1,oak\n2,elm\n")
        let model = tab.current.cleaning.propose(.changeCase, in: 1)
        try await tab.type("ash", row: 1, column: 1)
        try await wait { model.examples.map(\.new) == ["Oak", "Ash"] }
    }

    @Test func duplicatesAndMisfitsAreShownAsFilters() async throws {
        let (tab, _) = try await desk.open(text: "k,n\nb,1\na,2\nc,three\nb,4\na,5\nd,\ne,7\n")
        try await tab.perform { $0.cleaning.showDuplicates(by: [0]) }
        #expect(
            try tab.lines == ["a 2", "a 5", "b 1", "b 4"]
                && tab.current.wording.chips.first?.title == "Duplicates in k")
        try await tab.perform { $0.changeQuery { $0.clearFiltersAndOrder() } }
        try await tab.perform { $0.cleaning.showMisfits(in: 1) }
        #expect(try tab.lines == ["c three"])
    }

    @Test func aLookupSeesTheOtherTabsEditsAndCountsBeforehand() async throws {
        let (other, _) = try await desk.open(
            text: "code,price\na,1.5\nb,2\nb,3\n", named: "prices.csv")
        try await other.type("10.5", row: 0, column: 1)
        let (tab, _) = try await desk.open(text: "n,Code\n1,a\n2,b\n3,c\n4,a\n")
        let model = tab.current.cleaning.proposeLookup(by: 0)
        try await wait { model.canApply }
        #expect(model.summary == "Rows with a match: 2. With none: 1. Ambiguous: 1")
        try await tab.perform { _ in model.apply() }
        #expect(
            try tab.lines == ["1 a 10.5", "2 b ", "3 c ", "4 a 10.5"]
                && tab.current.table.columns[2].type == .decimal)
    }

    @Test func aDatabaseTakesTheColumnsOfALookUp() async throws {
        let database = try TestDatabase(
            in: desk.folder,
            "CREATE TABLE a(n, k); CREATE TABLE b(k, v); INSERT INTO a VALUES (1, 'x'), (2, 'y'); INSERT INTO b VALUES ('y', 'why')"
        )
        let tab = try await desk.open(database.path)
        let model = tab.current.cleaning.proposeLookup(by: 1)
        try model.lines.choose("b", in: "Other Table")
        try await wait { model.canApply }
        tab.steps.isShown = true
        try await tab.perform { _ in model.apply() }
        try await tab.perform { $0.editor.save() }
        #expect(try database.rows("SELECT ifnull(v, 'NULL') FROM a") == ["NULL", "why"])
        try await wait { tab.current.table.edits.isEmpty && !tab.steps.isWaiting }
        #expect(try tab.lines == ["1 x ", "2 y why"])
        #expect(tab.steps.lines.map(\.title) == ["Look up “v” in “b” by “k”"])
    }

    @Test func appendingAFileCanAddItsFurtherColumns() async throws {
        let (tab, path) = try await desk.open(text: "k,v\na,1\n")
        let model = tab.current.cleaning.proposeAppending()
        try model.lines.click("Choose a File…")
        try tab.fakeHost.chooseFile(desk.folder.write(#"[{"w":"x","k":"b"}]"#, to: "more.json"))
        try await wait { model.canApply }
        #expect(model.notes.first == "Left out, since no column here has its name: “w”")
        try model.lines.click("Add the columns that this table lacks")
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        try await tab.perform { $0.editor.save() }
        #expect(contents(of: path) == "k,v,w\na,1,\nb,,x\n")
    }

    @Test func severalFilesAreAppendedInOneStep() async throws {
        let (tab, path) = try await desk.open(text: "k,v\na,1\n")
        let files = try ["v,k\n2,b\n3,c\n", "k,w\n", "k,w\nd,x\n", "w,k\ny,e\n"].enumerated().map {
            FileLocation(try desk.folder.write($1, to: "part\($0).csv"))
        }
        let model = tab.current.cleaning.proposeAppending()
        try model.lines.click("Choose a File…")
        try #require(tab.fakeHost.fileQuestion).answer(files)
        try await wait { model.canApply }
        #expect(model.summary == "4 rows will be added at the end")
        #expect(
            model.notes.contains(
                "part1.csv, part2.csv, part3.csv: Left out, since no column here has its name: “w”")
        )
        try model.lines.click("Add the columns that this table lacks")
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        try await tab.perform { $0.editor.save() }
        #expect(contents(of: path) == "k,v,w\na,1,\nb,2,\nc,3,\nd,,x\ne,,y\n")
        try await tab.perform { $0.editor.undo() }
        #expect(try tab.lines == ["a 1"])
    }

    @Test func aFileThatCannotBeAppendedStopsThemAllAndIsNamed() async throws {
        let (tab, _) = try await desk.open(text: "k,v\na,1\n")
        let files = try [("k,v\nb,2\n", "good.csv"), ("p,q\nc,3\n", "bad.csv")].map {
            FileLocation(try desk.folder.write($0, to: $1))
        }
        let model = tab.current.cleaning.proposeAppending()
        try model.lines.click("Choose a File…")
        try #require(tab.fakeHost.fileQuestion).answer(files)
        try await wait { model.summary.hasSuffix("(bad.csv)") }
        #expect(!model.canApply)
    }

    @Test func aLookupAsksForOneFile() async throws {
        let (tab, _) = try await desk.open(text: "k,v\na,1\n")
        let model = tab.current.cleaning.proposeLookup(by: 0)
        try model.lines.click("Choose a File…")
        #expect(tab.fakeHost.fileQuestion?.asked.purpose == .openOne)
    }
}
