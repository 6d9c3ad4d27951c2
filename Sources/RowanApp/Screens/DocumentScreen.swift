import Records
import RowKit
import RowKitGtk

/// Wires an open document to its rows, its record pane, its messages and its status bar.
@MainActor
package final class DocumentScreen {
    package let view: Box = Box(.vertical)
    package let messages: MessageBar = MessageBar()
    package let statusBar: StatusBar = StatusBar()
    let browser: RecordBrowser
    let pane: RecordPane
    let editing: EditingSession
    let keeping: Safekeeping
    let offers = MessageBar()
    /// Called when the view or the pane has been switched.
    var onLayoutChange: () -> Void = {}

    var onTablesChange: () -> Void = {}
    /// Called when the user asks to correct how the file is read.
    var onChooseFormat: () -> Void = {}
    let file: OpenDocument
    let exporter: Exporter
    let querying: QuerySession
    private let rows: TableController<RecordID>
    /// A row that was asked for before it had been counted.
    private var awaitedRow: Int?
    private var awaitedPlace: ViewPlace?
    /// Until the user decides, the pane is beside the list and the sections, and not the table.
    private(set) var wantsPane: Bool?

    init(_ file: OpenDocument, mode: ViewMode?) {
        self.file = file
        let feedback = Feedback(statusBar: statusBar, messages: messages, offers: offers)
        browser = RecordBrowser(file, mode: mode, feedback: feedback)
        exporter = Exporter(browser: browser, feedback: feedback)
        editing = EditingSession(file: file, browser: browser, feedback: feedback)
        keeping = Safekeeping(file: file, editing: editing, feedback: feedback)
        pane = RecordPane(file: file, session: editing, feedback: feedback)
        querying = QuerySession(browser: browser, editing: editing, frame: view)
        rows = TableController(title: file.document.location.name, table: browser.table)
        for bar in [offers, messages, querying.searchBar, querying.chips] { view.add(bar) }
        view.add(
            SplitView(
                start: editing.toast.laid(over: rows), end: pane, sidebar: .end, sidebarWidth: 380),
            expands: true)
        view.add(Separator())
        view.add(statusBar)
        connectParts()

        table.select([RecordID(row: 0)])
        layoutDidChange()
        showStatus()
    }

    /// Call one of these two, once.
    func start(at place: ViewPlace) {
        start(with: browser.query(of: place))
        go(to: place)
    }

    func start(with query: Query, row: Int? = nil) {
        browser.start(with: query)
        querying.showSearch()
        if let row {
            go(toRow: row, takesFocus: false)
        } else {
            file.pauseLoading(untilPainted: table)
        }
    }

    package var table: TableView<RecordID> { browser.table }
    package var queries: QueryKeeper { browser.queries }

    package func showSections(by column: Int) { browser.choose(column, for: .group) }

    /// Whether all that should be in view has been read.
    var isSettled: Bool {
        awaitedRow == nil && !file.cells.isWaiting && !browser.queries.isBusy && !pane.isWaiting
            && !file.images.isLoading
    }

    /// Selects a row, once it has been counted; or the last, if there are not so many.
    package func go(toRow row: Int, takesFocus: Bool = true) {
        let count = file.table.rowCount
        awaitedRow = row >= count && file.status.isLoading || browser.queries.isBusy ? row : nil
        if takesFocus { table.focus() }
        guard awaitedRow == nil, count > 0 else { return cursorDidChange() }
        let record = file.table.record(at: min(row, count - 1))
        guard browser.shown.position(of: record) != nil else {
            statusBar.position.text =
                "Row \((min(row, count - 1) + 1).grouped) is hidden by the search or a filter"
            return
        }
        select(record, at: .middle)
        if row >= count { statusBar.position.text += "  ·  There is no later row" }
    }

    /// Takes up where another screen of the same file stood.
    private func go(to place: ViewPlace) {
        let isCounted =
            max(place.row ?? 0, (place.topRow ?? 0) + 200) < file.table.rowCount
            || !file.status.isLoading
        awaitedPlace = isCounted ? nil : place
        if isCounted { browser.go(to: place) }
    }

    func setPaneShown(_ isShown: Bool) {
        wantsPane = isShown
        layoutDidChange()
    }

    func copySelection() {
        exporter.copySelection(withHeader: false)
    }

    private func connectParts() {
        table.onCursorChange = { [weak self] in self?.cursorDidChange() }
        table.selectionDelegate = SelectionHandler(
            onChange: { [weak browser] _ in browser?.selection.selectionDidChange() },
            onActivate: { [weak self] _ in self?.activate() }
        )
        table.actionsDelegate = RowActionsHandler { [weak self] _ in
            [
                RowAction("Copy") { self?.copySelection() },
                RowAction("Filter by This Value", isEnabled: self?.browser.cursorColumn != nil) {
                    self?.querying.filterByCursorValue()
                },
            ] + (self?.editing.rowActions ?? []) + [
                RowAction("Show Record") { self?.setPaneShown(true) },
                RowAction("Format and Column Type…") { self?.onChooseFormat() },
            ]
        }
        table.columnDelegate = ColumnTitles(screen: self)
        table.addShortcut("F2") { [weak self] in self?.activate(insistsOnEditing: true) }
        table.addShortcut("BackSpace") { [weak self] in
            self?.browser.cursorColumn.map {
                self?.editing.rows.setInSelection(Field(""), column: $0)
            }
        }
        table.addShortcut("<Control>v") { [weak self] in self?.editing.rows.paste() }
        for key in ["<Alt>Up", "<Alt>Down"] {
            view.addShortcut(key) { [weak self] in self?.editing.rows.explainIfUnmovable() }
        }
        file.onEdit = { [weak self] in self?.didEdit(from: $0) }
        view.addShortcut("<Control>c") { [weak self] in self?.copySelection() }
        browser.onModeChange = { [weak self] in self?.layoutDidChange() }
        browser.onQueryChange = { [weak self] in self?.queryDidChange() }
        view.addShortcut("Escape") { [weak self] in self?.escape() }
        pane.neighbour = { [weak self] distance in
            self?.currentRecord.flatMap { self?.table.item(distance, after: $0) }
        }
        pane.onChoose = { [weak self] in self?.select($0, at: .nearest) }
        file.onStatusChange = { [weak self] in self?.statusDidChange(from: $0) }
        file.cells.onArrival = { [weak self] in
            self?.browser.cellsDidArrive()
            self?.editing.review?.table.dataSource.changes.contentDidChange()
        }
        file.cells.onFailure = { [weak self] in
            self?.messages.show("\($0). Press F5 to read it again.", as: .error)
        }
    }

    /// In the table it edits the cell. In a list, or where that cannot be, it leads to the record.
    private func activate(insistsOnEditing: Bool = false) {
        if editing.grid.canEditAtCursor || insistsOnEditing && browser.cursorColumn != nil {
            return editing.grid.begin()
        }
        let wasShown = pane.isVisible
        setPaneShown(true)
        if wasShown, browser.mode != .table, !insistsOnEditing { pane.focus() }
        if insistsOnEditing, let column = browser.currentColumn {
            pane.edit(column: column, returningTo: table)
        }
    }

    private func escape() {
        guard !browser.queries.cancel(), !statusBar.escape(), querying.searchBar.isVisible else {
            return
        }
        querying.searchBar.close()
    }

    private func queryDidChange() {
        querying.update()
        showSummary()
        if let row = awaitedRow, !browser.queries.isBusy { go(toRow: row, takesFocus: false) }
    }

    private func didEdit(from old: EditedTable) {
        pane.didEdit()
        editing.didEdit()
        browser.didEdit(from: old)
        keeping.didChange()
        showSummary()
    }

    /// The one selected record, or among several the one under the cursor.
    private var currentRecord: RecordID? {
        table.selection.count > 1
            ? table.cursorItem ?? table.selection.first : table.selection.first
    }

    private func select(_ record: RecordID, at position: ScrollPosition) {
        table.scroll(to: record, at: position)
        table.select([record])
    }

    private func layoutDidChange() {
        let isShown = wantsPane ?? (browser.mode != .table)
        if pane.holdsFocus, !isShown { table.focus() }
        pane.isVisible = isShown
        cursorDidChange()
        onLayoutChange()
    }

    private func statusDidChange(from old: DocumentStatus) {
        browser.statusDidChange(from: old)
        if file.status.tables != old.tables { onTablesChange() }
        showStatus()
        awaitedPlace.map(go)
        if let row = awaitedRow, row < file.table.rowCount || !file.status.isLoading {
            go(toRow: row, takesFocus: false)
        }
    }

    private func showSummary() {
        let message = browser.queries.query.isNarrowing ? "No Matches" : "No Rows"
        if rows.emptyMessage != message { rows.emptyMessage = message }
        statusBar.summary.text = StatusLine.summary(
            shown: browser.shown.query.isPlain ? nil : browser.shown.count,
            rows: file.table.rowCount, columns: file.table.columns.count, phase: file.status.phase,
            skippedLines: file.document.format.skippedLines)
        cursorDidChange()
    }

    private func showStatus() {
        showSummary()
        if case .loading(let fraction) = file.status.phase {
            return statusBar.showProgress("Reading", fraction: fraction, yieldsToEscape: false) {
                [document = file.document] in document.stopLoading()
            }
        }
        statusBar.hideProgress("Reading")
        if case .stopped(let error) = file.status.phase, error != .cancelled {
            messages.show("\(error). The rest of the file is not shown.", as: .error)
        } else if !file.status.warnings.isEmpty {
            let row = file.status.warnings.lazy.compactMap(\.row).first
            messages.show(
                file.status.warnings.map { $0.message + "." }.joined(separator: " "), as: .warning,
                steps: [
                    row.map { row in
                        MessageBar.Step("Show Row", closes: false) { [weak self] in
                            self?.go(toRow: row)
                        }
                    }
                        ?? MessageBar.Step("Format…", closes: false) { [weak self] in
                            self?.onChooseFormat()
                        }
                ])
        }
    }

    private func cursorDidChange() {
        if pane.isVisible { pane.show(currentRecord) }
        statusBar.position.text =
            awaitedRow.map { "Looking for row \(($0 + 1).grouped)…" }
            ?? StatusLine.position(
                row: table.cursorItem.flatMap(file.table.row),
                columnTitle: table.cursorColumn.map { table.columns[$0].title },
                selectedCount: table.selection.count)
    }
}
