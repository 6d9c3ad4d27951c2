import GtkToolkit
import RowKit
import RowKitGtk
import RowanFiles
import RowanModel
import Translation

/// Shows a window model in a real window, with a page for each of its tabs.
@MainActor
package final class WindowController {
    package let model: WindowModel
    let window: Window
    let application: Application
    let notebook = Notebook()
    let dispatcher = ActionDispatcher()
    let controls: HeaderControls
    let logoutGuard: LogoutGuard
    /// The page of the selected tab.
    private(set) var current: TabPage?
    private(set) weak var commandSearch: CommandSearch?
    private(set) weak var help: HelpWindow?
    private(set) weak var proposal: ProposalWindow?
    weak var mergeWindow: MergeWindow?
    weak var layoutWindow: LayoutWindow?
    /// The dialog closes if this lets go of it.
    var chooser: FileChooser?

    private var pages: [TabPage] = []

    init(model: WindowModel, application: Application) {
        self.model = model
        self.application = application
        window = Window(
            application: application, title: Product.name, width: 1200, height: 800,
            content: notebook)
        logoutGuard = LogoutGuard(for: window, of: application)
        controls = HeaderControls(in: window, dispatcher: dispatcher)
        dispatcher.install(in: self)
        connect()
    }

    package var screen: DocumentScreen? { current?.screen }

    /// Calls `action` after the first frame that has nothing left to wait for.
    package func whenPainted(_ action: @escaping () -> Void) {
        window.afterPaint(
            when: { [weak self] in
                self?.model.tabs.contains(where: \.isWaiting) == false
                    && self?.screen?.isSettled != false
            }, action)
    }

    func openCommandSearch() {
        guard commandSearch?.isOnScreen != true, let page = current else { return }
        page.model.session?.cells.finish()
        let actions = WindowAction.all.filter { $0.name != WindowAction.findCommand.name }
        let totals = page.model.session?.totals
        let copying = (totals?.figures ?? []).map { figure in
            RowAction(tr("Copy %s", figure.name)) { [weak totals] in totals?.copy(figure) }
        }
        weak var popover: Popover?
        let search = CommandSearch(dispatcher.menu([actions])[0] + copying) { command in
            popover?.close()
            command.perform()
        }
        commandSearch = search
        let opened = Popover(search, under: nil, in: page, fixedTo: page, margin: 8) {}
        popover = opened
    }

    func show(_ model: ProposalModel) {
        let opened = ProposalWindow(model, over: window, in: application)
        proposal = opened
        opened.present()
    }

    func showHelp() {
        let shown = help?.isDestroyed == false ? help : nil
        let next = shown ?? HelpWindow(in: application)
        help = next
        next.present()
    }

    private func connect() {
        model.host = self
        model.tabsChanged.observe(by: self) { $0.showTabs() }
        notebook.onSelect = { [model] in ($0 as? TabPage).map { model.select($0.model) } }
        notebook.onReorder = { [model] in model.reorder($0.compactMap { ($0 as? TabPage)?.model }) }
        window.acceptDroppedFiles { [model] in
            model.selected?.offshoots.choose(together: $0.map { FileLocation(cString: $0) })
        }
        window.addShortcut(
            "Escape", when: { [model] in model.selected?.isWaiting == true },
            { [model] in model.selected?.opener.stopWaiting() })
        window.onDestroy { [weak self] in
            self?.help?.destroy()
            self?.proposal?.destroy()
        }
        window.shouldClose = { [model] in
            model.close()
            return false
        }
    }

    private func showTabs() {
        guard !window.isDestroyed else { return }
        for page in pages where !model.tabs.contains(where: { $0 === page.model }) {
            page.isVisible = false
            // The click on the tab's own button may still be on its way through GTK.
            Task { [notebook] in if !notebook.isDestroyed { notebook.remove(page) } }
        }
        pages = model.tabs.enumerated().map { index, tab in
            pages.first { $0.model === tab } ?? addPage(for: tab, at: index)
        }
        let previous = current
        current = pages.first { $0.model === model.selected }
        if let current, current !== previous {
            notebook.select(current)
            current.focus()
        }
        update()
    }

    private func addPage(for tab: TabModel, at index: Int) -> TabPage {
        let page = TabPage(model: tab, dispatcher: dispatcher)
        notebook.insert(page, at: index) { [weak tab] in tab?.closer.close() }
        tab.changed.observe(by: self) { $0.update() }
        return page
    }

    private func update() {
        guard !window.isDestroyed, let tab = model.selected else { return }
        if window.title != tab.title { window.title = tab.title }
        window.headerBar.setSubtitle(tab.details.subtitle)
        for page in pages { notebook.setTitle(page.model.title, of: page) }
        logoutGuard.reason = model.unfinishedWork
        controls.session = tab.session
        dispatcher.update()
    }
}
