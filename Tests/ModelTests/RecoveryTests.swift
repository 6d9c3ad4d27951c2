import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanModel
@testable import RowanTables

@MainActor
struct RecoveryTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    /// Makes edits in a run of the program that ends without asking about them.
    private func crash(editing path: String, _ edit: (TabModel) async throws -> Void)
        async throws
    {
        let earlier = try Desk(folder: desk.folder)
        let window = try await earlier.open(path)
        try await edit(window)
        let count = window.current.document.tables.count(where: \.history.hasUnsavedChanges)
        window.closer.didClose()
        try await wait {
            Journal.abandoned(for: FileLocation(path), in: desk.workspace.settings.journalFolder)
                .count == count
        }
    }

    private func crashedFile() async throws -> String {
        let path = try desk.folder.write("id,name\n1,Ada\n2,Bo\n")
        try await crash(editing: path) { try await $0.type("Eve", row: 1, column: 1) }
        return path
    }

    @Test func restoredEditsAreUnsavedAndCanBeUndone() async throws {
        let path = try await crashedFile()
        let window = try await desk.open(path)
        try await window.take("Restore", in: .recovery)
        #expect(
            try window.lines == ["1 Ada", "2 Eve"] && window.title == "*data.csv"
                && window.details.allNotices.isEmpty)
        try await window.perform { $0.editor.save() }
        #expect(contents(of: path) == "id,name\n1,Ada\n2,Eve\n")
        try await wait { desk.journalCount == 0 }
        try await window.perform { $0.editor.undo() }
        #expect(try window.lines == ["1 Ada", "2 Bo"])
    }

    @Test func discardingRemovesTheJournal() async throws {
        let window = try await desk.open(crashedFile())
        try await window.take("Discard", in: .recovery)
        try await wait { desk.journalCount == 0 }
        #expect(try window.lines == ["1 Ada", "2 Bo"])
    }

    @Test func savingOrRestoringOverOtherEditsAsksFirst() async throws {
        let path = try await crashedFile()
        let window = try await desk.open(path)
        try await wait { window.notice(.recovery) != nil }
        try await window.type("Al", row: 0, column: 1)
        window.current.editor.save()
        #expect(window.fakeHost.question?.asked.title == "Save, and Lose the Earlier Changes?")
        try window.fakeHost.choose(nil)
        try await window.take("Restore", in: .recovery)
        try await window.perform { _ in try window.fakeHost.choose("_Restore") }
        #expect(
            try window.lines == ["1 Ada", "2 Eve"] && contents(of: path) == "id,name\n1,Ada\n2,Bo\n"
        )
    }

    @Test func editsToAFileThatHasChangedAreNotOffered() async throws {
        let path = try await crashedFile()
        try desk.folder.write("id,name\n2,Bo\n1,Ada\n")
        let window = try await desk.open(path)
        try await wait { window.notice(.recovery) != nil }
        #expect(window.notice(.recovery)?.actions.map(\.title) == ["Discard"])
    }

    @Test func everyTableOfADatabaseIsRestored() async throws {
        let database = try TestDatabase(
            in: desk.folder,
            "CREATE TABLE a(v); CREATE TABLE b(v); INSERT INTO a VALUES ('a'); INSERT INTO b VALUES ('b')"
        )
        try await crash(editing: database.path) { window in
            try await window.type("new a", row: 0, column: 0)
            try await window.turn(to: "b")
            try await window.type("new b", row: 0, column: 0)
        }
        let window = try await desk.open(database.path)
        try await window.take("Restore", in: .recovery)
        #expect(window.details.tableEntries.map(\.hasUnsavedChanges) == [true, true])
        try await window.perform { $0.editor.save() }
        #expect(try database.rows("SELECT * FROM a, b") == ["new a new b"])
        try await wait { desk.journalCount == 0 }
    }

    /// Rates three photos. If it `savesFirst`, the first is saved before the others are rated.
    private func crashedGallery(savesFirst: Bool) async throws -> String {
        let path = desk.folder.path + "/photos"
        try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: false)
        for name in ["b", "c", "d"] {
            try desk.folder.write([0xFF, 0xD8, 0xFF, 0xD9], to: "photos/\(name).jpg")
        }
        try await crash(editing: path) { tab in
            for row in 0..<3 {
                try await tab.perform { $0.rows.select(cellOf: RecordID(row: row)) }
                try await tab.perform { $0.cellCommands.rate(stars: row + 1) }
                if savesFirst, row == 0 { try await tab.perform { $0.editor.save() } }
            }
            try await wait { !tab.current.openTable.journal.isWriting }
        }
        return path
    }

    @Test(arguments: [false, true])
    func ratingsThatASaveHadNotReachedAreRestored(savesFirst: Bool) async throws {
        let path = try await crashedGallery(savesFirst: savesFirst)
        // What a save leaves when it is killed: some sidecars, and the one that it was writing.
        try desk.folder.write(xmpPacket(rating: 2), to: "photos/c.jpg.xmp")
        try desk.folder.write("<?xpacket", to: "photos/.rowan-save-0123456789ab")
        let tab = try await desk.open(path)
        try await tab.take("Restore", in: .recovery)
        try await tab.perform { $0.editor.save() }
        let later = try Desk()
        let saved = try await later.open(path)
        #expect(try saved.lines.map { String($0.suffix(1)) } == ["1", "2", "3"])
    }

    @Test func ratingsAreNotRestoredToOtherPhotos() async throws {
        let path = try await crashedGallery(savesFirst: false)
        try FileManager.default.moveItem(atPath: path + "/d.jpg", toPath: path + "/a.jpg")
        let tab = try await desk.open(path)
        try await wait { tab.notice(.recovery) != nil }
        #expect(tab.notice(.recovery)?.actions.map(\.title) == ["Discard"])
    }
}
