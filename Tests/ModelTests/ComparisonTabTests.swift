import Foundation
import TestSupport
import Testing

@testable import RowanCompare
@testable import RowanFiles
@testable import RowanModel

@MainActor
struct ComparisonTabTests {
    private let desk: Desk
    private let arrow = ComparisonTable.arrow

    init() throws { desk = try Desk() }

    private func comparison(from source: TabModel, by start: (TabModel) -> Void) async throws
        -> TabModel
    {
        start(source)
        let tab = try #require(source.window?.selected)
        try await tab.settle()
        return tab
    }

    @Test func changesAreFilteredSteppedThroughAndTaken() async throws {
        let (old, _) = try await desk.open(text: "id,a,b\n1,x,1\n2,y,2\n3,z,3\n", named: "old.csv")
        old.choose(
            FileLocation(try desk.folder.write("id,a,b\n1,X,5\n3,z,3\n4,w,4\n", to: "new.csv")))
        try await old.window?.selected?.settle()
        let tab = try await comparison(from: old) { $0.offshoots.compareWithAnother() }
        let model = try #require(tab.comparison)
        #expect(
            try tab.lines == [
                "≠ changed 1 x\(arrow)X 1\(arrow)5", "− removed 2 y 2", "+ added 4 w 4",
            ])
        tab.moveCursor(row: 0, column: 2)
        model.step(1)
        try await wait { tab.current.cursorColumn == 3 }
        model.takeSelection(intoSide: 0)
        try await wait { try old.lines.first == "1 x 5" }
        try await wait { try !model.isWaiting && tab.lines.first == "≠ changed 1 x\(arrow)X 5" }
        try model.lines.click("a", inList: "Ignored Columns")
        try await tab.settle()
        model.countControls[0].toggle(false)
        try await tab.settle()
        #expect(try tab.lines == ["− removed 2 y 2"])
    }

    @Test func aFileIsComparedWithItsLastCommit() async throws {
        let (source, _) = try await desk.open(text: "id,v\n1,a\n")
        let early = try await comparison(from: source) { $0.offshoots.compareWithLastCommit() }
        #expect(early.notice(.comparing)?.text.contains("git") == true)
        #expect(early.session == nil)
        let commit =
            "cd \"$0\" && git init -q && git add data.csv && git -c user.name=Test -c user.email=test@example.org commit -qm one"
        try #require(
            try Program(["GIT_CONFIG_GLOBAL=/dev/null", "sh", "-c", commit, desk.folder.path])
                .status == 0)
        try await source.type("b", row: 0, column: 1)
        #expect(
            try await comparison(from: source) { $0.offshoots.compareWithLastCommit() }.lines == [
                "≠ changed 1 a\(arrow)b"
            ])
    }

    @Test func twoDroppedFilesAreOfferedForComparing() async throws {
        let (first, _) = try await desk.open(text: "k\n1\n")
        first.offshoots.choose(
            together: try ["id,v\n1,a\n", "id,v\n1,a\n2,b\n"].enumerated().map {
                FileLocation(try desk.folder.write($1, to: "\($0).csv"))
            })
        try await wait { first.window?.tabs.allSatisfy { $0.session != nil } == true }
        try await first.window?.selected?.take("Compare", in: .comparing)
        try await first.window?.selected?.settle()
        #expect(try first.window?.selected?.lines == ["+ added 2 b"])
    }

    @Test func theTabWithTheSameColumnsIsTakenForTheOtherVersion() async throws {
        let (old, _) = try await desk.open(text: "id,v\n1,a\n")
        let window = try #require(old.window)
        for (name, text) in [("other.csv", "k,n\nx,1\n"), ("new.csv", "id,v\n1,a\n2,b\n")] {
            _ = window.open(FileLocation(try desk.folder.write(text, to: name)))
            try await wait { window.tabs.allSatisfy { $0.session != nil } }
        }
        window.selected?.offshoots.compareWithAnother()
        try await window.selected?.settle()
        #expect(try window.selected?.lines == ["+ added 2 b"])
    }

    @Test func pendingEditsAreMergedWithAnotherProgramsChanges() async throws {
        let (tab, path) = try await desk.open(text: "id,a,b\n1,x,p\n2,y,q\n")
        try await tab.type("mine", row: 0, column: 1)
        try await tab.type("also", row: 1, column: 2)
        try Data("id,a,b\n0,new,n\n1,yours,P\n2,y,q\n".utf8).write(
            to: URL(filePath: path), options: .atomic)
        try await tab.take("Merge", in: .conflict)
        try await wait { tab.fakeHost.merge != nil }
        let merge = try #require(tab.fakeHost.merge)
        #expect(merge.conflicts.map { [$0.base, $0.ours, $0.theirs] } == [["x", "yours", "mine"]])
        #expect(!merge.canFinish)
        merge.choose(.theirs, for: [0])
        merge.finish()
        try await wait {
            try tab.session != nil && tab.lines == ["0 new n", "1 mine P", "2 y also"]
        }
        #expect(contents(of: path).contains("yours"))
        try await tab.perform { $0.document.saver.save(from: tab) }
        #expect(contents(of: path) == "id,a,b\n0,new,n\n1,mine,P\n2,y,also\n")
    }

    @Test func pendingEditsAreMergedWithAChangedDatabase() async throws {
        let database = try TestDatabase(
            in: desk.folder,
            "CREATE TABLE t(id INTEGER PRIMARY KEY, a, b); INSERT INTO t VALUES (1, 'x', 'p'), (2, 'y', 'q')"
        )
        let tab = try await desk.open(database.path)
        try await tab.type("mine", row: 0, column: 1)
        try database.run("UPDATE t SET b = 'P' WHERE id = 1; INSERT INTO t VALUES (0, 'new', 'n')")
        try await tab.take("Merge", in: .conflict)
        try await wait { try tab.session != nil && tab.lines == ["0 new n", "1 mine P", "2 y q"] }
        try await tab.perform { $0.document.saver.save(from: tab) }
        #expect(try database.rows("SELECT a, b FROM t") == ["new n", "mine P", "y q"])
    }
}
