import Records
import RowKitGtk
import Translation

/// One window: the welcome page, a file that is being opened, or its screen.
@MainActor
package final class WindowController {
    let window: Window
    package private(set) var screen: DocumentScreen?
    /// What is shown in place of a document.
    private(set) var page: Widget?
    var onChooseFile: (FileLocation) -> Void = { _ in }
    var onQuit: () -> Void = {}

    let controls = DocumentControls()
    let actions = ScreenActions()
    let sidebar = TableSidebar()
    let recovery = Recovery()
    /// For what is about no open document, such as why one could not be opened.
    let notices = MessageBar()
    let zoom: TextZoom
    let loader = DocumentLoader()
    let settings: WindowSettings
    /// The one that was last asked for.
    var file: FileLocation?

    let logoutGuard: LogoutGuard

    private let stage = Box(.vertical)
    private let memory: MemoryKeeper?
    private var chooser: FileChooser?

    init(application: Application, settings: WindowSettings) {
        let content = SplitView(start: sidebar, end: stage, sidebar: .start, sidebarWidth: 180)
        self.settings = settings
        window = Window(
            application: application, title: Product.name, width: 1200, height: 800,
            content: content)
        logoutGuard = LogoutGuard(for: window, of: application)
        zoom = TextZoom(of: content)
        memory = settings.usesState ? MemoryKeeper(zoom: zoom) : nil
        for bar in [notices, recovery.bar] { stage.add(bar) }
        installMenu(for: application)
        window.acceptDroppedFiles { [weak self] in self?.onChooseFile($0) }
        controls.format.onChange = { [weak self] in self?.reopen(with: $0) }
        sidebar.onChoose = { [weak self] in self?.showTable($0) }
        recovery.onRestore = { [weak self] in self?.restore($1, from: $0) }
        window.shouldClose = { [weak self] in
            self?.close()
            return self == nil
        }
    }

    var isEmpty: Bool { screen == nil && !loader.isBusy }

    /// Calls `action` after the first frame that has nothing left to wait for.
    package func whenPainted(_ action: @escaping () -> Void) {
        window.afterPaint(
            when: { [weak self] in self?.loader.isBusy == false && self?.screen?.isSettled != false
            }, action)
    }

    /// Closes the window once its edits are saved or let go of, and then calls `action`.
    package func close(then action: @escaping () -> Void = {}) {
        if screen?.unfinishedWork != nil { window.present() }
        leaveEdits { [weak self] in
            self?.screen?.keeping.journal.discard(waits: true)
            // The request to close may still be on its way through GTK.
            Task { [window = self?.window] in
                window?.destroy()
                action()
            }
        }
    }

    /// Calls `action` once no export and no edits stand in its way, and the view has been noted.
    func leaveEdits(then action: @escaping () -> Void) {
        guard let screen else { return action() }
        let onCancel = { [weak self] in _ = self?.showDetails() }
        screen.exporter.confirmLeaving(
            then: { [weak self, weak screen] in
                screen?.keeping.confirmLeaving(
                    name: screen?.file.version.location.title ?? "",
                    then: {
                        self?.memory?.store()
                        action()
                    }, onCancel: onCancel)
            }, onCancel: onCancel)
    }

    func showWelcome() {
        let welcome = WelcomePage(showsRecentFiles: settings.usesState) { [weak self] in
            self?.choose($0)
        }
        welcome.onChoose = { [weak self] in self?.onChooseFile($0) }
        welcome.onFailure = { [weak notices] in notices?.show($0, as: .error) }
        file = nil
        show(page: welcome)
        welcome.focus()
    }

    func show(page next: Widget) {
        clearStage()
        page = next
        stage.add(next, expands: true)
        showDetails()
    }

    func show(_ next: DocumentScreen) {
        clearStage()
        (screen, notices.isVisible) = (next, false)
        memory?.screen = next
        stage.add(next.view, expands: true)
        next.onTablesChange = { [weak self] in self?.showTables() }
        next.reporter.onReload = { [weak self] in self?.reopen() }
        next.keeping.onReload = { [weak self, weak exporter = next.exporter] in
            exporter?.confirmLeaving { if self?.loader.isBusy == false { self?.reread() } }
        }
        next.querying.caveats.onRetype = { [weak self] in self?.reopen(with: $0) }
        next.keeping.onChange = { [weak self] in self?.showTitle() }
        next.exporter.onChange = next.keeping.onChange
        next.keeping.saver.confirm = { [recovery] in recovery.confirmSaving(then: $0) }
        showDetails()
    }

    func showDetails() {
        (controls.screen, actions.isWaiting, actions.screen) = (screen, false, screen)
        showTables()
        showTitle()
    }

    func choose(_ purpose: FileChooser.Purpose) {
        guard chooser == nil else { return }
        chooser = FileChooser(purpose, over: window, folder: file?.folder) { [weak self] files in
            self?.chooser = nil
            for file in files { self?.onChooseFile(file) }
        }
    }

    private func showTitle() {
        guard !window.isDestroyed else { return }
        actions.update()
        logoutGuard.reason = screen?.unfinishedWork
        let file = screen?.file.version.location ?? file
        window.title =
            (screen?.file.history.hasUnsavedChanges == true ? "*" : "")
            + (file?.title ?? Product.name)
        let parts = [file?.folderTitle, settings.isReadOnly ? tr("Read-Only") : nil].compactMap {
            $0
        }
        window.headerBar.setSubtitle(parts.isEmpty ? nil : parts.joined(separator: "  ·  "))
    }

    private func showTables() {
        sidebar.show(screen?.file.status.tables ?? [], format: screen?.file.document.format)
    }

    private func clearStage() {
        page?.destroy()
        screen?.view.destroy()
        (screen, page) = (nil, nil)
    }
}

/// What holds for every window of a run.
package struct WindowSettings: Sendable {
    package var isReadOnly: Bool = false
    /// Whether views are remembered, and lost edits offered back.
    package var usesState: Bool = true

    package init() {}
}
