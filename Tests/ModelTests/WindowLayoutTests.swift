import RowanFiles
import RowanPlans
import RowanSteps
import RowanTables
import TestSupport
import Testing

@testable import RowanModel

@MainActor
struct WindowLayoutTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    @Test func aPreviewShowsInTheCellsAndLeavesNoTrace() async throws {
        let (tab, _) = try await desk.open(text: "name,n\n ash,1\nelm,2\nelm,2\n")
        let formatter = try #require(CellFormatter(0, in: tab.current))
        let trim = tab.current.cleaning.propose(.trim, in: 0)
        try await wait { trim.canApply }
        #expect(formatter.text(of: RecordID(row: 0)) == "ash")
        #expect(trim.grid == nil)
        #expect(
            (0..<2).map { trim.cells?.change(of: RecordID(row: $0), column: 0) } == [.changed, nil])
        let removal = tab.current.cleaning.propose(.removeDuplicates, in: 0)
        try await wait { removal.canApply }
        #expect(!trim.canApply)
        #expect(removal.cells?.change(of: RecordID(row: 2), column: 1) == .removed)
        removal.close()
        #expect(tab.current.proposal == nil)
        #expect(!tab.current.document.hasUnsavedChanges)
        #expect(try tab.lines[0] == " ash 1")
    }

    @Test func newColumnsArePreviewedBesideTheirRows() async throws {
        let (tab, _) = try await desk.open(text: "name,n\nsoya bean,1\nbroad bean,2\n")
        let split = tab.current.cleaning.propose(.split, in: 0)
        try await wait { split.canApply }
        #expect(split.grid?.rows.first == ["soya bean", "soya", "bean", "1"])
        #expect(split.grid?.addedColumns == [1, 2])
    }

    @Test func aLookUpFollowsTheOtherTableWhileItIsPreviewed() async throws {
        let (towns, _) = try await desk.open(
            text: "town,region\nalby,north\nborne,south\n", named: "towns.csv")
        let (tab, _) = try await desk.open(text: "id,town\n1,alby\n")
        let lookUp = tab.current.cleaning.proposeLookup(by: 1)
        try await wait { lookUp.grid?.rows.first?.last == "north" }
        try await towns.type("west", row: 0, column: 1)
        try await wait { lookUp.canApply }
        try await tab.perform { _ in lookUp.apply() }
        #expect(try tab.lines == ["1 alby west"])
    }

    @Test func nestedJSONIsShownOnOneLine() async throws {
        let (tab, _) = try await desk.open(
            text: "[{\"id\": 1, \"tags\": [\n    \"a  b\",\n    2\n  ]}]", named: "a.json")
        let formatter = try #require(CellFormatter(1, in: tab.current))
        try await wait { !formatter.text(of: RecordID(row: 0)).isEmpty }
        #expect(formatter.text(of: RecordID(row: 0)) == #"[ "a  b", 2 ]"#)
    }

    @Test func aPivotStaysWhenAnotherTableOfItsDatabaseIsChosen() async throws {
        let database = try TestDatabase(
            in: desk.folder,
            "CREATE TABLE a(k); INSERT INTO a VALUES ('x'); CREATE TABLE b(k); INSERT INTO b VALUES ('y')"
        )
        let tab = try await desk.open(database.path)
        let window = try #require(tab.window)
        tab.offshoots.addPivot(for: 0)
        window.select(tab)
        try await tab.turn(to: "b")
        let other = try #require(window.selected)
        try await other.settle()
        #expect(
            try other.lines == ["y"] && tab.lines == ["x"] && tab.offshoots.pivotTabs.count == 1)
        try await other.turn(to: "a")
        #expect(window.selected === tab)
        #expect(window.tabs.count == 3)
    }

    @Test func theHalvesOfAWindowKeepTheirTabsAndJoinWhenOneIsEmpty() async throws {
        let (first, _) = try await desk.open(text: "id,kind,amount\n1,a,5\n2,a,6\n3,b,7\n")
        let window = try #require(first.window)
        first.offshoots.addPivot(for: 0)
        let totals = try #require(window.selected)
        window.toggleSplit()
        window.select(first)
        try await first.type("10", row: 0, column: 2)
        try await wait {
            try totals.session != nil && totals.lines.last?.hasSuffix("7") == true
                && totals.lines.first == "a 16"
        }
        #expect(window.companion === totals)
        #expect(window.showWelcome().isBeside == false)
        totals.closer.close()
        #expect(window.companion == nil)
        #expect(window.tabs.count == 2)
    }

    @Test func eachSampleOpens() async throws {
        #expect(Sample.installed.count == 9)
        for sample in Sample.installed {
            #expect(
                try await !desk.open(Resources.samples.appending(sample.names[0]).description).lines
                    .isEmpty)
        }
    }

    @Test func aPreviewOfNewColumnsHasTheRowsInTheirOrderOnShow() async throws {
        let (tab, _) = try await desk.open(text: "name,n\nsoya bean,1\nbroad bean,2\n")
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(1, isDescending: true)] } }
        let model = tab.current.cleaning.proposeComputing()
        for case .code(_, _, let change, _, _) in model.lines.flatMap(\.controls) {
            change("n * 10")
        }
        try await wait { model.canApply }
        #expect(model.grid?.rows.map(\.last) == ["20", "10"])
        #expect(model.grid?.numberColumns == [1, 2])
    }

    @Test func aNoteShowsOneLineAndAWarningItsDoubts() {
        let board = NoticeBoard()
        let text = [Finding(.note, "Read"), Finding(.doubt, "Odd")].sentences
        board.post(.reading, text, as: .note)
        board.post(.layout, text, as: .warning)
        #expect(board.notices.map(\.summary) == ["Odd.", "Odd.\nRead."])
    }

    @Test func anAddedColumnBecomesBoxesThatAClickTicks() async throws {
        let (tab, _) = try await desk.open(text: "name,n\nash,1\nelm,2\n")
        try await tab.perform {
            $0.editor.perform { _ in StepOrder(AddColumn(named: "done", at: 2)) }
        }
        let id = tab.current.table.columnIDs[2]
        let setting = FormatSetting.type(of: tab.current.table.columns[2], id: id)
        let index = try #require(setting.titles.firstIndex { $0.hasPrefix("Yes/No") })
        try await tab.perform { setting.choose(index, in: $0) }
        #expect(tab.current.table.columns[2].type == .toggle)
        try await wait { tab.current.openTable.field(of: RecordID(row: 1), column: id) != nil }
        try await tab.perform { $0.cellCommands.tick(RecordID(row: 1), in: id, isOn: true) }
        #expect(try tab.lines[1] == "elm 2 true")
    }
}
