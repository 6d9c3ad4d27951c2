import RowanFormatKit
import Translation

/// The words around the rows.
extension TableSession {
    /// What the file holds, and how much of it is shown.
    package var summaryText: String {
        if let isAll = shown.isFullyFetched {
            return StatusLine.summary(
                fetched: shown.count, isAll: isAll,
                isNarrowed: shown.query.isNarrowing,
                estimate: openTable.status.estimatedRowCount, columns: table.columns.count)
        }

        return StatusLine.summary(
            shown: shown.query.isPlain ? nil : shown.count, rows: table.recordCount,
            columns: table.columns.count, phase: openTable.status.phase)
    }

    package var positionText: String {
        remark ?? seeker.awaitedRow.map { tr("Looking for row %s…", ($0 + 1).grouped) }
            ?? StatusLine.position(
                row: rows.cursorItem.flatMap(rowNumber),
                columnTitle: cursorColumn.map(table.shortTitle),
                selected: selectionSize)
    }

    /// What a menu calls the selection, such as "Cell" or "3 Rows".
    package var selectionTitle: String {
        guard rows.state.selectedColumns != nil else { return selectedRowsTitle }
        let count = rows.state.selection.cells.count
        return count > 1 ? trn("%s Cell", "%s Cells", count: count, count.grouped) : tr("Cell")
    }

    /// The same for the rows that have selected cells.
    package var selectedRowsTitle: String {
        let count = rows.selection.count
        return count > 1 ? trn("%s Row", "%s Rows", count: count, count.grouped) : tr("Row")
    }

    /// Such as "3 rows" or "12 cells". Nil for the one cell or record that the cursor is on.
    private var selectionSize: String? {
        guard rows.state.selectedColumns != nil else {
            return rows.selection.count > (mode == .table ? 0 : 1)
                ? rows.selection.count.counting(.rows) : nil
        }
        let count = rows.state.selection.cells.count
        return count > 1 ? count.counting(.cells) : nil
    }

    /// What stands in place of the rows when there are none.
    package var emptyMessage: String {
        tab?.comparison?.result?.comparison.differences.isEmpty == true && table.rowCount == 0
            ? tr("No Row Differs")
            : tab?.pivot != nil && table.columns.isEmpty
                ? tr("No Totals")
                : !state.query.isNarrowing
                    ? tr("No Rows") : query.isBusy ? tr("Searching…") : tr("No Matches")
    }

    package var chips: [QueryChip] {
        var showingAll = layout
        if state.query.columns != nil { showingAll.show(layout.hidden) }
        return state.query.chips(
            in: table, showingAll: showingAll.queryColumns,
            isSorted: shown.query.sort == state.query.sort)
    }

    /// Stops the latest work that Escape may stop, and returns whether there was any.
    package func stopWork() -> Bool {
        stopQuery() || tab?.tasks.stopOnEscape() == true || document.tasks.stopOnEscape()
    }

    package func stopCounting() { openTable.readingTask?.stop() }

    package func linkDidFail(_ link: String, because problem: String) {
        let copy = Notice.Action(tr("Copy the Link")) {
            $0.host?.copyToClipboard(Clipping(text: link))
        }
        notices.post(
            .link, tr("The link could not be opened. %s.", problem), as: .error, actions: [copy])
    }

    private func offerToDetectFormat() {
        toast.show(tr("Read in the format that you chose before"), button: tr("Detect Again")) {
            [weak self] in
            var options = ReadOptions()
            options.types = self?.openTable.source.options.types ?? []
            self?.tab?.reopen(with: options)
        }
    }

    /// Says what became of the choices that were remembered for the file.
    func explainOpening(_ opened: OpenedSource) {
        if opened.usesRememberedFormat { offerToDetectFormat() }
        guard let error = opened.typeFailure else { return }
        let format = Notice.Action(tr("Format…")) { $0.host?.showFormatSettings() }
        notices.report(
            error, as: .opening, tr("The column types that you chose before could not be applied"),
            actions: [format])
    }
}
