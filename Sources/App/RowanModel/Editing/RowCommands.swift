import FileSupport
import QueryEngine
import RowKit
import TableCore
import TableEditing
import Translation

/// Turns what the user asks of a session's selected rows into edits.
@MainActor
package struct RowCommands {
    let session: TableSession

    private var abilities: EditAbilities { session.openTable.abilities }

    /// The entries of a row's context menu that edit, apart from those that the kit adds.
    package var menu: [RowAction] {
        var actions: [RowAction] = []
        if let column = session.cursorColumn, session.openTable.isEditable(column) {
            actions.append(RowAction(tr("Paste"), perform: paste))
            actions.append(
                session.rows.selection.count > 1
                    ? RowAction(tr("Set Field in Selected Rows…"), perform: askToSetInSelection)
                    : RowAction(tr("Edit Cell")) { session.cells.editAtCursor() })
            if abilities.hasNulls {
                actions.append(
                    RowAction(tr("Set to NULL")) { setInSelection(.null, column: column) })
            }
        }
        if abilities.allows(.addRows) {
            actions.append(RowAction(tr("Duplicate"), perform: duplicateSelection))
        }
        return actions
    }

    /// With no row under the cursor, it goes at the end.
    package func insertRow(below: Bool, then: @escaping (TableSession) -> Void = { _ in }) {
        session.edit { [neighbour = session.rows.cursorItem] target in
            let row = neighbour.flatMap(target.table.row).map { $0 + (below ? 1 : 0) }
            return try target.table.insertingRow(at: row ?? target.table.rowCount)
        } then: { session, _ in
            then(session)
        }
    }

    package func deleteSelection() {
        delete(positions: session.rows.selection.positions, orAllOf: session.unfinishedSelection)
    }

    package func duplicateSelection() {
        editSelection { try $0.table.duplicating($0.place.records) }
    }

    /// Empties the cursor's column in the selected rows.
    package func clearAtCursor() {
        session.cursorColumn.map { setInSelection(Field(""), column: $0) }
    }

    /// A toggle under the cursor is turned over, in all the selected rows.
    package func toggleAtCursor() {
        guard let record = session.rows.cursorItem, let id = session.cursorColumn,
            let column = session.table.column(id),
            column.type == .toggle, let text = session.openTable.field(of: record, column: id)?.text
        else { return }
        setInSelection(
            Field(column.text(forToggle: column.value(of: text) != .toggle(true), replacing: text)),
            column: id)
    }

    package func askToSetInSelection() {
        let selection = session.rows.selection
        guard let id = session.currentColumn, let column = session.table.column(id),
            !selection.isEmpty
        else { return }
        let rows =
            session.unfinishedSelection == nil
            ? selection.count.counting(.rows) : tr("all the rows")
        let question = TextQuestion(
            title: tr("Set “%s” in %s", session.table.shortTitle(of: id), rows), label: tr("Value"),
            button: tr("_Set"))
        session.explainRefusal {
            try abilities.requireEditable(column: id)
            session.window?.host?.ask(question) {
                setInSelection(Field(column.text(forTyped: $0, replacing: "")), column: id)
            }
        }
    }

    /// One value fills the selected rows. A block starts at the first of them, in the cursor's column.
    package func paste() {
        let shown = session.shown
        let positions = session.rows.selection.positions
        let first = positions.ranges.first?.lowerBound ?? shown.count
        let cursor = session.cursorColumn
        let columns = session.layout.shown
        let all = session.unfinishedSelection
        session.window?.host?.readClipboard {
            [weak session, place = session.place()] text, isWholeRows in
            if shown.query.isNarrowing, session?.shown.query == shown.query {
                let lineCount = text.utf8.prefix(1 << 20).dropLast().count { $0 == .lineFeed } + 1
                session?.keepShowing(
                    positions: positions.union(RangeSet(first..<first + lineCount)))
            }
            session?.edit(at: place) { target in
                let block = ClipboardText.cells(in: text)
                if block.count == 1, block[0].count == 1, positions.numberCount > 1 || all != nil,
                    let cursor
                {
                    let target = try target.covering(all)
                    return try target.table.setting(
                        Field(block[0][0]), column: cursor, of: target.place.records)
                }
                return try target.table.pasting(
                    block, over: (first..<shown.count).prefix(block.count).map(shown.record),
                    columns: isWholeRows || cursor == nil
                        ? columns : Array(columns.drop { $0 != cursor }),
                    progress: target.progress)
            }
        }
    }

    /// Puts all the records in the order that is shown, as an edit.
    package func writeOrder() {
        session.edit { [query = session.state.query] target in
            guard query.isOrdering else {
                throw DataError.refused(tr("Sort the rows first, by clicking a column's title"))
            }
            return try target.table.adoptingOrder(of: query, progress: target.progress)
        } then: { session, _ in
            session.changeQuery { $0.sort = [] }
            session.offerUndo(tr("The rows will be saved in this order"))
        }
    }

    package func explainIfUnmovable() {
        session.explainRefusal {
            try abilities.require(.moveRows)
            guard session.shown.query.isPlain else {
                throw DataError.refused(
                    tr("Rows cannot be moved while they are sorted, filtered or in sections"))
            }
        }
    }

    func setInSelection(_ field: Field, column: ColumnID) {
        session.keepShowing(positions: session.rows.selection.positions)
        editSelection { try $0.table.setting(field, column: column, of: $0.place.records) }
    }

    /// Sets the first column of ratings, if there is one.
    func rate(stars: Int) {
        let table = session.table
        guard stars <= 5, let place = table.columns.firstIndex(where: { $0.type == .rating }) else {
            return
        }
        setInSelection(
            Field(table.columns[place].text(forStars: stars, replacing: "")),
            column: table.columnIDs[place])
    }

    func delete(positions: RangeSet<Int>, orAllOf query: Query? = nil) {
        guard let last = positions.ranges.last else { return }
        let shown = session.shown
        let next = [last.upperBound, last.lowerBound - 1].first(where: (0..<shown.count).contains)
            .map(shown.record)
        session.edit(at: session.place(positions: positions)) { asked in
            let target = try asked.covering(query)
            var command = try target.table.deleting(target.place.records)
            command.selection = next.map(RangeSet.init) ?? RangeSet()
            return command
        } then: { session, title in
            title.map(session.offerUndo)
        }
    }

    private func editSelection(_ make: @escaping @Sendable (EditTarget) throws -> EditCommand) {
        session.edit { [all = session.unfinishedSelection] in try make($0.covering(all)) }
    }
}
