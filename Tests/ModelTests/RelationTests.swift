import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanExecution
@testable import RowanModel
@testable import RowanSupport
@testable import RowanTables

/// Foreign keys, and the rows that refer to a record.
@MainActor
struct RelationTests {
    private let desk: Desk
    private let database: TestDatabase
    private let tab: TabModel

    init() async throws {
        desk = try Desk()
        database = try TestDatabase(
            in: desk.folder,
            """
            CREATE TABLE orders(shop INTEGER REFERENCES shops, item TEXT);
            CREATE TABLE shops(id INTEGER PRIMARY KEY, name TEXT);
            INSERT INTO shops VALUES (1, 'North'), (2, 'South'), (3, '100% O''Neil');
            INSERT INTO orders VALUES (1, 'tea'), (2, 'rice'), (1, 'salt'), (9, 'lost');
            """)
        tab = try await desk.open(database.path)
    }

    @Test func aKeyShowsTheNameOfItsRecord() async throws {
        let shops = try #require(CellFormatter(0, in: tab.current))
        try await wait {
            (0..<4).map { shops.text(of: RecordID(row: $0)) } == ["North", "South", "North", "9"]
        }
        #expect(shops.wording(of: RecordID(row: 1)).key == "2")
    }

    @Test(arguments: ["sou": "2", "%": "3", "o'n": "3", "3": "3"])
    func aKeyIsChosenByNameOrByItself(typed: String, key: String) async throws {
        tab.moveCursor(row: 0, column: 0)
        tab.current.cells.editAtCursor()
        try await wait { tab.current.cells.draft != nil }
        let choices = try #require(tab.current.cells.draft?.keyChoices)
        choices.find(typed)
        try await wait { !choices.entries.isEmpty }
        #expect(choices.entries.map(\.key) == [key])
        try await tab.perform { $0.cells.draft?.choose(key) }
        try await tab.perform { $0.editor.save() }
        #expect(try database.rows("SELECT shop FROM orders WHERE item = 'tea'") == [key])
    }

    @Test func aRecordLeadsToTheRowsThatReferToIt() async throws {
        try await tab.turn(to: "shops")
        try await tab.perform { $0.change { $0.showsPane = true } }
        let link = try #require(
            tab.current.pane.presenter?.items.last?.cell.value(as: CommandValue.self))
        #expect(link.text == "orders (2)")
        link.perform()
        try await wait { desk.workspace.tabs.count == 2 }
        let derived = desk.workspace.tabs[1]
        try await derived.settle()
        #expect(try derived.lines == ["1 tea", "1 salt"])
        try await derived.type("mate", row: 1, column: 1)
        derived.closer.close()
        try await wait { desk.workspace.tabs.count == 1 }
        try await tab.turn(to: "orders")
        #expect(try tab.lines == ["1 tea", "2 rice", "1 mate", "9 lost"])
    }

    @Test func theListOfTablesHasCountsAndKeys() async throws {
        try await wait {
            tab.details.tableEntries.map(\.rowCount) == [4, 3]
                && tab.details.tableEntries[1].columns.count == 2
        }
        #expect(tab.details.tableEntries[0].columns.map(\.parent) == ["shops", nil])
        #expect(tab.details.tableEntries[1].columns.map(\.isPrimaryKey) == [true, false])
    }

    @Test func aKeyWithLeadingZerosIsNotTheNumber() async throws {
        let codes = try TestDatabase(
            in: desk.folder, named: "codes.sqlite",
            """
            CREATE TABLE agents(code TEXT PRIMARY KEY, name TEXT);
            CREATE TABLE jobs(agent TEXT REFERENCES agents);
            INSERT INTO agents VALUES ('007', 'Padded'), ('7', 'Plain');
            INSERT INTO jobs VALUES ('007'), ('7'), ('7');
            """)
        let tab = try await desk.open(codes.path)
        try await tab.perform { $0.change { $0.showsPane = true } }
        #expect(tab.current.pane.presenter?.references.map(\.count) == [1])
    }

    @Test func pastingANullOverItselfChangesNothing() async throws {
        tab.moveCursor(row: 0, column: 1)
        try await tab.perform { $0.cellCommands.setToNull() }
        try await tab.perform { $0.editor.save() }
        try await tab.copy()
        try await tab.perform { $0.cellCommands.paste() }
        #expect(!tab.current.document.hasUnsavedChanges)
    }
}
