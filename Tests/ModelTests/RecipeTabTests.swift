import Foundation
import RowanFiles
import RowanPlans
import RowanTables
import TestSupport
import Testing

@testable import Documents
@testable import RowanModel
@testable import RowanSteps

@MainActor
struct RecipeTabTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    private func path(_ name: String) -> String { "\(desk.folder.path)/\(name)" }

    /// Applies a proposal, and returns the tab that is selected afterwards.
    @discardableResult
    private func apply(_ model: ProposalModel, in tab: TabModel) async throws -> TabModel {
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
        let selected = try #require(tab.window?.selected)
        try await selected.settle()
        return selected
    }

    private func saveRecipe(of tab: TabModel) async throws {
        tab.recipes.save()
        try tab.fakeHost.chooseFile(path("job"))
        try await wait { tab.session?.document.recipe.file != nil }
    }

    @Test func aStepIsSwitchedOffMovedChangedAndRemoved() async throws {
        let (tab, _) = try await desk.open(text: "id,name\n1, ann\n2, bob\n")
        tab.steps.isShown = true
        try await apply(tab.current.cleaning.propose(.trim, in: 1), in: tab)
        try await apply(tab.current.cleaning.propose(.changeCase, in: 1), in: tab)
        try await tab.type("7", row: 0, column: 0)
        try await tab.type("8", row: 1, column: 0)
        #expect(
            tab.steps.lines.map(\.title) == [
                "Trim “name”", "Change the case of “name”", "Correct by hand",
            ])
        #expect(tab.steps.lines.map(\.detail) == ["2 cells", "2 cells", "2 rows"])
        try await tab.perform { _ in tab.steps.toggle(0) }
        #expect(try tab.lines == ["7  Ann", "8  Bob"])
        try await tab.perform { _ in tab.steps.toggle(0) }
        try await tab.perform { _ in tab.steps.move(0, by: 1) }
        let form = try #require(tab.steps.change(0))
        try form.lines.choose("UPPER CASE", in: "Case")
        try await apply(form, in: tab)
        #expect(try tab.lines == ["7 ANN", "8 BOB"])
        try await tab.perform { _ in tab.steps.remove(2) }
        #expect(try tab.lines == ["1 ANN", "2 BOB"])
        try await tab.perform { $0.toast.message?.perform() }
        try await tab.perform { $0.editor.save() }
        #expect(contents(of: path("data.csv")) == "id,name\n7,ANN\n8,BOB\n")
    }

    @Test func aRecipeEndsInTheReportThatWasSaved() async throws {
        let (tab, _) = try await desk.open(text: "shop,cost\n ash,1\nash,2\nelm,5\n")
        try await apply(tab.current.cleaning.propose(.trim, in: 0), in: tab)
        tab.offshoots.addPivot(for: 0)
        let totals = try #require(tab.window?.selected)
        try await totals.perform { _ in try totals.pivot?.lines.choose("cost", in: "Total 1") }
        totals.reporter.save(as: .xlsx) { _, _ in [] }
        #expect(totals.fakeHost.textQuestion?.asked.text == "Cost by shop")
        try totals.fakeHost.type("Monthly costs")
        try totals.fakeHost.chooseFile(path("first.xlsx"))
        try await wait { !totals.reporter.isWaiting }
        try await saveRecipe(of: tab)
        let next = try desk.folder.write("shop,cost\nash ,10\nash,20\noak,7\n", to: "next.csv")
        let run = try Program([
            Program.buildFolder + "/rowan", "run", path("job.rowan"), next, "--report",
            path("second.xlsx"),
        ])
        #expect(run.status == 0, "\(run.errors)")
        let found = try OrderBook.python(
            "for path in sys.argv[1:]: print(*[cell for row in openpyxl.load_workbook(path, data_only=True).active.values for cell in row if cell])",
            [path("first.xlsx"), path("second.xlsx")])
        #expect(
            found
                == "Monthly costs Shop Cost ash 3 elm 5 Total 8\nMonthly costs Shop Cost ash 30 oak 7 Total 37\n"
        )
    }

    @Test func deletingAllThatAFilterShowsIsKeptAsThatFilter() async throws {
        let (tab, _) = try await desk.open(text: "id,kind\n1,fee\n2,pay\n3,fee\n")
        tab.steps.isShown = true
        try await tab.perform { $0.changeQuery { $0.add(Filter(1, .contains("fee"))) } }
        tab.current.rows.state.selectAll()
        try await tab.perform { $0.rowCommands.deleteSelection() }
        #expect(tab.steps.lines.map(\.title) == ["Delete the rows where “kind” contains “fee”"])
    }

    @Test func aReshapedTableTakesStepsAndClosingItAsks() async throws {
        let (wide, _) = try await desk.open(text: "town,2023,2024\nalby,1,2\n")
        let long = try await apply(wide.current.cleaning.proposeUnpivoting(), in: wide)
        try await apply(long.current.cleaning.propose(.changeCase, in: 0), in: long)
        #expect(try long.lines == ["Alby 2023 1", "Alby 2024 2"])
        #expect(try wide.lines == ["alby 1 2"])
        try await long.perform { _ in long.steps.toggle(0) }
        #expect(try long.lines == ["Alby 1 2"])
        long.closer.close()
        #expect(long.fakeHost.question?.asked.title == "Keep “data.csv, reshaped”?")
        try long.fakeHost.choose("_Discard")
        #expect(contents(of: path("data.csv")) == "town,2023,2024\nalby,1,2\n")
    }

    @Test func aRecipeBringsBackItsPivotChartAndQueryWithTheThirteenthFile() async throws {
        try desk.folder.write("shop,amount\n a,1\n", to: "m/1.csv")
        try desk.folder.write("shop,revenue\na,2\n", to: "m/2.csv")
        let tab = try await desk.open(path("m"))
        try await apply(tab.current.cleaning.propose(.trim, in: 0), in: tab)
        try await tab.take("Join “revenue” to “amount”", in: .files)
        #expect(try tab.lines == ["a 1 1.csv", "a 2 2.csv"])
        tab.offshoots.addPivot(Pivot(keys: [GroupColumn(0)], totals: [Total(.sum, of: 1)]))
        let pivot = try #require(tab.window?.selected)
        try await pivot.settle()
        pivot.chart.show(for: nil)
        tab.offshoots.openSQL(showsView: false)
        let sql = try #require(tab.window?.selected?.sql)
        sql.edit("SELECT count(*) FROM m", caret: 0)
        sql.run()
        try await wait { tab.window?.selected?.session != nil }
        #expect(sql.hasUnkeptText)
        try await saveRecipe(of: tab)
        #expect(!sql.hasUnkeptText)
        try desk.folder.write("shop,amount\n a ,4\n", to: "m/3.csv")
        try await wait { tab.session?.table.rowCount == 3 }
        #expect(try tab.lines.last == "a 4 3.csv")
        let later = try Desk(folder: desk.folder)
        let opened = try await later.open(path("job.rowan"))
        let tabs = try #require(opened.window?.tabs)
        try await wait { tabs[1].chart.data != nil }
        #expect(try tabs[1].lines == ["a 7"])
        #expect(opened.steps.lines.map(\.detail) == ["2 cells; last time 1 cell"])
        opened.window?.select(tabs[2])
        try await wait { tabs[2].session != nil }
        #expect(try tabs[2].lines == ["3"])
        opened.window?.close()
        #expect(later.workspace.windows.isEmpty)
    }

    @Test func aMissingColumnStopsTheRecipeUntilItsNewNameIsAccepted() async throws {
        let (tab, file) = try await desk.open(text: "id,name\n1, ann\n")
        try await apply(tab.current.cleaning.propose(.trim, in: 1), in: tab)
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(1, isDescending: true)] } }
        try await saveRecipe(of: tab)
        try "id,client\n2, bob\n3, cy\n".write(toFile: file, atomically: true, encoding: .utf8)
        let later = try Desk(folder: desk.folder)
        let opened = try await later.open(path("job.rowan"))
        #expect(opened.steps.lines.map(\.hasFailed) == [true])
        try await opened.take("Use “client”", in: .steps)
        #expect(try opened.lines == ["3 cy", "2 bob"])
        #expect(
            try Recipe(readFrom: FileLocation(path("job.rowan"))).reading.aliases == [
                ColumnAlias("name", other: "client")
            ])
        #expect(opened.notice(.steps) == nil)
    }

    @Test func aRecipeAsksBeforeItReadsOutsideItsFolder() async throws {
        let secret = try desk.folder.write("k\n1\n", to: "secret.csv")
        let recipe = try desk.folder.write(
            #"{"recipe": 1, "source": {"file": {"path": "\#(secret)"}}, "steps": []}"#,
            to: "job/r.rowan")
        let tab = try await desk.open(recipe)
        #expect(tab.session == nil)
        try tab.fakeHost.choose("A_llow")
        try await wait { tab.session != nil }
        #expect(try tab.lines == ["1"])
    }

    @Test func similarNamesAreListedAndMatchOnlyOnceTicked() async throws {
        let (other, _) = try await desk.open(text: "firm,n\nBoston Ltd,1\nACME,2\n", named: "b.csv")
        let tab = try #require(
            other.window?.open(
                FileLocation(desk.folder.write("name,n\nBostn Ltd,5\nAcme,6\nZed,7\n", to: "a.csv"))
            ))
        try await wait { tab.session != nil }
        let model = tab.current.cleaning.proposeJoining(by: 0)
        try await wait { model.canApply }
        try model.lines.choose("name", in: "Key Here")
        try model.lines.choose("firm", in: "Key There")
        try model.lines.choose("Only rows with no match", in: "Keep")
        try model.lines.choose("Also with small misspellings", in: "Match")
        try await wait { model.canApply }
        #expect(model.grid?.rows.map { $0[0] } == ["Bostn Ltd", "Zed"])
        try model.lines.click("Bostn Ltd → Boston Ltd", inList: "Similar Values")
        #expect(try await apply(model, in: tab).lines == ["Zed 7"])
    }

    @Test func filesThatAreDroppedTogetherCanBeOneTable() async throws {
        let files = try (1...4).map {
            FileLocation(try desk.folder.write("k,n\nx,\($0)\n", to: "m/\($0).csv"))
        }
        let tab = desk.workspace.showWelcome()
        tab.offshoots.choose(together: Array(files.dropLast()))
        try tab.fakeHost.choose("As _One Table")
        try await tab.settle()
        #expect(try tab.lines == ["x 1 1.csv", "x 2 2.csv", "x 3 3.csv"])
    }

    @Test func aFileThatCannotBeReadCanBeLeftOut() async throws {
        try desk.folder.write("k,n\nx,1\n", to: "m/a.csv")
        try desk.folder.write("%PDF-1.4", to: "m/b.pdf")
        let tab = try await desk.open(path("m"))
        try await wait {
            tab.details.allNotices.contains { $0.text.contains("“b.pdf” cannot be read") }
        }
        try await tab.take("Leave It Out", in: tab.session == nil ? .opening : .reading)
        #expect(try tab.lines == ["x 1 a.csv"])
    }

    @Test(arguments: [false, true])
    func aReshapedTableIsSavedByATablesNameUnlessRowsAreHidden(isFiltered: Bool) async throws {
        let (wide, _) = try await desk.open(text: "town,2023,2024\nalby,1,2\n")
        let long = try await apply(wide.current.cleaning.proposeUnpivoting(), in: wide)
        if isFiltered {
            try await long.perform {
                $0.changeQuery { $0.filters = [Filter(2, .compares(.equal, "2"))] }
            }
        }
        long.recipes.save()
        try long.fakeHost.chooseFile(path("long.csv"))
        try await wait { long.current.remark?.hasPrefix("Exported") == true }
        #expect(contents(of: path("long.csv")).hasSuffix("alby,2024,2\r\n"))
        #expect(long.title.hasPrefix("*") == isFiltered)
        long.closer.close()
        #expect((long.fakeHost.question != nil) == isFiltered)
    }

    @Test func aStepThatNoLongerFitsCanBeSkipped() async throws {
        let (tab, file) = try await desk.open(text: "id,name,town\n1, ann,alby\n")
        try await apply(tab.current.cleaning.propose(.trim, in: 1), in: tab)
        try await apply(tab.current.cleaning.propose(.changeCase, in: 2), in: tab)
        try await saveRecipe(of: tab)
        try "id,town\n2,borne\n".write(toFile: file, atomically: true, encoding: .utf8)
        let later = try Desk(folder: desk.folder)
        let opened = try await later.open(path("job.rowan"))
        try await opened.take("Skip This Step", in: .steps)
        #expect(try opened.lines == ["2 Borne"])
    }

    @Test func aColumnThatANewFileHasRenamedIsAskedAboutOnce() async throws {
        try desk.folder.write("shop,amount\n a,1\n", to: "m/1.csv")
        try desk.folder.write("shop,amount\n b,2\n", to: "m/2.csv")
        let tab = try await desk.open(path("m"))
        try await apply(tab.current.cleaning.propose(.trim, in: 0), in: tab)
        try await saveRecipe(of: tab)
        try desk.folder.write("store,amount\n c,3\n", to: "m/3.csv")
        let later = try Desk(folder: desk.folder)
        let opened = try await later.open(path("job.rowan"))
        #expect(opened.details.allNotices.map(\.id) == [.steps])
        try await opened.take("Use “store”", in: .steps)
        #expect(try opened.lines.last == "c 3 3.csv")
    }

    @Test func aJoinedTableIsOfferedTheOtherTablesOfItsFile() async throws {
        let database = try TestDatabase(
            in: desk.folder,
            """
            CREATE TABLE a(note TEXT, album TEXT); INSERT INTO a VALUES ('x', 'k');
            CREATE TABLE b(artist TEXT, album TEXT); INSERT INTO b VALUES ('m', 'k');
            CREATE TABLE c(country TEXT, artist TEXT); INSERT INTO c VALUES ('Peru', 'm');
            """)
        var tab = try await desk.open(database.path)
        for other in ["b", "c"] {
            let model = tab.current.cleaning.proposeJoining(by: 0)
            try model.lines.choose(endingIn: other, in: "Other Table")
            tab = try await apply(model, in: tab)
        }
        #expect(try tab.lines == ["x k m Peru"])
    }
}
