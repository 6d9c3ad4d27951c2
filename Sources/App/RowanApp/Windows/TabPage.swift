import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// Shows one tab: the list of its file's tables, its notices, its table or other page, its side pane and its status bar.
@MainActor
final class TabPage: Box {
    let model: TabModel
    let sidebar: TableSidebar
    let notices: NoticeStack
    let statusBar: StatusBar
    let chart: ChartPane
    let sidePane: SidePaneView
    let previewTable = PreviewTable()
    private(set) var sqlPane: SQLPane?
    private(set) var comparisonBar: ComparisonBar?

    private(set) var screen: DocumentScreen?
    /// What is shown in place of a table.
    private(set) var placeholder: Widget?

    private let dispatcher: ActionDispatcher
    private let stage = Box(.vertical)
    private let split: ProportionalSplit
    /// The pixels and the share of the width that the side pane was last given.
    private var paneSize = (pixels: 0, share: 0.0)
    /// Empty and hidden unless the tab has a query.
    private let queryPlace = Box(.vertical)
    /// For a comparison's bar, which needs the whole width of a narrow window.
    private let barPlace = Box(.vertical)
    private let zoomStyle: StyleSheet
    private var shownZoom = TextZoom()

    init(model: TabModel, dispatcher: ActionDispatcher) {
        self.model = model
        self.dispatcher = dispatcher
        sidebar = TableSidebar(model: model)
        notices = NoticeStack(model: model)
        statusBar = StatusBar(dispatcher: dispatcher)
        chart = ChartPane(model: model.chart)
        let column = Box(.vertical, [notices])
        column.add(StackedSplit(top: chart, bottom: stage), expands: true)
        queryPlace.isVisible = false
        sidePane = SidePaneView(model: model, dispatcher: dispatcher)
        split = ProportionalSplit(
            start: StackedSplit(top: queryPlace, bottom: column, growsTop: false), end: sidePane)
        let content = SplitView(start: sidebar, end: split, sidebar: .start, sidebarWidth: 180)
        zoomStyle = StyleSheet(for: content)
        super.init(.vertical)
        add(barPlace)
        add(content, expands: true)
        add(statusBar)
        stage.setMinimumSize(height: 150)
        stage.add(previewTable, expands: true)
        let isProposing = { [weak self] in self?.sidePane.proposal != nil }
        addShortcut("Escape", when: isProposing) { [weak self] in
            self?.sidePane.proposal?.model.close()
        }
        addShortcut("<Control>Return", when: isProposing) { [weak self] in
            self?.sidePane.proposal?.model.apply()
        }
        statusBar.focusRows = { [weak self] in self?.screen?.focusRows() }
        statusBar.addShortcut("Escape", statusBar.focusRows)
        model.contentChanged.observe(by: self) { $0.showContent() }
        model.changed.observe(by: self) { $0.update() }
    }

    override func focus() {
        if let sqlPane {
            sqlPane.focus()
        } else if let screen {
            screen.focusRows()
        } else {
            (placeholder as? WelcomePage)?.focus()
        }
    }

    /// Gives the keyboard to the next part that is on show, or with -1 to the one before.
    func focusPane(by distance: Int) {
        guard let screen else { return }
        let all: [Box?] =
            [
                comparisonBar, sidebar, sqlPane, notices, chart, screen.searchBar, screen.chips,
                screen.rows,
                screen.outline,
                screen.pane, screen.columnsPane, screen.rulesPane,
            ] + sidePane.parts + [statusBar]
        let parts = all.compactMap { $0 }.filter {
            $0.isOnScreen && ($0 !== notices || !model.details.allNotices.isEmpty)
        }
        guard let index = parts.firstIndex(where: \.holdsFocus) else { return focus() }
        parts[(index + distance + parts.count) % parts.count].focus()
    }

    /// Shows a command's choices in the side pane, and what it would do in the rows.
    func show(_ proposal: ProposalModel) {
        sidePane.show(proposal)
        proposal.changed.observe(by: self) { $0.showPreview() }
        proposal.ended.observe(by: self) { page in
            guard !page.isDestroyed else { return }
            page.sidePane.show(nil)
            page.showPreview()
            page.screen?.focusRows()
        }
        showPreview()
        sidePane.proposal?.focus()
    }

    override func didDestroy() { sidePane.proposal?.model.close() }

    private func showPreview() {
        guard !isDestroyed else { return }
        previewTable.show(sidePane.proposal?.model)
        screen?.view.isVisible = !previewTable.isVisible
        sizeSidePane()
    }

    /// The list of the columns needs more room than the others. A width that the user has dragged stays until that changes.
    private func sizeSidePane() {
        let wanted =
            model.panes.shown == .columns && sidePane.proposal == nil ? (590, 0.55) : (360, 0.32)
        guard sidePane.isVisible, wanted != paneSize else { return }
        paneSize = wanted
        split.sizeEnd(toAtMost: wanted.0, share: wanted.1)
    }

    private func showContent() {
        guard !isDestroyed else { return }
        sidePane.proposal?.model.close()
        let handover = screen?.handover
        placeholder?.destroy()
        screen?.view.destroy()
        screen?.panes.destroy()
        placeholder = nil
        screen = nil
        switch model.content {
        case .blank: break
        case .welcome(let welcome): placeholder = WelcomePage(welcome, in: model)
        case .opening(let title):
            placeholder = StatusPage(
                title, icon: nil, button: Button(tr("Cancel"), action: model.opener.stopWaiting))
        case .noResult where model.comparison != nil:
            placeholder = StatusPage(
                tr("No Comparison"), detail: tr("Choose the two tables on the right."),
                icon: "view-dual-symbolic")
        case .noResult:
            placeholder = StatusPage(
                tr("No Result"),
                detail: model.sql?.hint ?? "", icon: "system-search-symbolic")
        case .table(let session):
            screen = DocumentScreen(
                session, after: handover, statusBar: statusBar, dispatcher: dispatcher)
        }
        screen.map { sidePane.take($0.panes) }
        sidePane.update()
        sizeSidePane()
        if comparisonBar == nil, let comparison = model.comparison {
            comparisonBar = ComparisonBar(model: comparison, dispatcher: dispatcher)
            comparisonBar.map { barPlace.add($0) }
        }
        if sqlPane == nil, let sql = model.sql {
            sqlPane = SQLPane(model: sql)
            sqlPane.map { queryPlace.add($0, expands: true) }
            queryPlace.isVisible = true
            focus()
        }
        if let content = screen?.view ?? placeholder { stage.add(content, expands: true) }
        if model.isSelected { (placeholder as? WelcomePage)?.focus() }
        statusBar.session = model.session
    }

    private func update() {
        guard !isDestroyed else { return }
        if shownZoom != model.zoom {
            shownZoom = model.zoom
            zoomStyle.load("* { font-size: \(shownZoom.percent)% }")
            screen?.sizeTiles()
        }
        screen?.showSidePane()
        sidePane.update()
        sizeSidePane()
        screen?.isWaiting = model.isWaiting
        statusBar.show(model.details.currentTask)
        sidebar.update()
        notices.update()
    }
}
