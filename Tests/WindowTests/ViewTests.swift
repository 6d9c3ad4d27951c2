import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel
@testable import RowanTables

final class ViewTests: XCTestCase {
    private let sample = Program.projectFolder + "/data/samples/seed-library.csv"

    func testSwitchingViewsKeepsTheRecordsAndThePaneFollows() throws {
        let sample = sample
        try Desktop.run { desktop in
            let screen = try XCTUnwrap(desktop.open(sample, row: 29).screen)
            try desktop.press("shift+Down")
            XCTAssertFalse(screen.pane.isVisible)
            for key in ["ctrl+2", "ctrl+3", "ctrl+1", "ctrl+3"] {
                try desktop.press(key)
                desktop.wait { screen.isSettled }
                XCTAssertEqual(screen.table.selection.map(\.number).sorted(), [29, 30], key)
                XCTAssertTrue(screen.table.visibleItems.contains(RecordID(row: 30)), key)
            }
            XCTAssertEqual(screen.table.dataSource.title(ofSection: 0), "Flower")
            XCTAssertEqual(screen.pane.detail.title, "Row 31")

            let next = try XCTUnwrap(screen.table.item(1, after: RecordID(row: 30)))
            try desktop.click(Int(screen.pane.bounds.width) - 25, 20, in: screen.pane)
            XCTAssertEqual(screen.pane.detail.title, "Row \(next.number + 1)")
            XCTAssertEqual(
                try desktop.copy()?.prefix(5), String(100_000 + (next.number + 1) * 14).dropFirst())
            try desktop.press("F9")
            XCTAssertFalse(screen.pane.isVisible)
        }
    }

    func testColumnsCanBeChosenWithKeys() throws {
        let sample = sample
        try Desktop.run { desktop in
            let screen = try XCTUnwrap(desktop.open(sample, mode: .list).screen)
            try desktop.press("ctrl+k")
            try desktop.press("End", "Return")
            try desktop.press("Down", "Down", "Down", "Down", "Return", "Escape")
            desktop.wait { screen.isSettled }
            XCTAssertEqual(screen.session.mode, .sections)
            XCTAssertEqual((0..<2).map(screen.table.dataSource.title), ["no", "yes"])
        }
    }

    func testThePaneCanBeResizedAndRewraps() throws {
        let folder = try TemporaryFolder()
        let path = try folder.write("id,note\n1,\(String(repeating: "word ", count: 60))\n")
        try Desktop.run { desktop in
            let screen = try XCTUnwrap(desktop.open(path, mode: .list).screen)
            let before = screen.pane.detail.table.state.viewport
            try desktop.drag(from: (-1, 300), to: (100, 300), in: screen.pane)
            let after = screen.pane.detail.table.state.viewport
            XCTAssertEqual(Double(after.width), Double(before.width - 100), accuracy: 3)
            XCTAssertGreaterThan(after.rows.length, before.rows.length)
        }
        withExtendedLifetime(folder) {}
    }
}
