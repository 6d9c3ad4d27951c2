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
struct ClosingTests {
    private let desk: Desk

    init() throws { desk = try Desk() }

    private func edited(_ name: String) async throws -> (window: TabModel, path: String) {
        let path = try desk.folder.write("a,b\nold,1\n", to: name)
        let window = try await desk.open(path)
        try await window.type("new", row: 0, column: 0)
        return (window, path)
    }

    @Test func quittingAsksAboutEachFileAndStopsAtACancel() async throws {
        let saved = try await edited("saved.csv")
        let discarded = try await edited("discarded.csv")
        let kept = try await edited("kept.csv")
        desk.workspace.quit()
        #expect(saved.window.fakeHost.question?.asked.title == "Save the Changes to “saved.csv”?")
        #expect(discarded.window.fakeHost.question == nil)
        try saved.window.fakeHost.choose("_Save")
        try await wait { discarded.window.fakeHost.question != nil }
        try discarded.window.fakeHost.choose("_Discard")
        try kept.window.fakeHost.choose(nil)
        #expect(
            [saved, discarded, kept].map(\.window.fakeHost.isDismissed) == [true, true, false])
        #expect(
            [saved, discarded, kept].map { contents(of: $0.path) } == [
                "a,b\nnew,1\n", "a,b\nold,1\n", "a,b\nold,1\n",
            ])
        #expect(desk.workspace.tabs.map(\.title) == ["*kept.csv"])
        try await wait { desk.journalCount == 1 }
    }

    @Test func aSaveThatFailsKeepsTheWindowOpenUntilItIsMended() async throws {
        let (window, path) = try await edited("data.csv")
        link(path, path + ".twin")
        window.closer.close()
        try window.fakeHost.choose("_Save")
        try await wait { window.notice(.saving) != nil }
        #expect(!window.fakeHost.isDismissed)
        #expect(window.details.unfinishedWork == "“data.csv” has unsaved changes")
        try await window.take("Save Anyway", in: .saving)
        #expect(window.fakeHost.isDismissed)
        #expect(contents(of: path) == "a,b\nnew,1\n")
    }

    @Test func aClosedWindowIsFreedWithItsDocument() async throws {
        weak var document: OpenDocument?
        weak var table: OpenTable?
        weak var session: TableSession?
        do {
            let (window, _) = try await edited("data.csv")
            session = window.session
            document = session?.document
            table = session?.openTable
            window.closer.close()
            try window.fakeHost.choose("_Discard")
        }
        try await wait { document == nil && table == nil && session == nil }
    }

    @Test func openingCanBeCancelledAndLetsGoOfItsFile() async throws {
        let path = desk.folder.path + "/pipe"
        mkfifo(path, 0o600)
        // A pipe can be opened like this only while it has a reader.
        func openToWrite() -> Int32 { open(path, O_WRONLY | O_NONBLOCK) }
        let window = desk.workspace.open(FileLocation(path))
        var writer: Int32 = -1
        try await wait {
            writer = openToWrite()
            return writer >= 0
        }
        defer { close(writer) }
        guard case .opening = window.content else {
            throw DataError.refused("It shows \(window.content)")
        }
        window.opener.stopWaiting()
        guard case .welcome = window.content else {
            throw DataError.refused("It shows \(window.content)")
        }
        try await wait { close(openToWrite()) != 0 }
        #expect(window.details.allNotices.isEmpty)
    }
}
