import GtkToolkit
import RowKitGtk
import RowanModel
import Translation

/// Shows one tab: the list of its file's tables, its notices, its table or other page, and its status bar.
@MainActor
final class TabPage: Box {
    let model: TabModel
    let sidebar: TableSidebar
    let notices: NoticeStack
    let statusBar: StatusBar
    let chart: ChartPane
    private(set) var pivotPanel: PivotPanel?
    private(set) var stepsPane: StepsPane?
    private(set) var sqlPane: SQLPane?
    private(set) var comparisonBar: ComparisonBar?
    private(set) var comparisonPanel: ComparisonPanel?
    private(set) var screen: DocumentScreen?
    /// What is shown in place of a table.
    private(set) var placeholder: Widget?

    private let dispatcher: ActionDispatcher
    private let stage = Box(.vertical)
    private let row = Box(.horizontal)
    /// Empty and hidden unless the tab has a query.
    private let queryPlace = Box(.vertical)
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
        row.add(StackedSplit(top: queryPlace, bottom: column, growsTop: false), expands: true)
        let content = SplitView(start: sidebar, end: row, sidebar: .start, sidebarWidth: 200)
        zoomStyle = StyleSheet(for: content)
        super.init(.vertical)
        add(content, expands: true)
        add(statusBar)
        stage.setMinimumSize(height: 150)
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
        let all: [Box?] = [
            sidebar, sqlPane, notices, chart, comparisonBar, screen.searchBar, screen.chips,
            screen.rows,
            screen.outline,
            screen.pane, screen.columnsPane, screen.rulesPane, stepsPane, pivotPanel,
            comparisonPanel, statusBar,
        ]
        let parts = all.compactMap { $0 }.filter {
            $0.isOnScreen && ($0 !== notices || !model.details.allNotices.isEmpty)
        }
        guard let index = parts.firstIndex(where: \.holdsFocus) else { return focus() }
        parts[(index + distance + parts.count) % parts.count].focus()
    }

    private func showContent() {
        guard !isDestroyed else { return }
        let handover = screen?.handover
        placeholder?.destroy()
        screen?.view.destroy()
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
        if pivotPanel == nil, let pivot = model.pivot {
            pivotPanel = PivotPanel(model: pivot, dispatcher: dispatcher)
            pivotPanel.map { row.add($0) }
        }
        if comparisonBar == nil, let comparison = model.comparison {
            comparisonBar = ComparisonBar(model: comparison, dispatcher: dispatcher)
            comparisonPanel = ComparisonPanel(model: comparison)
            comparisonBar.map { stage.add($0) }
            comparisonPanel.map { row.add($0) }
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
        if stepsPane == nil, model.steps.isShown {
            stepsPane = StepsPane(model: model.steps, dispatcher: dispatcher)
            stepsPane.map { row.add($0) }
        }
        stepsPane?.isVisible = model.steps.isShown && model.session != nil
        screen?.isWaiting = model.isWaiting
        statusBar.show(model.details.currentTask)
        sidebar.update()
        notices.update()
    }
}
