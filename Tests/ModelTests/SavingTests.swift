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
@testable import RowanSupport
@testable import RowanTables

@MainActor
struct SavingTests {
    private let desk: Desk
    private let text = "id,name\n1,Ada\n2,Bo\n"

    init() throws { desk = try Desk() }

    private func edited() async throws -> (window: TabModel, path: String) {
        let (window, path) = try await desk.open(text: text)
        try await window.type("Eve", row: 0, column: 1)
        return (window, path)
    }

    @Test func whatIsStillBeingTypedIsSaved() async throws {
        let (window, path) = try await desk.open(text: text)
        window.moveCursor(row: 1, column: 1)
        window.current.cells.editAtCursor()
        try await wait { window.current.cells.draft != nil }
        window.current.cells.draft?.currentText = { "Cy" }
        try await window.perform { $0.editor.save() }
        #expect(contents(of: path) == "id,name\n1,Ada\n2,Cy\n")
        #expect(window.title == "data.csv")
        #expect(window.current.wording.positionText == "Saved")
    }

    @Test(arguments: [
        ("Overwrite", "id,name\n1,Eve\n2,Bo\n", ["1 Eve", "2 Bo"]),
        ("Discard Changes and Reload", "id,name\n7,Theirs\n", ["7 Theirs"]),
    ])
    func aConflictIsLeftToTheUser(choice: String, saved: String, shown: [String]) async throws {
        let (window, path) = try await edited()
        try "id,name\n7,Theirs\n".write(toFile: path, atomically: true, encoding: .utf8)
        window.current.editor.save()
        try await wait { window.notice(.conflict) != nil }
        #expect(contents(of: path) == "id,name\n7,Theirs\n")
        #expect(window.title == "*data.csv")
        try await window.take(choice, in: .conflict)
        #expect(try contents(of: path) == saved && window.lines == shown)
        #expect(window.title == "data.csv")
        #expect(window.notice(.conflict) == nil)
    }

    @Test func aConflictCanEndInACopy() async throws {
        let (window, path) = try await edited()
        try "other\n".write(toFile: path, atomically: true, encoding: .utf8)
        try await window.take("Save a Copy…", in: .conflict)
        try await window.perform { _ in try window.fakeHost.chooseFile(path + ".csv") }
        #expect([path, path + ".csv"].map(contents) == ["other\n", "id,name\n1,Eve\n2,Bo\n"])
    }

    @Test func anAppendIsNoConflict() async throws {
        let (window, path) = try await edited()
        try append("3,Cy\n", to: path)
        window.current.editor.save()
        try await wait { window.title == "data.csv" }
        #expect(contents(of: path) == "id,name\n1,Eve\n2,Bo\n3,Cy\n")
        #expect(window.details.allNotices.isEmpty)
    }

    @Test func aDeletedFileCanBeSavedAgain() async throws {
        let (window, path) = try await edited()
        unlink(path)
        try await window.take("Save Again", in: .conflict)
        #expect(contents(of: path) == "id,name\n1,Eve\n2,Bo\n")
    }

    @Test func saveAsGoesOnInTheNewFile() async throws {
        let (window, path) = try await edited()
        let copy = desk.folder.path + "/copy.csv"
        window.current.editor.saveAs()
        try await window.perform { _ in try window.fakeHost.chooseFile(copy) }
        #expect(window.title == "copy.csv")
        try await window.type("Flo", row: 1, column: 1)
        try await window.perform { $0.editor.save() }
        #expect([path, copy].map(contents) == [text, "id,name\n1,Eve\n2,Flo\n"])
    }

    @Test func saveAsUnderAnotherFormatsNameNeedsSaveAnyway() async throws {
        let (window, _) = try await edited()
        let copy = desk.folder.path + "/copy.json"
        window.current.editor.saveAs()
        try window.fakeHost.chooseFile(copy)
        #expect(window.notice(.saving)?.text.contains("this name is for JSON") == true)
        #expect(!FileLocation(copy).exists)
        try await window.take("Save Anyway", in: .saving)
        #expect(contents(of: copy) == "id,name\n1,Eve\n2,Bo\n")
    }

    @Test func aNewTableIsAskedForAName() async throws {
        let window = try await desk.open("")
        try await window.type("x", row: 0, column: 0)
        window.current.editor.save()
        guard case .save(let name, _) = window.fakeHost.fileQuestion?.asked.purpose else {
            throw DataError.cancelled
        }
        try await window.perform { _ in
            try window.fakeHost.chooseFile(desk.folder.path + "/" + name)
        }
        #expect(
            contents(of: desk.folder.path + "/Untitled.csv") == "Column 1,Column 2,Column 3\nx,,\n")
    }

    @Test func aLetterThatTheEncodingLacksCanBeSavedAsUTF8() async throws {
        let path = try desk.folder.write(
            Array("id,name\n1,caf".utf8) + [0xE9] + Array("\n2,b\n".utf8), to: "old.csv")
        let window = try await desk.open(path) { $0.encoding = "WINDOWS-1252" }
        try await window.type("Łódź", row: 1, column: 1)
        try await window.perform { $0.editor.save() }
        #expect(window.notice(.saving)?.text.contains("has no “Ł”") == true)
        #expect(window.title == "*old.csv")
        try await window.take("Save as UTF-8", in: .saving)
        #expect(contents(of: path) == "id,name\n1,café\n2,Łódź\n")
        try await window.type("Győr", row: 0, column: 1)
        try await window.perform { $0.editor.save() }
        #expect(contents(of: path) == "id,name\n1,Győr\n2,Łódź\n")
        #expect(window.details.allNotices.isEmpty)
    }

    @Test func undoingWhatCouldNotBeSavedTakesTheMessageAway() async throws {
        let path = try desk.folder.write("id,name\n1,a\n", to: "old.csv")
        let window = try await desk.open(path) { $0.encoding = "WINDOWS-1252" }
        try await window.type("Łódź", row: 0, column: 1)
        try await window.perform { $0.editor.save() }
        #expect(window.notice(.saving)?.text.hasPrefix("Nothing was saved") == true)
        try await window.perform { $0.editor.undo() }
        #expect(window.notice(.saving) == nil)
    }

    @Test func aSideEffectNeedsSaveAnyway() async throws {
        let path = try desk.folder.write(text)
        link(path, path + ".twin")
        let window = try await desk.open(path)
        try await window.type("Eve", row: 0, column: 1)
        try await window.perform { $0.editor.save() }
        #expect(window.notice(.saving)?.actions.map(\.title) == ["Save Anyway", "Save As…"])
        #expect(contents(of: path) == text)
        try await window.take("Save Anyway", in: .saving)
        #expect([path, path + ".twin"].map(contents) == ["id,name\n1,Eve\n2,Bo\n", text])
    }

    @Test func aFormatSaysForItselfWhyItHasNoSaveAs() async throws {
        let fixed = Format(
            name: "a fixed table", recognizes: { !$0.isFolder },
            open: { _ in
                WholeTableReader(
                    try TableSource.untitled().stored,
                    summary: FormatSummary(identifier: "fixed", title: "Fixed"))
            })
        desk.workspace.settings.formats.insert(fixed, at: 0)
        let photo = try desk.folder.write("picture", to: "a.jpg")
        for (path, words) in [
            (photo, "Rowan does not write a fixed table"),
            (desk.folder.path, "beside their photos"),
        ] {
            let window = try await desk.open(path)
            window.current.editor.saveAs()
            #expect(window.notice(.saving)?.text.contains(words) == true)
            #expect(window.fakeHost.fileQuestion == nil)
        }
    }
}
