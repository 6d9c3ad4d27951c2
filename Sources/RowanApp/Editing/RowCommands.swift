import Records
import RowKit
import RowKitGtk
import Translation

/// Turns what the user asks of the selected rows into edits.
@MainActor
final class RowCommands: ItemEditor {
    /// Called with the title of a deletion that has been made.
    var onDelete: (String) -> Void = { _ in }
    private let file: OpenDocument
    private let queue: EditQueue
    private unowned let browser: RecordBrowser

    init(file: OpenDocument, queue: EditQueue, browser: RecordBrowser) {
        (self.file, self.queue, self.browser) = (file, queue, browser)
    }

    var canInsert: Bool { file.abilities.allows(.addRows) }
    func canEdit(_ item: RecordID) -> Bool { canInsert }
    func canMove(_ item: RecordID) -> Bool {
        file.abilities.allows(.moveRows) && browser.shown.query.isPlain && !browser.queries.isBusy
    }

    func explainIfUnmovable() {
        queue.explainRefusal {
            try file.abilities.require(.moveRows)
            guard browser.shown.query.isPlain else {
                throw RecordsError.refused(
                    tr("Rows cannot be moved while they are sorted, filtered or in sections"))
            }
        }
    }

    func delete(_ items: [RecordID]) {
        delete(
            positions: browser.shown.positions(
                of: RangeSet(items.map { $0.number..<$0.number + 1 })))
    }

    func delete(selection: Selection<RecordID>) -> Bool {
        delete(positions: selection.positions, orAllOf: browser.unfinishedSelection)
        return true
    }

    func move(_ item: RecordID, to destination: IndexPath) {
        queue.perform(at: browser.place()) {
            try $0.table.moving(RangeSet(item), to: destination.row)
        }
    }

    func insertItem(at indexPath: IndexPath) { insertRow(below: false) }

    /// With no row under the cursor, it goes at the end.
    func insertRow(below: Bool, then: @escaping () -> Void = {}) {
        let neighbour = browser.table.cursorItem
        queue.perform(at: browser.place()) { target in
            let row = neighbour.flatMap(target.table.row).map { $0 + (below ? 1 : 0) }
            return try target.table.insertingRow(at: row ?? target.table.rowCount)
        } then: {
            then()
        }
    }

    func duplicateSelection() {
        performOnSelection { try $0.table.duplicating($0.place.records) }
    }

    func setInSelection(_ field: Field, column: Int) {
        browser.keepShowing(positions: browser.table.selection.positions)
        performOnSelection {
            try $0.table.setting(field, column: column, of: $0.place.records)
        }
    }

    /// A toggle under the cursor is turned over, in all the selected rows.
    func toggleAtCursor() {
        guard let record = browser.table.cursorItem, let number = browser.cursorColumn,
            let index = file.table.index(ofColumn: number),
            case let column = file.table.columns[index], column.type == .toggle,
            let text = file.field(of: record, column: number)?.text
        else { return }
        let isOn = if case .toggle(true)? = column.value(of: text) { true } else { false }
        setInSelection(Field(column.text(forToggle: !isOn, replacing: text)), column: number)
    }

    func askToSetInSelection() {
        let selection = browser.table.selection
        guard let number = browser.currentColumn,
            let index = file.table.index(ofColumn: number),
            !selection.isEmpty
        else { return }
        queue.explainRefusal {
            try file.abilities.requireEditable(column: number)
            let column = file.table.columns[index]
            Question.askForText(
                tr(
                    "Set “%s” in %s", file.table.columns.shortTitle(at: index),
                    browser.unfinishedSelection == nil
                        ? selection.count.counting(.rows) : tr("all the rows")),
                label: tr("Value"), button: tr("_Set"), over: browser.table
            ) { [weak self] in
                self?.setInSelection(
                    Field(column.text(forTyped: $0, replacing: "")), column: number)
            }
        }
    }

    /// One value fills the selected rows. A block starts at the first of them, in the cursor's column.
    func paste() {
        let (shown, positions, cursor) = (
            browser.shown, browser.table.selection.positions, browser.cursorColumn
        )
        let (place, columns, all) = (
            browser.place(), browser.layout.shown, browser.unfinishedSelection
        )
        Clipboard.read { [weak queue, weak browser] text, isOwnRows in
            if let first = positions.ranges.first?.lowerBound, shown.query.isNarrowing,
                browser?.shown.query == shown.query
            {
                let lineCount = text.utf8.prefix(1 << 20).dropLast().count { $0 == 0x0A } + 1
                browser?.keepShowing(
                    positions: positions.union(RangeSet(first..<first + lineCount)))
            }
            queue?.perform(at: place) { target in
                let block = ClipboardText.cells(in: text)
                if block.count == 1, block[0].count == 1, positions.numberCount > 1 || all != nil,
                    let cursor
                {
                    let target = try target.covering(all)
                    return try target.table.setting(
                        Field(block[0][0]), column: cursor, of: target.place.records)
                }
                let first = positions.ranges.first?.lowerBound ?? shown.count
                return try target.table.pasting(
                    block, over: (first..<shown.count).prefix(block.count).map(shown.record),
                    columns: isOwnRows || cursor == nil
                        ? columns : Array(columns.drop { $0 != cursor }),
                    progress: target.progress)
            }
        }
    }

    private func performOnSelection(_ make: @escaping @Sendable (EditTarget) throws -> EditCommand)
    {
        let all = browser.unfinishedSelection
        queue.perform(at: browser.place()) { try make($0.covering(all)) }
    }

    private func delete(positions: RangeSet<Int>, orAllOf query: Query? = nil) {
        guard let last = positions.ranges.last else { return }
        let shown = browser.shown
        let next = [last.upperBound, last.lowerBound - 1].first(where: (0..<shown.count).contains)
            .map(shown.record)
        var before = Edits()
        queue.whenIdle { [file] in before = file.history.current }
        queue.perform(at: browser.place(positions: positions)) { asked in
            let target = try asked.covering(query)
            var command = try target.table.deleting(target.place.records)
            command.selection = next.map(RangeSet.init) ?? RangeSet()
            return command
        } then: { [weak self, file] in
            let count =
                EditedTable(file.document, edits: before, status: file.status).rowCount
                - file.table.rowCount
            self?.onDelete(tr("Deleted %s", count.counting(.rows)))
        }
    }
}
