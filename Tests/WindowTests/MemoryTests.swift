import Foundation
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanFiles
@testable import RowanFormatKit
@testable import RowanModel
@testable import RowanPlans
@testable import RowanTables

extension Desktop {
    func close(_ controller: WindowController) throws {
        try press("ctrl+w")
        wait { controller.window.isDestroyed }
        coordinator.workspace.finishWriting()
    }

    /// Performs a command through the command search.
    func command(_ name: String) throws {
        try press("ctrl+shift+p")
        try enter(name)
    }
}

final class MemoryTests: XCTestCase {
    private var views: String { Program.buildFolder + "/test-state/rowan/views" }

    func testTheViewComesBack() throws {
        let text =
            "id,name,zip,note\n" + (1...400).map { "\($0),name \($0),\(900 - $0),x\n" }.joined()
        try Desktop.run(on: text) { desktop, first, screen, path in
            screen.session.viewing.choose(try XCTUnwrap(TypeChoice(for: 2, text: "text")))
            try desktop.press("End")
            try desktop.command("hide col")
            try desktop.press("End", "F7", "ctrl+bracketright", "ctrl+plus")
            try desktop.command("pin")
            try desktop.press("Right", "ctrl+shift+Next", "ctrl+shift+f")
            try desktop.enter("100")
            try desktop.press("ctrl+Home", "Next", "Next", "Next")
            let old = try XCTUnwrap(first.screen)
            let top = old.table.visibleItems[0]
            let cursor = old.table.cursorItem
            let widths = old.table.chosenColumnWidths
            try desktop.close(first)

            let second = desktop.open(path)
            let new = try XCTUnwrap(second.screen)
            XCTAssertEqual(new.table.columns.map(\.title), ["#", "zip", "name", "id"])
            XCTAssertEqual(
                new.chips.titles, ["id ≥ 100", "Sorted by zip ▲", "1 column hidden"])
            XCTAssertEqual([new.table.visibleItems[0], new.table.cursorItem], [top, cursor])
            XCTAssertEqual(
                [new.table.pinnedColumnCount, second.tab.zoom.percent, widths.count], [2, 110, 1])
            XCTAssertEqual(new.table.chosenColumnWidths, widths)
            XCTAssertEqual(new.session.openTable.table.columns[2].type, .text)
            XCTAssertEqual(
                try FileManager.default.contentsOfDirectory(
                    atPath: FileLocation(path).folder.description), ["data.csv"])
        }
    }

    func testAChosenFormatHoldsOnlyWhileItFits() throws {
        try Desktop.run(on: "a,b\n1,2\n") { desktop, first, screen, path in
            var options = ReadOptions()
            options.delimiter = UInt8(ascii: ";")
            first.tab.opener.reopen(with: options)
            desktop.wait { first.screen !== screen }
            try desktop.close(first)
            let second = desktop.open(path)
            XCTAssertEqual(second.screen?.session.openTable.table.columns.count, 1)
            XCTAssertNotNil(second.screen?.toast.message)
            try desktop.close(second)
            try "x,y,z\n1,2,3\n".write(toFile: path, atomically: true, encoding: .utf8)
            XCTAssertEqual(desktop.open(path).screen?.session.openTable.table.columns.count, 3)
        }
    }

    func testADamagedViewIsIgnoredAndALaterVersionIsKept() throws {
        try Desktop.run(on: numberedTable(rows: 9)) { [views] desktop, first, _, path in
            try desktop.close(first)
            let store = views + "/" + StateFile.key(for: FileLocation(path)) + ".json"
            for (text, isKept) in [("{\"version\":1,\"tab", false), ("{\"version\":99}", true)] {
                try text.write(toFile: store, atomically: true, encoding: .utf8)
                let controller = desktop.open(path)
                XCTAssertEqual(controller.screen?.statusBar.summary.text, "9 rows, 2 columns")
                try desktop.close(controller)
                XCTAssertEqual(contents(of: store) == text, isKept)
            }
        }
    }

    func testCommandsAndScreenshotsNeitherReadNorWriteIt() throws {
        try Desktop.run(on: numberedTable(rows: 3)) { [views] desktop, controller, _, path in
            func picture() throws -> Data? {
                XCTAssertEqual(
                    try Program([
                        Program.buildFolder + "/rowan", path, "--screenshot", path + ".png",
                    ]).status, 0)
                return FileManager.default.contents(atPath: path + ".png")
            }
            let plain = try picture()
            try desktop.press("F7", "F7", "ctrl+2")
            try desktop.close(controller)
            let store = views + "/" + StateFile.key(for: FileLocation(path)) + ".json"
            let before = contents(of: store)
            XCTAssertEqual(try picture(), plain)
            XCTAssertEqual(
                try Program([Program.buildFolder + "/rowan", "export", path, "--columns", "id"])
                    .output, "id\r\n1\r\n2\r\n3\r\n")
            XCTAssertTrue(before.contains("\"list\"") && contents(of: store) == before)
        }
    }

    func testAViewOutlivesAFileThatIsWrittenAnew() throws {
        let folder = try TemporaryFolder()
        let path = try folder.write(Array("n,name\n1,caf".utf8) + [0xE9, 0x0A], to: "data.csv")
        try Desktop.run { desktop in
            var options = ReadOptions()
            options.encoding = "WINDOWS-1252"
            options.types = [TypeChoice(for: 0, text: "rating")].compactMap { $0 }
            let controller = desktop.open(path, options: options)
            controller.screen?.session.changeQuery { $0.sort = [SortColumn(0)] }
            for text in ["", "name,n\ncafé,1\n"] {
                let old = controller.screen
                try text.write(toFile: path, atomically: true, encoding: .utf8)
                desktop.wait { controller.screen !== old && controller.screen?.isSettled == true }
            }
            let screen = try XCTUnwrap(controller.screen)
            XCTAssertEqual(
                screen.session.openTable.field(of: RecordID(row: 0), column: 0)?.text, "café")
            XCTAssertEqual(screen.session.openTable.table.columns.map(\.type), [.text, .rating])
            XCTAssertEqual(screen.session.state.query.sort, [SortColumn(1)])
        }
        withExtendedLifetime(folder) {}
    }

    func testAKeyFirstSeenFarDownKeepsItsSettings() throws {
        let folder = try TemporaryFolder()
        let lines = (0..<150_000).map { "{\"a\":\($0),\"b\":\"some text to fill the line\"}\n" }
            .joined()
        let path = try folder.write(lines + "{\"late\":1}\n", to: "data.jsonl")
        try Desktop.run { desktop in
            for round in 0..<3 {
                let controller = desktop.open(path)
                let screen = try XCTUnwrap(controller.screen)
                desktop.wait { !screen.session.openTable.status.isLoading }
                if round == 0 { screen.session.viewing.arrangeColumns { $0.hide([1]) } }
                if round == 1 {
                    screen.session.changeQuery { $0.filters = [Filter(2, .isEmpty(false))] }
                }
                XCTAssertEqual(screen.table.columns.map(\.title), ["#", "a", "late"])
                XCTAssertEqual(screen.session.state.query.filters.count, min(round, 1))
                try desktop.close(controller)
            }
        }
        withExtendedLifetime(folder) {}
    }
}
