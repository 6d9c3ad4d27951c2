import Foundation
import RowKit
import RowKitTesting
import Testing

@testable import rowkit_demo

@MainActor
struct MailTests {
    private let server = MailServer()
    private let client: MailClient
    private let folders: TableDriver<Folder>
    private let messages: TableDriver<Paged<Message>>

    init() async {
        server.delay = .zero
        client = MailClient(server: server)
        folders = TableDriver(client.folders.table)
        messages = TableDriver(client.messages.table)
        await expectFirstMessage("Hedge laying 1")
    }

    private func expectFirstMessage(
        _ subject: String?, sourceLocation: SourceLocation = #_sourceLocation
    ) async {
        #expect(
            await messages.wait { messages.rows.first == subject }, sourceLocation: sourceLocation)
    }

    @Test func foldersOpenAndShowTheirMessages() async {
        folders.type("al")
        folders.press("Right", "Down")
        #expect(
            folders.rows[1...2] == ["Allotment, 0, level 1, expanded", "Committee, 0, level 2"])
        #expect(client.messages.title == "Committee")
        await expectFirstMessage(nil)
    }

    @Test func messagesAreAsTallAsTheirText() {
        let heights = messages.table.visibleItems.compactMap { messages.frame(of: $0)?.height }
        #expect(heights[2] > heights[3])
    }

    @Test func aSearchNarrowsTheList() async {
        messages.type("rota 49", in: client.messages.searchField)
        await expectFirstMessage("Rota 493")
        messages.press("Escape", in: client.messages.searchField)
        await expectFirstMessage("Hedge laying 1")
    }

    @Test func aFolderIsRenamedInPlaceButNotToNothing() {
        folders.rightClick(server.folders[2])
        folders.choose("Rename")
        folders.press("BackSpace", "Return")
        #expect(folders.editor?.problem == "A folder needs a name")
        folders.type("Old")
        folders.press("Return")
        #expect(folders.rows.last == "Old, 0, level 1")
        #expect(folders.hasFocus)
    }

    @Test func messagesAreDraggedToAnotherFolder() {
        let rows = messages.table.visibleItems
        messages.click(rows[0])
        messages.click(rows[2], holding: .control)
        #expect(messages.dragOut(rows[0])?.text == "Hedge laying 1\nRota 3")
        #expect(!messages.drag(rows[0], to: folders.point(of: server.folders[0]), in: folders))
        #expect(messages.drag(rows[0], to: folders.point(of: server.folders[2]), in: folders))
        #expect(server.folders[2].messages.map(\.id) == [1, 3])
        #expect(messages.rows.prefix(2) == ["Apple day 2", "Water butts 4"])
        #expect(folders.rows.first == "Inbox, 4998, level 1")
    }

    @Test func deletingAsksFirstAndThenShowsTheNextMessage() {
        messages.press("Down", "Delete")
        #expect(server.folders[0].messages.count == 5000)
        #expect(messages.choose("Delete"))
        #expect(server.folders[0].messages.count == 4999)
        #expect(client.reader.title == "Apple day 2")
    }

    @Test func aMessageThatFailedToComeIsShownOnceItDoes() async {
        server.isOnline = false
        messages.press("<Control>End")
        #expect(
            await messages.wait {
                messages.rows.contains("The server cannot be reached, Try Again")
            })
        server.isOnline = true
        messages.press("Return")
        #expect(await messages.wait { client.reader.title == "Apple day 5000" })
    }

    @Test func attachmentsAreAGridThatTakesFiles() {
        let attachments = TableDriver(client.reader.attachments, width: 260)
        messages.click(messages.table.visibleItems[2])
        #expect(attachments.drop(files: [URL(filePath: "/notes.txt")], at: Point(x: 5, y: 5)))
        #expect(attachments.cells == [["plot-1.png", "plot-2.png"], ["plot-3.png", "notes.txt"]])
    }
}
