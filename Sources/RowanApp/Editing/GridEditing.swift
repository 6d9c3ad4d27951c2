import Records
import RowKit
import RowKitGtk

/// Editing in place: starts at the table's cursor, and moves it on.
@MainActor
struct GridEditing {
    let file: OpenDocument
    let cells: CellEditing
    let rows: RowCommands
    unowned let browser: RecordBrowser

    var canEditAtCursor: Bool {
        browser.table.cursorItem != nil && browser.cursorColumn.map(file.isEditable) == true
    }

    func begin() {
        guard let record = browser.table.cursorItem, let number = browser.cursorColumn,
            let column = browser.table.cursorColumn
        else { return }
        cells.begin(record, column: number) { [table = browser.table] editor in
            table.showEditor(editor, over: record, column: column) { cell in
                Rect(x: cell.x, y: cell.y - 1, width: max(cell.width, 140), height: cell.height)
            }
        } didEnd: { exit in
            leave(record, column: column, by: exit)
        }

    }

    private func leave(_ record: RecordID, column: Int, by exit: CellEditor.Exit) {
        guard exit != .away else { return }
        let table = browser.table
        let columns = GridColumns.leadingCount..<table.columns.count
        table.focus()
        let step = [.next, .down].contains(exit) ? 1 : -1
        func go(rows distance: Int, column: Int) -> Bool {
            guard let next = table.item(distance, after: record) else { return false }
            table.select([next])
            table.scroll(to: next)
            table.moveCursor(to: next, column: column)
            return true
        }
        switch exit {
        case .up, .down:
            _ = go(rows: step, column: column)
        case .next, .previous:
            let moved =
                columns.contains(column + step)
                ? go(rows: 0, column: column + step)
                : go(rows: step, column: step > 0 ? columns.lowerBound : columns.upperBound - 1)
            if moved, canEditAtCursor { begin() }
            if !moved, step > 0 { appendRow(after: record) }
        case .accept, .cancel, .away:
            break
        }
    }

    /// Whoever fills in the last row and goes on wants another. Merely passing through adds none.
    private func appendRow(after record: RecordID) {
        guard rows.canInsert, browser.shown.query.isPlain,
            file.table.columnNumbers.contains(where: { file.isUnsaved(record, column: $0) })
        else { return }
        rows.insertRow(below: true) {
            guard let added = browser.table.cursorItem else { return }
            browser.table.moveCursor(to: added, column: GridColumns.leadingCount)
            begin()
        }
    }
}
