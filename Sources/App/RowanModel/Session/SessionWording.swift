import RowanFormatKit
import RowanTables
import Translation

/// The words around a session's rows.
@MainActor
package struct SessionWording {
    let session: TableSession

    /// What the file holds, and how much of it is shown.
    package var summaryText: String {
        let isChosenOnServer =
            session.shown.query.records != nil && session.openTable.status.phase == .onDemand
        if let isAll = session.shown.isFullyFetched ?? (isChosenOnServer ? true : nil) {
            return StatusLine.summary(
                fetched: session.shown.count, isAll: isAll,
                isNarrowed: session.shown.query.isNarrowing,
                estimate: session.openTable.status.estimatedRowCount,
                columns: session.table.columns.count)
        }

        return StatusLine.summary(
            shown: session.shown.query.isPlain ? nil : session.shown.count,
            rows: session.table.recordCount,
            columns: session.table.columns.count, phase: session.openTable.status.phase)
    }

    package var positionText: String {
        session.remark ?? session.seeker.awaitedRow.map {
            tr("Looking for row %s…", ($0 + 1).grouped)
        }
            ?? StatusLine.position(
                row: session.rows.cursorItem.flatMap(session.navigator.rowNumber),
                columnTitle: session.cursorColumn.map(session.table.shortTitle),
                selected: selectionSize)
    }

    /// What a menu calls the selection, such as "Cell" or "3 Rows".
    package var selectionTitle: String {
        guard session.rows.state.selectedColumns != nil else { return selectedRowsTitle }
        let count = session.rows.state.selection.cells.count
        return count > 1 ? trn("%s Cell", "%s Cells", count: count, count.grouped) : tr("Cell")
    }

    /// The same for the rows that have selected cells.
    package var selectedRowsTitle: String {
        let count = session.rows.selection.count
        return count > 1 ? trn("%s Row", "%s Rows", count: count, count.grouped) : tr("Row")
    }

    /// Such as "3 rows" or "12 cells". Nil for the one cell or record that the cursor is on.
    private var selectionSize: String? {
        guard session.rows.state.selectedColumns != nil else {
            return session.rows.selection.count > (session.mode == .table ? 0 : 1)
                ? session.rows.selection.count.counting(.rows) : nil
        }
        let count = session.rows.state.selection.cells.count
        return count > 1 ? count.counting(.cells) : nil
    }

    /// What stands in place of the rows when there are none.
    package var emptyMessage: String {
        session.tab?.comparison?.result?.comparison.differences.isEmpty == true
            && session.table.rowCount == 0
            ? tr("No Row Differs")
            : session.tab?.pivot != nil && session.table.columns.isEmpty
                ? tr("No Totals")
                : !session.state.query.isNarrowing
                    ? tr("No Rows") : session.query.isBusy ? tr("Searching…") : tr("No Matches")
    }

    package var chips: [QueryChip] {
        var showingAll = session.layout
        if session.state.query.columns != nil { showingAll.show(session.layout.hidden) }
        return session.state.query.chips(
            in: session.table, showingAll: showingAll.queryColumns,
            isSorted: session.shown.query.sort == session.state.query.sort)
    }

    /// Whether a chip says more than the arrow on a column's title does. A bar that came for a sort alone would move the title from under the pointer.
    package func needsBar(_ chip: QueryChip) -> Bool {
        guard case .order(let column) = chip.kind else { return true }
        return session.mode != .table || !session.layout.shown.contains(column)
    }

    package func linkDidFail(_ link: String, because problem: String) {
        let copy = Notice.Action(tr("Copy the Link")) {
            $0.host?.copyToClipboard(Clipping(text: link))
        }
        session.notices.post(
            .link, tr("The link could not be opened. %s.", problem), as: .error, actions: [copy])
    }

    private func offerToDetectFormat() {
        session.toast.show(
            tr("Read in the format that you chose before"), button: tr("Detect Again")
        ) {
            [weak session] in
            var options = ReadOptions()
            options.types = session?.openTable.source.options.types ?? []
            session?.tab?.opener.reopen(with: options)
        }
    }

    /// Says what became of the choices that were remembered for the file.
    func explainOpening(_ opened: OpenedSource) {
        if opened.usesRememberedFormat { offerToDetectFormat() }
        guard let error = opened.typeFailure else { return }
        let format = Notice.Action(tr("Format…")) { $0.host?.showFormatSettings() }
        session.notices.report(
            error, as: .opening, tr("The column types that you chose before could not be applied"),
            actions: [format])
    }

    /// What a column's title says of its type.
    package func typeTitle(of id: ColumnID) -> String {
        if let remark = session.tab?.comparison?.remark(on: id) { return remark }
        if let unit = session.viewing.display(of: id)?.unit {
            return tr("UTC, from Unix %s", unit.symbol)
        }
        return session.table.column(id).map { column in
            column.foreignKey.map { "→ " + $0.table.shortened(to: 40) } ?? column.type.title
        } ?? ""
    }

}
