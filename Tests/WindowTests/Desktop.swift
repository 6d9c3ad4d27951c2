import CGtkBridge
import Foundation
import TestSupport
import XCTest

@testable import RowKitGtk
@testable import RowanApp
@testable import RowanModel

/// An Xvfb server of the tests' own, driven with real key and pointer events from xdotool.
@MainActor
final class Desktop {
    private static var started: Desktop?
    let coordinator: AppCoordinator
    var application: Application { coordinator.application }

    private init() throws {
        let server = Process()
        let pipe = Pipe()
        server.executableURL = URL(filePath: "/usr/bin/env")
        server.arguments = [
            "Xvfb", "-displayfd", "1", "-terminate", "-screen", "0", "1400x1000x24",
        ]
        server.standardOutput = pipe
        server.standardError = FileHandle.nullDevice
        try server.run()
        var number = Data()
        while number.last != 10, let byte = try pipe.fileHandleForReading.read(upToCount: 1),
            !byte.isEmpty
        { number += byte }
        let settings = [
            "DISPLAY": ":" + String(decoding: number.dropLast(), as: UTF8.self),
            "GDK_BACKEND": "x11", "GDK_SCALE": "1",
            "GTK_THEME": "Adwaita", "NO_AT_BRIDGE": "1", "GSETTINGS_BACKEND": "memory",
            "GTK_USE_PORTAL": "0",
            "GIO_USE_VFS": "local", "DBUS_SESSION_BUS_ADDRESS": "disabled:", "LC_ALL": "C.UTF-8",
            "XDG_DATA_HOME": Program.buildFolder + "/test-home",
        ]

        setenv("XDG_STATE_HOME", Program.buildFolder + "/test-state", 1)
        for (name, value) in settings { setenv(name, value, 1) }
        // Errors, criticals and warnings.
        g_log_set_always_fatal(GLogLevelFlags(rawValue: 0b11100))
        coordinator = try XCTUnwrap(AppCoordinator(), "Xvfb did not start")
    }

    /// Runs a test, and closes every window after it.
    nonisolated static func run(_ test: @MainActor (Desktop) throws -> Void) throws {
        try MainActor.assumeIsolated {
            let desktop = try started ?? Desktop()
            started = desktop
            try desktop.xdotool("mousemove", "1399", "999")
            desktop.coordinator.workspace.finishWriting()
            for folder in ["/test-state", "/test-home/rowan"] {
                try? FileManager.default.removeItem(atPath: Program.buildFolder + folder)
            }
            defer {
                while let windows = gtk_application_get_windows(
                    desktop.application.object.pointer())
                {
                    gtk_widget_destroy(windows.pointee.data.assumingMemoryBound(to: GtkWidget.self))
                }
                desktop.settle()
            }
            try test(desktop)
        }
    }

    @discardableResult
    func show(_ content: Widget, width: Int = 600, height: Int = 400) -> Window {
        let window = Window(
            application: application, title: "Test", width: width, height: height, content: content)
        window.present()
        content.focus()
        waitUntilActive(window)
        return window
    }

    func waitUntilActive(_ window: Window) {
        wait { gtk_widget_get_mapped(window.native) != 0 }
        settle()
        gdk_window_focus(gtk_widget_get_window(window.native), 0)
        wait { gtk_window_is_active(window.object.pointer()) != 0 }
        settle()
    }

    /// Runs the main loop until the events so far have been handled, the work that they started has ended, and
    /// each window has been painted since. The second round is for what the first frame set off.
    func settle(file: StaticString = #filePath, line: UInt = #line) {
        for _ in 0..<2 {
            gdk_display_sync(gdk_display_get_default())
            wait(file: file, line: line) { g_main_context_pending(nil) == 0 && !isWorking }
            for window in mappedWindows() { waitForFrame(of: window, file: file, line: line) }
        }
    }

    func wait(file: StaticString = #filePath, line: UInt = #line, until isDone: () -> Bool) {
        let deadline = Date(timeIntervalSinceNow: 30)
        while !isDone() {
            guard Date() < deadline else {
                return XCTFail("Waited in vain", file: file, line: line)
            }
            turn()
        }
    }

    func press(_ keys: String...) throws { try xdotool(["key"] + keys) }
    func type(_ text: String) throws { try xdotool("type", "--", text) }

    func enter(_ text: String) throws {
        try type(text)
        try press("Return")
    }

    /// A table ignores a click that would act at once, if it comes just after the table has appeared.
    func waitUntilClickable<Item>(_ table: TableView<Item>) {
        wait { table.isOnScreen && !table.assembly.pointer.hasJustAppeared }
    }

    func point(at x: Int, _ y: Int, in widget: Widget) throws {
        try point(at: x, y, inNative: widget.native)
    }

    func point(at x: Int, _ y: Int, inNative widget: UnsafeMutablePointer<GtkWidget>) throws {
        let toplevel = gtk_widget_get_toplevel(widget)
        var inWindowX = gint(0)
        var inWindowY = gint(0)
        var originX = gint(0)
        var originY = gint(0)
        gtk_widget_translate_coordinates(
            widget, toplevel, gint(x), gint(y), &inWindowX, &inWindowY)
        gdk_window_get_origin(gtk_widget_get_window(toplevel), &originX, &originY)
        try xdotool("mousemove", "\(originX + inWindowX)", "\(originY + inWindowY)")
    }

    func click(
        _ x: Int, _ y: Int, in widget: Widget, holding key: String? = nil, times: Int = 1,
        button: Int = 1
    ) throws {
        try point(at: x, y, in: widget)
        let click = ["click", "--repeat", "\(times)", "--delay", "20", "\(button)"]
        try xdotool(key.map { ["keydown", $0] + click + ["keyup", $0] } ?? click)
    }

    func drag(from start: (Int, Int), to end: (Int, Int), in widget: Widget) throws {
        try point(at: start.0, start.1, in: widget)
        try xdotool("mousedown", "1")
        try point(at: (start.0 + end.0) / 2, (start.1 + end.1) / 2, in: widget)
        try point(at: end.0, end.1, in: widget)
        try xdotool("mouseup", "1")
    }

    /// The length of the clipboard's text, which need not be valid.
    var clipboardByteCount: Int? {
        let clipboard = gtk_clipboard_get_default(gdk_display_get_default())
        guard
            let data = gtk_clipboard_wait_for_contents(clipboard, gdk_atom_intern("UTF8_STRING", 0))
        else { return nil }
        defer { gtk_selection_data_free(data) }
        return Int(gtk_selection_data_get_length(data))
    }

    var clipboard: String? {
        guard
            let text = gtk_clipboard_wait_for_text(
                gtk_clipboard_get_default(gdk_display_get_default()))
        else { return nil }
        defer { g_free(text) }
        return String(cString: text)
    }

    func xdotool(_ arguments: String...) throws { try xdotool(arguments) }

    func xdotool(_ arguments: [String]) throws {
        let run = try Program(["xdotool"] + arguments) { turn() }
        XCTAssertEqual(run.status, 0, run.errors)
        settle()
    }

    /// What waits for a file to be counted does not count, since some tests hold that up on purpose.
    private var isWorking: Bool {
        coordinator.workspace.tabs.compactMap(\.session).contains {
            !$0.openTable.status.isLoading
                && ($0.isQuerying || $0.openTable.edits.isBusy || $0.openTable.isChoosingTypes
                    || $0.pane.isWaiting)
        }
    }

    /// Menus and dialogs are among them.
    func mappedWindows() -> [ObjectReference] {
        guard let list = gtk_window_list_toplevels() else { return [] }
        defer { g_list_free(list) }
        return sequence(first: list) { $0.pointee.next }.map {
            ObjectReference(sharing: $0.pointee.data)
        }
        .filter { gtk_widget_get_mapped($0.pointer()) != 0 }
    }

    private func waitForFrame(of window: ObjectReference, file: StaticString, line: UInt) {
        guard let clock = gtk_widget_get_frame_clock(window.pointer()) else { return }
        let frame = gdk_frame_clock_get_frame_counter(clock)
        bridge_request_layout(clock)
        wait(file: file, line: line) {
            gtk_widget_get_mapped(window.pointer()) == 0
                || gdk_frame_clock_get_frame_counter(clock) > frame
        }
    }

    private func turn() {
        if g_main_context_iteration(nil, 0) == 0 { usleep(500) }
    }
}

/// What the X server shows of a widget.
@MainActor
struct Snapshot {
    let width: Int
    let height: Int
    private let pixbuf: ObjectReference

    init(of widget: Widget) {
        let toplevel = gtk_widget_get_toplevel(widget.native)
        var x = gint(0)
        var y = gint(0)
        gtk_widget_translate_coordinates(widget.native, toplevel, 0, 0, &x, &y)
        width = Int(gtk_widget_get_allocated_width(widget.native))
        height = Int(gtk_widget_get_allocated_height(widget.native))
        let pixels = gdk_pixbuf_get_from_window(
            gtk_widget_get_window(toplevel), x, y, gint(width), gint(height))
        pixbuf = ObjectReference(adopting: UnsafeMutableRawPointer(pixels!))
    }

    subscript(x: Int, y: Int) -> UInt32 {
        let offset =
            y * Int(gdk_pixbuf_get_rowstride(pixbuf.opaque)) + x
            * Int(gdk_pixbuf_get_n_channels(pixbuf.opaque))
        return (0..<3).reduce(0) {
            $0 << 8 | UInt32(gdk_pixbuf_read_pixels(pixbuf.opaque)[offset + $1])
        }
    }
}
