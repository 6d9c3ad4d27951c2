import CGtkBridge
import Foundation
import GtkToolkit
import RowanFiles
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel

extension Desktop {
    func welcome() -> WindowController {
        coordinator.workspace.showWelcome()
        let controller = latestWindow()
        wait { (controller.page.placeholder as? WelcomePage)?.list.visibleItems.isEmpty == false }
        return controller
    }

    /// Opens a sample from the welcome page, as a new user would.
    func openSample(_ name: String) throws -> (WindowController, DocumentScreen) {
        let number = try XCTUnwrap(Sample.installed.firstIndex { $0.names[0] == name })
        let controller = welcome()
        try xdotool(["key"] + repeatElement("Down", count: number) + ["Return"])
        wait { controller.screen?.isSettled == true }
        settle()
        return (controller, try XCTUnwrap(controller.screen))
    }
}

final class StartTests: XCTestCase {
    func testASampleOpensAsACopyAndIsThenRecent() throws {
        try Desktop.run { desktop in
            let (controller, screen) = try desktop.openSample("seed-library.csv")
            let copy = screen.session.document.version.location
            XCTAssertEqual(
                copy.description, Program.buildFolder + "/test-home/rowan/samples/seed-library.csv")
            XCTAssertTrue(copy.folder.appending("pictures/pea.svg").exists)
            try desktop.close(controller)
            XCTAssertEqual(
                (desktop.welcome().page.placeholder as? WelcomePage)?.list.visibleItems.first,
                .recent(copy))
        }
    }

    func testDroppedFilesOpenInTabs() throws {
        let folder = try TemporaryFolder()
        let paths = try ["a b.csv", "c.csv"].map {
            try folder.write(numberedTable(rows: 2), to: $0)
        }
        try Desktop.run { desktop in
            _ = desktop.welcome()
            let source = Button("Files") {}
            let window = desktop.show(source, width: 120, height: 60)
            gtk_window_move(window.object.pointer(), 1230, 100)
            gtk_drag_source_set(
                source.native, GdkModifierType(rawValue: 1 << 8), nil, 0,
                GdkDragAction(rawValue: 1 << 1))
            gtk_drag_source_add_uri_targets(source.native)
            let addresses = paths.map { "file://\(FileLocation($0).percentEncoded)\r\n" }.joined()
            let give:
                @convention(c) (
                    OpaquePointer, OpaquePointer, OpaquePointer, guint, guint, UnsafePointer<CChar>
                ) -> Void = { _, _, data, _, _, text in
                    gtk_selection_data_set(
                        data, gtk_selection_data_get_target(data), 8,
                        UnsafeRawPointer(text).assumingMemoryBound(to: guchar.self),
                        gint(strlen(text)))
                }
            bridge_connect(
                source.native, "drag-data-get", unsafeBitCast(give, to: GCallback.self),
                g_strdup(addresses), { text, _ in g_free(text) }, 0)
            desktop.settle()
            try desktop.drag(from: (20, 20), to: (-900, 200), in: source)
            desktop.wait { desktop.coordinator.workspace.tabs.compactMap(\.session).count == 2 }
            XCTAssertEqual(
                desktop.coordinator.windows.map { $0.model.tabs.map(\.title) },
                [["a b.csv", "c.csv"]])
        }
        withExtendedLifetime(folder) {}
    }

    func testTheShortcutsWindowOpensAndHasEveryKeyOfTheMenu() throws {
        try Desktop.run(on: numberedTable(rows: 2)) { desktop, controller, _, _ in
            let listed = Array(
                Shortcuts.groups.flatMap(\.value).flatMap { $0.value.split(separator: " ") }
                    .map { KeyPress(accelerator: String($0)) })
            func strings(_ list: UnsafeMutablePointer<UnsafeMutablePointer<gchar>?>) -> [String] {
                defer { g_strfreev(list) }
                return (0..<Int(g_strv_length(list))).map { String(cString: list[$0]!) }
            }
            let keys = strings(
                gtk_application_list_action_descriptions(desktop.application.object.pointer())
            ).compactMap {
                strings(
                    gtk_application_get_accels_for_action(desktop.application.object.pointer(), $0)
                ).first
            }
            XCTAssertGreaterThan(keys.count, 30)
            XCTAssertEqual(
                keys.filter {
                    !listed.contains(
                        KeyPress(accelerator: $0.replacing("Primary", with: "Control")))
                }, [])
            try desktop.press("ctrl+question")
            try desktop.inDialog(over: controller.window) { try desktop.press("Escape") }
        }
    }

    func testEveryBarFitsInEightHundredPixels() throws {
        try Desktop.run { desktop in
            let (controller, _) = try desktop.openSample("seed-library.csv")
            try desktop.press("ctrl+1", "ctrl+a", "F9", "ctrl+h")
            var least: gint = 0
            gtk_widget_get_preferred_width(controller.window.native, &least, nil)
            XCTAssertLessThanOrEqual(least, 800)
        }
    }
}
