import CGtkBridge
import Foundation
import Records
import RowKit
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp

func contents(of path: String) -> String {
    String(decoding: FileManager.default.contents(atPath: path) ?? Data(), as: UTF8.self)
}

extension Desktop {
    /// Presses Ctrl+S, and waits for the save to end.
    func save(_ controller: WindowController) throws {
        try press("ctrl+s")
        wait { controller.screen?.keeping.saver.isSaving != true }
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
            XCTAssertNil(controller.screen?.file.history.undoTitle)
            XCTAssertEqual(controller.screen?.statusBar.position.text, "Row 1  ·  sum")
        }
    }

    func testDeletingSelectsTheNextRowAndUndoTheOldOnes() throws {
        try edit { desktop, controller, _ in
            let screen = try XCTUnwrap(controller.screen)
            try desktop.press("shift+Down", "Delete")
            XCTAssertEqual(screen.editing.toast.message, "Deleted 2 rows")
            XCTAssertEqual(screen.table.selection.map(\.number), [2])
            try desktop.press("ctrl+z")
            XCTAssertEqual(screen.table.selection.map(\.number), [0, 1])
        }
    }

    func testRowsAreDraggedPastedOverAndSetTogether() throws {
        try edit { desktop, controller, path in
            let table = try XCTUnwrap(controller.screen?.table)
            try desktop.drag(from: (80, 10), to: (80, 200), in: table.assembly.surface)
            Clipboard.set("007\tDi\n008\tEd\n")
            try desktop.press("Home", "ctrl+v", "ctrl+a", "End", "ctrl+e")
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
            screen.browser.choose(2, for: .group)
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
                    controller, screen, screen.file, screen.editing, screen.keeping,
                    screen.file.document)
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
            XCTAssertEqual(screen.messages.steps.first?.title, "Save Anyway")
            XCTAssertEqual(contents(of: path), #"[{"t":[1]},{"t":[2]}]"#)
            screen.messages.take(step: 0)
            desktop.wait { !screen.file.history.hasUnsavedChanges }
            XCTAssertEqual(contents(of: path), #"[{"t":"[1,"},{"t":[2]}]"#)
        }
    }

    func testAChangeOnDiskReloadsOrAsks() throws {
        try edit { desktop, controller, path in
            let (first, theirs) = (controller.screen, Self.original + "\r\n1;Di;ja;4,00")
            try desktop.press("Down")
            try theirs.write(toFile: path, atomically: true, encoding: .utf8)
            let screen = try XCTUnwrap(first)
            desktop.wait { screen.file.table.rowCount == 4 }
            try desktop.enter("mine")
            try "other".write(toFile: path, atomically: false, encoding: .utf8)
            try desktop.save(controller)
            desktop.wait { screen.offers.message != nil }
            XCTAssertEqual(contents(of: path), "other")
            XCTAssertEqual(
                screen.offers.steps.map(\.title),
                ["Discard Changes and Reload", "Overwrite", "Save a Copy…"])
            screen.offers.take(step: 1)
            desktop.wait { !screen.file.history.hasUnsavedChanges }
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
            desktop.wait { Journal.abandoned(for: FileLocation(path)) != nil }
            let controller = desktop.open(path)
            desktop.wait { controller.recovery.bar.message != nil }
            controller.recovery.bar.take(step: 0)
            desktop.wait { controller.window.title == "*data.csv" }
            try desktop.save(controller)
            XCTAssertEqual(contents(of: path), Self.original.replacing("00420", with: "kept"))
        }
    }

    func testReadOnlyRefusesEveryEdit() throws {
        try Desktop.run { $0.coordinator.settings.isReadOnly = true }
        defer { try? Desktop.run { $0.coordinator.settings.isReadOnly = false } }
        try edit { desktop, controller, _ in
            try desktop.press("x", "Delete", "Insert", "BackSpace", "alt+Down", "ctrl+d")
            XCTAssertNil(controller.screen?.file.history.undoTitle)
            XCTAssertEqual(controller.screen?.messages.message?.contains("--read-only"), true)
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

    func testOnlyAStepThatWasTakenIsAnnounced() throws {
        try edit { desktop, controller, _ in
            try desktop.press("Delete", "ctrl+shift+z")
            XCTAssertEqual(controller.screen?.statusBar.position.text, "Row 1  ·  zip")
            try desktop.press("ctrl+z")
            XCTAssertEqual(controller.screen?.statusBar.position.text, "Undone: Deleted 1 row")
        }
    }
}
