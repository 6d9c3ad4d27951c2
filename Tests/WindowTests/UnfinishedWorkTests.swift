import CGtkBridge
import Foundation
import Records
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp

/// A table that comes through a pipe, and so is being counted until the test lets it end.
private final class SlowTable: Sendable {
    static let rowCount = 200_000
    private let pipe = Pipe()
    private let goOn = DispatchSemaphore(value: 0)

    init() {
        let text = Data(numberedTable(rows: Self.rowCount).utf8)
        Thread.detachNewThread { [pipe, goOn] in
            try? pipe.fileHandleForWriting.write(contentsOf: text.dropLast(500_000))
            goOn.wait()
            try? pipe.fileHandleForWriting.write(contentsOf: text.suffix(500_000))
            try? pipe.fileHandleForWriting.close()
        }
    }

    var path: String { "/dev/fd/\(pipe.fileHandleForReading.fileDescriptor)" }

    func finish() { goOn.signal() }
}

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
            XCTAssertTrue(screen.file.status.isLoading)
            try test(desktop, controller, screen, table)
        }
    }

    func testDeletingAllWaitsForTheCount() throws {
        try run { desktop, _, screen, table in
            try desktop.press("ctrl+a", "Delete")
            table.finish()
            desktop.wait { screen.file.history.hasUnsavedChanges }
            XCTAssertEqual(screen.file.status.rowCount, SlowTable.rowCount)
            XCTAssertEqual(screen.file.table.rowCount, 0)
        }
    }

    func testDeletingAllMatchesWaitsForTheSearchAndSparesTheRest() throws {
        try run { desktop, _, screen, table in
            try desktop.press("ctrl+f")
            try desktop.type("name 19")
            try desktop.press("Down", "ctrl+a", "Delete")
            table.finish()
            desktop.wait { screen.file.history.hasUnsavedChanges }
            XCTAssertEqual(screen.file.table.rowCount, SlowTable.rowCount - 11_111)
        }
    }

    func testReplaceAllWaitsForTheCount() throws {
        try run { desktop, _, screen, table in
            try desktop.press("ctrl+h")
            try desktop.type("name 199\tx")
            try desktop.press("ctrl+Return")
            table.finish()
            desktop.wait { screen.file.history.hasUnsavedChanges }
            XCTAssertEqual(
                try screen.file.table.read(RecordID(row: 199_998)).fields[1].text, "x999")
            XCTAssertEqual(screen.file.history.undoTitle?.contains("1,111"), true)
        }
    }

    func testTheWindowDoesNotClaimWhatItDoesNotKnowYet() throws {
        try run { desktop, _, screen, table in
            try desktop.press("F7")
            XCTAssertEqual(screen.querying.chips.titles, ["Sorting by id ▲"])
            try desktop.press("Escape", "ctrl+f")
            try desktop.type("nowhere")
            XCTAssertEqual(screen.rows.emptyMessage, "Searching…")
            table.finish()
            desktop.wait { screen.rows.emptyMessage == "No Matches" }
        }
    }

    func testEscapeStopsTheCountAndTheRestCanBeCounted() throws {
        try run { desktop, _, screen, table in
            try desktop.press("Escape")
            desktop.wait { screen.file.status.phase == .stopped(.cancelled) }
            XCTAssertEqual(screen.messages.steps.map(\.title), ["Count the Rest"])
            try desktop.enter("kept")
            table.finish()
            screen.messages.take(step: 0)
            desktop.wait { screen.file.table.rowCount == SlowTable.rowCount }
            XCTAssertEqual(screen.file.field(of: RecordID(row: 0), column: 0)?.text, "kept")
        }
    }

    func testClosingAsksAboutAnExport() throws {
        for (key, files) in [("alt+w", ["out.csv"]), ("alt+s", [])] {
            let folder = try TemporaryFolder()
            try run { desktop, controller, screen, table in
                screen.exporter.write(
                    to: FileLocation(folder.path + "/out.csv"), onlySelected: false)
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
