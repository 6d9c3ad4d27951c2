import CGtkBridge
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel
@testable import RowanTables

/// Drop-downs, and popovers that open while another is there.
final class ChoosingTests: XCTestCase {
    private func wideTable(columns: Int) -> String {
        [(1...columns).map { "c\($0)" }, (1...columns).map(String.init)]
            .map { $0.joined(separator: ",") + "\n" }.joined()
    }

    func testALongDropDownAsksOnlyForTheTitlesInView() throws {
        try Desktop.run { desktop in
            let dropDown = DropDown(name: "Sheet")
            var asked = Set<Int>()
            var picked: [Int] = []
            let title: @MainActor (Int) -> String = {
                asked.insert($0)
                return "sheet \($0)"
            }
            dropDown.show(count: 100_000, title: title, chosen: 70_000) { picked.append($0) }
            desktop.show(Box(.vertical, [dropDown]))
            try desktop.click(dropDown)
            desktop.wait { dropDown.list?.table.visibleItems.contains(70_000) == true }
            XCTAssertLessThan(asked.count, 500)
            try desktop.press("Down", "Return")
            try desktop.press("Down", "Home")
            XCTAssertEqual(picked, [70_001, 70_002, 0])
            XCTAssertEqual(dropDown.title, "sheet 0")
        }
    }

    func testALongDropDownIsSearchedInsideAPopover() throws {
        try Desktop.run(on: wideTable(columns: 500)) { desktop, controller, _, _ in
            try desktop.press("ctrl+i")
            let choice = try XCTUnwrap(controller.page.statusBar.format.lines[.column]?.choices)
            desktop.wait { choice.isOnScreen }
            choice.focus()
            try desktop.press("alt+Down")
            try desktop.press("Escape")
            XCTAssertTrue(choice.containsFocus)
            try desktop.press("alt+Down")
            try desktop.enter("c499")
            XCTAssertEqual(choice.title, "c499")
            XCTAssertTrue(choice.isOnScreen)
        }
    }

    func testChoosingTheGuessedOrderOfDatesConfirmsIt() throws {
        let text = "due,id\n04/03/2024,1\n05/06/2024,2\n"
        try Desktop.run(on: text) { desktop, controller, screen, _ in
            try desktop.press("ctrl+i")
            let choice = try XCTUnwrap(controller.page.statusBar.format.lines[.type]?.choices)
            desktop.wait { choice.isOnScreen }
            choice.focus()
            try desktop.press("alt+Down")
            try desktop.press("Return")
            desktop.wait { controller.message(.reading) == nil }
            let rewriting = screen.session.cleaning.propose(.rewrite, in: 0)
            desktop.wait { !rewriting.isWaiting }
            XCTAssertEqual(rewriting.examples.first?.new, "2024-03-04")
        }
    }

    func testAPopoverTakesThePlaceOfAnyOther() throws {
        let keys = ["ctrl+k", "ctrl+shift+p", "ctrl+l", "ctrl+i", "ctrl+shift+f", "F8"]
        try Desktop.run(on: "a,b\n1,2\n3,4\n") { desktop, controller, screen, _ in
            for first in keys {
                for second in keys {
                    try desktop.press(first)
                    try desktop.press(second)
                    XCTAssertTrue(controller.window.isUnderGrab, "\(first), \(second)")
                    try desktop.press("Escape")
                    XCTAssertFalse(controller.window.isUnderGrab, "\(first), \(second)")
                    XCTAssertTrue(screen.table.containsFocus, "\(first), \(second)")
                }
            }
        }
    }
}
