import CGtkBridge
import Foundation
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanFiles
@testable import RowanModel
@testable import RowanTables

/// Commands that are given while counting, searching or exporting is under way.
final class UnfinishedWorkTests: XCTestCase {
    private func run(
        _ test: @MainActor (Desktop, WindowController, DocumentScreen, SlowTable) throws -> Void
    ) throws {
        let table = SlowTable()
        defer { table.finish() }
        try Desktop.run { desktop in
            let controller = desktop.open(table.path)
            let screen = try XCTUnwrap(controller.screen)
            XCTAssertTrue(screen.session.openTable.status.isLoading)
            try test(desktop, controller, screen, table)
        }
    }

    func testDeletingAllWaitsForTheCount() throws {
        try run { desktop, _, screen, table in
            try desktop.press("ctrl+a", "Delete")
            table.finish()
            desktop.wait { screen.session.openTable.history.hasUnsavedChanges }
            XCTAssertEqual(screen.session.openTable.status.rowCount, SlowTable.rowCount)
            XCTAssertEqual(screen.session.openTable.table.rowCount, 0)
        }
    }

    func testDeletingAllMatchesWaitsForTheSearchAndSparesTheRest() throws {
        try run { desktop, _, screen, table in
            try desktop.press("ctrl+f")
            try desktop.type("name 19")
            try desktop.press("Down", "ctrl+a", "Delete")
            table.finish()
            desktop.wait { screen.session.openTable.history.hasUnsavedChanges }
            XCTAssertEqual(screen.session.openTable.table.rowCount, SlowTable.rowCount - 11_111)
        }
    }

    func testReplaceAllWaitsForTheCount() throws {
        try run { desktop, _, screen, table in
            try desktop.press("ctrl+h")
            try desktop.type("name 199\tx")
            try desktop.press("ctrl+Return")
            table.finish()
            desktop.wait { screen.session.openTable.history.hasUnsavedChanges }
            XCTAssertEqual(
                try screen.session.openTable.table.read(RecordID(row: 199_998)).fields[1].text,
                "x999")
            XCTAssertEqual(screen.session.openTable.history.undoTitle?.contains("1,111"), true)
        }
    }

    func testTheWindowDoesNotClaimWhatItDoesNotKnowYet() throws {
        try run { desktop, _, screen, table in
            try desktop.press("F7")
            XCTAssertEqual(screen.chips.titles, ["Sorting by id ▲"])
            try desktop.press("Escape", "ctrl+f")
            try desktop.type("nowhere")
            XCTAssertEqual(screen.rows.emptyMessage, "Searching…")
            table.finish()
            desktop.wait { screen.rows.emptyMessage == "No Matches" }
        }
    }

    func testEscapeStopsASort() throws {
        try run { desktop, _, screen, table in
            try desktop.press("F7", "F7")
            XCTAssertTrue(screen.session.isQuerying && screen.chips.titles == ["Sorting by id ▼"])
            try desktop.press("Escape")
            XCTAssertTrue(!screen.session.isQuerying && screen.chips.titles.isEmpty)
            table.finish()
            desktop.wait { screen.session.shown.count == SlowTable.rowCount }
            XCTAssertEqual(screen.table.visibleItems.first, RecordID(row: 0))
        }
    }

    func testEscapeStopsTheCountAndTheRestCanBeCounted() throws {
        try run { desktop, controller, screen, table in
            try desktop.press("Escape")
            desktop.wait { screen.session.openTable.status.phase == .stopped(.cancelled) }
            XCTAssertEqual(controller.buttons(.reading), ["Count the Rest"])
            try desktop.enter("kept")
            table.finish()
            try controller.click(button: 0, of: .reading)
            desktop.wait { screen.session.openTable.table.rowCount == SlowTable.rowCount }
            XCTAssertEqual(
                screen.session.openTable.field(of: RecordID(row: 0), column: 0)?.text, "kept")
        }
    }

    func testClosingAsksAboutAnExport() throws {
        for (key, files) in [("alt+w", ["out.csv"]), ("alt+s", [])] {
            let folder = try TemporaryFolder()
            try run { desktop, controller, screen, table in
                controller.tab.exporter.write(
                    from: screen.session, to: FileLocation(folder.path + "/out.csv"),
                    onlySelected: false)
                XCTAssertEqual(controller.logoutGuard.reason?.hasSuffix("is being exported"), true)
                try desktop.press("ctrl+w")
                try desktop.inDialog(over: controller.window) {
                    try desktop.press(key)
                    table.finish()
                    desktop.wait { controller.window.isDestroyed }
                }
                XCTAssertEqual(
                    try FileManager.default.contentsOfDirectory(atPath: folder.path), files)
            }
        }
    }
}
