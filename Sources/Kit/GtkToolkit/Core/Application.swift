import CGtkBridge

/// A GtkApplication, with Swift's main actor running under its main loop.
///
/// Tasks and `DispatchQueue.main` work. Foundation's `Timer` never fires, because that needs a `RunLoop` and
/// this loop is GLib's. Use ``RepeatingTimer``, or `Task.sleep(for:)` for a single delay.
@MainActor
public final class Application {
    /// Thrown when there is no X11 or Wayland display to open.
    public struct NoDisplay: Error {}

    /// The GtkApplication.
    public let object: ObjectReference

    /// Starts GTK. Make one before any widget that is to be shown.
    /// - Parameter identifier: A reverse-DNS name, which should match the desktop entry's.
    public init(identifier: String? = nil) throws(NoDisplay) {
        guard gtk_init_check(nil, nil) != 0 else { throw NoDisplay() }
        MainQueue.attachToMainLoop()
        object = ObjectReference(adopting: bridge_application_new(identifier))
        // GLib warns if this signal has no handler.
        object.signals.on("activate") {}
        g_application_register(object.pointer(), nil, nil)
    }

    /// Runs until the last window closes. Call it from synchronous code.
    public func run() {
        g_application_run(object.pointer(), 0, nil)
    }

    /// Makes ``run()`` return, even with windows open.
    public func quit() {
        g_application_quit(object.pointer())
    }
}
