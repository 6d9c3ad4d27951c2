import CGtkBridge
import Foundation
import GtkToolkit
import RowKit
import RowanFormatKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanFiles
@testable import RowanModel
@testable import RowanTables

extension Desktop {
    @discardableResult
    func open(
        _ path: String, options: ReadOptions = ReadOptions(), row: Int? = nil, mode: ViewMode? = nil
    ) -> WindowController {
        coordinator.workspace.open(
            FileLocation(path), options: options, start: StartingPoint(mode: mode, row: row))
        return latestWindow()
    }

    /// The window that was opened last, once it has been painted and has the keyboard.
    func latestWindow() -> WindowController {
        let controller = coordinator.windows[coordinator.windows.count - 1]
        var isPainted = false
        controller.whenPainted { isPainted = true }
        wait { isPainted }
        waitUntilActive(controller.window)
        return controller
    }

    /// Widens the selection to whole rows, and copies them.
    func copyRows() throws -> String? {
        try press("shift+space")
        return try copy()
    }

    /// Presses Ctrl+C, and returns what that put on the clipboard.
    func copy() throws -> String? {
        Clipboard.set("")
        try press("ctrl+c")
        wait { clipboard != "" }
        return clipboard
    }
}

extension WindowController {
    var page: TabPage { current! }
    var tab: TabModel { page.model }

    /// What the bar for a notice shows.
    func message(_ id: Notice.ID) -> String? { page.notices.bars[id]?.message }

    func buttons(_ id: Notice.ID) -> [String] {
        tab.details.allNotices.first { $0.id == id }?.actions.map(\.title) ?? []
    }

    func click(button index: Int, of id: Notice.ID) throws {
        gtk_info_bar_response(try XCTUnwrap(page.notices.bars[id]).object.pointer(), gint(index))
    }
}

final class AppTests: XCTestCase {
    private var folder: TemporaryFolder!

    override func setUpWithError() throws { folder = try TemporaryFolder() }
    override func tearDown() { folder = nil }

    func testKeysWorkFromTheStartAndCopyGivesBareRows() throws {
        let path = try folder.write(
            "zip,note\n00420,\"a, b\"\n10115,\"up\ndown\"\n3,c\n", to: "<b>&.csv")
        try Desktop.run { desktop in
            let controller = desktop.open(path)
            XCTAssertEqual(controller.window.title, "<b>&.csv")
            try desktop.press("shift+Down", "shift+Right")
            XCTAssertEqual(controller.screen?.statusBar.summary.text, "3 rows, 2 columns")
            XCTAssertEqual(
                controller.screen?.statusBar.position.text, "Row 2  ·  note  ·  4 cells selected")
            XCTAssertEqual(try desktop.copy(), "00420\ta, b\n10115\t\"up\ndown\"\n")
        }
    }

    func testGoingToARowWaitsForItToBeCounted() throws {
        let path = try folder.write(numberedTable(rows: 400_000))
        try Desktop.run { desktop in
            let table = try XCTUnwrap(desktop.open(path, row: 398_999).screen?.table)
            XCTAssertTrue(table.visibleItems.contains(RecordID(row: 398_999)))
            XCTAssertEqual(try desktop.copyRows(), "399000\tname 399000\n")
            try desktop.press("ctrl+l")
            try desktop.enter("123,456")
            try desktop.press("Down")
            XCTAssertEqual(try desktop.copyRows(), "123457\tname 123457\n")
            try desktop.press("ctrl+l")
            try desktop.enter("9999999")
            desktop.wait { table.cursorItem == RecordID(row: 399_999) }
        }
    }

    func testColumnsAreSizedFromTheirContent() throws {
        let path = try folder.write("a,b\n1,a much longer cell than the other\n")
        try Desktop.run { desktop in
            let table = try XCTUnwrap(desktop.open(path).screen?.table)
            let widths = table.state.viewport.slots.map(\.frame.count)
            let needed = table.assembly.scene.typesetter.width(
                of: "a much longer cell than the other")
            XCTAssertLessThan(widths[1], 90)
            XCTAssertEqual(Double(widths[2]), needed + 2 * Spacing.horizontal + 10, accuracy: 11)
        }
    }

    func testAMissingFileSaysWhyAndAnotherCanBeOpened() throws {
        let missing = folder.path + "/gone.csv"
        let present = try folder.write(numberedTable(rows: 3))
        try Desktop.run { desktop in
            let controller = desktop.open(missing)
            XCTAssertEqual(
                controller.message(.opening), "Cannot open “gone.csv”. No such file or directory.")
            try desktop.press("ctrl+o")
            try desktop.xdotool(
                "search", "--sync", "--onlyvisible", "--name", "^Open$", "windowfocus", "--sync")
            // GTK's dialog fails if the key comes up before the entry that it opens is laid out.
            try desktop.xdotool("keydown", "ctrl+l")
            try desktop.xdotool("keyup", "ctrl+l")
            try desktop.type(present)
            // The dialog takes Enter only once it has looked the name up.
            desktop.wait { controller.chooser == nil || (try? desktop.press("Return")) == nil }
            desktop.wait { controller.screen != nil }
            XCTAssertEqual(controller.window.title, "data.csv")
            XCTAssertEqual(controller.screen?.statusBar.summary.text, "3 rows, 2 columns")
        }
    }

    func testAFileCutShortWhileOpenGivesAMessage() throws {
        let path = try folder.write(numberedTable(rows: 200_000))
        let folder = folder!
        try Desktop.run { desktop in
            let controller = desktop.open(path)
            let screen = try XCTUnwrap(controller.screen)
            try folder.write("a,b\n1,2\n")
            screen.session.navigator.go(toRow: 60_000)
            desktop.wait { controller.message(.cells) != nil }
            XCTAssertEqual(controller.message(.cells)?.contains("changed by another program"), true)
            try desktop.press("F5")
            desktop.wait { controller.screen !== screen }
            XCTAssertEqual(try desktop.copyRows(), "1\t2\n")
        }
    }

    func testClosingAWindowFreesAllOfIt() throws {
        let path = try folder.write(numberedTable(rows: 5000))
        try Desktop.run { desktop in
            let census = Census()
            do {
                let controller = desktop.open(path)
                let screen = try XCTUnwrap(controller.screen)
                try desktop.click(150, 50, in: screen.table)
                try desktop.press("ctrl+l", "Escape", "ctrl+End")
                census.add(
                    controller, controller.window, screen, screen.table.dataSource, screen.statusBar
                )
                census.add(table: screen.table)
                census.add(gobject: controller.window.native)
            }
            try desktop.press("ctrl+w")
            XCTAssertEqual(census.survivors, [])
            let open = try FileManager.default.contentsOfDirectory(atPath: "/proc/self/fd")
                .compactMap {
                    try? FileManager.default.destinationOfSymbolicLink(
                        atPath: "/proc/self/fd/\($0)")
                }
            XCTAssertFalse(open.contains(path))
        }
    }

    func testTheScreenshotFlagDrawsTheAskedRow() throws {
        let path = try folder.write(numberedTable(rows: 400_000))
        let picture = folder.path + "/out.png"
        try Desktop.run { _ in
            let command = ["G_DEBUG=fatal-warnings", Program.buildFolder + "/rowan"]
            let run = try Program(command + [path, "--row", "399000", "--screenshot", picture])
            XCTAssertEqual(run.errors, "")
            let pixbuf = ObjectReference(
                adopting: UnsafeMutableRawPointer(
                    try XCTUnwrap(gdk_pixbuf_new_from_file(picture, nil))))
            let stride = Int(gdk_pixbuf_get_rowstride(pixbuf.opaque))
            let x = 100 * Int(gdk_pixbuf_get_n_channels(pixbuf.opaque))
            // Below the titles, only the cursor's cell is more blue than red.
            let selectedLines = (100..<800).filter {
                let pixel = gdk_pixbuf_read_pixels(pixbuf.opaque) + $0 * stride + x
                return Int(pixel[2]) - Int(pixel[0]) > 20
            }
            XCTAssertEqual(Double(selectedLines.first ?? 0), 460, accuracy: 50)

            let failed = try Program(command + [path + "x", "--screenshot", picture])
            XCTAssertEqual([failed.status], [1])
            XCTAssertEqual(failed.errors, "rowan: \(path)x: No such file or directory\n")
        }
    }
}
