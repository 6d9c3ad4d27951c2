import Records
import RowKit
import Translation

/// Turns what the user asks of a column into edits. Columns are given by number.
@MainActor
struct ColumnCommands {
    let file: OpenDocument
    let queue: EditQueue
    unowned let browser: RecordBrowser

    func menu(for column: Int) -> [RowAction] {
        guard file.abilities.allows(.changeColumns), let index = file.table.index(ofColumn: column)
        else { return [] }
        let count = file.table.columns.count
        return [
            RowAction(tr("Rename Column…"), isEnabled: file.abilities.allows(.nameColumns)) {
                rename(column)
            },
            RowAction(tr("Add Column Before…")) { add(beside: column, offset: 0) },
            RowAction(tr("Add Column After…")) { add(beside: column, offset: 1) },
            RowAction(tr("Move Left in the File"), isEnabled: index > 0) { move(column, by: -1) },
            RowAction(tr("Move Right in the File"), isEnabled: index < count - 1) {
                move(column, by: 1)
            },
            RowAction(tr("Delete Column"), isEnabled: count > 1) { delete(column) },
        ]
    }

    /// With no neighbour, it goes at the end.
    func add(beside neighbour: Int?, offset: Int) {
        func add(named name: String) {
            queue.perform(at: browser.place()) { target in
                let index = neighbour.flatMap(target.table.index).map { $0 + offset }
                return try target.table.addingColumn(
                    named: name, at: index ?? target.table.columns.count)
            }
        }
        guard file.abilities.allows(.nameColumns) else { return add(named: "") }
        Question.askForText(
            tr("Add a Column"), label: tr("Name"), button: tr("_Add"), over: browser.table,
            then: add)
    }

    func rename(_ column: Int) {
        guard let index = file.table.index(ofColumn: column) else { return }
        queue.explainRefusal {
            try file.abilities.require(.nameColumns)
            Question.askForText(
                tr("Rename the Column"), label: tr("Name"), text: file.table.columns[index].name,
                button: tr("_Rename"), over: browser.table
            ) { name in
                queue.perform(at: browser.place()) {
                    try $0.table.renaming(column: column, to: name)
                }
            }
        }
    }

    func move(_ column: Int, by distance: Int) {
        queue.perform(at: browser.place()) { target in
            try target.table.moving(
                column: column, to: target.table.index(ofColumn: column).map { $0 + distance } ?? -1
            )
        }
    }

    func delete(_ column: Int) {
        queue.perform(at: browser.place(column: column)) { try $0.table.deleting(column: column) }
    }
}
