import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanFiles
@testable import RowanModel
@testable import RowanTables

extension Desktop {
    /// The numbers of the records on show, once no query is under way.
    func shownRecords(in screen: DocumentScreen) -> [Int] {
        wait { screen.isSettled }
        settle()
        return (0..<screen.session.shown.count).map { screen.session.shown.record(at: $0).number }
    }

    /// Runs a test on the window of a new file with this text.
    nonisolated static func run(
        on text: String,
        _ test:
            @MainActor (Desktop, WindowController, DocumentScreen, _ path: String) throws -> Void
    ) throws {
        let folder = try TemporaryFolder()
        let path = try folder.write(text)
        try run { desktop in
            let controller = desktop.open(path)
            try test(desktop, controller, XCTUnwrap(controller.screen), path)
        }
        withExtendedLifetime(folder) {}
    }
}

final class QueryingTests: XCTestCase {
    private let text = "city,sum\nOslo,10\nBern,9\nOslo,-1\nÉvry,30\n"

    func testSearchingCountsMarksAndReplacesInOneStep() throws {
        try Desktop.run(on: text) { desktop, _, screen, _ in
            try desktop.press("ctrl+h")
            try desktop.type("OSL")
            XCTAssertEqual(desktop.shownRecords(in: screen), [0, 2])
            XCTAssertEqual(screen.searchBar.count.text, "2 matching rows")
            let picture = Snapshot(of: screen.table.assembly.surface)
            XCTAssertTrue((0..<150).contains { picture[$0, 40] & 0xF0F080 == 0xF0E000 })
            try desktop.press("Tab", "x", "ctrl+Return", "Escape", "ctrl+a")
            XCTAssertEqual(try desktop.copy(), "xo\t10\nBern\t9\nxo\t-1\nÉvry\t30\n")
            try desktop.press("ctrl+z")
            XCTAssertFalse(screen.session.openTable.history.hasUnsavedChanges)
        }
    }

    func testAnEditUnderASortHitsItsRecordAndTheOrderIsWrittenOnlyWhenAsked() throws {
        try Desktop.run(on: text) { [text] desktop, controller, screen, path in
            let titles = try [1, 2].map { try XCTUnwrap(screen.table.frame(ofTitle: $0)).centre }
            try desktop.click(Int(titles[0].x), 10, in: screen.table)
            try desktop.click(Int(titles[1].x), 10, in: screen.table, holding: "shift")
            XCTAssertEqual(desktop.shownRecords(in: screen), [1, 3, 2, 0])
            try desktop.press("ctrl+Home", "End", "7", "Return")
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), text.replacing("9", with: "7"))
            screen.session.rowCommands.writeOrder()
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), "city,sum\nBern,7\nÉvry,30\nOslo,-1\nOslo,10\n")
        }
    }

    func testSortingLeavesTheTitlesUnderThePointer() throws {
        try Desktop.run(on: text) { desktop, _, screen, _ in
            let title = try XCTUnwrap(screen.table.frame(ofTitle: 2)).centre
            let height = screen.table.bounds.height
            try desktop.click(Int(title.x), 10, in: screen.table)
            XCTAssertEqual(desktop.shownRecords(in: screen), [2, 1, 0, 3])
            XCTAssertEqual(screen.table.bounds.height, height)
            screen.session.changeQuery { $0.columns = [0] }
            desktop.wait { screen.chips.isOnScreen }
            XCTAssertEqual(screen.chips.buttons.count, 2)
        }
    }

    func testAFilterIsAChipAndClearingItKeepsTheSelection() throws {
        try Desktop.run(on: text) { desktop, _, screen, _ in
            try desktop.press("End", "ctrl+shift+f")
            try desktop.enter("10")
            XCTAssertEqual(desktop.shownRecords(in: screen), [0, 3])
            XCTAssertEqual(screen.chips.titles, ["sum ≥ 10"])
            try desktop.press("Down")
            try desktop.click(40, 16, in: screen.chips)
            XCTAssertEqual(screen.chips.titles, ["sum ≥ 10"])
            try desktop.click(XCTUnwrap(screen.chips.buttons.first))
            XCTAssertEqual(desktop.shownRecords(in: screen), [0, 1, 2, 3])
            try desktop.press("shift+space", "ctrl+shift+c")
            desktop.wait { desktop.clipboard == "city\tsum\nÉvry\t30\n" }
        }
    }

    func testTickingAValueOrChoosingABarFiltersAndExportWritesWhatIsShown() throws {
        try Desktop.run(on: text) { desktop, _, screen, path in
            try desktop.press("ctrl+shift+f")
            let values = try XCTUnwrap(screen.panels.filter?.values)
            desktop.wait { values.status.text == "3 values" }
            values.table.focus()
            try desktop.press("space", "Escape")
            XCTAssertEqual(desktop.shownRecords(in: screen), [1])
            screen.session.changeQuery { $0.filters = [] }
            try desktop.press("F8")
            desktop.wait { screen.panels.summary?.model.summary != nil }
            try desktop.press("Down", "Return")
            XCTAssertEqual(desktop.shownRecords(in: screen), [0, 2])
            screen.session.tab?.exporter.write(
                from: screen.session, to: FileLocation(path + ".out"), onlySelected: false)
            desktop.wait { screen.statusBar.position.text.hasPrefix("Exported") }
            XCTAssertEqual(contents(of: path + ".out"), "city,sum\r\nOslo,10\r\nOslo,-1\r\n")
        }
    }

    func testTheViewFollowsARecordThatAnEditMoves() throws {
        try Desktop.run(on: numberedTable(rows: 300)) { desktop, _, screen, _ in
            try desktop.press("End", "F7")
            _ = desktop.shownRecords(in: screen)
            try desktop.type("z")
            try desktop.press("shift+Tab")
            XCTAssertEqual(desktop.shownRecords(in: screen).last, 0)
            XCTAssertEqual(screen.table.visibleItems.last, RecordID(row: 0))
        }
    }

    func testASectionsHeadingDoesNotCoverTheFirstSelection() throws {
        let folder = try TemporaryFolder()
        let path = try folder.write(
            "shop,n\n" + (0..<90).map { "\(["elm", "ash", "oak"][$0 % 3]),\($0)\n" }.joined())
        try Desktop.run { desktop in
            let screen = try XCTUnwrap(desktop.open(path, mode: .sections).screen)
            _ = desktop.shownRecords(in: screen)
            let state = screen.session.rows.state
            let top =
                state.viewport.rows.start(of: try XCTUnwrap(state.selection.cursorRow))
                - state.viewport.y
            XCTAssertGreaterThanOrEqual(top, try XCTUnwrap(state.stickyHeader).span.upperBound)
        }
    }

    func testDeleteSparesARecordInACollapsedSection() throws {
        try Desktop.run(on: text) { desktop, _, screen, _ in
            try desktop.press("ctrl+3")
            _ = desktop.shownRecords(in: screen)
            try desktop.press("Left", "Delete")
            XCTAssertEqual(desktop.shownRecords(in: screen).count, 4)
        }
    }

    func testRowsThatAreTickedOffStayAndAreCounted() throws {
        try Desktop.run(on: "n,done\n1,no\n2,yes\n3,no\n4,no\n") { desktop, _, screen, _ in
            screen.session.changeQuery { $0.filters = [Filter(1, .compares(.equal, "no"))] }
            try desktop.press("End", "shift+Down", "space")
            XCTAssertEqual(desktop.shownRecords(in: screen), [0, 2, 3])
            XCTAssertEqual(try desktop.copyRows(), "1\tyes\n3\tyes\n")
            try desktop.press("Home", "F8")
            desktop.wait { screen.panels.summary?.model.summary != nil }
            XCTAssertEqual(screen.panels.summary?.model.summary?.sum, "8")
        }
    }

    func testASelectedMatchStaysSelectedAndInViewWhileMatchesStreamIn() throws {
        try Desktop.run(on: numberedTable(rows: 400_000)) { desktop, _, screen, _ in
            screen.session.navigator.go(toRow: 390_000)
            try desktop.press("ctrl+f")
            try desktop.xdotool("type", "--delay", "150", "name 3")
            _ = desktop.shownRecords(in: screen)
            XCTAssertEqual(screen.table.selection.map(\.number), [390_000])
            XCTAssertTrue(screen.table.visibleItems.contains(RecordID(row: 390_000)))
        }
    }
}
