import Records
import RowKit
import RowKitGtk
import Translation

/// Wires a screen's table and pane to the parts that edit its document.
@MainActor
final class EditingSession {
    let queue: EditQueue
    let cells: CellEditing
    let grid: GridEditing
    let rows: RowCommands
    let columns: ColumnCommands
    let toast = Toast()
    private(set) weak var review: ReviewWindow?
    private let file: OpenDocument
    private unowned let browser: RecordBrowser

    init(file: OpenDocument, browser: RecordBrowser, feedback: Feedback) {
        (self.file, self.browser) = (file, browser)
        queue = EditQueue(file: file, feedback: feedback)
        cells = CellEditing(file: file, queue: queue)
        rows = RowCommands(file: file, queue: queue, browser: browser)
        grid = GridEditing(file: file, cells: cells, rows: rows, browser: browser)
        columns = ColumnCommands(file: file, queue: queue, browser: browser)
        browser.editor = rows

        queue.onMove = { [weak browser] in browser?.go(to: $0) }
        queue.willSetCell = { [weak browser] in browser?.queries.keepShowing(RangeSet($0)) }
        rows.onDelete = { [weak self] in self?.announce($0) }
    }

    /// Tells of an edit, and offers to undo it.
    func announce(_ message: String) {
        toast.show(message, button: tr("Undo")) { [weak self] in self?.undo() }
    }

    /// While a cell is being edited, it takes back the typing.
    func undo() {
        cells.editor?.end(.cancel) ?? queue.undo()
    }

    func redo() {
        cells.finish()
        queue.redo()
    }

    /// Calls `action` when all that the user has typed or asked for is in the document.
    func settle(then action: @escaping () -> Void) {
        cells.finish()
        queue.whenIdle(action)
    }

    func showReview(over window: Window, in application: Application) {
        settle { [weak self] in
            guard let self, review == nil else { return }
            let opened = ReviewWindow(file: file, queue: queue, over: window, in: application)
            review = opened
            opened.present()
        }
    }

    func didEdit() {
        toast.isVisible = false
        review?.reload()
    }

    /// The entries of a row's context menu that the kit does not add by itself.
    var rowActions: [RowAction] {
        var actions: [RowAction] = []
        if let column = browser.cursorColumn, file.isEditable(column: column) {
            actions.append(RowAction(tr("Paste")) { [rows] in rows.paste() })
            actions.append(
                browser.table.selection.count > 1
                    ? RowAction(tr("Set Field in Selected Rows…")) { [rows] in
                        rows.askToSetInSelection()
                    }
                    : RowAction(tr("Edit Cell")) { [grid] in grid.begin() })
            if file.abilities.hasNulls {
                actions.append(
                    RowAction(tr("Set to NULL")) { [rows] in
                        rows.setInSelection(.null, column: column)
                    })
            }
        }
        return actions
            + (rows.canInsert
                ? [RowAction(tr("Duplicate")) { [rows] in rows.duplicateSelection() }] : [])
    }
}
