import Documents
import RowanExecution
import RowanPlans
import RowanSupport
import RowanTables
import Translation

/// Keeps a tab showing the totals of another tab's rows. The pivot itself is part of that tab's view.
@MainActor
package final class PivotModel: DerivedModel {
    /// Sent when the pivot, its result or its outline may have changed.
    package let changed: Event<Void> = Event()
    /// The rows that are shown, with their grand totals. Nil until those are known.
    package private(set) var outline: PivotOutline? { didSet { outlineRevision += 1 } }
    package private(set) var outlineRevision: Int = 0

    let id: Int
    /// Which table of its file the source showed.
    let tableName: String?
    private(set) weak var source: TabModel?
    /// By total, how the result's figures are written. It is empty if none has a unit.
    private var looks: [NumberLook] = []
    /// What the tab's session shows. Nil if that is empty for want of a result.
    private(set) var result: PivotTable?
    private unowned let tab: TabModel
    private(set) var title = ""
    private let totals: LiveResult<(table: PivotTable, source: TableSource, looks: [NumberLook])>
    private let subtotals: LiveResult<PivotOutline>

    init(id: Int, of source: TabModel, in tab: TabModel) {
        self.id = id
        self.source = source
        self.tab = tab
        tableName = source.session?.openTable.name
        totals = LiveResult(tr("Totalling"), in: tab.tasks)
        subtotals = LiveResult(tr("Totalling"), in: tab.tasks, stopsOnEscape: false)
    }

    /// Whether the result is shown as an outline, which takes several keys.
    package var isOutlined: Bool { view?.showsOutline == true && result?.pivot.keys.count ?? 0 > 1 }

    /// How many columns of the result are keys.
    package var keyCount: Int { result?.pivot.keys.count ?? 0 }

    var view: PivotView? { source?.session?.state.pivots.first { $0.id == id } }
    var isWaiting: Bool { totals.isWaiting }
    var inputTabs: [TabModel] { source.map { [$0] } ?? [] }
    /// Whether the result is of its source as that is now.
    var isCurrent: Bool { totals.value != nil }
    var isOutlining: Bool { subtotals.isWaiting }

    /// The grand total under a column of the result, as it is shown. Nil under a key.
    package func grandTotal(in column: ColumnID) -> String? {
        outline.flatMap { text(of: PivotOutline.root, in: $0, column: column) }
    }

    package func title(of node: PivotOutline.Node, in outline: PivotOutline) -> String {
        node.depth > 0 ? outline.title(of: node) : tr("Total")
    }

    /// The key whose values a column of the result has.
    func key(in column: ColumnID) -> BoundPivot.Key? {
        column.number < keyCount ? result?.groups.plan.keys[column.number] : nil
    }

    /// The currency or the unit of a column of totals. Nil if it has none.
    func look(of column: ColumnID) -> NumberLook? {
        result?.total(inColumnAt: column.number).flatMap { looks.dropFirst($0).first }.flatMap {
            $0.hasUnit ? $0 : nil
        }
    }

    package func text(of node: PivotOutline.Node, in outline: PivotOutline, column: ColumnID)
        -> String?
    {
        guard (outline.table.pivot.keys.count..<outline.table.columns.count).contains(column.number)
        else { return nil }
        let figure = outline.figure(of: node, place: column.number)
        return tab.session?.viewing.display(of: column)?.text(
            for: figure, in: outline.table.columns[column.number], look: look(of: column)) ?? figure
    }

    /// Copies one of the outline's figures, or with no column its whole line.
    package func copy(_ node: PivotOutline.Node, column: ColumnID?) {
        guard let outline, let session = tab.session else { return }
        let columns = column.map { [$0] } ?? session.layout.shown.filter { $0.number >= keyCount }
        let figures = columns.map {
            NumberStyle.current.ungrouped.spell(outline.figure(of: node, place: $0.number))
        }
        let cells =
            (column == nil ? [title(of: node, in: outline).shortened(to: 1000)] : []) + figures
        tab.host?.copyToClipboard(Clipping(text: cells.joined(separator: "\t")))
        session.remark = tr("Copied %s", cells.count.counting(.cells))
    }

    /// Copies the rows that are shown, as the table has them.
    package func copyRows() {
        tab.session?.rows.state.selectAll()
        tab.session?.cellCommands.copy(withHeader: true)
    }

    /// Opens the records behind a row of the result, or behind one of its cells.
    package func openRecords(of record: RecordID, column: ColumnID?) {
        result.map {
            openRecords(
                matching: $0.filters(forRow: record.number, depth: keyCount, place: column?.number))
        }
    }

    package func openRecords(of node: PivotOutline.Node, column: ColumnID?) {
        outline.map { openRecords(matching: $0.filters(for: node, place: column?.number)) }
    }

    func openRecords(matching filters: [Filter]) {
        source?.offshoots.showRecords(matching: filters)
    }

    func change(_ change: (inout PivotView) -> Void) {
        source?.session?.change { state in
            if let index = state.pivots.firstIndex(where: { $0.id == id }) {
                change(&state.pivots[index])
            }
        }
    }

    func start() {
        showNothing()
        update()
    }

    func update() {
        guard let session = source?.session, let pivot = view?.pivot, tab.session != nil else {
            return
        }
        title = pivot.title(naming: session.table.shortTitle)
        let rows = ShownRows(in: session, reading: pivot.columns)
        let hasChanged = totals.follow(
            [pivot, rows], wanted: tab.isWanted,
            patience: rows.table.rowCount < 1_000_000 ? TabModel.openingPatience : 0
        ) { progress in
            var table = try Planner(rows.table, progress: progress).pivot(
                pivot, shownBy: rows.query, totalsAcross: true)
            try table.nameForeignKeys(of: rows.table)
            return (
                table, try TableSource(derived: table, title: tr("Totals")),
                table.looks.contains(where: \.hasUnit) ? try table.roundedLooks() : []
            )
        } onEnd: { [weak self] outcome in
            do {
                let found = try outcome.get()
                self?.looks = found.looks
                self?.show(found.table, in: found.source)
            } catch { self?.fail(error) }
        }
        if hasChanged { tab.changed.send() } else { updateOutline() }
        changed.send()
    }

    /// Call it whenever the tab's own session may have changed.
    func sessionDidChange() {
        guard result != nil, var shown = tab.session?.rememberedView() else { return }
        shown.state.cursor = nil
        shown.types = [:]
        change { $0.result = shown }
        updateOutline()
    }

    func stop() {
        totals.cancel()
    }

    func close() {
        totals.forget()
        subtotals.forget()
        source = nil
    }

    private func show(_ table: PivotTable, in derived: TableSource) {
        var shown = view?.result ?? RememberedView()
        if result?.pivot.keys == table.pivot.keys {
            shown.state.cursor = tab.session?.rememberedView().state.cursor
        } else if result != nil {
            // A new key would otherwise come after the totals.
            shown.state.query.columns = nil
        }
        let known = Set(shown.names)
        shown = shown.fitted(to: table.columns)
        for place in table.columns.indices.dropFirst(table.pivot.keys.count)
        where !known.contains(table.columns[place].name) {
            shown.state.displays[ColumnID(place: place)] = .thousands
            // The first key says whose totals they are, however far they are scrolled.
            if table.pivot.across != nil, !table.pivot.keys.isEmpty {
                shown.state.pinned.insert(ColumnID(place: 0))
            }
        }
        // A column across keeps its name when its total is shown in another way.
        for place in table.columns.indices {
            guard let total = table.total(inColumnAt: place) else { continue }
            let id = ColumnID(place: place)
            let isShare = table.pivot.totals[total].show == .share
            if isShare || shown.state.displays[id] == .percent {
                shown.state.displays[id] = isShare ? .percent : .thousands
            }
        }
        replaceResult(with: table, in: derived, view: shown)
        tab.notices.post(
            .pivot, findings: (source?.session?.table.nonRecords.findings ?? []) + table.findings)
    }

    /// Old totals must not pass for new ones, so they go.
    private func fail(_ error: any Error) {
        showNothing()
        let retry = Notice.Action(tr("Try Again")) { tab in
            tab.pivot?.totals.forget()
            tab.pivot?.update()
        }
        let text =
            error.isCancellation
            ? tr("Totalling was stopped.") : tr("There are no totals. %s.", error)
        tab.notices.post(.pivot, text, as: error.isCancellation ? .note : .error, actions: [retry])
    }

    private func showNothing() {
        tab.opener.explainingFailure {
            let empty = BatchTable(RecordBatch(firstRow: 0), schema: Schema([]))
            replaceResult(
                with: nil, in: try TableSource(derived: empty, title: tr("Totals")),
                view: RememberedView())
        }
    }

    private func replaceResult(
        with table: PivotTable?, in derived: TableSource, view: RememberedView
    ) {
        let takesFocus = result == nil && tab.session == nil
        result = table
        outline = nil
        subtotals.forget()
        for id in [Notice.ID.pivot, .subtotals] { tab.notices.withdraw(id) }
        tab.show(
            derived: derived,
            readOnlyBecause: tr("These are totals. Double-click one to edit its records"), in: view,
            takesFocus: takesFocus)
        changed.send()
    }

    private func updateOutline() {
        guard let result, let session = tab.session, !session.isQuerying,
            session.shown.query == session.state.query
        else { return }
        var query = session.state.query
        query.columns = nil
        let depth = isOutlined ? keyCount : 0
        subtotals.follow([query, depth], patience: 30) { [shown = session.shown] _ in
            try PivotOutline(of: result, shown: shown, depth: depth)
        } onEnd: { [weak self] in
            self?.showOutline($0)
        }
        guard isOutlining, outline != nil else { return }
        outline = nil
        changed.send()
    }

    func showOutline(_ outcome: Result<PivotOutline, any Error>) {
        tab.notices.withdraw(.subtotals)
        do { outline = try outcome.get() } catch {
            outline = nil
            let retry = Notice.Action(tr("Try Again")) { tab in
                tab.pivot?.subtotals.forget()
                tab.pivot?.updateOutline()
            }
            let text =
                error.isCancellation
                ? tr("Totalling was stopped, so there are no grand totals or subtotals.")
                : tr("There are no grand totals or subtotals. %s.", error)
            tab.notices.post(
                .subtotals, text, as: error.isCancellation ? .note : .error, actions: [retry])
        }
        changed.send()
    }
}
