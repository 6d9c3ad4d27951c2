import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanEdits
@testable import RowanExecution
@testable import RowanFormatKit
@testable import RowanModel
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

@MainActor
struct ColumnTests {
    private let desk: Desk
    private let text = "a,b,c\n1,x,10\n2,y,9\n"

    init() throws { desk = try Desk() }

    @Test func columnsAreAddedRenamedMovedAndDeletedInTheFile() async throws {
        let (window, path) = try await desk.open(text: text)
        window.current.columnCommands.add(beside: 0, after: true)
        try await window.perform { _ in try window.fakeHost.type("new") }
        #expect(window.current.wording.positionText == "Row 1  ·  new")
        window.current.columnCommands.rename(1)
        #expect(window.fakeHost.textQuestion?.asked.text == "b")
        try await window.perform { _ in try window.fakeHost.type("who") }
        try await window.perform { $0.columnCommands.move(2, by: -1) }
        try await window.perform { $0.columnCommands.delete(0) }
        try await window.perform { $0.editor.save() }
        #expect(contents(of: path) == "new,c,who\n,10,x\n,9,y\n")
        for _ in 0..<4 { try await window.perform { $0.editor.undo() } }
        try await window.perform { $0.editor.save() }
        #expect(contents(of: path) == text)
    }

    @Test func theViewFollowsItsColumnsAndNotTheirPlaces() async throws {
        let (window, _) = try await desk.open(text: text)
        try await window.perform { session in
            session.change { $0.widths[2] = 200 }
            session.changeQuery { $0.sort = [SortColumn(2)] }
            session.viewing.arrangeColumns { $0.hide([1]) }
        }
        try await window.perform { $0.columnCommands.move(2, by: -2) }
        #expect(try window.lines == ["9 2", "10 1"])
        #expect(window.current.wording.chips.map(\.title) == ["Sorted by c ▲", "1 column hidden"])
        try await window.perform { $0.editor.save() }
        let remembered = window.current.rememberedView()
        #expect(remembered.names == ["c", "a", "b"])
        #expect(remembered.state.widths == [0: 200])
    }

    @Test func pinningHidingAndMovingChangeOnlyTheView() async throws {
        let (window, _) = try await desk.open(text: text)
        let session = window.current
        session.viewing.arrangeColumns { $0.togglePin(2) }
        #expect(session.layout.shown == [2, 0, 1])
        #expect(session.layout.pinnedViewCount == 2)
        session.viewing.arrangeColumns { $0.move(0, by: -1) }
        #expect(session.layout.shown == [0, 2, 1])
        #expect(session.layout.pinnedViewCount == 3)
        session.viewing.arrangeColumns { $0.togglePin(2) }
        for column: ColumnID in [0, 1, 2] { session.viewing.arrangeColumns { $0.hide([column]) } }
        #expect(session.layout.shown == [2])
        session.viewing.arrangeColumns { $0.show($0.hidden) }
        #expect(session.state.query == Query())
        #expect(window.title == "data.csv")
    }

    @Test func aRefusalIsWithdrawnByTheNextEditAndLeavesOtherNotices() async throws {
        let (window, _) = try await desk.open(text: "due\n04/03/2024\n05/06/2024\n")
        try await window.perform { $0.columnCommands.delete(0) }
        #expect(
            window.notice(.editing)?.text
                == "Nothing was changed. A table keeps at least one column.")
        try await window.type("06/06/2024", row: 0, column: 0)
        #expect(window.details.allNotices.map(\.id) == [.reading])
    }

    @Test func editsAndUndoOutlastAChangeOfType() async throws {
        let (window, path) = try await desk.open(text: text)
        let session = window.current
        try await window.type("100", row: 1, column: 2)
        try await window.type("z", row: 0, column: 1)
        try await window.perform {
            $0.changeQuery { $0.sort = [SortColumn(2, isDescending: true)] }
        }
        try await window.perform { $0.rowCommands.insertRow(below: true) }
        try await window.type("9a", row: 2, column: 2)
        #expect(try window.lines == ["2 y 100", "1 z 10", "  9a"])

        let setting = FormatSetting.type(of: session.table.columns[2], id: 2)
        try await window.perform {
            setting.choose(try #require(setting.titles.firstIndex(of: "Text")), in: $0)
        }
        #expect(window.session === session)
        #expect(window.fakeHost.question == nil)
        #expect(
            try session.table.columns[2].type == .text
                && window.lines == ["2 y 100", "1 z 10", "  9a"])
        for _ in 0..<3 { try await window.perform { $0.editor.undo() } }
        try await window.perform { $0.editor.save() }
        #expect(contents(of: path) == "a,b,c\n1,x,10\n2,y,100\n")
    }

    @Test func anotherTypeSortsAgainAndDropsAFilterThatNoLongerSuits() async throws {
        let (window, _) = try await desk.open(text: "id,size\na,1.10\nb,1.9\nc,big\nd,small\n")
        try await window.perform { session in
            session.changeQuery { $0.sort = [SortColumn(1)] }
            try session.viewing.addFilter(on: 1, FilterCondition.all[6], value: "c")
        }
        #expect(try window.lines == ["b 1.9", "a 1.10", "c big"])
        try await window.take("Read as Numbers", in: .caveats)
        #expect(try window.lines == ["a 1.10", "b 1.9", "c big", "d small"])
    }

    @Test func anotherDelimiterStillAsksAboutTheEdits() async throws {
        let (window, _) = try await desk.open(text: text)
        try await window.type("z", row: 0, column: 1)
        let setting = try #require(
            FormatSetting.named(.delimiter, of: window.current.openTable.source))
        setting.choose(1, in: window.current)
        try await window.perform { _ in try window.fakeHost.choose("_Discard") }
        #expect(try window.lines == ["1,x,10", "2,y,9"])
    }
}
