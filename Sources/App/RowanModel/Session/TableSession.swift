import RowKit
import RowanEdits
import RowanFormatKit
import RowanPlans
import RowanTables

/// One tab's view of one table: its state, the rows that this lets through, and the user's place in them.
///
/// Several sessions can show one `OpenTable`, and each follows its edits.
@MainActor
package final class TableSession {
    /// Sent once, when the state has been applied to the rows.
    package let started: Event<Void> = Event()
    /// Sent when the state, the result or the table may have changed.
    package let changed: Event<Void> = Event()
    /// Sent when the cursor, the selection or what the status bar says of them may have changed.
    package let placeChanged: Event<Void> = Event()
    /// Sent when the view needs new columns. The rows keep their place across it.
    package let columnsChanged: Event<Void> = Event()
    /// Sent when the cells may need other widths.
    package let cellsChanged: Event<Void> = Event()
    package let document: OpenDocument
    package let openTable: OpenTable
    /// The selection, the cursor and the scroll position. A table view shows it.
    package let rows: TableModel<RecordID> = TableModel()
    /// Whether the rows should get the keyboard when they are first shown.
    package let takesFocus: Bool
    package private(set) weak var tab: TabModel?
    package private(set) var state: ViewState
    package private(set) var layout: ColumnLayout = ColumnLayout()
    package private(set) lazy var cells: CellEditing = CellEditing(session: self)
    package private(set) lazy var search: SearchModel = SearchModel(session: self)
    package private(set) lazy var pane: RecordPaneModel = RecordPaneModel(session: self)
    package private(set) lazy var cleaning: CleaningCommands = CleaningCommands(session: self)
    package private(set) lazy var totals: SelectionTotals = SelectionTotals(session: self)
    package private(set) lazy var sectionTotals: SectionTotals = SectionTotals(session: self)
    package private(set) lazy var reports: ColumnReports = ColumnReports(session: self)
    package private(set) lazy var rules: RulesModel = RulesModel(session: self)
    private(set) lazy var colours = RowColours(session: self)
    /// Whether the gallery shows the cursor's picture over its tiles.
    package internal(set) var showsPreview: Bool = false { didSet { changed.send() } }
    package private(set) lazy var toast: ToastModel = ToastModel()

    let notices = NoticeBoard()
    let query: LiveQuery
    /// Those of its tab.
    let tasks: TaskList
    private(set) lazy var results = ResultDisplay(
        rows: rows, of: table, editor: RowEditor(session: self))
    private(set) lazy var seeker = RowSeeker(session: self)
    private(set) lazy var pager = ServerPager(session: self)
    /// What the status bar says in place of the position, until the cursor moves.
    var remark: String? { didSet { if remark != oldValue { placeChanged.send() } } }

    private lazy var warnings = TableWarnings(session: self)
    private var guessedRoles = ColumnRoles()

    init(
        _ openTable: OpenTable, of document: OpenDocument, in tab: TabModel, state: ViewState,
        takesFocus: Bool
    ) {
        self.openTable = openTable
        self.document = document
        self.tab = tab
        self.state = state
        self.takesFocus = takesFocus
        tasks = tab.tasks
        query = LiveQuery(on: openTable, tasks: tab.tasks)
    }

    /// The table with its edits, as it is now.
    package var table: EditedTable { openTable.table }

    /// What the rows show. While a query is under way, it may be of an earlier one.
    package var shown: any QueryResult { results.shown }

    package var mode: ViewMode { state.mode ?? (document.format.isGallery ? .gallery : .table) }

    package var showsPane: Bool {
        state.sidePane == nil && tab?.steps.isShown != true
            && state.showsPane ?? (mode == .list || mode == .sections)
    }
    /// The command that is being previewed in its rows.
    package internal(set) weak var proposal: ProposalModel?

    package var isQuerying: Bool { query.isBusy }

    package func changeQuery(_ change: (inout Query) -> Void) { self.change { change(&$0.query) } }

    package var editor: SessionEditor { SessionEditor(session: self) }

    package var navigator: SessionNavigator { SessionNavigator(session: self) }

    package var viewing: ViewCommands { ViewCommands(session: self) }

    package var views: NamedViews { NamedViews(session: self) }
    package var gallery: GalleryCommands { GalleryCommands(session: self) }

    package var wording: SessionWording { SessionWording(session: self) }

    package var rowCommands: RowCommands { RowCommands(session: self) }

    package var cellCommands: CellCommands { CellCommands(session: self) }

    package var columnCommands: ColumnCommands { ColumnCommands(session: self) }

    /// The column that the cell cursor is in. A list has none.
    package var cursorColumn: ColumnID? { rows.cursorColumn.flatMap(layout.column(atViewIndex:)) }

    /// The columns that have selected cells. Nil if whole rows are selected.
    package var selectedColumns: [ColumnID]? {
        rows.state.selectedColumns.map {
            $0.ranges.joined().compactMap(layout.column(atViewIndex:))
        }
    }

    /// Whether everything that should be in view has been read.
    package var isSettled: Bool {
        !seeker.isWaiting && !openTable.cellCache.isWaiting && !query.isBusy && !pane.isWaiting
            && !pane.isCounting && !openTable.keyNames.isWaiting && !sectionTotals.isWaiting
            && !cleaning.duplicateSearch.isRunning && !pager.isWaiting && !reports.isWaiting
            && !rules.isWaiting && !document.recalculator.isWaiting
    }

    /// The one that the user has chosen, or else the one that was guessed.
    package func column(for role: ColumnRole) -> ColumnID? { column(for: role, in: state) }

    /// Every change to how the table is shown is made here.
    package func change(_ change: (inout ViewState) -> Void) {
        update(hasNewColumns: false, change)
    }

    func start(atRow row: Int?) {
        let cursor = state.cursor
        connect()
        results.restyle {}
        update(hasNewColumns: true) {
            $0.cursor = nil
            $0.mode = mode
            $0.adoptGroupOfQuery()
        }
        if shown.count > 0, rows.selection.isEmpty { rows.select(cellOf: shown.record(at: 0)) }
        warnings.showReading()
        if let row {
            seeker.go(toRow: row)
        } else {
            openTable.pauseCounting()
            if !openTable.source.isOnDemand { cursor.map(seeker.go) }
        }
        started.send()
    }

    func close() {
        cells.draft?.end(.cancel)
        for event in [
            openTable.cellCache.arrived, openTable.calculationEnded, openTable.keyNames.changed,
            document.changed,
        ] {
            event.remove(self)
        }
        openTable.edited.remove(self)
        openTable.resultsChanged.remove(self)
        openTable.statusChanged.remove(self)
        openTable.cellCache.failed.remove(self)
        query.stop()
        pane.stop()
        totals.invalidate()
        sectionTotals.stop()
        reports.stop()
        rules.stop()
        cleaning.duplicateSearch = nil
        seeker.stop()
        pager.stop()
        warnings.stop()
        results.selection.stop()
        rows.state.onCursorChange = {}
        rows.state.onScroll = {}
        tab = nil
        document.remove(self)
    }

    /// With `prepared`, the records have new numbers, and the user's place is carried over by rows.
    func didReload(from old: EditedTable, _ oldStatus: SourceStatus, prepared: LiveQuery.Prepared?)
    {
        // New rows are not among those that the user has selected.
        if oldStatus.phase == .complete { rows.state.stopAwaitingRows() }
        if prepared != nil { toast.dismiss() }
        let restorePlace = prepared == nil ? nil : navigator.placeByRows(in: old)
        pane.invalidate()
        totals.invalidate()
        query.didReload(prepared: prepared)
        restorePlace?()
        // The chosen numbers are no longer those of the same records.
        if prepared != nil { changeQuery { $0.records = nil } }
        if openTable.status.columns != oldStatus.columns { takeUpColumns(since: oldStatus) }
        notices.withdraw(.cells)
        warnings.checkTotals()
        warnings.showReading()
        cellsDidChange()
    }

    /// Its cells and its form have to be made again, as ones that can be edited.
    func didUnlock() {
        pane.invalidate()
        update(hasNewColumns: true) { _ in }
    }

    private func connect() {
        rows.state.selectionMode = .multiple
        rows.state.selectionUnit = .cell
        rows.state.selectsArrivingRows = true
        rows.state.onCursorChange = { [weak self] in self?.cursorDidChange() }
        rows.state.onScroll = { [weak self] in
            self?.tab?.viewDidScroll()
            self?.pager.update()
        }
        rows.selectionDelegate = SelectionHandler(
            onChange: { [weak self] _ in self?.selectionDidChange() },
            onActivate: { [weak self] _ in self?.cells.activate() },
            onCellsChange: { [weak self] _ in self?.selectionDidChange() })
        query.onResult = { [weak self] in self?.present($0) }
        query.onChange = { [weak self] in self?.queryDidChange() }
        query.onFailure = { [weak self] error in
            guard let failed = self?.state.query else { return }
            self?.viewing.abandonQuery()
            self?.warnings.query(failed, didFail: error)
        }
        changed.observe(by: sectionTotals) { $0.update() }
        changed.observe(by: reports) { $0.update() }
        changed.observe(by: rules) { $0.update() }
        openTable.edited.observe(by: self) { $0.didEdit(from: $1) }
        openTable.resultsChanged.observe(by: self) { $0.valuesDidChange(from: $1) }
        openTable.statusChanged.observe(by: self) { $0.statusDidChange(from: $1) }
        openTable.cellCache.arrived.observe(by: self) { $0.cellsDidChange() }
        openTable.calculationEnded.observe(by: self) { $0.cellsDidChange() }
        openTable.keyNames.changed.observe(by: self) { $0.cellsDidChange() }
        openTable.cellCache.failed.observe(by: self) { $0.warnings.cellsDidFail($1) }
        document.changed.observe(by: self) { $0.tab?.documentDidChange() }
    }

    func column(for role: ColumnRole, in state: ViewState) -> ColumnID? {
        guard let choice = state.roles[role] else { return guessedRoles[role] }
        return choice.flatMap { table.place(of: $0) == nil ? guessedRoles[role] : $0 }
    }

    /// Makes a change, and then whatever follows from it. With `hasNewColumns`, the table's own have changed.
    private func update(hasNewColumns: Bool, _ change: (inout ViewState) -> Void) {
        let old = state
        var next = state
        change(&next)
        if hasNewColumns {
            guessedRoles = ColumnRoles(
                guessingFrom: table.schema, isGallery: document.format.isGallery)
            next.query = next.query.fitted(to: table)
        }
        next.query.group = viewing.group(for: next)
        guard next != old || hasNewColumns else { return }
        let oldColumns = layout.shown
        let nextLayout = ColumnLayout(of: table, in: next)
        if nextLayout.shown != oldColumns { results.selection.dropScatteredCells() }
        let selected = (columns: selectedColumns, cursor: cursorColumn)
        state = next
        layout = nextLayout
        if hasNewColumns || next.mode != old.mode || next.roles != old.roles
            || layout.shown != oldColumns || next.displays != old.displays
            || next.wrapsRows != old.wrapsRows || next.colours != old.colours
            || next.shaded != old.shaded
        {
            showColumns(keepingPlace: next.mode != old.mode || mode != .table)
        }
        if mode == .table, next.mode != old.mode || layout.shown != oldColumns {
            // One record of a list is only the user's place, and Delete should not take it for a chosen row.
            let isPlace = old.mode != .table && rows.selection.count == 1
            navigator.reselect(columns: isPlace ? [] : selected.columns, cursor: selected.cursor)
        }
        if hasNewColumns { totals.invalidate() }
        if mode != .gallery, showsPreview { showsPreview = false }
        if !next.query.selectsSameRows(as: query.current) { rows.state.stopAwaitingRows() }
        if next.query != old.query {
            notices.withdraw(.query)
            pager.reset()
        }
        query.run(next.query)
        pane.update()
        totals.update()
        changed.send()
    }

    private func showColumns(keepingPlace: Bool) {
        let show = { [self] in
            rows.state.cursorColumns = layout.viewIndices
            columnsChanged.send()
        }
        if keepingPlace { results.restyle(alongside: show) } else { show() }
    }

    private func present(_ result: any QueryResult) {
        let isNewQuery = result.query != shown.query
        if !result.extends(shown) { totals.invalidate() }
        results.present(result, isPartial: query.isBusy)
        if isNewQuery { cellsChanged.send() }
        totals.update()
    }

    private func queryDidChange() {
        if !query.isBusy {
            results.selection.rowsDidSettle()
            warnings.showCaveats()
        }
        seeker.retry()
        changed.send()
    }

    private func selectionDidChange() {
        if results.selection.selectionDidChange() { seeker.userDidSelect() }
    }

    private func cursorDidChange() {
        remark = nil
        pager.update()
        totals.update()
        pane.update()
        placeChanged.send()
    }

    private func cellsDidChange() {
        results.contentDidChange()
        cellsChanged.send()
        pane.update()
        totals.update()
        changed.send()
    }

    private func didEdit(from old: EditedTable) {
        toast.dismiss()
        remark = nil
        if table.columnIDs != old.columnIDs || table.columns != old.columns {
            update(hasNewColumns: true) {
                $0.query.columns = ColumnLayout.follow($0, from: old.columnIDs, to: table.columnIDs)
            }
        }
        valuesDidChange(from: old)
    }

    private func valuesDidChange(from old: EditedTable) {
        pane.invalidate()
        totals.invalidate()
        query.didEdit(from: old)
        warnings.checkTotals()
        cellsDidChange()
    }

    private func statusDidChange(from old: SourceStatus) {
        let status = openTable.status
        let hasEnded = old.isLoading && !status.isLoading
        if status.columns != old.columns || hasEnded { takeUpColumns(since: old) }
        if status.nonRecords != old.nonRecords {
            totals.invalidate()
            warnings.checkTotals()
        }
        query.statusDidChange()
        warnings.showReading()
        if !status.isLoading || String(status.rowCount).count != String(old.rowCount).count {
            cellsDidChange()
        }
        seeker.retry()
        changed.send()
    }

    private func takeUpColumns(since old: SourceStatus) {
        let added = openTable.status.columns.indices.dropFirst(old.columns.count).map(
            ColumnID.init(place:))
        let oldNames = old.columns.map(\.name)
        let names = openTable.status.columns.map(\.name)
        // A later file of a folder may bring columns, which go before the one for the file's name.
        let moved = names.starts(with: oldNames) ? [] : oldNames.map(names.firstIndex(of:))
        update(hasNewColumns: true) { state in
            guard !moved.isEmpty, !moved.contains(nil), document.format.saving != .bySplicing else {
                if state.showsNewColumns { state.query.columns? += added }
                return
            }
            state = state.mappingColumns {
                moved.indices.contains($0.number) ? moved[$0.number].map(ColumnID.init(place:)) : $0
            }
            state.query.columns? += names.indices.filter { !moved.contains($0) }.map(
                ColumnID.init(place:))
        }
    }
}
