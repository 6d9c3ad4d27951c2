import CGtkBridge
import Foundation
import RowKitGtk
import TestSupport
import XCTest

@testable import RowanApp

/// An Xvfb server of the tests' own, driven with real key and pointer events from xdotool.
@MainActor
final class Desktop {
    private static var started: Desktop?
    let coordinator: AppCoordinator
    var application: Application { coordinator.application }

    private init() throws {
        let (server, pipe) = (Process(), Pipe())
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
            FileMemory.queue.sync {}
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

    /// Runs the main loop until it has had nothing to do for longer than a frame.
    func settle() {
        gdk_display_sync(gdk_display_get_default())
        let start = Date()
        var lastBusy = start
        while -lastBusy.timeIntervalSinceNow < 0.04, -start.timeIntervalSinceNow < 0.5 {
            if turn() || isQuerying { lastBusy = Date() }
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

    func point(at x: Int, _ y: Int, in widget: Widget) throws {
        let toplevel = gtk_widget_get_toplevel(widget.native)
        var (inWindowX, inWindowY, originX, originY) = (gint(0), gint(0), gint(0), gint(0))
        gtk_widget_translate_coordinates(
            widget.native, toplevel, gint(x), gint(y), &inWindowX, &inWindowY)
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

    private var isQuerying: Bool {
        coordinator.windows.contains { $0.screen?.queries.isBusy == true }
    }

    @discardableResult
    private func turn() -> Bool {
        if g_main_context_iteration(nil, 0) != 0 { return true }
        usleep(500)
        return false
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
        var (x, y) = (gint(0), gint(0))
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
