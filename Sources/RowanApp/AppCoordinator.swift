import Glibc
import Records
import RowKitGtk
import Translation

/// Owns the windows, and decides which of them a file opens in.
@MainActor
package final class AppCoordinator {
    package let application: Application
    private(set) var windows: [WindowController] = []
    package var settings: WindowSettings = WindowSettings()

    private let colourScheme: ColourScheme

    /// Fails when there is no display.
    package init?() {
        Resources.translations.withCString(loadTranslations)
        // Nothing here uses OpenGL, and GTK's look at it costs time and tens of megabytes.
        let choosesGL = getenv("GDK_GL") == nil
        if choosesGL { setenv("GDK_GL", "disable", 1) }
        defer { if choosesGL { unsetenv("GDK_GL") } }
        guard let application = try? Application(identifier: Product.identifier) else { return nil }
        self.application = application
        colourScheme = ColourScheme(for: application)
        DesktopSettings.introduceApp()
    }

    /// Runs until the last window closes. Returns whether all that `launch` asked for was done;
    /// `report` hears of whatever was not.
    package func run(_ launch: Launch, report: @escaping (String) -> Void) -> Bool {
        var succeeded = true
        func fail(_ message: String) {
            succeeded = false
            report(message)
        }

        (settings.isReadOnly, settings.usesState) = (launch.isReadOnly, launch.screenshot == nil)
        if launch.screenshot != nil { DesktopSettings.turnOffAnimations() }
        if launch.files.isEmpty {
            let controller = newWindow()
            controller.showWelcome()
            controller.window.present()
        }
        for file in launch.files {
            open(file, options: launch.options, start: launch.start) { fail("\(file): \($0)") }
        }
        if let picture = launch.screenshot, let controller = windows.first {
            controller.whenPainted { [application] in
                do {
                    if succeeded { try Screenshot.write(controller.window, to: picture) }
                } catch {
                    fail("\(picture): \(error)")
                }
                application.quit()
            }
        }
        application.run()
        FileMemory.queue.sync {}
        removeUnfinishedFiles()
        return succeeded
    }

    /// Opens a file in a new window.
    @discardableResult
    package func open(
        _ file: FileLocation, options: ReadOptions = ReadOptions(),
        start: StartingPoint = StartingPoint(),
        onFailure: @escaping (any Error) -> Void = { _ in }
    )
        -> WindowController
    {
        let controller = newWindow()
        controller.open(file, options: options, start: start, onFailure: onFailure)
        controller.window.present()
        return controller
    }

    func newWindow() -> WindowController {
        let controller = WindowController(
            application: application, settings: settings)
        controller.onQuit = { [unowned self] in
            quit()
        }
        controller.onChooseFile = { [unowned self, unowned controller] file in
            if let other = windows.first(where: {
                file != .untitled && $0.screen?.file.version.location.isSameFile(as: file) == true
            }) {
                other.window.present()
            } else if controller.isEmpty {
                controller.open(file)
            } else {
                open(file)
            }
        }
        controller.window.onClose = { [weak self, weak controller] in
            self?.windows.removeAll { $0 === controller }
        }
        windows.append(controller)
        return controller
    }

    /// One at a time, since each may have a question.
    private func quit() {
        windows.first?.close { [weak self] in self?.quit() }
    }
}
