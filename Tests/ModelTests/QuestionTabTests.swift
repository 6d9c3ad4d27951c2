import Foundation
import RowanExecution
import RowanFiles
import RowanPlans
import RowanSupport
import RowanTables
import TestSupport
import Testing

@testable import Documents
@testable import RowanModel
@testable import RowanSteps

@MainActor
struct QuestionTabTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    private func marks(row: Int, column: ColumnID, in tab: TabModel) throws -> CellMarker.Marks {
        CellMarker(column, in: tab.current).marks(of: RecordID(row: row))
    }

    private func compute(_ formula: String, in tab: TabModel, ticking option: String? = nil)
        async throws
    {
        let model = tab.current.cleaning.proposeComputing()
        for case .code(_, _, let change, _, _) in model.lines.flatMap(\.controls) {
            change(formula)
        }
        for case .checkBox(option, _, let change) in model.lines.flatMap(\.controls) {
            change(true)
        }
        try await wait { model.canApply }
        try await tab.perform { _ in model.apply() }
    }

    @Test func savingAComputedColumnSaysThatTheFileHasOnlyItsValues() async throws {
        let (tab, _) = try await desk.open(text: "id,price,qty\n1,2.50,2\n")
        try await compute("price * qty", in: tab)
        try await tab.perform { $0.editor.save() }
        #expect(tab.notice(.saving)?.text.contains("and no formula") == true)
    }

    @Test func aComputedColumnFollowsItsCellsAndSoDoesItsRecipe() async throws {
        let (tab, _) = try await desk.open(text: "id,price,qty\n1,2.50,2\n2,4.00,1\n")
        try await compute("price * qty", in: tab)
        try await tab.type("10", row: 0, column: 2)
        #expect(try tab.lines == ["1 2.50 10 25.00", "2 4.00 1 4.00"])
        try await tab.type("9", row: 1, column: 3)
        #expect(try tab.lines[1] == "2 4.00 1 4.00")

        let session = tab.current
        let run = StepRun([.init(session.openTable.source, history: session.openTable.history)])
        let next = try desk.folder.write("id,price,qty\n1,3.00,2\n", to: "next.csv")
        let result = try RecipeRun(
            Recipe(of: run, progress: WorkProgress()), on: FileLocation(next),
            progress: WorkProgress())
        #expect(
            try result.run.table.read(RecordID(row: 0)).fields.map(\.text) == [
                "1", "3.00", "10", "30.00",
            ])

        try await tab.perform { _ in session.editor.undo() }
        #expect(try tab.lines[0] == "1 2.50 2 5.00")
    }

    @Test func aRowThatIsComputedAgainIsSpelledAsTheOthers() async throws {
        let (tab, _) = try await desk.open(text: "price,qty\n1.50,2\n3,5\n")
        try await compute("price * qty", in: tab)
        try await tab.type("4", row: 1, column: 0)
        #expect(try tab.lines == ["1.50 2 3.00", "4 5 20.00"])
        try await tab.type("", row: 1, column: 1)
        #expect(try tab.lines[1].hasPrefix("4 ") && !tab.lines[1].contains("20"))
    }

    @Test func aFormulaOverAllRowsFollowsAnyOfThem() async throws {
        let (tab, _) = try await desk.open(text: "k,in,out\na,5,\nb,,2\n")
        try await compute(
            #"sum("in" - "out") OVER ()"#, in: tab, ticking: "Count empty cells as zero")
        try await tab.type("7", row: 0, column: 1)
        #expect(try tab.lines == ["a 7  5", "b  2 5"])
    }

    @Test func theOddColumnsAreFoundAndFollowAnEdit() async throws {
        let rows = (1...30).map {
            "\($0 == 30 ? 29 : $0),\($0 == 1 ? "leeds" : $0 == 2 ? "Leeds " : $0 == 3 ? "Leds" : "Leeds"),\($0 == 4 ? "99999" : $0 == 5 ? "ten" : "\($0)")\n"
        }
        let (tab, _) = try await desk.open(text: "id,town,n\n" + rows.joined())
        let session = tab.current
        func kinds(_ column: ColumnID) throws -> [ColumnReport.Oddity.Kind]? {
            try session.reports.outcome(for: column)?.get().oddities.map(\.kind)
        }
        try await tab.perform { _ in tab.panes.toggle(.columns) }
        #expect(try kinds(0) == [.repeats])
        #expect(try kinds(1)?.prefix(2) == [.spaces, .mixedCase])
        #expect(try kinds(2) == [.misfits, .outliers])
        #expect(try marks(row: 4, column: 2, in: tab).problem == "This is not a number")
        try await tab.type("30", row: 29, column: 0)
        #expect(try kinds(0) == [])
    }

    @Test func rulesAreSetByClickingAndMarkTheirCells() async throws {
        let (tab, _) = try await desk.open(text: "age,name\n30,a\n130,b\n30,c\n")
        let session = tab.current
        try await tab.perform { _ in
            for case .checkBox("Unique", _, let change) in session.rules.form.lines.flatMap(
                \.controls)
            { change(true) }
            for case .text("Maximum", _, _, let change) in session.rules.form.lines.flatMap(
                \.controls)
            { change("120") }
        }
        #expect(session.rules.status == "2 failures in 2 rows")
        #expect(try marks(row: 1, column: 0, in: tab).problem == "“age” must be at most 120")
        #expect(try marks(row: 2, column: 0, in: tab).problem?.contains("unique") == true)
        try await tab.perform { _ in session.rules.step(by: 1) }
        #expect(session.rows.cursorItem == RecordID(row: 1))
        try await tab.type("13", row: 1, column: 0)
        #expect(try marks(row: 1, column: 0, in: tab).problem == nil)

        session.rules.exportBadRows()
        try tab.fakeHost.chooseFile(desk.folder.path + "/bad.csv")
        try await tab.settle()
        #expect(
            contents(of: desk.folder.path + "/bad.csv")
                == "age,name,Row,Reasons\r\n30,c,3,\"“age” must be unique, and an earlier row has the same\"\r\n"
        )
        #expect(StoredView(session.rememberedView()).view.state.rules == session.state.rules)
    }

    @Test func aServerSendsOnlyTheRowsThatFail() async throws {
        let server = try PostgresCluster(
            "CREATE TABLE t(id int PRIMARY KEY, age int); INSERT INTO t SELECT n, CASE WHEN n IN (7000, 9000) THEN 200 ELSE 30 END FROM generate_series(1, 10000) n"
        )
        defer { server.stop() }
        let tab = try await desk.open(server.address)
        let session = tab.current
        let schema = try TableSchema(
            json: Array(
                #"{"fields":[{"name":"age","type":"integer","constraints":{"maximum":120}}]}"#.utf8)
        )
        try await tab.perform { $0.change { $0.rules = schema } }
        #expect(session.rules.status == "2 failures in 2 rows")
        try await tab.perform { $0.rules.step(by: 1) }
        #expect(try tab.lines == ["7000 200", "9000 200"])
        #expect(session.table.rowCount < 2000)
        #expect(session.rows.cursorItem.flatMap(session.navigator.rowNumber) == 6999)
        try await tab.perform { $0.rules.step(by: 1) }
        #expect(session.rows.cursorItem.flatMap(session.navigator.rowNumber) == 8999)
        session.document.unlock()
        try await tab.type("20", row: 0, column: 1)
        #expect(
            session.rules.status
                == "1 failure in 1 row. The server checks your changes once they are saved")
    }

    @Test func alternativesAreNamedKeptAndTurnedIntoAColour() async throws {
        let (tab, _) = try await desk.open(text: "k,n\na,1\nb,5\nc,9\n")
        let session = tab.current
        try session.viewing.addFilter(on: 1, .between, value: "4", end: "5")
        try session.viewing.addFilter(
            on: 0, FilterCondition.all[0], value: "a",
            asAlternativeTo: session.viewing.conditions[0].condition)
        try await tab.perform { _ in session.views.keep(as: "Mine") }
        #expect(session.wording.chips.map(\.title) == ["n from 4 to 5 or k contains “a”"])
        try await tab.perform { _ in session.viewing.turnFiltersIntoColour() }
        #expect(try tab.lines.count == 3)
        #expect(try (0..<3).map { try marks(row: $0, column: 0, in: tab).colour } == [0, 0, nil])
        try await tab.perform { _ in session.views.show("Mine") }
        #expect(try tab.lines == ["a 1", "b 5"])
        let stored = try JSONDecoder().decode(
            StoredView.self, from: JSONEncoder().encode(StoredView(session.rememberedView()))
        ).view.state
        #expect(stored.namedViews == session.state.namedViews)
        #expect(stored.colours == session.state.colours)
        #expect(stored.query.expression == session.state.query.expression)
    }

    @Test func tickedValuesCanBeAnAlternative() async throws {
        let (tab, _) = try await desk.open(text: "k,n\na,1\nb,5\nc,9\n")
        try tab.current.viewing.addFilter(on: 1, .between, value: "4", end: "5")
        let list = ValueListModel(session: tab.current)
        list.show(0, asAlternativeTo: tab.current.viewing.conditions[0].condition)
        try await wait { list.count == 3 }
        for (row, lines) in [
            (0, ["a 1", "b 5"]), (2, ["a 1", "b 5", "c 9"]), (0, ["b 5", "c 9"]), (2, ["b 5"]),
        ] {
            try await tab.perform { _ in list.toggle(at: row) }
            #expect(try tab.lines == lines)
        }
    }

    @Test func aListOfDatesFoldsByYearAndMonth() async throws {
        let days = ["2023-12", "2024-01", "2024-02"].flatMap { month in
            (10...19).map { "\(month)-\($0),1\n" }
        }
        let (tab, _) = try await desk.open(text: "day,n\n" + days.joined())
        let list = ValueListModel(session: tab.current)
        list.show(0)
        try await wait { list.count == 2 }
        list.toggleFold(at: 1)
        #expect(
            (0..<list.count).map { list.value(at: $0)?.text } == [
                "2023", "2024", "2024-01", "2024-02",
            ])
        try await tab.perform { _ in list.toggle(at: 3) }
        #expect(try tab.lines.count == 10)
    }
}
