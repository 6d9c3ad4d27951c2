import Records
import RowKit
import RowKitGtk

/// One table view of a document's records, which is a table, a list or sections according to the
/// source and the columns that it is given.
@MainActor
final class RecordBrowser {
    let table: TableView<RecordID>
    let file: OpenDocument
    let queries: QueryKeeper
    let selection: SelectionKeeper
    let layout: ColumnLayout
    private(set) var mode: ViewMode
    private(set) var roles: ColumnRoles
    /// What sections of dates span.
    private(set) var period: GroupColumn.Period?

    var onModeChange: () -> Void = {}
    /// Called when the query or its result has changed.
    var onQueryChange: () -> Void = {}
    var editor: (any ItemEditor<RecordID>)? {
        didSet { swapSource(for: shown) }
    }

    private var source: RecordsSource
    private let marks = MatchMarks()

    init(_ file: OpenDocument, mode: ViewMode?, feedback: Feedback) {
        let format = file.document.format.kind
        (self.file, self.mode) = (file, mode ?? (format == .photos ? .list : .table))
        roles = ColumnRoles(for: file.status.columns, format: format)
        queries = QueryKeeper(file: file, feedback: feedback)
        source = RecordsSource(Arrangement(file.table))
        table = TableView(source: source, columns: [])
        selection = SelectionKeeper(table: table)
        layout = ColumnLayout(table: table, file: file, queries: queries)
        table.selectionMode = .multiple
        table.hidesScrollbars = false
        table.images = file.images
        table.sectionHeader = { SectionHeaderRenderer($0, detail: $0.itemCount.grouped) }
        queries.onResult = { [weak self] in self?.present($0) }
        queries.willNarrow = { [weak table] in table?.stopAwaitingRows() }
        queries.onChange = { [weak self] in self?.queryDidChange() }
        showColumns()
    }

    var columns: [Column] { file.table.columns }
    var shown: Arrangement { source.shown }

    /// The query's group, if it has one, is what the sections are made from.
    func start(in state: ViewState) {
        roles.chosen.merge(state.roles) { $1 }
        period = state.period
        if let group = state.query.group { (roles[.group], period) = (group.column, group.period) }
        var next = state.query
        next.group = wantedGroup
        // A filter may no longer suit its column's type.
        next.filters.removeAll { filter in
            (try? Query(filter: filter).check(against: file.table)) == nil
        }
        if !state.roles.isEmpty { showColumns() }
        queries.change { $0 = next }
        layout.start(in: state)
    }

    /// A popover may close after its table has gone.
    func focus() {
        if !table.isDestroyed { table.focus() }
    }

    func select(_ record: RecordID, at position: ScrollPosition) {
        table.scroll(to: record, at: position)
        table.select([record])
    }

    func setMode(_ newMode: ViewMode) {
        guard newMode != mode else { return }
        mode = newMode
        layoutDidChange()
    }

    /// Also switches to a view in which the choice shows.
    func choose(_ column: Int?, for role: ColumnRole) {
        roles[role] = column
        mode = role == .group ? .sections : mode == .table ? .list : mode
        layoutDidChange()
    }

    func choose(_ newPeriod: GroupColumn.Period) {
        (period, mode) = (newPeriod, .sections)
        layoutDidChange()
    }

    func statusDidChange(from old: DocumentStatus) {
        let status = file.status
        if status.columns != old.columns || !status.isLoading { takeUpColumns(since: old) }
        queries.statusDidChange()
        if !status.isLoading || String(status.rowCount).count != String(old.rowCount).count {
            table.refitColumns()
        }
    }

    /// With `ready`, the records have new numbers, and the user's place is carried over by rows.
    func didReload(
        from old: EditedTable, _ oldStatus: DocumentStatus,
        ready: QueryKeeper.Ready?
    ) {
        // New rows are not among those that the user has selected.
        if oldStatus.phase == .complete { table.stopAwaitingRows() }
        let restorePlace = ready == nil ? nil : placeByRows(in: old)
        queries.didReread(ready: ready)
        restorePlace?()
        if file.status.columns != oldStatus.columns { takeUpColumns(since: oldStatus) }
        cellsDidArrive()
    }

    func didEdit(from old: EditedTable) {
        let new = file.table
        let hasNewColumns = new.columnNumbers != old.columnNumbers || new.columns != old.columns
        if hasNewColumns {
            roles.follow { new.index(ofColumn: old.columnNumbers[$0]) }
            roles.guess(from: columns)
            showColumns()
            let order = layout.following(queries.query.columns, from: old.columnNumbers)
            queries.change { ($0.group, $0.columns) = (wantedGroup, order) }
        }
        queries.didEdit(from: old)
        cellsDidArrive()
    }

    func cellsDidArrive() {
        source.changes.contentDidChange()
        table.refitColumns()
    }

    private var wantedGroup: GroupColumn? {
        guard mode == .sections, let index = roles[.group] else { return nil }
        return GroupColumn(
            file.table.columnNumbers[index], period: columns[index].type.isDate ? period : nil)
    }

    private func takeUpColumns(since old: DocumentStatus) {
        roles.guess(from: columns)
        showColumns()
        let added =
            layout.showsNewColumns
            ? Array(file.status.columns.indices.dropFirst(old.columns.count)) : []
        queries.change { query in
            query.group = wantedGroup
            query.columns? += added
        }
    }

    private func layoutDidChange() {
        showColumns()
        queries.change { $0.group = wantedGroup }
        onModeChange()
    }

    private func showColumns() {
        let isTable = mode == .table
        let newColumns =
            isTable
            ? GridColumns.make(
                at: queries.query.shownColumns(in: file.table), of: file, marks: marks)
            : [ListRows.column(for: file, roles: roles, marks: marks)]
        layout.update(isTable: isTable) {
            if isTable, table.firstCursorColumn != nil {
                table.columns = newColumns
            } else {
                selection.carry(from: shown, to: shown) { table.show(source, columns: newColumns) }
            }
        }
        table.firstCursorColumn = isTable ? GridColumns.leadingCount : nil
        showSortMarks()
    }

    private func showSortMarks() {
        table.sortMarks = queries.query.sort.compactMap { key in
            layout.viewIndex(of: key.column).map {
                SortMark(column: $0, isDescending: key.isDescending)
            }
        }
    }

    private func queryDidChange() {
        let query = queries.query
        // Making the sections failed, or was stopped.
        if !queries.isBusy, query.group != wantedGroup, mode == .sections {
            if let group = query.group {
                (roles[.group], period) = (file.table.index(ofColumn: group.column), group.period)
            } else {
                setMode(.list)
            }
        }
        if layout.isOutOfDate {
            showColumns()
        }
        showSortMarks()
        if !queries.isBusy { selection.rowsDidSettle() }
        onQueryChange()
    }

    private func present(_ next: Arrangement) {
        marks.show(next.query.search)
        guard !next.extends(shown) else {
            source.show(next)
            return selection.rowsDidGrow(to: next)
        }
        let isNewQuery = next.query != shown.query
        // Whoever sorts or searches from the top wants to see the top of the result.
        let staysAtTop =
            isNewQuery && next.query.group == shown.query.group
            && !next.query.isLooser(than: shown.query)
            && (shown.count == 0 || table.visibleItems.first == shown.record(at: 0))
        let followed =
            isNewQuery
            ? nil : table.cursorItem.flatMap { table.visibleItems.contains($0) ? $0 : nil }
        if next.query.search != nil, next.query.search != shown.query.search {
            selection.dropGuess()
        }
        selection.carry(from: shown, to: next, isPartial: queries.isBusy) {
            if isNewQuery { swapSource(for: next) } else { source.show(next) }
        }
        if staysAtTop, next.count > 0 { table.scroll(to: next.record(at: 0), at: .top) }
        // An edit may have moved its record far away.
        if let followed, followed == table.cursorItem { table.scroll(to: followed) }
    }

    private func swapSource(for next: Arrangement) {
        source = RecordsSource(next, editor: editor)
        table.dataSource = source
    }
}

extension Query {
    /// Whether a filter or the search has been taken away.
    fileprivate func isLooser(than old: Query) -> Bool {
        filters.count < old.filters.count || search == nil && old.search != nil
    }
}
