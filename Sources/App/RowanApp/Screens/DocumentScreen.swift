import GtkToolkit
import RowKit
import RowKitGtk
import RowanModel
import RowanTables

/// Shows a session: its rows, the bars above them, and what it has for the side pane.
@MainActor
package final class DocumentScreen {
    /// What the user was doing in a screen, for the one that takes its place.
    struct Handover {
        let table: String?
        let hadFocus: Bool
        let typing: SearchBar.Typing?
    }

    package let session: TableSession
    package let table: TableView<RecordID>

    /// It is the tab's.
    let statusBar: StatusBar

    let view = Box(.vertical)
    /// Its record, its columns and its rules, of which one shows at a time.
    let panes = Box(.vertical)
    let rows: TableController<RecordID>
    let searchBar: SearchBar
    let chips: ChipBar
    let panels: ColumnPanels
    let pane: RecordPane
    let toast: Toast
    let preview: PicturePreview
    let drafts = DraftDisplay()
    private(set) var columnsPane: ColumnsPane?
    private(set) var rulesPane: RulesPane?
    /// Only a pivot has these.
    private(set) var outline: PivotOutlineView?
    private(set) var grandTotals: GrandTotals?

    /// While the table is about to be replaced, only the status bar can be used.
    var isWaiting = false {
        didSet {
            guard isWaiting != oldValue else { return }
            let before = interrupted
            interrupted = isWaiting ? handover : nil
            for part in [content, panes] { part.isEnabled = !isWaiting }
            before.map(resume)
        }
    }

    private let content = Box(.vertical)

    private let dispatcher: ActionDispatcher
    private var interrupted: Handover?
    private var toastExpiry: RepeatingTimer?

    init(
        _ session: TableSession, after handover: Handover?, statusBar: StatusBar,
        dispatcher: ActionDispatcher
    ) {
        self.session = session
        self.statusBar = statusBar
        self.dispatcher = dispatcher
        table = TableView(model: session.rows, columns: [])
        // The columns keep the file's order in any language, and each cell follows its own text.
        table.isRightToLeft = false
        rows = TableController(title: session.document.version.location.title, table: table)
        searchBar = SearchBar(session: session)
        chips = ChipBar(session: session)
        panels = ColumnPanels(session: session, table: table, frame: view)
        pane = RecordPane(session: session, images: table.images)
        preview = PicturePreview(session: session, images: table.images)
        toast = Toast { session.toast.message?.perform() }

        table.hidesScrollbars = false
        table.rowHeight = .uniform
        table.selectsColumnsByTitle = false
        table.measuredColumnCount = 100
        if session.openTable.source.summary.isSlowToSeek { table.measureOnlyTheLastDistantRow() }
        table.firstCursorColumn = ColumnLayout.leadingCount
        table.sectionHeader = {
            SectionHeaderRenderer(
                $0, detail: session.sectionTotals.detail(ofSection: $0.section, count: $0.itemCount)
            )
        }
        content.add(searchBar)
        content.add(chips)
        content.add(
            Overlay(over: session.tab?.pivot.map(makeRows) ?? rows, [preview, toast]), expands: true
        )
        panes.add(pane, expands: true)
        view.add(content, expands: true)

        observeSession()
        connectInput(to: dispatcher)
        session.started.observe(by: self) { $0.didStart(after: handover) }
    }

    /// Whether everything that should be in view has been read.
    var isSettled: Bool { session.isSettled && !table.images.isLoading }

    var handover: Handover {
        interrupted
            ?? Handover(
                table: session.openTable.name, hadFocus: view.holdsFocus || panes.holdsFocus,
                typing: searchBar.typing)
    }

    /// A popover may close after its table has gone. A tab in the background must not take the keyboard.
    func focusRows() {
        guard !table.isDestroyed, session.tab?.isSelected == true else { return }
        if let outline, outline.isVisible { outline.focus() } else { table.focus() }
    }

    private func makeRows(of pivot: PivotModel) -> Widget {
        let outline = PivotOutlineView(model: pivot, session: session)
        let totals = GrandTotals(model: pivot, session: session, table: table)
        self.outline = outline
        grandTotals = totals
        let box = Box(.vertical)
        for part in [rows, outline] { box.add(part, expands: true) }
        box.add(totals.space)
        pivot.changed.observe(by: self) { $0.showPivot() }
        return Overlay(over: box, [totals])
    }

    private func showPivot() {
        guard !view.isDestroyed, let pivot = session.tab?.pivot, let outline else { return }
        let isOutlined = pivot.isOutlined && session.mode == .table && session.shown.count > 0
        let hadFocus = rows.holdsFocus || outline.holdsFocus
        if isOutlined != outline.isVisible {
            outline.isVisible = isOutlined
            rows.isVisible = !isOutlined
            if hadFocus { focusRows() }
        }
        grandTotals?.isVisible = !isOutlined && session.mode == .table && pivot.keyCount > 0
        grandTotals?.space.isVisible = grandTotals?.isVisible == true
        if isOutlined { return outline.update() }
        table.refitColumns()
        grandTotals?.update()
    }

    private func observeSession() {
        session.columnsChanged.observe(by: self) { $0.showColumns() }
        session.cellsChanged.observe(by: self) { $0.table.refitColumns() }
        session.changed.observe(by: self) { $0.update() }
        session.placeChanged.observe(by: self) { $0.showPlace() }
        session.cells.requested.observe(by: self) { $0.fulfil($1) }
        session.toast.changed.observe(by: self) { $0.showToast() }

    }

    private func showToast() {
        toast.isVisible = false
        toastExpiry = nil
        guard let message = session.toast.message else { return }
        toast.show(message.text, button: message.button)
        toastExpiry = RepeatingTimer(every: 10_000) { [weak self] in self?.session.toast.dismiss() }
    }

    private func didStart(after handover: Handover?) {
        table.afterPaint(session.openTable.resumeCounting)
        session.state.query.search.map(searchBar.adopt)
        if session.takesFocus { focusRows() }
        handover.map(resume)
    }

    private func resume(_ handover: Handover) {
        if handover.hadFocus { focusRows() }
        if handover.table == session.openTable.name { handover.typing.map(searchBar.resume) }
    }

    private func showColumns() {
        // No column may be measured under the rules of the mode before.
        if case .automatic = table.rowHeight { table.rowHeight = .uniform }
        table.columns =
            switch session.mode {
            case .table: GridColumns.make(for: session)
            case .list, .sections: [ListRows.column(for: session)]
            case .gallery: [GalleryTiles.column(for: session)]
            }
        sizeTiles()
        if session.mode == .table, session.state.wrapsRows { table.rowHeight = .automatic }
    }

    func sizeTiles() {
        let size = session.mode == .gallery ? GalleryTiles.size(for: session) : nil
        if table.tileSize != size { table.tileSize = size }
    }

    private func update() {
        guard !view.isDestroyed else { return }
        let layout = session.layout
        let widths = session.state.widths.mappingKeys(layout.viewIndex)
        if table.chosenColumnWidths != widths { table.chosenColumnWidths = widths }
        if table.pinnedColumnCount != layout.pinnedViewCount {
            table.pinnedColumnCount = layout.pinnedViewCount
        }
        table.sortMarks = session.state.query.sort.compactMap { key in
            layout.viewIndex(of: key.column).map {
                SortMark(column: $0, isDescending: key.isDescending)
            }
        }
        if rows.emptyMessage != session.wording.emptyMessage {
            rows.emptyMessage = session.wording.emptyMessage
        }

        showSidePane()
        chips.update()
        searchBar.update()
        showPivot()
        sizeTiles()
        showPlace()
    }

    func showSidePane() {
        let wanted = session.tab?.panes.shown
        if wanted == .columns, columnsPane == nil {
            columnsPane = ColumnsPane(
                session: session, showSummary: panels.openSummary, showProposal: dispatcher.show)
            columnsPane.map { panes.add($0, expands: true) }
        }
        if wanted == .rules, rulesPane == nil {
            rulesPane = RulesPane(session: session)
            rulesPane.map { panes.add($0, expands: true) }
        }
        let all: [(SidePane, Box?)] = [
            (.record, pane), (.columns, columnsPane), (.rules, rulesPane),
        ]
        for case (let kind, let widget?) in all {
            if kind != wanted, widget.holdsFocus { table.focus() }
            widget.isVisible = kind == wanted
        }
    }

    private func showPlace() {
        guard !view.isDestroyed else { return }
        preview.update()
        if session.showsPane { pane.updateButtons() }
    }
}
