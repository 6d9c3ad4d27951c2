import Records
import RowKit
import RowKitGtk

/// Wires an open document to its table, its messages and its status bar.
@MainActor
package final class DocumentScreen {
    package let view: Box = Box(.vertical)
    package let table: TableView<RecordID>
    package let messages: MessageBar = MessageBar()
    package let statusBar: StatusBar = StatusBar()

    private let file: OpenDocument
    private let copier: RowCopier
    /// A row that was asked for before it had been counted.
    private var awaitedRow: Int?

    init(_ file: OpenDocument, row: Int?) {
        self.file = file
        copier = RowCopier(document: file.document, statusBar: statusBar, messages: messages)
        table = TableView(
            source: file.source,
            columns: GridColumns.make(for: file.status.columns, cells: file.cells))
        table.pinnedColumnCount = GridColumns.leadingCount
        table.firstCursorColumn = GridColumns.leadingCount
        table.selectionMode = .multiple
        table.hidesScrollbars = false
        table.setAccessibleName(file.document.location.name)
        table.onCursorChange = { [weak self] in self?.showPosition() }
        table.addShortcut("<Control>c") { [weak self] in self?.copySelection() }
        view.add(messages)
        view.add(table, expands: true)
        view.add(Separator())
        view.add(statusBar)

        file.onStatusChange = { [weak self] in self?.statusDidChange(from: $0) }
        file.cells.onArrival = { [weak self] in
            self?.file.source.changes.contentDidChange()
            self?.table.refitColumns()
        }
        file.cells.onFailure = { [weak self] in
            self?.messages.show("\($0). Open it again.", as: .error)
        }
        table.select([RecordID(row: 0)])
        showStatus()
        if let row { go(toRow: row) } else { file.pauseLoading(untilPainted: table) }
    }

    /// Whether every row that should be in view has been read.
    var isSettled: Bool { awaitedRow == nil && !file.cells.isWaiting }

    /// Selects a row, once it has been counted; or the last, if there are not so many.
    package func go(toRow row: Int) {
        let count = file.status.rowCount
        awaitedRow = row >= count && file.status.isLoading ? row : nil
        table.focus()
        guard awaitedRow == nil, count > 0 else { return showPosition() }
        let record = RecordID(row: min(row, count - 1))
        table.select([record])
        table.scroll(to: record, at: .middle)
        if row >= count { statusBar.position.text += "  ·  There is no later row" }
    }

    private func copySelection() {
        copier.copy(rows: table.selection.positions)
    }

    private func statusDidChange(from old: DocumentStatus) {
        let status = file.status
        if status.columns != old.columns {
            table.columns = GridColumns.make(for: status.columns, cells: file.cells)
        }
        if !status.isLoading || String(status.rowCount).count != String(old.rowCount).count {
            table.refitColumns()
        }
        showStatus()
        if let row = awaitedRow, row < status.rowCount || !status.isLoading { go(toRow: row) }
    }

    private func showStatus() {
        statusBar.summary.text = StatusLine.summary(of: file.status)
        showPosition()
        if case .loading(let fraction) = file.status.phase {
            return statusBar.showProgress("Reading", fraction: fraction) {
                [document = file.document] in document.stopLoading()
            }
        }
        statusBar.hideProgress()
        if case .stopped(let error) = file.status.phase, error != .cancelled {
            messages.show("\(error). The rest of the file is not shown.", as: .error)
        } else if !file.status.warnings.isEmpty {
            let row = file.status.warnings.lazy.compactMap(\.row).first
            messages.show(
                file.status.warnings.map { $0.message + "." }.joined(separator: " "), as: .warning,
                step: row.map { row in ("Show Row", { [weak self] in self?.go(toRow: row) }) })
        }
    }

    private func showPosition() {
        if let awaitedRow {
            statusBar.position.text = "Looking for row \((awaitedRow + 1).grouped)…"
            return
        }
        statusBar.position.text = StatusLine.position(
            record: table.cursorItem,
            columnTitle: table.cursorColumn.map { table.columns[$0].title },
            selectedCount: table.selection.count)
    }
}
