import CGtkBridge

/// Asks the desktop not to log out or shut down while a window has work that would be lost.
@MainActor
package final class LogoutGuard {
    /// What the desktop tells the user. Nil lets it go ahead.
    package var reason: String? {
        didSet { if reason != oldValue { update() } }
    }

    private let application: Application
    private unowned let window: Window
    private var cookie: guint = 0

    package init(for window: Window, of application: Application) {
        self.window = window
        self.application = application
        window.signals.on("destroy") { [weak self] in self?.reason = nil }
    }

    private func update() {
        if cookie != 0 { gtk_application_uninhibit(application.object.pointer(), cookie) }
        // The first flag is the one for logging out. Newer GLibs stop its name from importing.
        cookie =
            reason.map {
                gtk_application_inhibit(
                    application.object.pointer(), window.object.pointer(),
                    GtkApplicationInhibitFlags(rawValue: 1), $0)
            } ?? 0
    }
}
