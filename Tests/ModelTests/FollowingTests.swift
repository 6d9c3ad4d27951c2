import Foundation
import RowanCompare
import RowanFiles
import RowanSteps
import RowanTables
import TestSupport
import Testing

@testable import RowanModel

/// What is worked out from a table follows it, whoever changes it.
@MainActor
struct FollowingTests {
    private let desk: Desk
    private let arrow = ComparisonTable.arrow

    init() throws { desk = try Desk() }

    private func newTab(from source: TabModel, by start: (TabModel) -> Void) async throws
        -> TabModel
    {
        start(source)
        let tab = try #require(source.window?.selected)
        try await tab.settle()
        return tab
    }

    private func run(_ text: String, in tab: TabModel) async throws {
        tab.sql?.edit(text, caret: 0)
        tab.sql?.run()
        try await tab.settle()
    }

    private func wait(
        for tab: TabModel, toShow lines: [String], sourceLocation: SourceLocation = #_sourceLocation
    ) async throws {
        try await ModelTests.wait(sourceLocation: sourceLocation) {
            try tab.session != nil && tab.lines == lines
        }
    }

    @Test func aComparisonFollowsAnOpenFileAndOneThatIsNot() async throws {
        let (source, _) = try await desk.open(text: "id,v\n1,a\n2,b\n", named: "new.csv")
        let old = try desk.folder.write("id,v\n1,a\n2,x\n", to: "old.csv")
        let tab = try await newTab(from: source) { $0.offshoots.compareWithAnother() }
        tab.fakeHost.fileQuestion?.answer([FileLocation(old)])
        try await wait(for: tab, toShow: ["≠ changed 2 x\(arrow)b"])
        try desk.folder.write("id,v\n1,a\n2,b\n3,c\n", to: "new.csv")
        try await wait(for: tab, toShow: ["≠ changed 2 x\(arrow)b", "+ added 3 c"])
        try desk.folder.write("id,v\n1,a\n2,b\n3,cc\n", to: "old.csv")
        try await wait(for: tab, toShow: ["≠ changed 3 cc\(arrow)c"])
    }

    @Test func aQueryAndItsPivotAndChartFollowTheFile() async throws {
        let (source, _) = try await desk.open(text: "k,v\na,1\nb,2\n")
        let query = try await newTab(from: source) { $0.offshoots.openSQL(showsView: false) }
        try await run("select k, v * 10 AS w from data", in: query)
        query.chart.show(for: 0)
        try await query.settle()
        let totals = try await newTab(from: query) { $0.offshoots.addPivot(for: 0) }
        #expect(try totals.lines == ["a 1", "b 1"])

        try desk.folder.write("k,v\na,1\nb,2\nb,4\n")
        try await wait(for: totals, toShow: ["a 1", "b 2"])
        source.window?.select(query)
        try await query.settle()
        #expect(query.chart.data?.marks.map(\.y).sorted() == [10, 60])
    }

    @Test func anEditedQueryKeepsItsChartEvenPastAMistake() async throws {
        let (source, _) = try await desk.open(text: "k,v\na,1\nb,2\n")
        let tab = try await newTab(from: source) { $0.offshoots.openSQL(showsView: true) }
        tab.chart.show(for: 0)
        try await run("select nope from data", in: tab)
        try await run("select k, v + 1 AS v from data", in: tab)
        #expect(tab.chart.data?.marks.map(\.y).sorted() == [2, 3])
    }

    @Test func aQueryFollowsEditsAndThenTheFileOfAClosedTab() async throws {
        let (source, _) = try await desk.open(text: "k,v\na,1\nb,2\n")
        let tab = try await newTab(from: source) { $0.offshoots.openSQL(showsView: false) }
        try await run("select sum(v) from data", in: tab)
        tab.sql?.edit("select this is half typed", caret: 0)
        try await source.type("40", row: 0, column: 1)
        try await wait(for: tab, toShow: ["42"])
        try await source.perform { $0.editor.undo() }
        source.closer.close()
        try await wait(for: tab, toShow: ["3"])
        try desk.folder.write("k,v\na,700\n")
        try await wait(for: tab, toShow: ["700"])
    }

    @Test func aQueryOverAClosedFileRunsAgainAndFindsItReopened() async throws {
        let (source, path) = try await desk.open(text: "k,v\na,1\nb,2\n")
        let tab = try await newTab(from: source) { $0.offshoots.openSQL(showsView: false) }
        try await run("select sum(v) from data", in: tab)
        source.closer.close()
        try await run("select max(v) from data", in: tab)
        #expect(try tab.lines == ["2"])
        let reopened = try await desk.open(path)
        try await reopened.type("40", row: 0, column: 1)
        try await wait(for: tab, toShow: ["40"])
    }

    @Test func aComparisonGoesOnWithTheFileThatItsTableIsSavedAs() async throws {
        let (source, _) = try await desk.open(text: "id,v\n1,a\n2,b\n", named: "new.csv")
        let tab = try await newTab(from: source) { $0.offshoots.compareWithAnother() }
        try tab.fakeHost.chooseFile(desk.folder.write("id,v\n1,a\n2,b\n", to: "old.csv"))
        try await source.type("z", row: 0, column: 1)
        source.current.editor.saveAs()
        try await source.perform { _ in
            try source.fakeHost.chooseFile(desk.folder.path + "/copy.csv")
        }
        source.closer.close()
        try await tab.settle()
        #expect(try tab.lines == ["≠ changed 1 a\(arrow)z"])
        #expect(tab.title == "old.csv ↔ copy.csv")
    }

    @Test func aChosenTypeStaysWithItsColumnOnceTheTabHasClosed() async throws {
        let path = try desk.folder.write("id,day,who\n1,03/04/2024,x\n")
        let source = try await desk.open(path) {
            $0.types = [TypeChoice(column: "#2", text: "date:mdy")].compactMap { $0 }
        }
        let tab = try await newTab(from: source) { $0.offshoots.openSQL(showsView: false) }
        try await run("select month(day), who from data", in: tab)
        source.closer.close()
        try desk.folder.write("day,who\n05/04/2024,y\n")
        try await wait(for: tab, toShow: ["5 y"])
    }

    @Test func aChosenKeyMovesWithItsColumn() async throws {
        let (source, _) = try await desk.open(text: "id,v\n1,a\n2,b\n", named: "new.csv")
        let tab = try await newTab(from: source) { $0.offshoots.compareWithAnother() }
        try tab.fakeHost.chooseFile(desk.folder.write("id,v\n1,a\n2,x\n", to: "old.csv"))
        try await tab.settle()
        tab.comparison?.change { $0.key = [0] }
        try await tab.settle()
        try desk.folder.write("v,id\na,1\nyy,2\n", to: "old.csv")
        try await ModelTests.wait { tab.comparison?.options.key == [1] }
        #expect(tab.comparison?.counts[.changed] == 1)
    }

    @Test func aQuerySaysThatThePivotItReadsHasClosed() async throws {
        let (source, _) = try await desk.open(text: "k,v\na,1\nb,2\n")
        let totals = try await newTab(from: source) { $0.offshoots.addPivot(for: 0) }
        let tab = try await newTab(from: totals) { $0.offshoots.openSQL(showsView: false) }
        try await run("select count(*) from totals", in: tab)
        #expect(tab.notice(.following) == nil)
        totals.closer.close()
        try await wait(for: tab, toShow: ["2"])
        #expect(tab.notice(.following)?.text.contains("has been closed") == true)
    }

    @Test func aChartStaysWithAColumnThatGetsAnotherAlias() async throws {
        let (source, _) = try await desk.open(text: "k,v\na,3\nb,5\n")
        let tab = try await newTab(from: source) { $0.offshoots.openSQL(showsView: true) }
        tab.chart.show(for: 0)
        try await run("select k, v AS total from data", in: tab)
        #expect(tab.chart.data?.marks.map(\.y).sorted() == [3, 5])
    }

    @Test func twoQueriesCannotReadEachOther() async throws {
        let (source, _) = try await desk.open(text: "v\n1\n")
        let first = try await newTab(from: source) { $0.offshoots.openSQL(showsView: true) }
        let second = try await newTab(from: first) { $0.offshoots.openSQL(showsView: true) }
        #expect(try second.lines == ["1"])
        source.window?.select(first)
        try await run("select v + 1 AS v from result", in: first)
        #expect(first.sql?.problem?.message.contains("no table") == true)
    }

    @Test func theOtherFileOfALookUpCanBeReadAnotherWay() async throws {
        let (tab, _) = try await desk.open(text: "id,n\n1,x\n")
        let other = try desk.folder.write("id,old\nid,city\n1,Oslo\n", to: "other.csv")
        let model = tab.current.cleaning.proposeLookup(by: 0)
        try model.lines.click("Choose a File…")
        tab.fakeHost.fileQuestion?.answer([FileLocation(other)])
        try await ModelTests.wait { model.canApply }
        try model.lines.click("Read it another way")
        try model.lines.choose("1", in: "Lines above the table")
        try await ModelTests.wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        #expect(tab.current.table.columns.map(\.name) == ["id", "n", "city"])
        #expect(tab.current.openTable.history.notes.map { $0.step?.step is LookUp } == [true])
    }
}
