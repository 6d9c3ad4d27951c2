import CGtkBridge
import RowKitGtk

/// Drives the main loop by hand, and times GTK's frames.
@MainActor
enum Frames {
    static func run(until isDone: () -> Bool) {
        while !isDone() { g_main_context_iteration(nil, 1) }
    }

    static func waitForServer() {
        gdk_display_sync(gdk_display_get_default())
    }

    /// The time that `change` and the frame after it take, without the wait for the frame's turn.
    static func time(in widget: Widget, _ change: () -> Void) -> Double {
        while g_main_context_iteration(nil, 0) != 0 {}
        let clock = Signals(of: UnsafeMutableRawPointer(gtk_widget_get_frame_clock(widget.native)))
        var start = 0.0
        var frame = Double?.none
        let connections = [
            clock.on("before-paint") { start = now() },
            clock.on("after-paint", after: true) {
                waitForServer()
                frame = now() - start
            },
        ]
        let changing = seconds(change)
        gtk_widget_queue_draw(widget.native)
        run { frame != nil }
        connections.forEach(clock.disconnect)
        return changing + (frame ?? 0)
    }
}
