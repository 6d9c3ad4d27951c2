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
    /// The second has the tabs that are shown beside the others.
    let notebooks = [Notebook(), Notebook()]
    let taskBar: TaskBar
    let dispatcher = ActionDispatcher()
    let controls: HeaderControls
    let logoutGuard: LogoutGuard
    /// The page of the selected tab.
    private(set) var current: TabPage?
    private(set) weak var commandSearch: CommandSearch?
    private(set) weak var help: HelpWindow?

    weak var mergeWindow: MergeWindow?
    weak var layoutWindow: LayoutWindow?
    /// The dialog closes if this lets go of it.
    var chooser: FileChooser?

    private var pages: [TabPage] = []
    private let halves: ProportionalSplit
    /// Which halves had their side panes open when they were last given their widths.
    private var halvesWithPanes: [Bool]?
    /// While the pages are being moved, the keyboard moves with them and says nothing of what the user wants.
    private var isArranging = false
    /// While the user is going into the other half, the keyboard is left to go where they have put it.
    private var isEntering = false

    init(model: WindowModel, application: Application) {
        self.model = model
        self.application = application
        halves = ProportionalSplit(start: notebooks[0], end: notebooks[1])
        taskBar = TaskBar(dispatcher: dispatcher)
        let content = Box(.vertical, [taskBar])
        content.add(halves, expands: true)
        notebooks[1].isVisible = false
        window = Window(
            application: application, title: Product.name, width: 1200, height: 800,
            content: content)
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

    func show(_ model: ProposalModel) { current?.show(model) }

    func showHelp() {
        let shown = help?.isDestroyed == false ? help : nil
        let next = shown ?? HelpWindow(in: application)
        help = next
        next.present()
    }

    private func connect() {
        model.host = self
        model.tabsChanged.observe(by: self) { $0.showTabs() }
        for (half, notebook) in notebooks.enumerated() {
            notebook.onSelect = { [model] in ($0 as? TabPage).map { model.select($0.model) } }
            notebook.onReorder = { [model] in
                model.reorder($0.compactMap { ($0 as? TabPage)?.model })
            }
            notebook.onEnter = { [weak self] in self?.enter(half: half) }
        }
        window.acceptDroppedFiles { [model] in
            model.selected?.offshoots.choose(together: $0.map { FileLocation(cString: $0) })
        }
        window.addShortcut(
            "Escape", when: { [model] in model.selected?.isWaiting == true },
            { [model] in model.selected?.opener.stopWaiting() })
        window.onDestroy { [weak self] in self?.help?.destroy() }
        window.shouldClose = { [model] in
            model.close()
            return false
        }
    }

    /// Commands are for the half that was last clicked or typed in.
    private func enter(half: Int) {
        guard !isArranging, let other = model.companion, other.isBeside == (half == 1) else {
            return
        }
        isEntering = true
        model.select(other)
        isEntering = false
    }

    private func notebook(for tab: TabModel) -> Notebook { notebooks[tab.isBeside ? 1 : 0] }

    private func notebook(holding page: TabPage) -> Notebook? {
        notebooks.first { $0.pages.contains { $0 === page } }
    }

    private func showTabs() {
        guard !window.isDestroyed else { return }
        isArranging = true
        defer { isArranging = false }
        for page in pages where !model.tabs.contains(where: { $0 === page.model }) {
            page.isVisible = false
            // The click on the tab's own button may still be on its way through GTK.
            let notebook = notebook(holding: page)
            Task { if notebook?.isDestroyed == false { notebook?.remove(page) } }
        }
        pages = model.tabs.map { tab in pages.first { $0.model === tab } ?? makePage(for: tab) }
        let isSplit = model.companion != nil
        let changesSplit = isSplit != notebooks[1].isVisible
        for page in pages { place(page) }
        for notebook in notebooks {
            notebook.alwaysShowsTabs = isSplit
            notebook.dimTitles(model.companion.map(self.notebook(for:)) === notebook)
        }
        notebooks[1].isVisible = isSplit
        if changesSplit { halvesWithPanes = nil }
        for page in pages where page.model.isOnShow { notebook(for: page.model).select(page) }
        let previous = current
        current = pages.first { $0.model === model.selected }
        if current !== previous || changesSplit, !isEntering { current?.focus() }
        update()
    }

    private func place(_ page: TabPage) {
        let tab = page.model
        let notebook = notebook(for: tab)
        let old = self.notebook(holding: page)
        guard old !== notebook else { return }
        old?.detach(page)
        let index = model.tabs.filter { $0.isBeside == tab.isBeside }.firstIndex { $0 === tab } ?? 0
        notebook.insert(page, at: index) { [weak tab] in tab?.closer.close() }
    }

    private func makePage(for tab: TabModel) -> TabPage {
        let page = TabPage(model: tab, dispatcher: dispatcher)
        tab.changed.observe(by: self) { $0.update() }
        return page
    }

    private func update() {
        guard !window.isDestroyed, let tab = model.selected else { return }
        if window.title != tab.title { window.title = tab.title }
        window.headerBar.setSubtitle(tab.details.subtitle)
        for page in pages { notebook(for: page.model).setTitle(page.model.title, of: page) }
        logoutGuard.reason = model.unfinishedWork
        controls.session = tab.session
        taskBar.update(for: tab)
        dispatcher.update()
        shareWidth()
    }

    /// A half that alone has its side pane open gets the room for that from both.
    private func shareWidth() {
        guard model.companion != nil else { return }
        let open = [false, true].map { isBeside in
            pages.contains {
                $0.model.isOnShow && $0.model.isBeside == isBeside && $0.sidePane.isVisible
            }
        }
        guard open != halvesWithPanes else { return }
        halvesWithPanes = open
        halves.sizeEnd(share: open[0] == open[1] ? 0.5 : open[1] ? 0.65 : 0.35)
    }
}
