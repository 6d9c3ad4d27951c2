import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanModel
@testable import RowanSupport
@testable import RowanTables

/// Edits to several tables of one database.
@MainActor
struct DatabaseTests {
    private let desk: Desk
    private let database: TestDatabase

    init() throws {
        desk = try Desk()
        database = try TestDatabase(
            in: desk.folder,
            """
            CREATE TABLE orders(shop INTEGER REFERENCES shops, item TEXT CHECK(item != 'bad'));
            CREATE TABLE shops(id INTEGER PRIMARY KEY, name TEXT CHECK(name != 'bad'));
            CREATE TABLE stamps(what TEXT);
            INSERT INTO shops VALUES (1, 'North'), (2, 'South');
            INSERT INTO orders VALUES (1, 'tea'), (2, 'rice');
            """)
    }

    private var stored: [String] {
        get throws {
            try database.rows("SELECT * FROM orders") + database.rows("SELECT * FROM shops")
        }
    }

    private func editBoth(item: String = "salt", name: String = "East") async throws -> TabModel {
        let window = try await desk.open(database.path)
        try await window.type(item, row: 1, column: 1)
        try await window.turn(to: "shops")
        try await window.type(name, row: 0, column: 1)
        return window
    }

    @Test func editsAndUndoOutlastASwitchOfTables() async throws {
        let window = try await editBoth()
        #expect(window.fakeHost.question == nil)
        #expect(window.details.tableEntries.map(\.hasUnsavedChanges) == [true, true, false])
        try await window.turn(to: "orders")
        #expect(
            try window.lines == ["1 tea", "2 salt"]
                && window.current.wording.positionText == "Row 2  ·  item")
        try await window.perform { $0.editor.undo() }
        #expect(try window.lines == ["1 tea", "2 rice"] && window.title == "*data.sqlite")
        try await window.turn(to: "stamps")
        try await window.turn(to: "orders")
        try await window.perform { $0.editor.redo() }
        #expect(
            try window.lines == ["1 tea", "2 salt"]
                && stored == ["1 tea", "2 rice", "1 North", "2 South"])
    }

    @Test func oneSaveWritesEveryTableInOneTransaction() async throws {
        // The header of a database counts its transactions.
        func transactionCount() -> UInt8? {
            FileManager.default.contents(atPath: database.path)?[27]
        }
        let before = try #require(transactionCount())
        let window = try await editBoth()
        try await window.perform { $0.editor.save() }
        #expect(
            try stored == ["1 tea", "2 salt", "1 East", "2 South"]
                && transactionCount() == before + 1)
        #expect(window.title == "data.sqlite")
        try await window.turn(to: "orders")
        try await window.perform { $0.editor.undo() }
        try await window.perform { $0.editor.save() }
        #expect(try stored == ["1 tea", "2 rice", "1 East", "2 South"])
    }

    @Test(arguments: [("bad", "East", "orders"), ("salt", "bad", "shops")])
    func aFailureInOneTableSavesNone(item: String, name: String, table: String) async throws {
        let window = try await editBoth(item: item, name: name)
        try await window.perform { $0.editor.save() }
        let text = try #require(window.notice(.saving)?.text)
        #expect(text.contains("CHECK") && text.contains("table “\(table)”"), "\(text)")
        #expect(try stored == ["1 tea", "2 rice", "1 North", "2 South"])
        #expect(window.details.tableEntries.map(\.hasUnsavedChanges) == [true, true, false])
    }

    @Test func rowsThatReferToEachOtherAreAddedAndDeletedTogether() async throws {
        let window = try await desk.open(database.path)
        try await window.perform { $0.rowCommands.deleteSelection() }
        try await window.type("3", row: 0, column: 0)
        try await window.turn(to: "shops")
        try await window.perform { $0.rowCommands.deleteSelection() }
        try await window.perform { $0.rowCommands.insertRow(below: true) }
        try await window.type("3", row: 1, column: 0)
        try await window.type("West", row: 1, column: 1)
        try await window.perform { $0.editor.save() }
        #expect(
            try stored == ["3 rice", "2 South", "3 West"],
            "\(window.details.allNotices.map(\.text))")
    }

    @Test func saveAsTakesEveryTableToTheCopy() async throws {
        let window = try await editBoth()
        window.current.editor.saveAs()
        try await window.perform { _ in
            try window.fakeHost.chooseFile(desk.folder.path + "/copy.sqlite")
        }
        try await window.turn(to: "orders")
        try await window.type("oil", row: 0, column: 1)
        try await window.perform { $0.editor.save() }
        let copy = try TestDatabase(in: desk.folder, named: "copy.sqlite", "")
        #expect(
            try copy.rows("SELECT item, name FROM orders JOIN shops ON shop = id") == [
                "oil East", "salt South",
            ])
        #expect(try stored == ["1 tea", "2 rice", "1 North", "2 South"])
    }

    @Test func anotherWindowSeesWhatATriggerDidToItsTable() async throws {
        try database.run(
            "CREATE TRIGGER note AFTER UPDATE ON orders BEGIN INSERT INTO stamps VALUES (new.item); END"
        )
        let first = try await desk.open(database.path)
        let second = desk.workspace.openWindow(like: first.current)
        try await second.turn(to: "stamps")
        try await first.type("oil", row: 0, column: 1)
        first.current.editor.save()
        try await wait { second.current.shown.count == 1 }
        #expect(try second.lines == ["oil"])
    }

    @Test func closingAsksAboutATableThatIsNotOnShow() async throws {
        let window = try await desk.open(database.path)
        try await window.type("oil", row: 0, column: 1)
        try await window.turn(to: "stamps")
        #expect(
            ReviewModel(session: window.current).summary
                == "0 unsaved changes here, and more in orders")
        window.closer.close()
        try window.fakeHost.choose("_Save")
        try await wait { window.fakeHost.isDismissed }
        #expect(try stored.first == "1 oil")
    }

    @Test func aChangeFromOutsideIsAConflictEvenForAHiddenTable() async throws {
        let window = try await desk.open(database.path)
        try await window.type("oil", row: 0, column: 1)
        try await window.turn(to: "shops")
        // The keys of edited rows are read in the background.
        try await wait { !window.current.document.tables.contains(where: \.journal.isPreserving) }
        try database.run("INSERT INTO shops VALUES (3, 'West')")
        try await window.take("Overwrite", in: .conflict)
        #expect(try stored == ["1 oil", "2 rice", "1 North", "2 South", "3 West"])
        try await wait { window.current.shown.count == 3 }
    }
}
