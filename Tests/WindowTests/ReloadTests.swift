import CGtkBridge
import Foundation
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel
@testable import RowanTables

/// What happens in the window when another program writes to its file.
final class ReloadTests: XCTestCase {
    private let text = "city,sum\nOslo,10\nBern,9\nGent,30\n"

    func testAnAppendLeavesTheKeyboardInTheSearchBox() throws {
        try Desktop.run(on: text) { desktop, controller, screen, path in
            try desktop.press("ctrl+f", "o")
            try append("Porto,4\n", to: path)
            desktop.wait { screen.session.openTable.table.rowCount == 4 }
            try desktop.type("rt")
            XCTAssertTrue(
                controller.screen === screen && !screen.session.openTable.history.hasUnsavedChanges)
            XCTAssertEqual(desktop.shownRecords(in: screen), [3])
        }
    }

    func testOtherColumnsBringANewScreenWithTheSearchGoingOn() throws {
        try Desktop.run(on: text) { desktop, controller, screen, path in
            try desktop.press("ctrl+f", "o")
            try "town,n\nOslo,1\nPorto,2\n".write(toFile: path, atomically: true, encoding: .utf8)
            desktop.wait { controller.screen !== screen }
            try desktop.type("rt")
            let next = try XCTUnwrap(controller.screen)
            XCTAssertEqual(next.searchBar.entry.text, "ort")
            XCTAssertEqual(desktop.shownRecords(in: next), [1])
        }
    }

    func testASortedLogStaysSortedAndAPopoverStaysOpen() throws {
        try Desktop.run(on: text) { desktop, _, screen, path in
            try desktop.press("End", "F7", "ctrl+shift+f")
            var orders: Set<[Int]> = []
            try append("Porto,4\n", to: path)
            desktop.wait {
                let shown = screen.session.shown
                orders.insert((0..<shown.count).map { shown.record(at: $0).number })
                return shown.count == 4
            }
            XCTAssertEqual(orders, [[1, 0, 2], [3, 1, 0, 2]])
            XCTAssertEqual(screen.panels.popover?.isVisible, true)
        }
    }

    func testEditsAndAppendedRowsAreBothSavedTimeAfterTime() throws {
        try Desktop.run(on: text) { desktop, controller, screen, path in
            try desktop.enter("Lund")
            try append("Porto,4\n", to: path)
            desktop.wait { screen.session.openTable.table.rowCount == 4 }
            XCTAssertNotNil(screen.session.openTable.history.undoTitle)
            try desktop.press("ctrl+Delete")
            try append("Riga,5\n", to: path)
            try desktop.press("ctrl+s")
            desktop.wait { !screen.session.openTable.history.hasUnsavedChanges }
            XCTAssertEqual(contents(of: path), "city,sum\nLund,10\nGent,30\nPorto,4\nRiga,5\n")

            try desktop.enter("Graz")
            try append("Turku,6\n", to: path)
            desktop.wait { screen.session.openTable.table.rowCount == 5 }
            try desktop.press("Up", "End")
            try desktop.enter("31")
            try desktop.save(controller)
            XCTAssertEqual(
                contents(of: path), "city,sum\nLund,10\nGraz,31\nPorto,4\nRiga,5\nTurku,6\n")
        }
    }

    func testARowThatNoLongerMatchesStaysSelectedWhenRowsAreRenumbered() throws {
        try Desktop.run(on: "city,sum\nOslo,1\nBern,2\nBonn,3\n") {
            desktop, controller, screen, path in
            try desktop.press("ctrl+Delete")
            try desktop.save(controller)
            try desktop.press("ctrl+f", "b", "Down")
            try desktop.enter("Lund")
            try desktop.press("Up")
            try append("Bari,4\n", to: path)
            desktop.wait { screen.session.openTable.table.rowCount == 3 }
            XCTAssertEqual(desktop.shownRecords(in: screen), [0, 1, 2])
            XCTAssertEqual(try desktop.copyRows(), "Lund\t2\n")
        }
    }

    func testAppendedRowsDoNotJoinASelectionOfAll() throws {
        try Desktop.run(on: text) { desktop, _, screen, path in
            try desktop.press("ctrl+a")
            try append("Porto,4\n", to: path)
            desktop.wait { screen.session.openTable.table.rowCount == 4 }
            XCTAssertEqual(screen.table.selection.positions, RangeSet(0..<3))
        }
    }

    func testANewScreenWaitsForADialogAndForADrag() throws {
        try Desktop.run(on: text) { [text] desktop, controller, screen, path in
            try desktop.press("ctrl+a", "ctrl+e")
            try desktop.inDialog(over: controller.window) {
                try "a,b,c\n1,2,3\n4,5,6\n".write(toFile: path, atomically: true, encoding: .utf8)
                desktop.wait { screen.session.document.reloader.isWaitingForUser }
                XCTAssertTrue(controller.screen === screen)
                try desktop.press("Escape")
            }
            desktop.wait { controller.screen !== screen }
            let second = try XCTUnwrap(controller.screen)
            try desktop.point(at: 100, 40, in: second.table)
            try desktop.xdotool("mousedown", "1", "mousemove_relative", "0", "30")
            try text.write(toFile: path, atomically: true, encoding: .utf8)
            second.session.document.reloader.fileDidChange(isGone: false)
            desktop.wait { second.session.document.reloader.isWaitingForUser }
            try desktop.xdotool("mousemove_relative", "0", "10")
            XCTAssertTrue(controller.screen === second)
            try desktop.xdotool("mousemove_relative", "--", "0", "-40", "mouseup", "1")
            desktop.wait { controller.screen !== second }
        }
    }

    func testRowsAddedToADatabaseComeIntoTheSameScreen() throws {
        let folder = try TemporaryFolder()
        let database = try TestDatabase(
            in: folder, "CREATE TABLE t(a); INSERT INTO t VALUES ('x'), ('y')")
        try Desktop.run { desktop in
            let controller = desktop.open(database.path)
            let screen = try XCTUnwrap(controller.screen)
            try desktop.press("Down")
            try database.run("INSERT INTO t VALUES ('z')")
            desktop.wait { screen.session.shown.count == 3 }
            XCTAssertEqual(
                screen.session.openTable.field(of: RecordID(row: 2), column: 0)?.text, "z")
            XCTAssertEqual(screen.table.cursorItem, RecordID(row: 1))
        }
    }
}
