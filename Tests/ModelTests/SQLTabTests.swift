import Foundation
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanExport
@testable import RowanFiles
@testable import RowanModel
@testable import RowanSQL
@testable import RowanSupport
@testable import RowanTables

@MainActor
struct SQLTabTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    private func query(from source: TabModel, showsView: Bool = false) async throws -> (
        tab: TabModel, sql: SQLModel
    ) {
        source.offshoots.openSQL(showsView: showsView)
        let tab = try #require(source.window?.selected)
        try await tab.settle()
        return (tab, try #require(tab.sql))
    }

    private func run(_ text: String, in tab: TabModel) async throws {
        tab.sql?.edit(text, caret: 0)
        tab.sql?.run()
        try await tab.settle()
    }

    @Test func aQuerySeesEveryTabWithItsEditsAndAFailureLeavesNoOldResult() async throws {
        let (source, _) = try await desk.open(text: "k,v\na,1\nb,2\n", named: "my list.csv")
        _ = try await desk.open(text: #"[{"k": "b", "w": "bee"}]"#, named: "words.json")
        try await source.type("20", row: 1, column: 1)
        let (tab, sql) = try await query(from: source)
        #expect(sql.text == "SELECT *\nFROM \"my list\"\nLIMIT 100")
        try await run(#"select w, v from "my list" join words using (k)"#, in: tab)
        #expect(try tab.lines == ["bee 20"] && tab.title.hasPrefix("SQL: "))
        try await run("select 'é', nope from words", in: tab)
        #expect(tab.session == nil)
        #expect(sql.problem?.place == 12..<16)
        #expect(sql.history.count == 1)
    }

    @Test func aRunCanBeStopped() async throws {
        let (tab, sql) = try await query(from: desk.open(text: "k\n1\n").window)
        sql.edit("select sum(hash(range)) from range(1000000000000)", caret: 0)
        sql.run()
        try await wait { tab.details.currentTask != nil }
        sql.stop()
        try await tab.settle()
        #expect(sql.problem?.message == "The query was stopped.")
    }

    @Test func aViewAndAPivotOpenAsSQL() async throws {
        let (source, _) = try await desk.open(text: "k,v\na,1\nb,2\nb,3\n")
        try await source.perform { $0.changeQuery { $0.add(Filter(1, .compares(.greater, "1"))) } }
        let (tab, sql) = try await query(from: source, showsView: true)
        #expect(try sql.text == "SELECT *\nFROM data\nWHERE v > 1" && tab.lines == ["b 2", "b 3"])
        source.offshoots.addPivot(for: 0)
        let totals = try #require(source.window?.selected)
        try await totals.settle()
        #expect(try await query(from: totals, showsView: true).tab.lines == ["b 2"])
    }

    @Test func aHistoryOfVersionOneOpensAndGrows() async throws {
        let file = StateFile(at: desk.workspace.settings.stateFolder.appending("queries.json"))
        try file.replace { write in
            try Array(#"{"version":1,"queries":["select 1"]}"#.utf8).withUnsafeBytes(write)
        }
        let (tab, sql) = try await query(from: desk.open(text: "k\n1\n").window)
        try await run("select 2", in: tab)
        try await wait {
            sql.history == ["select 2", "select 1"]
                && QueryHistory.read(from: file).queries == sql.history
        }
    }

    @Test(arguments: [
        ("select * from ", ["orders", "\"old towns\""]), ("select c", ["city", "\"cost each\""]),
        ("select \"cost ", ["\"cost each\""]),
        ("from \"old towns\" t where t.", ["code"]), ("from orders where city = 'c", []),
        ("from orders where city", []),
    ])
    func namesAreCompleted(text: String, names: [String]) {
        let tables = [("orders", ["city", "cost each"]), ("old towns", ["code"])].map {
            name, columns in
            (SQLTable(name: name, ref: nil), columns)
        }
        let whole = text.hasPrefix("from") ? text : text + " from orders"
        #expect(SQLCompletion(in: whole, caret: text.count, tables: tables).names == names)
    }

    @Test func aComputedColumnIsPreviewedAndIsOneStep() async throws {
        let (tab, _) = try await desk.open(text: "price,qty\n1.10,3\n")
        let proposal = tab.current.cleaning.proposeComputing()
        guard case .code(_, _, let type, _, _) = proposal.lines[0].controls[0] else {
            throw DataError.cancelled
        }
        type("price * qty")
        try await wait { proposal.canApply }
        #expect(proposal.examples.map(\.new) == ["3.30"])
        try await tab.perform { _ in proposal.apply() }
        #expect(try tab.lines == ["1.10 3 3.30"])
        try await tab.perform { $0.editor.undo() }
        #expect(try tab.lines == ["1.10 3"])
    }

    private func open(exportedAs ending: String) async throws -> TabModel {
        let table = try TableSource(text: "k,v\na,1\nb,2\n").table()
        let file = desk.folder.path + "/a." + ending
        let style = try #require(ExportStyle.all.first { $0.fileExtension == ending })
        _ = try Export.save(to: FileLocation(file), sparing: .untitled) {
            try Export(Arrangement(table), of: table, style: style).run(write: $0)
        }
        return try await desk.open(file)
    }

    @Test func savingParquetAsksForANameAndGoesOnWithThatFile() async throws {
        let tab = try await open(exportedAs: "parquet")
        try await tab.type("5", row: 0, column: 1)
        try await tab.perform { $0.editor.save() }
        try tab.fakeHost.chooseFile(desk.folder.path + "/b.csv")
        try await wait { tab.session?.document.format.saving == .bySplicing }
        #expect(tab.title == "b.csv")
        #expect(contents(of: desk.folder.path + "/b.csv") == "k,v\r\na,5\r\nb,2\r\n")
    }

    @Test func aWorkbooksEditsAreRecovered() async throws {
        let tab = try await open(exportedAs: "xlsx")
        try await tab.type("5", row: 0, column: 1)
        let open = tab.current.openTable
        let entry = try JournalEntry(
            open.table, of: open.source, since: Edits(), file: tab.current.document.version)
        #expect(
            try entry.restore(over: TableSource(opening: open.source.location)).command.cellCount
                == 1)
    }
}
