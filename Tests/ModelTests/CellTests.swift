import Foundation
import RowKit
import TestSupport
import Testing

@testable import Documents
@testable import RowanExecution
@testable import RowanModel
@testable import RowanPlans
@testable import RowanSupport
@testable import RowanTables

/// The table as a grid: what commands do to the cells that are selected.
@MainActor
struct CellTests {
    private let desk: Desk
    private let tab: TabModel
    private let path: String
    private static let original = ["tea 0.10 Food", "bus 0.20 Travel", "jam 0.40 Food", "pen 5 -"]

    init() async throws {
        desk = try Desk()
        (tab, path) = try await desk.open(
            text: "item,amount,kind\ntea,0.10,Food\nbus,0.20,Travel\njam,0.40,Food\npen,5,-\n")
    }

    private var figures: [String] { tab.current.totals.figures.map { "\($0.name) \($0.value)" } }

    @Test func oneCellIsCopiedAndPastedAlone() async throws {
        tab.moveCursor(row: 0, column: 2)
        try await tab.copy()
        #expect(tab.fakeHost.clipboard == "Food")
        tab.moveCursor(row: 3, column: 2)
        try await tab.perform { $0.cellCommands.paste() }
        #expect(try tab.lines == Self.original.dropLast() + ["pen 5 Food"])
    }

    @Test func oneValueFillsTheSelectionAndSaysHowManyCellsChanged() async throws {
        tab.fakeHost.clipboard = "Food\n"
        tab.select(rows: 0...3, columns: 2...2)
        try await tab.perform { $0.cellCommands.paste() }
        #expect(try tab.lines.allSatisfy { $0.hasSuffix(" Food") })
        let toast = try #require(tab.current.toast.message)
        #expect(toast.text == "Filled 2 cells")
        #expect(toast.button == "Undo")
        try await tab.perform { _ in toast.perform() }
        #expect(try tab.lines == Self.original)
    }

    @Test func aBlockStartsAtTheTopLeftAndAddsRows() async throws {
        tab.fakeHost.clipboard = "7\t\"up\ndown\"\r\n8\t\"Hi\"\r\n"
        tab.moveCursor(row: 3, column: 1)
        try await tab.perform { $0.cellCommands.paste() }
        #expect(try tab.lines.suffix(2) == ["pen 7 up\ndown", " 8 \"Hi\""])
    }

    @Test func cutEmptiesWhatItCopied() async throws {
        tab.select(rows: 1...2, columns: 0...1)
        try await tab.perform { $0.cellCommands.cut() }
        try await wait { try tab.lines != Self.original }
        #expect(tab.fakeHost.clipboard == "bus\t0.20\njam\t0.40\n")
        #expect(try tab.lines == ["tea 0.10 Food", "  Travel", "  Food", "pen 5 -"])
    }

    @Test func cellsThatDoNotLineUpAreNotCopied() async throws {
        tab.moveCursor(row: 0, column: 0)
        tab.current.rows.state.apply(.toggle, atRow: 2, column: 2)
        try await tab.perform { $0.cellCommands.cut() }
        try await wait { !tab.details.allNotices.isEmpty }
        #expect(tab.details.allNotices[0].text.contains("do not line up"))
        #expect(try tab.lines == Self.original && tab.fakeHost.clipboard.isEmpty)
    }

    @Test func deleteRemovesOnlyWholeRows() async throws {
        tab.select(rows: 0...0, columns: 0...2)
        try await tab.perform { $0.cellCommands.delete() }
        #expect(try tab.lines == ["  "] + Self.original.dropFirst())
        tab.current.rows.state.widenSelection(to: .row)
        try await tab.perform { $0.cellCommands.delete() }
        #expect(try tab.lines == Array(Self.original.dropFirst()))
    }

    @Test func fillDownFollowsTheOrderOnShow() async throws {
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(0)] } }
        tab.select(rows: 0...2, columns: 2...2)
        try await tab.perform { $0.cellCommands.fillDown() }
        try await tab.perform { $0.editor.save() }
        #expect(
            contents(of: path)
                == "item,amount,kind\ntea,0.10,Food\nbus,0.20,Travel\njam,0.40,Travel\npen,5,Travel\n"
        )
        tab.moveCursor(row: 3, column: 1)
        try await tab.perform { $0.cellCommands.fillDown() }
        #expect(try tab.lines.last == "tea 5 Food")
    }

    @Test func totalsAreExactAndFollowEdits() async throws {
        try await tab.perform { _ in tab.select(rows: 0...1, columns: 1...1) }
        #expect(figures == ["Count 2", "Sum 0.30", "Mean 0.15", "Min 0.10", "Max 0.20"])
        tab.current.totals.copy(tab.current.totals.figures[1])
        #expect(tab.fakeHost.clipboard == "0.30")
        try await tab.perform { $0.editor.set(Field("n/a"), column: 1, of: RecordID(row: 0)) }
        try await tab.perform { $0.navigator.select(wholeColumn: 1) }
        #expect(figures.prefix(3) == ["Count 4", "Not numbers 1", "Sum 5.60"])
        tab.moveCursor(row: 0, column: 0)
        #expect(figures.isEmpty)
    }

    @Test func theSummaryFollowsTheSelection() async throws {
        let model = SummaryModel(session: tab.current)
        for (rows, median) in [(0...2, "0.20"), (0...0, "0.30")] {
            tab.select(rows: rows, columns: 1...1)
            model.show(1)
            try await wait { model.summary != nil }
            #expect(model.summary?.median == median)
        }
        model.show(2)
        try await wait { model.summary != nil }
        model.showAllValues()
        try await wait { desk.workspace.tabs.count == 2 }
        try await desk.workspace.tabs[1].settle()
        #expect(try desk.workspace.tabs[1].lines.sorted() == ["- 1", "Food 2", "Travel 1"])
    }

    @Test func enterMovesDownAndBackToWhereTabsBegan() async throws {
        tab.moveCursor(row: 0, column: 1)
        for (text, exit) in [("1", FieldDraft.Exit.enter), ("2", .next), ("Fo", .enter)] {
            tab.current.cells.editAtCursor()
            tab.current.cells.draft?.completions?.find(text)
            tab.current.cells.draft?.currentText = { text }
            try await tab.perform { $0.cells.draft?.end(exit) }
        }
        #expect(try tab.lines.prefix(2) == ["tea 1 Food", "bus 2 Fo"])
        #expect(tab.current.wording.positionText == "Row 3  ·  amount")
    }

    @Test func completionsAreTheColumnsValues() async throws {
        tab.moveCursor(row: 3, column: 2)
        tab.current.cells.editAtCursor()
        let completions = try #require(tab.current.cells.draft?.completions)
        try await wait { !completions.isWaiting }
        #expect(completions.values.isEmpty)
        for (typed, offered) in ["t": ["Travel"], "Food": [], "": ["Food"], "o": []] {
            completions.find(typed)
            try await wait { !completions.isWaiting }
            #expect(completions.values == offered)
        }
    }

    @Test func aJumpStopsAtTheEdgesOfTheData() async throws {
        let (tab, _) = try await desk.open(
            text: "a,b\nx,1\nx,2\n,3\n,4\nx,5\n,6\n", named: "other.csv")
        var stops = [Int?]()
        for _ in 0..<3 {
            try await tab.perform { $0.navigator.jump(.down, isExtending: false) }
            stops.append(tab.current.rows.cursorItem?.number)
        }
        #expect(stops == [1, 4, 5])
    }

    @Test func aDisplayChangesNoCell() async throws {
        let (tab, _) = try await desk.open(
            text: "at,n\n1700000000123,1234567\n", named: "other.csv")
        try await tab.perform { _ = $0.openTable.field(of: RecordID(row: 0), column: 0) }
        tab.current.viewing.toggleDates(in: 0)
        tab.current.viewing.toggleThousands(in: 1)
        #expect(
            [0, 1].map { CellFormatter($0, in: tab.current)?.text(of: RecordID(row: 0)) } == [
                "2023-11-14 22:13:20", NumberStyle.current.spell("1234567"),
            ])
        tab.select(rows: 0...0, columns: 0...1)
        try await tab.copy()
        #expect(tab.fakeHost.clipboard == "1700000000123\t1234567\n")
        #expect(!tab.current.document.hasUnsavedChanges)
    }

    @Test func aFileWithNoHeaderGetsOne() async throws {
        let (tab, path) = try await desk.open(text: "1,2\n3,4\n", named: "other.csv")
        try await tab.perform { $0.columnCommands.addHeader() }
        try await tab.perform { $0.editor.save() }
        #expect(contents(of: path) == "Column 1,Column 2\n1,2\n3,4\n")
        try await tab.type("9", row: 0, column: 0)
        try await tab.perform { $0.editor.save() }
        #expect(contents(of: path) == "Column 1,Column 2\n9,2\n3,4\n")
    }

    @Test func hidingAColumnSelectsNoOtherCells() async throws {
        tab.moveCursor(row: 0, column: 0)
        tab.current.rows.state.apply(.toggle, atRow: 2, column: ColumnLayout.leadingCount + 1)
        try await tab.perform { $0.changeQuery { $0.columns = [0, 1] } }
        try await tab.perform { $0.cellCommands.delete() }
        #expect(try tab.lines == ["tea 0.10", "bus 0.20", "jam ", "pen 5"])
    }

    @Test func aBlockIsNotSpreadOverCellsThatDoNotLineUp() async throws {
        tab.moveCursor(row: 0, column: 0)
        tab.current.rows.state.apply(.toggle, atRow: 3, column: ColumnLayout.leadingCount + 1)
        tab.fakeHost.clipboard = "x\ny\n"
        try await tab.perform { $0.cellCommands.paste() }
        #expect(try tab.lines == ["x 0.10 Food", "y 0.20 Travel"] + Self.original.suffix(2))
    }

    @Test func aCutTakesTheEditThatWasUnderWay() async throws {
        let gate = DispatchSemaphore(value: 0)
        tab.moveCursor(row: 0, column: 0)
        tab.current.editor.set(column: 0, of: RecordID(row: 0)) { _ in
            gate.wait()
            return Field("coffee")
        }
        tab.current.cellCommands.cut()
        gate.signal()
        try await wait { try tab.lines[0] == " 0.10 Food" }
        #expect(tab.fakeHost.clipboard == "coffee")
    }

    @Test func aRefusedMoveLeavesTheCellSelected() async throws {
        try await tab.perform { $0.changeQuery { $0.sort = [SortColumn(0)] } }
        tab.moveCursor(row: 0, column: 1)
        try await tab.perform { $0.rowCommands.moveSelection(by: 1) }
        #expect(tab.notice(.editing) != nil)
        #expect(tab.current.selectedColumns == [1])
    }
}
