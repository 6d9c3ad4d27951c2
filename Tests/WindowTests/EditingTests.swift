import CGtkBridge
import Foundation
import RowKit
import TestSupport
import XCTest

@testable import Documents
@testable import RowKitGtk
@testable import RowanApp
@testable import RowanFiles
@testable import RowanModel

extension Desktop {
    /// Presses Ctrl+S, and waits for the save to end.
    func save(_ controller: WindowController) throws {
        try press("ctrl+s")
        wait { controller.screen?.session.document.saver.isSaving != true }
    }

    /// Gives the keyboard to the dialog that is open, as a window manager would, and back afterwards.
    func inDialog(over window: Window, _ act: () throws -> Void) throws {
        func dialog() -> UnsafeMutablePointer<GtkWidget>? {
            gtk_window_group_get_current_grab(gtk_window_get_group(window.object.pointer()))
        }
        wait { dialog().map(gtk_widget_get_mapped) == 1 }
        settle()
        gdk_window_focus(gtk_widget_get_window(dialog()), 0)
        settle()
        try act()
        wait { window.isDestroyed || dialog() == nil }
        if !window.isDestroyed { waitUntilActive(window) }
    }
}

final class EditingTests: XCTestCase {
    private static let original =
        "\u{FEFF}zip;name;paid;sum\r\n00420;\"Ada\";ja;1,50\r\n10115;Bo;nein;2,25\r\n99999;Cy;ja;3,00"

    /// `test` gets the window of a small file, and the file's path.
    private func edit(_ test: @MainActor (Desktop, WindowController, String) throws -> Void) throws
    {
        let folder = try TemporaryFolder()
        let path = try folder.write(Self.original)
        try Desktop.run { try test($0, $0.open(path), path) }
        withExtendedLifetime(folder) {}
    }

    func testTypedEditsAreSavedByteForByteAndUndoneAcrossTheSave() throws {
        try edit { desktop, controller, path in
            try desktop.press("Right")
            try desktop.type("Al")
            try desktop.press("Tab")
            try desktop.type("false")
            try desktop.press("Tab")
            try desktop.enter("7.10")
            XCTAssertEqual(controller.window.title, "*data.csv")
            try desktop.save(controller)
            XCTAssertEqual(
                contents(of: path),
                Self.original.replacing("\"Ada\";ja;1,50", with: "\"Al\";nein;7,10"))
            XCTAssertEqual(controller.window.title, "data.csv")
            try desktop.press("ctrl+z", "ctrl+z", "ctrl+z")
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), Self.original)
        }
    }

    func testEnteringAndLeavingOrCancellingChangesNothing() throws {
        try edit { desktop, controller, _ in
            try desktop.press("F2", "Tab", "Tab", "Tab", "Return", "x", "y", "Escape")
            XCTAssertNil(controller.screen?.session.openTable.history.undoTitle)
            XCTAssertEqual(controller.screen?.statusBar.position.text, "Row 1  ·  sum")
        }
    }

    func testDeletingSelectsTheNextRowAndUndoTheOldOnes() throws {
        try edit { desktop, controller, _ in
            let screen = try XCTUnwrap(controller.screen)
            try desktop.press("shift+space", "shift+Down", "Delete")
            XCTAssertEqual(screen.toast.message, "Deleted 2 rows")
            XCTAssertEqual(screen.table.selection.map(\.number), [2])
            try desktop.press("ctrl+z")
            XCTAssertEqual(screen.table.selection.map(\.number), [0, 1])
        }
    }

    func testRowsAreDraggedPastedOverAndSetTogether() throws {
        try edit { desktop, controller, path in
            let table = try XCTUnwrap(controller.screen?.table)
            try desktop.click(20, 10, in: table.assembly.surface)
            try desktop.drag(from: (20, 10), to: (20, 200), in: table.assembly.surface)
            Clipboard.set("007\tDi\n008\tEd\n")
            try desktop.press("Home", "ctrl+v")
            desktop.wait { table.state.rowMap.itemCount == 4 }
            try desktop.press("End", "ctrl+a", "ctrl+e")
            try desktop.inDialog(over: controller.window) { try desktop.enter("0") }
            try desktop.save(controller)
            XCTAssertEqual(
                contents(of: path).split(separator: "\r\n").dropFirst(),
                ["10115;Bo;nein;0", "99999;Cy;ja;0", "007;\"Di\";ja;0", "008;\"Ed\";;0"])
        }
    }

    func testThePaneEditsTheRecordThatIsShownUnderSections() throws {
        try edit { desktop, controller, path in
            let screen = try XCTUnwrap(controller.screen)
            screen.session.viewing.choose(2, for: .group)
            desktop.wait { screen.isSettled }
            try desktop.press("Down", "Return", "Down", "F2")
            try desktop.enter("Eve")
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), Self.original.replacing("Cy", with: "Eve"))
        }
    }

    func testReviewRevertsOneChange() throws {
        try edit { desktop, controller, path in
            try desktop.press("1", "Down", "2", "Return", "ctrl+r")
            try desktop.inDialog(over: controller.window) { try desktop.press("Delete", "Escape") }
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), Self.original.replacing("10115", with: "2"))
        }
    }

    func testClosingAsksAndThenFreesEverything() throws {
        let folder = try TemporaryFolder()
        let path = try folder.write(Self.original)
        try Desktop.run { desktop in
            let census = Census()
            do {
                let controller = desktop.open(path)
                let screen = try XCTUnwrap(controller.screen)
                census.add(
                    controller, screen, screen.session, screen.session.openTable,
                    screen.session.document, controller.model,
                    screen.session.openTable.source)
                try desktop.press("1", "ctrl+w")
                try desktop.inDialog(over: controller.window) { try desktop.press("Escape") }
                XCTAssertEqual(contents(of: path), Self.original)
                try desktop.press("ctrl+w")
                try desktop.inDialog(over: controller.window) {
                    try desktop.press("Return")
                    desktop.wait { controller.window.isDestroyed }
                }
            }
            desktop.settle()
            XCTAssertEqual(contents(of: path), Self.original.replacing("00420", with: "1"))
            XCTAssertEqual(census.survivors, [])
        }
    }

    func testATypoInAJSONArrayIsSavedOnlyByConsent() throws {
        try Desktop.run(on: #"[{"t":[1]},{"t":[2]}]"#) { desktop, controller, screen, path in
            try desktop.enter("[1,")
            try desktop.save(controller)
            XCTAssertEqual(controller.buttons(.saving).first, "Save Anyway")
            XCTAssertEqual(contents(of: path), #"[{"t":[1]},{"t":[2]}]"#)
            try controller.click(button: 0, of: .saving)
            desktop.wait { !screen.session.openTable.history.hasUnsavedChanges }
            XCTAssertEqual(contents(of: path), #"[{"t":"[1,"},{"t":[2]}]"#)
        }
    }

    func testAChangeOnDiskReloadsOrAsks() throws {
        try edit { desktop, controller, path in
            let first = controller.screen
            let theirs = Self.original + "\r\n1;Di;ja;4,00"
            try desktop.press("Down")
            try theirs.write(toFile: path, atomically: true, encoding: .utf8)
            let screen = try XCTUnwrap(first)
            desktop.wait { screen.session.openTable.table.rowCount == 4 }
            try desktop.enter("mine")
            try "other".write(toFile: path, atomically: false, encoding: .utf8)
            try desktop.save(controller)
            desktop.wait { controller.message(.conflict) != nil }
            XCTAssertEqual(contents(of: path), "other")
            XCTAssertEqual(
                controller.buttons(.conflict),
                ["Merge", "Discard Changes and Reload", "Overwrite", "Save a Copy…"])
            try controller.click(button: 2, of: .conflict)
            desktop.wait { !screen.session.openTable.history.hasUnsavedChanges }
            XCTAssertEqual(contents(of: path), theirs.replacing("10115", with: "mine"))
        }
    }

    func testEditsOutliveAWindowThatNeverAsked() throws {
        let folder = try TemporaryFolder()
        let path = try folder.write(Self.original)
        try Desktop.run { desktop in
            do {
                let lost = desktop.open(path)
                try desktop.enter("kept")
                lost.window.destroy()
            }
            desktop.wait { !Journal.abandoned(for: FileLocation(path)).isEmpty }
            let controller = desktop.open(path)
            desktop.wait { controller.message(.recovery) != nil }
            try controller.click(button: 0, of: .recovery)
            desktop.wait { controller.window.title == "*data.csv" }
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), Self.original.replacing("00420", with: "kept"))
        }
    }

    func testReadOnlyRefusesEveryEdit() throws {
        try Desktop.run { $0.coordinator.workspace.settings.isReadOnly = true }
        defer { try? Desktop.run { $0.coordinator.workspace.settings.isReadOnly = false } }
        try edit { desktop, controller, _ in
            try desktop.press("x", "Delete", "Insert", "BackSpace", "alt+Down", "ctrl+d")
            XCTAssertNil(controller.screen?.session.openTable.history.undoTitle)
            XCTAssertEqual(controller.message(.editing)?.contains("--read-only"), true)
        }
    }

    func testF2InAListEditsTheTitleAndTypingInThePaneAField() throws {
        try edit { desktop, controller, path in
            try desktop.press(
                "ctrl+2", "F2", "x", "Return", "Down", "Return", "Home", "7", "Tab", "y", "Return")
            try desktop.save(controller)
            XCTAssertEqual(
                contents(of: path),
                Self.original.replacing("Ada", with: "x").replacing("10115;Bo", with: "7;y"))
        }
    }

    func testASecondWindowShowsEachEditAtOnce() throws {
        try edit { desktop, first, path in
            try desktop.press("ctrl+shift+n")
            let second = desktop.latestWindow()
            try desktop.press("Right")
            try desktop.enter("Eve")
            let screen = try XCTUnwrap(first.screen)
            XCTAssertEqual(
                screen.table.assembly.scene.accessibleText(row: 0, slot: 2), "Eve, edited")
            XCTAssertEqual([first.window.title, second.window.title], ["*data.csv", "*data.csv"])
            try desktop.close(second)
            desktop.waitUntilActive(first.window)
            try desktop.save(first)
            XCTAssertEqual(contents(of: path), Self.original.replacing("Ada", with: "Eve"))
        }
    }

    func testTheSidebarMarksTablesWithEditsAndOneSaveWritesThem() throws {
        let folder = try TemporaryFolder()
        let database = try TestDatabase(
            in: folder,
            "CREATE TABLE a(v); CREATE TABLE b(v); INSERT INTO a VALUES ('x'); INSERT INTO b VALUES ('y')"
        )
        try Desktop.run { desktop in
            let controller = desktop.open(database.path)
            try desktop.enter("one")
            try desktop.press("ctrl+Next")
            desktop.wait { controller.screen?.session.openTable.name == "b" }
            let scene = controller.page.sidebar.list.assembly.scene
            XCTAssertEqual(
                [0, 1].map { scene.accessibleText(row: $0, slot: 0) },
                ["a, 1, edited, level 1, collapsed", "b, 1, level 1, collapsed"])
            try desktop.enter("two")
            try desktop.save(controller)
            XCTAssertEqual(try database.rows("SELECT * FROM a, b"), ["one two"])
        }
    }

    func testOnlyAStepThatWasTakenIsAnnounced() throws {
        try edit { desktop, controller, _ in
            try desktop.press("ctrl+Delete", "ctrl+shift+z")
            XCTAssertEqual(controller.screen?.statusBar.position.text, "Row 1  ·  zip")
            try desktop.press("ctrl+z")
            XCTAssertEqual(controller.screen?.statusBar.position.text, "Undone: Deleted 1 row")
        }
    }

    private static func offerThroughXclip(_ bytes: [UInt8]) throws -> Process {
        let xclip = Process()
        let input = Pipe()
        xclip.executableURL = URL(filePath: "/usr/bin/env")
        xclip.arguments = ["xclip", "-quiet", "-selection", "clipboard"]
        xclip.standardInput = input
        xclip.standardError = FileHandle.nullDevice
        try xclip.run()
        try input.fileHandleForWriting.write(contentsOf: Data(bytes))
        try input.fileHandleForWriting.close()
        return xclip
    }

    func testTextThatIsNotUTF8IsRefusedWithAReason() throws {
        try Desktop.run(on: "a,b\n1,2\n") { desktop, _, screen, _ in
            let xclip = try EditingTests.offerThroughXclip(Array("caf".utf8) + [0xE9])
            defer { xclip.terminate() }
            desktop.wait { desktop.clipboardByteCount == 4 }
            try desktop.press("ctrl+v")
            desktop.wait { screen.session.notices[.editing] != nil }
            XCTAssertEqual(screen.session.notices[.editing]?.text.contains("not UTF-8"), true)
            XCTAssertFalse(screen.session.document.hasUnsavedChanges)
        }
    }

    /// xclip answers a request for any format with its text.
    func testTextFromXclipIsPastedAsItIs() throws {
        try Desktop.run(on: "a,b\n1,2\n") { desktop, _, screen, _ in
            let xclip = try EditingTests.offerThroughXclip(Array("x\tZoë\n".utf8))
            defer { xclip.terminate() }
            desktop.wait { desktop.clipboard == "x\tZoë\n" }
            try desktop.press("ctrl+v")
            desktop.wait { screen.session.document.hasUnsavedChanges }
            let pasted = try screen.session.table.read(screen.session.shown.record(at: 0))
            XCTAssertEqual(pasted.fields.map(\.text), ["x", "Zoë"])
        }
    }
}
