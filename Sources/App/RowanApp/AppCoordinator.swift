import Glibc
import RowKitGtk
import RowanFiles
import RowanModel
import RowanSupport
import Translation

/// Starts GTK, and gives each of the workspace's windows a real one.
@MainActor
package final class AppCoordinator {
    package let application: Application
    package let workspace: Workspace = Workspace()
    package private(set) var windows: [WindowController] = []

    private let colourScheme: ColourScheme

    /// Fails when there is no display. `files` are those that are about to be opened.
    package init?(preparingFor files: [FileLocation] = []) {
        Workspace.prepare(toOpen: files)
        Resources.translations.withCString(loadTranslations)
        // Nothing here uses OpenGL, and GTK's look at it costs time and tens of megabytes.
        let choosesGL = getenv("GDK_GL") == nil
        if choosesGL { setenv("GDK_GL", "disable", 1) }
        defer { if choosesGL { unsetenv("GDK_GL") } }
        guard let application = try? Application(identifier: Product.identifier) else { return nil }
        self.application = application
        colourScheme = ColourScheme(for: application)
        DesktopSettings.introduceApp(
            name: Product.name, icon: Product.identifier, iconFolder: Resources.icons.systemPath)
        workspace.windowAdded.observe(by: self) { $0.addWindow(for: $1) }
    }

    /// Runs until the last window closes. Returns whether all that `launch` asked for was done; `report` hears
    /// of whatever was not.
    package func run(_ launch: Launch, report: @escaping (String) -> Void) -> Bool {
        var succeeded = true
        func fail(_ message: String) {
            succeeded = false
            report(message)
        }
        workspace.settings.isReadOnly = launch.isReadOnly
        workspace.settings.usesState = launch.screenshot == nil
        if launch.screenshot != nil { DesktopSettings.turnOffAnimations() }
        workspace.open(launch) { file, error in
            // The window asks for it.
            if case .passwordNeeded = error as? DataError, launch.screenshot == nil { return }
            fail("\(file): \(error)")
        }
        if let picture = launch.screenshot, let controller = windows.first {
            controller.whenPainted { [application] in
                do {
                    if succeeded { try Screenshot.write(controller.window, to: picture.systemPath) }
                } catch {
                    fail("\(picture): \(error)")
                }
                application.quit()
            }
        }
        runUntilClosed()
        return succeeded
    }

    package func runUntilClosed() {
        application.run()
        workspace.finishWriting()
        removeUnfinishedFiles()
    }

    /// Shows a merge in a window of its own.
    package func show(_ merge: MergeModel) {
        MergeWindow(merge, over: nil, in: application).present()
    }

    private func addWindow(for model: WindowModel) {
        let controller = WindowController(model: model, application: application)
        controller.window.onClose = { [weak self] in
            model.didClose()
            self?.windows.removeAll { $0.model === model }
        }
        windows.append(controller)
    }
}

extension FileLocation {
    var systemPath: SystemPath { withCString(SystemPath.init(copying:)) }
}
