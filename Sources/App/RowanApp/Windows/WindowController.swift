import FileSupport
import RowKitGtk
import RowanModel
import Translation

/// Shows a window model in a real window.
@MainActor
package final class WindowController {
    package let model: WindowModel
    package private(set) var screen: DocumentScreen?

    let window: Window
    let application: Application
    let controls: HeaderControls
    let sidebar: TableSidebar
    let notices: NoticeStack
    let logoutGuard: LogoutGuard
    /// What is shown in place of a table.
    private(set) var page: Widget?
    /// The dialog closes if this lets go of it.
    var chooser: FileChooser?

    private let stage = Box(.vertical)
    private let zoomStyle: StyleSheet
    private var shownZoom = TextZoom()
    private var menu: MainMenu?

    init(model: WindowModel, application: Application) {
        self.model = model
        self.application = application
        sidebar = TableSidebar(model: model)
        notices = NoticeStack(model: model)
        controls = HeaderControls()
        let content = SplitView(start: sidebar, end: stage, sidebar: .start, sidebarWidth: 180)
        window = Window(
            application: application, title: Product.name, width: 1200, height: 800,
            content: content)
        logoutGuard = LogoutGuard(for: window, of: application)
        zoomStyle = StyleSheet(for: content)
        stage.add(notices)
        menu = MainMenu(for: self)
        connect()
    }

    /// Calls `action` after the first frame that has nothing left to wait for.
    package func whenPainted(_ action: @escaping () -> Void) {
        window.afterPaint(
            when: { [weak self] in
                self?.model.isWaiting == false && self?.screen?.isSettled != false
            }, action)
    }

    private func connect() {
        model.host = self
        model.contentChanged.observe(by: self) { $0.showContent() }
        model.changed.observe(by: self) { $0.update() }
        window.acceptDroppedFiles { [model] in model.choose(FileLocation(cString: $0)) }
        window.addShortcut("Escape", when: { [model] in model.isWaiting }, model.stopWaiting)
        window.shouldClose = { [model] in
            model.close()
            return false
        }
    }

    private func showContent() {
        guard !window.isDestroyed else { return }
        let handover = screen?.handover
        page?.destroy()
        screen?.view.destroy()
        page = nil
        screen = nil
        switch model.content {
        case .blank: break
        case .welcome(let welcome): page = WelcomePage(welcome, in: model)
        case .opening(let title):
            page = StatusPage(
                title, icon: nil, button: Button(tr("Cancel"), action: model.stopWaiting))
        case .table(let session): screen = DocumentScreen(session, after: handover)
        }
        if let content = screen?.view ?? page { stage.add(content, expands: true) }
        (page as? WelcomePage)?.focus()
        controls.session = model.session
        controls.focusRows = { [weak screen] in screen?.focusRows() }
    }

    private func update() {
        guard !window.isDestroyed else { return }
        if window.title != model.title { window.title = model.title }
        window.headerBar.setSubtitle(model.subtitle)
        logoutGuard.reason = model.unfinishedWork
        if shownZoom != model.zoom {
            shownZoom = model.zoom
            zoomStyle.load("* { font-size: \(shownZoom.percent)% }")
        }
        screen?.isWaiting = model.isWaiting
        screen?.statusBar.show(model.currentTask)
        sidebar.update()
        notices.update()
        controls.update()
        menu?.update()
    }
}
