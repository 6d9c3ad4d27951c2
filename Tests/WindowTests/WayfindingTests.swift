import CGtkBridge
import Foundation
import RowKit
import RowanFiles
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel

/// Tabs, the menus of columns, the manual, and what comes back as it was left.
final class WayfindingTests: XCTestCase {
    func testAColumnsMenuActsOnThatColumn() throws {
        try Desktop.run(on: "a,b,c\n1,5,x\n2,6,y\n") { desktop, _, screen, _ in
            for entries in [["Sort Descending"], ["Show", "Hide Column"]] {
                let title = try XCTUnwrap(screen.table.frame(ofTitle: 2))
                try desktop.click(Int(title.maxX) - 12, Int(title.maxY) - 12, in: screen.table)
                for entry in entries { try desktop.click(titled: entry) }
            }
            XCTAssertEqual(desktop.shownRecords(in: screen), [1, 0])
            XCTAssertEqual(screen.table.columns.map(\.title), ["#", "a", "c"])
            try desktop.press("ctrl+k")
            try desktop.enter("b")
            try desktop.press("ctrl+Return")
            XCTAssertEqual(screen.statusBar.position.text, "Row 1  ·  b")
        }
    }

    func testTheAddRowButtonLeadsToTheNewRow() throws {
        try Desktop.run(on: "a,b\nx,y\n") { desktop, controller, _, path in
            try desktop.click(titled: "Add Row")
            try desktop.type("v\tw\n")
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), "a,b\nx,y\nv,w\n")
        }
    }

    func testATableComesBackScrolledAsItWasLeft() throws {
        let folder = try TemporaryFolder()
        let columns = (1...40).map { "column_\($0)" }.joined(separator: ", ")
        let database = try TestDatabase(
            in: folder,
            "CREATE TABLE a(\(columns)); CREATE TABLE b(v); INSERT INTO a DEFAULT VALUES")
        try Desktop.run { desktop in
            let controller = desktop.open(database.path)
            try desktop.press("End")
            let table = try desktop.settledScreen(of: controller).table
            try desktop.click(300, 60, in: table, times: 3, button: 6)
            let before = table.state.viewport.slots.map(\.frame)
            for key in ["ctrl+Next", "ctrl+Prior"] {
                try desktop.press(key)
                try desktop.settledScreen(of: controller)
            }
            XCTAssertEqual(controller.screen?.table.state.viewport.slots.map(\.frame), before)
        }
    }

    func testClosingATabFreesItAndLeavesTheOther() throws {
        try Desktop.run(on: numberedTable(rows: 50)) { desktop, controller, first, path in
            let census = Census()
            try numberedTable(rows: 9).write(
                toFile: path + ".csv", atomically: true, encoding: .utf8)
            do {
                let tab = controller.model.open(FileLocation(path + ".csv"))
                let screen = try desktop.settledScreen(of: controller)
                try desktop.press(
                    "ctrl+a", "ctrl+shift+p", "Escape", "ctrl+k", "Escape", "F9", "F2", "Escape")
                census.add(tab, controller.page, screen, screen.session, screen.session.document)
            }
            try desktop.press("ctrl+w", "Down")
            XCTAssertEqual(census.survivors, [])
            XCTAssertEqual(first.statusBar.position.text, "Row 2  ·  id")
        }
    }

    func testHelpShowsEveryPageOfTheManual() throws {
        try Desktop.run { desktop in
            let controller = desktop.welcome()
            try desktop.press("F1")
            let help = try XCTUnwrap(controller.help)
            desktop.wait { help.manual.current?.title == "Rowan by task" }
            for page in help.manual.pages {
                help.manual.open(page.name)
                desktop.settle()
                XCTAssertNotEqual(help.manual.current?.title, page.name)
            }
        }
    }
}
