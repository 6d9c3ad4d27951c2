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
@testable import RowanPlans

/// Two windows on one file.
@MainActor
struct SharingTests {
    private let desk: Desk
    private let text = "name,n\nAda,2\nBo,1\nCy,3\n"

    init() throws { desk = try Desk() }

    @Test func bothShowEachEditAndKeepTheirOwnView() async throws {
        let (first, path) = try await desk.open(text: text)
        let second = try await desk.open(desk.folder.path + "/./data.csv")
        try await second.perform { $0.changeQuery { $0.sort = [SortColumn(1)] } }
        second.moveCursor(row: 2, column: 0)
        try await first.type("9", row: 1, column: 1)
        try await second.settle()
        #expect(
            try first.lines == ["Ada 2", "Bo 9", "Cy 3"]
                && second.lines == ["Ada 2", "Cy 3", "Bo 9"])
        #expect(
            [first, second].map(\.current.wording.positionText) == [
                "Row 2  ·  n", "Row 3  ·  name",
            ])
        #expect([first, second].map(\.title) == ["*data.csv", "*data.csv"])

        try await second.perform { $0.editor.undo() }
        #expect(try first.lines == ["Ada 2", "Bo 1", "Cy 3"])
        try await first.perform { $0.columnCommands.delete(1) }
        try await second.perform { $0.editor.save() }
        #expect(try second.lines == ["Ada", "Bo", "Cy"] && second.current.state.query.sort.isEmpty)
        #expect(contents(of: path) == "name\nAda\nBo\nCy\n")
        #expect(first.title == "data.csv")
    }

    @Test func onlyTheLastWindowAsksAboutTheEdits() async throws {
        let (first, _) = try await desk.open(text: text)
        try await first.type("Eve", row: 0, column: 0)
        let second = desk.workspace.openWindow(like: first.current)
        first.closer.close()
        #expect(try first.fakeHost.isDismissed && second.lines.first == "Eve 2")
        try await wait { desk.journalCount == 1 }
        second.closer.close()
        #expect(!second.fakeHost.isDismissed)
        #expect(second.fakeHost.question != nil)
    }

    @Test func bothFollowAnotherProgramAndAnotherFormat() async throws {
        let (first, path) = try await desk.open(text: text)
        let second = desk.workspace.openWindow(like: first.current)
        try await second.perform { $0.search.find(Search(TextPattern("o"))) }
        try "name,n\nFlo,5\nAl,4\nJo,6\n".write(toFile: path, atomically: true, encoding: .utf8)
        try await wait { first.current.openTable.source.stamp == FileStamp(of: FileLocation(path)) }
        #expect(try first.lines == ["Flo 5", "Al 4", "Jo 6"] && second.lines == ["Flo 5", "Jo 6"])

        var options = ReadOptions()
        options.hasHeader = false
        try await first.perform { _ in first.opener.reopen(with: options) }
        try await second.settle()
        #expect(first.current.openTable === second.current.openTable)
        #expect(try first.lines.count == 4 && second.lines == ["Flo 5", "Jo 6"])
    }

    @Test func aNewSessionWaitsUntilTheUserIsFree() async throws {
        let (window, path) = try await desk.open(text: text)
        let old = window.current
        window.fakeHost.interaction = .dialog
        try "a,b,c\n1,2,3\n".write(toFile: path, atomically: true, encoding: .utf8)
        try await wait { old.document.reloader.isWaitingForUser }
        #expect(window.session === old)
        window.fakeHost.interaction = .none
        try await wait { window.session !== old }
        #expect(try window.lines == ["1 2 3"])
    }
}
