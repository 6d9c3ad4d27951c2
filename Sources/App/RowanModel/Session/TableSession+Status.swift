import FormatSupport
import TableCore
import Translation

/// The words around the rows.
extension TableSession {
    /// What the file holds, and how much of it is shown.
    package var summaryText: String {
        let summary = openTable.source.summary
        return StatusLine.summary(
            shown: shown.query.isPlain ? nil : shown.count, rows: table.rowCount,
            columns: table.columns.count,
            phase: openTable.status.phase, skippedLines: summary.skippedLines,
            footerLines: summary.footerLines)
    }

    package var positionText: String {
        remark ?? seeker.awaitedRow.map { tr("Looking for row %s…", ($0 + 1).grouped) }
            ?? StatusLine.position(
                row: rows.cursorItem.flatMap(table.row),
                columnTitle: cursorColumn.map(table.shortTitle),
                selectedCount: rows.selection.count)
    }

    /// What stands in place of the rows when there are none.
    package var emptyMessage: String {
        !state.query.isNarrowing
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
        stopQuery() || window?.tasks.stopOnEscape() == true || document.tasks.stopOnEscape()
    }

    package func stopCounting() { openTable.readingTask?.stop() }

    package func linkDidFail(_ link: String, because problem: String) {
        let copy = Notice.Action(tr("Copy the Link")) {
            $0.host?.copyToClipboard(link, isWholeRows: false)
        }
        notices.post(
            .link, tr("The link could not be opened. %s.", problem), as: .error, actions: [copy])
    }

    func offerToDetectFormat() {
        toast.show(tr("Read in the format that you chose before"), button: tr("Detect Again")) {
            [weak self] in
            var options = ReadOptions()
            options.types = self?.openTable.source.options.types ?? []
            self?.window?.reopen(with: options)
        }
    }
}
