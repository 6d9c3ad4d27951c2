import Records
import RowKit
import RowKitGtk
import Translation

/// Wires an open document to its rows, its record pane, its messages and its status bar.
@MainActor
package final class DocumentScreen {
    package let statusBar: StatusBar = StatusBar()
    let view = Box(.vertical)
    let messages = MessageBar()
    let offers = MessageBar()
    let file: OpenDocument
    let browser: RecordBrowser
    let seeker: RowSeeker
    let reporter: StatusReporter
    let pane: RecordPane
    let editing: EditingSession
    let querying: QuerySession
    let exporter: Exporter
    let keeping: Safekeeping
    let rows: TableController<RecordID>
    /// Called when the view or the pane has been switched.
    var onLayoutChange: () -> Void = {}
    var onTablesChange: () -> Void = {}
    /// Until the user decides, the pane is beside the list and the sections, and not the table.
    private(set) var wantsPane: Bool?
    /// The view of a file that has no columns at present, kept for when it has them again.
    var dormantState = ViewState()

    init(_ file: OpenDocument, mode: ViewMode?) {
        self.file = file
        let feedback = Feedback(statusBar: statusBar, messages: messages, offers: offers)
        browser = RecordBrowser(file, mode: mode, feedback: feedback)
        seeker = RowSeeker(browser: browser)
        reporter = StatusReporter(browser: browser, seeker: seeker, feedback: feedback)
        exporter = Exporter(browser: browser, feedback: feedback)
        editing = EditingSession(file: file, browser: browser, feedback: feedback)
        keeping = Safekeeping(
            file: file, editing: editing, queries: browser.queries, feedback: feedback)
        pane = RecordPane(file: file, session: editing, feedback: feedback)
        querying = QuerySession(browser: browser, editing: editing, frame: view)
        rows = TableController(title: file.document.location.title, table: browser.table)
        for bar in [offers, messages, querying.searchBar, querying.chips, querying.caveats.bar] {
            view.add(bar)
        }
        view.add(
            SplitView(
                start: editing.toast.laid(over: rows), end: pane, sidebar: .end, sidebarWidth: 380),
            expands: true)
        view.add(Separator())
        view.add(statusBar)

        connectParts()
        connectInput()
        table.select([RecordID(row: 0)])
        layoutDidChange()
        rowsDidChange()
        reporter.showReading()
    }

    package var table: TableView<RecordID> { browser.table }
    package var queries: QueryKeeper { browser.queries }

    /// Whether all that should be in view has been read.
    var isSettled: Bool {
        seeker.awaitedRow == nil && seeker.awaitedCursor == nil && !file.cells.isWaiting
            && !queries.isBusy && !pane.isWaiting && !file.images.isLoading
    }

    /// What would be lost if the program ended now.
    var unfinishedWork: String? {
        let name = file.version.location.title
        return file.history.hasUnsavedChanges || keeping.saver.isSaving
            ? tr("“%s” has unsaved changes", name)
            : exporter.isWriting ? tr("“%s” is being exported", name) : nil
    }

    package func go(toRow row: Int, takesFocus: Bool = true) {
        if takesFocus { table.focus() }
        seeker.go(toRow: row)
    }

    package func showSections(by column: Int) { browser.choose(column, for: .group) }

    func setPaneShown(_ isShown: Bool) {
        wantsPane = isShown
        layoutDidChange()
    }

    private func connectParts() {
        table.onCursorChange = { [weak self] in self?.cursorDidChange() }
        seeker.onSeek = { [weak reporter] in reporter?.showPosition(remark: $0) }
        browser.onModeChange = { [weak self] in self?.layoutDidChange() }
        browser.onQueryChange = { [weak self] in
            self?.querying.update()
            self?.rowsDidChange()
        }
        pane.neighbour = { [weak self] distance in
            self?.currentRecord.flatMap { self?.table.item(distance, after: $0) }
        }
        pane.onChoose = { [weak browser] in browser?.select($0, at: .nearest) }
        file.onEdit = { [weak self] in self?.didEdit(from: $0) }
        file.onStatusChange = { [weak self] in self?.statusDidChange(from: $0) }
        file.cells.onArrival = { [weak self] in
            self?.browser.cellsDidArrive()
            self?.editing.review?.table.dataSource.changes.contentDidChange()
        }
        keeping.reloader.onReload = { [weak self] in self?.didReload(from: $0, $1, $2) }
        keeping.isScreenInUse = { [weak self] in
            self?.exporter.isBusy == true || self?.keeping.saver.isChoosingFile == true
                || self?.editing.review != nil
        }
        reporter.onCountRest = { [weak self] in
            self?.keeping.reloader.reload { if !$0 { self?.reporter.onReload() } }
        }
        file.cells.onFailure = { [weak reporter] in reporter?.cellsDidFail($0) }
    }

    /// The one selected record, or among several the one under the cursor.
    private var currentRecord: RecordID? {
        table.selection.count > 1
            ? table.cursorItem ?? table.selection.first : table.selection.first
    }

    private func didEdit(from old: EditedTable) {
        pane.didEdit()
        editing.didEdit()
        browser.didEdit(from: old)
        keeping.didChange()
        rowsDidChange()
    }

    private func didReload(
        from old: EditedTable, _ oldStatus: DocumentStatus, _ result: Reloader.Reload
    ) {
        pane.didEdit()
        if result.ready != nil { editing.didEdit() }
        offers.isVisible = false
        browser.didReload(from: old, oldStatus, ready: result.ready)
        keeping.didChange()
        if file.status.tables != oldStatus.tables { onTablesChange() }
        reporter.showReading()
        rowsDidChange()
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
        reporter.showReading()
        rowsDidChange()
    }

    private func rowsDidChange() {
        let message =
            !queries.query.isNarrowing
            ? tr("No Rows") : queries.isBusy ? tr("Searching…") : tr("No Matches")
        if rows.emptyMessage != message { rows.emptyMessage = message }
        reporter.showSummary()
        cursorDidChange()
        seeker.retry()
    }

    private func cursorDidChange() {
        if pane.isVisible { pane.show(currentRecord) }
        reporter.showPosition()
    }
}
