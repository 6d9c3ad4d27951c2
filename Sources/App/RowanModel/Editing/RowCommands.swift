import RowKit
import RowanEdits
import RowanPlans
import RowanSupport
import Translation

/// Turns what the user asks of a session's selected rows into edits.
@MainActor
package struct RowCommands {
    let session: TableSession

    private var abilities: EditAbilities { session.openTable.abilities }

    /// With no row under the cursor, it goes at the end.
    package func insertRow(below: Bool) {
        session.edit { [neighbour = session.rows.cursorItem] target in
            let row = neighbour.flatMap(target.table.row).map { $0 + (below ? 1 : 0) }
            return try target.table.insertingRow(at: row ?? target.table.rowCount)
        }
    }

    package func deleteSelection() {
        delete(positions: session.rows.selection.positions, orAllOf: session.unfinishedSelection)
    }

    /// Adds a row at the end, and puts the cursor in its first cell.
    package func appendRow() {
        session.edit { [first = session.layout.shown.first] target in
            // If it waited for the count, what the user types meanwhile would go into the old cell.
            guard target.table.extent.isExact || target.table.remote != nil else {
                throw DataError.refused(tr("The rows have not all been counted yet"))
            }
            var command = try target.table.insertingRow(at: target.table.rowCount)
            command.column = first
            return command
        } then: { session, _ in
            session.cells.requested.send(.focusRows)
        }
    }

    package func duplicateSelection() {
        session.edit { [all = session.unfinishedSelection] asked in
            let target = try asked.covering(all)
            return try target.table.duplicating(target.place.records)
        } then: { session, title in
            title.map(session.offerUndo)
        }
    }

    /// Moves the selected rows one place down, or with -1 up.
    package func moveSelection(by step: Int) {
        guard let position = session.rows.state.cursorPosition else { return }
        session.explainRefusal {
            try abilities.require(.moveRows)
            guard session.shown.query.isPlain else {
                throw DataError.refused(
                    tr("Rows cannot be moved while they are sorted, filtered or in sections"))
            }
            if session.rows.state.selectedColumns != nil {
                session.rows.state.widenSelection(to: .row)
            }
            _ = session.rows.step(position, forward: step > 0)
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
}
